"""Reads a robot from the UsdPhysics bodies and joints under a prim."""

from dataclasses import replace

import numpy as np
from pxr import Usd, UsdPhysics

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.robot.masses import estimated
from aci_ext.world.robot.tree import Joint, Link, Motion, Tree
from aci_ext.world.scene import joints as physics
from aci_ext.world.scene.files import units
from aci_ext.world.scene.prims import attribute, is_rigid_body, prims_under
from aci_ext.world.scene.shapes import Z_TO_AXIS, read_shapes
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import pose_matrices, world_pose

_FLIP = np.diag([1.0, -1.0, -1.0, 1.0])
_UNLIMITED = 1e9  # exporters write the largest float for infinity
_SPEEDS = ("physxJoint:maxJointVelocity", "newton:velocityLimit")


def read_robot(top: Usd.Prim, *, strays: bool = False) -> Tree:
    """In metres. The root is the link that is fixed to the world, or else the first.

    With `strays`, a body that no joint names is not the robot's, and no fault.
    """
    prims, scale = list(prims_under(top)), units(top.GetStage())[0]
    read = [physics.Joint.read(prim) for prim in prims if _holds_the_tree(prim)]
    jointed = {end for joint in read for end in (joint.parent, joint.child)}
    bodies = [prim for prim in prims if is_rigid_body(prim)]
    bodies = [prim for prim in bodies if not strays or str(prim.GetPath()) in jointed]
    if not bodies:
        raise InputError(
            f"{top.GetPath()} holds no links. Give each a PhysicsRigidBodyAPI and a joint."
        )
    names = _names(bodies) | _names([joint.prim for joint in read])
    shapes = read_shapes(top)
    links = {str(body.GetPath()): _link(body, names, shapes, scale) for body in bodies}
    inner = [joint for joint in read if joint.parent in links and joint.child in links]
    roots = [j.child or j.parent for j in read if j.fixed and not (j.parent and j.child)]
    roots += [path for path in links if all(joint.child != path for joint in inner)]
    root = next((path for path in roots if path in links), next(iter(links)))

    joints, reached = [], [root]
    for path in reached:  # USD may name a joint's bodies in either order, and may close loops
        for joint in inner:
            ends = str(joint.parent), str(joint.child)
            if path in ends and (other := ends[ends[0] == path]) not in reached:
                reached.append(other)
                joints.append(_joint(joint, names, scale, backwards=other == joint.parent))
    return Tree.grow([links.pop(root), *links.values()], joints)


def _holds_the_tree(prim: Usd.Prim) -> bool:
    return bool(
        prim.GetTypeName() in physics.JOINT_TYPES
        and attribute(prim, "physics:jointEnabled")
        and not attribute(prim, "physics:excludeFromArticulation")
    )


def _name(prim: Usd.Prim) -> str:
    """Converters encode a name that USD does not allow, and keep the original for display."""
    encoded = prim.GetName().startswith("tn__")
    return str((encoded and prim.GetMetadata("displayName")) or prim.GetName())


def _names(prims: list[Usd.Prim]) -> dict[str, str]:
    """Path to name, or to itself where two prims share a name."""
    names = list(map(_name, prims))
    return {
        str(prim.GetPath()): name if names.count(name) == 1 else str(prim.GetPath())
        for prim, name in zip(prims, names, strict=True)
    }


def _link(body: Usd.Prim, names: dict[str, str], shapes: list[Shape], scale: float) -> Link:
    path, inverse = str(body.GetPath()), np.linalg.inv(world_pose(body))
    own = tuple(shape.scaled(scale) for shape in shapes if shape.body == path)
    frames, inside = {names[path]: np.eye(4)}, list(body.GetChildren())
    for prim in inside:
        if prim.GetTypeName() == "Xform" and not is_rigid_body(prim):
            frames.setdefault(_name(prim), _scaled(inverse @ world_pose(prim), scale))
            inside += prim.GetChildren()
    kilograms = UsdPhysics.GetStageKilogramsPerUnit(body.GetStage())
    mass = attribute(body, "physics:mass", 0.0) * kilograms
    link = Link(names[path], own, mass, frames=frames, bodies=(path,))
    moments = np.array(attribute(body, "physics:diagonalInertia", (0, 0, 0)))
    if not moments.any():  # USD's way to ask for it to be worked out
        return estimated(link)
    centre = np.array(attribute(body, "physics:centerOfMass", (0, 0, 0)))
    axes, turn = attribute(body, "physics:principalAxes"), np.eye(3)
    if axes is not None and axes.GetLength() > 0:
        axes = axes.GetNormalized()
        turn = pose_matrices(np.zeros((1, 3)), np.array([[axes.real, *axes.imaginary]]))[0, :3, :3]
    inertia = turn @ np.diag(moments * kilograms * scale**2) @ turn.T
    return replace(link, centre=np.where(np.isfinite(centre), centre, 0) * scale, inertia=inertia)


def _joint(joint: physics.Joint, names: dict[str, str], scale: float, *, backwards: bool) -> Joint:
    prim, turns = joint.prim, joint.motion == "angular"
    motion: Motion = "fixed" if joint.fixed else "turn" if turns else "slide"
    axis = np.eye(4)[:, Z_TO_AXIS[attribute(prim, "physics:axis", "Z")]]
    axis = axis @ _FLIP if backwards else axis
    ends = [
        (names[str(body)], _scaled(frame, scale) @ axis)
        for body, frame in ((joint.parent, joint.in_parent), (joint.child, joint.in_child))
    ]
    (parent, in_parent), (child, in_child) = ends[::-1] if backwards else ends
    unit = joint.unit if turns else scale
    lower, upper = (attribute(prim, f"physics:{end}Limit", np.inf) for end in ("lower", "upper"))
    if not -_UNLIMITED < lower <= upper < _UNLIMITED:
        lower, upper = -np.inf, np.inf
    effort = _known(joint.drive("maxForce")) * scale ** (1 + turns)
    effort = effort or _known(attribute(prim, "urdf:limit:effort", 0.0))
    speed = max(_known(attribute(prim, name, 0.0)) for name in _SPEEDS) * unit
    follows = None
    if mimic := joint.mimic():
        leader = prim.GetStage().GetPrimAtPath(mimic[0])
        its_unit = np.pi / 180 if leader and leader.IsA(UsdPhysics.RevoluteJoint) else scale
        follows = names.get(mimic[0], mimic[0]), -mimic[1] * unit / its_unit, -mimic[2] * unit
    target = joint.drive("targetPosition") * unit if joint.drive("stiffness") > 0 else None
    limits = lower * unit, upper * unit, effort, speed
    name, frames = names[joint.name], (in_parent, in_child)
    return Joint(name, motion, parent, child, *frames, *limits, follows, target, prim.GetName())


def _known(value: float) -> float:
    return value if 0 < value < _UNLIMITED else 0.0


def _scaled(pose: Array, scale: float) -> Array:
    scaled = pose.copy()
    scaled[:3, 3] *= scale
    return scaled
