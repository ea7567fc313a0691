"""Reads lids, drawers and buttons: each a rigid body on one joint, authored shut or up."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.interfaces.mechanism import Mechanism
from aci_ext.world.scene.joints import JOINT_TYPES, Joint
from aci_ext.world.scene.parts import Drive, Part, motion
from aci_ext.world.scene.prims import attribute, is_rigid_body, prims_under
from aci_ext.world.scene.solids import Shape, bounds, box_between, vertices
from aci_ext.world.scene.transforms import apply, world_pose

_ASKEW = 2e-3  # metres, or about as many radians, by which a joint's two frames may differ
_STOPS = np.linspace(0, 1, 25)


def read_part(
    kind: Literal["lid", "drawer", "button"],
    body: Usd.Prim,
    shapes: Sequence[Shape],
    handled: Sequence[Shape],
    file: str,
) -> Part:
    """`shapes` are all the body's own, in the world, and `handled` those that a hand goes for."""
    name, shut = f"{file}: the {kind} {body.GetPath()}", world_pose(body)
    joint = _joint_of(body, name)
    if not any(shape.collides for shape in handled):
        what = f"a collider in {handled[0].path}" if handled else "a shape with a collider"
        raise InputError(f"{name} needs {what}. Give it PhysicsCollisionAPI.")
    if kind != "lid" and joint.motion == "angular":
        raise InputError(f"{name} must slide, but {joint.name} is not a PhysicsPrismaticJoint.")
    stroke, frame = _stroke(joint, name), shut @ joint.in_child
    holder = world_pose(body.GetStage().GetPrimAtPath(joint.parent)) if joint.parent else np.eye(4)
    if np.abs(holder @ joint.in_parent - frame).max() > _ASKEW:
        raise InputError(
            f"{name} is not where {joint.name} has it at position 0. Author it shut or up, and "
            "set the joint's localPos and localRot so that its two frames coincide."
        )
    if kind != "drawer" and joint.drive("stiffness") <= 0:
        raise InputError(
            f"{name} needs a drive to {'open it' if kind == 'lid' else 'spring back'}. Give "
            f"{joint.name} PhysicsDriveAPI:{joint.motion}, with a stiffness above zero."
        )
    along = np.sign(stroke) * frame[:3, "XYZ".index(attribute(joint.prim, "physics:axis"))]
    (x, y, z), (px, py, pz) = (along.round(6) + 0.0).tolist(), frame[:3, 3].tolist()
    axis, hinge = (x, y, z), (px, py, pz) if joint.motion == "angular" else None
    points = vertices(shapes)
    passed = np.vstack([apply(motion(axis, hinge, at * abs(stroke)), points) for at in _STOPS])
    swept = box_between(passed.min(axis=0), passed.max(axis=0))
    part = bounds(shape for shape in handled if shape.collides)
    drive = Drive(
        joint.drive("targetPosition") * joint.unit,
        joint.drive("stiffness") / joint.unit,
        joint.drive("damping") / joint.unit,
        joint.drive("maxForce", np.inf) or np.inf,
    )
    mechanism = Mechanism(kind, part, axis, abs(stroke), swept, hinge)
    return Part(mechanism, str(body.GetPath()), joint.name, stroke, drive, shut)


def _joint_of(body: Usd.Prim, name: str) -> Joint:
    if not is_rigid_body(body):
        raise InputError(f"{name} cannot move. Mark the prim that has PhysicsRigidBodyAPI.")
    joints = [
        Joint.read(prim)
        for prim in prims_under(body.GetStage().GetPseudoRoot())
        if prim.GetTypeName() in JOINT_TYPES and attribute(prim, "physics:jointEnabled")
    ]
    own = [joint for joint in joints if joint.child == str(body.GetPath())]
    if len(own) != 1 or own[0].fixed:
        raise InputError(
            f"{name} must be the physics:body1 of one prismatic or revolute joint, and is of "
            f"{', '.join(joint.name for joint in own) or 'none'}."
        )
    fixed: set[str | None] = {None}
    welds = [{joint.parent, joint.child} for joint in joints if joint.fixed]
    for _ in welds:
        fixed = fixed.union(*(ends for ends in welds if ends & fixed))
    if own[0].parent not in fixed:
        raise InputError(
            f"{name} hangs on {own[0].parent}, which is loose. Give that a PhysicsFixedJoint to "
            "the world."
        )
    return own[0]


def _stroke(joint: Joint, name: str) -> float:
    near, far = sorted(
        (attribute(joint.prim, f"physics:{end}Limit") * joint.unit for end in ("lower", "upper")),
        key=abs,
    )
    if not abs(near) <= _ASKEW < abs(far) < np.inf:
        raise InputError(
            f"{name} needs limits on {joint.name}: one at 0, where it is shut or up, and the "
            "other at the end of its travel."
        )
    return round(float(far), 6)
