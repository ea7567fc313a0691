"""UsdPhysics joints, drives and mimic couplings in MuJoCo's terms."""

from dataclasses import dataclass

import mujoco
import numpy as np
from pxr import Usd

from aci_ext.interfaces.geometry import Array
from aci_ext.world.mujoco.colliders import SOLIMP, SOLREF
from aci_ext.world.scene.prims import attribute, body_of
from aci_ext.world.scene.transforms import pose_matrices, split_scale, world_matrix, world_pose

JOINT_TYPES = ("PhysicsFixedJoint", "PhysicsRevoluteJoint", "PhysicsPrismaticJoint")
_DEGREE = np.pi / 180


@dataclass(frozen=True, eq=False)
class Joint:
    prim: Usd.Prim
    parent: str | None  # a rigid body's path; None is the world
    child: str | None
    in_parent: Array  # (4, 4), the joint's frame
    in_child: Array

    @classmethod
    def read(cls, prim: Usd.Prim) -> "Joint":
        (parent, in_parent), (child, in_child) = _end(prim, 0), _end(prim, 1)
        return cls(prim, parent, child, in_parent, in_child)

    @property
    def name(self) -> str:
        return self.prim.GetPath().pathString

    @property
    def fixed(self) -> bool:
        return self.prim.GetTypeName() == "PhysicsFixedJoint"

    @property
    def motion(self) -> str:
        return "angular" if self.prim.GetTypeName() == "PhysicsRevoluteJoint" else "linear"

    @property
    def unit(self) -> float:
        """Radians or metres in one of USD's units, which are degrees for angles."""
        return _DEGREE if self.motion == "angular" else 1.0

    def drive(self, name: str, default: float = 0.0) -> float:
        return attribute(self.prim, f"drive:{self.motion}:physics:{name}", default)

    def mimic(self) -> tuple[str, float, float] | None:
        """The joint that this one follows, with PhysX's gearing and offset."""
        for link in self.prim.GetRelationships():
            prefix, _, last = link.GetName().rpartition(":")
            if prefix.startswith("physxMimicJoint") and last == "referenceJoint":
                for target in link.GetTargets():
                    gearing = attribute(self.prim, f"{prefix}:gearing", 1.0)
                    return str(target), gearing, attribute(self.prim, f"{prefix}:offset", 0.0)
        return None


def _end(prim: Usd.Prim, side: int) -> tuple[str | None, Array]:
    """The rigid body at one end of a joint, and the joint's frame in that body's."""
    turn = attribute(prim, f"physics:localRot{side}").GetNormalized()
    position = attribute(prim, f"physics:localPos{side}")
    frame = pose_matrices(np.array([position]), np.array([[turn.real, *turn.imaginary]]))[0]
    targets = prim.GetRelationship(f"physics:body{side}").GetTargets()
    anchor = prim.GetStage().GetPrimAtPath(targets[0]) if targets else None
    if not anchor:
        return None, frame
    frame, body = split_scale(world_matrix(anchor) @ frame)[0], body_of(anchor)
    return (str(body.GetPath()), np.linalg.inv(world_pose(body)) @ frame) if body else (None, frame)


def add_joint(spec: mujoco.MjSpec, body: mujoco.MjsBody, joint: Joint) -> None:
    """A hinge or slide on the child body, and a position actuator if it has a drive."""
    kinds = {"angular": mujoco.mjtJoint.mjJNT_HINGE, "linear": mujoco.mjtJoint.mjJNT_SLIDE}
    added = body.add_joint(
        name=joint.name,
        type=kinds[joint.motion],
        pos=joint.in_child[:3, 3],
        axis=joint.in_child[:3, "XYZ".index(attribute(joint.prim, "physics:axis"))],
        armature=attribute(joint.prim, "physxJoint:armature", 0.0),
        solref_limit=SOLREF,
        solimp_limit=SOLIMP,
    )
    low, high = (attribute(joint.prim, f"physics:{end}Limit") for end in ("lower", "upper"))
    if low < high and (np.isfinite(low) or np.isfinite(high)):
        added.range = np.clip([low, high], -1e9, 1e9) * joint.unit
    stiffness, damping = (joint.drive(gain) / joint.unit for gain in ("stiffness", "damping"))
    if stiffness > 0 or damping > 0:
        actuator = spec.add_actuator(
            name=joint.name, target=joint.name, trntype=mujoco.mjtTrn.mjTRN_JOINT
        )
        actuator.biastype = mujoco.mjtBias.mjBIAS_AFFINE
        actuator.gainprm[0] = stiffness
        push = damping * joint.drive("targetVelocity") * joint.unit
        actuator.biasprm[:3] = push, -stiffness, -damping
        limit = joint.drive("maxForce", np.inf)
        if 0 < limit < np.inf:
            actuator.forcerange = -limit, limit


def add_mimic(
    spec: mujoco.MjSpec, follower: Joint, leader: Joint, gearing: float, offset: float
) -> None:
    """PhysX holds follower + gearing * leader + offset = 0, in USD's units."""
    coupling = spec.add_equality(
        type=mujoco.mjtEq.mjEQ_JOINT,
        name1=follower.name,
        name2=leader.name,
        solref=SOLREF,
        solimp=SOLIMP,
    )
    coupling.data[:5] = -offset * follower.unit, -gearing * follower.unit / leader.unit, 0, 0, 0
