"""UsdPhysics joints, with their drives and mimic couplings."""

from dataclasses import dataclass

import numpy as np
from pxr import Usd

from aci_ext.interfaces.geometry import Array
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
            elif link.GetName() == "newton:mimicJoint":
                for target in link.GetTargets():
                    slope = attribute(self.prim, "newton:mimicCoef1", 1.0)
                    return str(target), -slope, -attribute(self.prim, "newton:mimicCoef0", 0.0)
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
