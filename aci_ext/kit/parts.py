"""Lids, drawers and buttons on a stage. PhysX follows their drives' attributes as it runs."""

from collections.abc import Mapping

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics

from aci_ext.interfaces.geometry import Array
from aci_ext.world.latches import Latches, first_shares
from aci_ext.world.scene.joints import Joint
from aci_ext.world.scene.parts import Drive, Part
from aci_ext.world.scene.prims import set_attribute
from aci_ext.world.scene.transforms import quaternion, split_scale, world_matrix

_FLOAT, _DOUBLE = Sdf.ValueTypeNames.Float, UsdGeom.XformOp.PrecisionDouble


class StageParts:
    """It writes to the stage's edit target."""

    def __init__(self, stage: Usd.Stage, parts: Mapping[str, Part]) -> None:
        self._stage, self._parts = stage, parts
        self._joints = {p.joint: Joint.read(stage.GetPrimAtPath(p.joint)) for p in parts.values()}
        self._stretch: dict[str, Array] = {}
        for part in parts.values():
            body, joint = stage.GetPrimAtPath(part.body), self._joints[part.joint]
            self._stretch[part.body] = np.linalg.inv(part.shut) @ world_matrix(body)
            UsdPhysics.DriveAPI.Apply(joint.prim, joint.motion)
            set_attribute(body, "PhysxRigidBodyAPI", "physxRigidBody:sleepThreshold", _FLOAT, 0.0)

    def lay_out(self, locked: frozenset[str]) -> Latches:
        """Write the start of an episode to the stopped stage."""
        for name, share in first_shares(self._parts, locked).items():
            part = self._parts[name]
            self._move(part.body, part.pose_at(share) @ self._stretch[part.body])
            # In an articulation the joint's state counts, and elsewhere the body's pose.
            joint = self._joints[part.joint]
            set_attribute(
                joint.prim,
                f"PhysicsJointStateAPI:{joint.motion}",
                f"state:{joint.motion}:physics:position",
                _FLOAT,
                share * part.stroke / joint.unit,
            )
        return Latches(self._parts, locked, self._set_drive)

    def _move(self, path: str, matrix: Array) -> None:
        body = UsdGeom.Xformable(self._stage.GetPrimAtPath(path))
        detached = body.GetResetXformStack()
        above = np.eye(4) if detached else world_matrix(body.GetPrim().GetParent())
        pose, stretch = split_scale(np.linalg.inv(above) @ matrix)
        body.ClearXformOpOrder()
        for kind, value in (
            (UsdGeom.XformOp.TypeTranslate, Gf.Vec3d(*pose[:3, 3])),
            (UsdGeom.XformOp.TypeOrient, Gf.Quatd(*quaternion(pose))),
            (UsdGeom.XformOp.TypeScale, Gf.Vec3d(*np.diag(stretch))),
        ):
            own = body.GetPrim().GetAttribute(f"xformOp:{UsdGeom.XformOp.GetOpTypeToken(kind)}")
            step = body.AddXformOp(kind, UsdGeom.XformOp(own).GetPrecision() if own else _DOUBLE)
            step.Set(step.GetTypeName().type.pythonClass(value))
        body.SetResetXformStack(detached)

    def _set_drive(self, part: Part, drive: Drive) -> None:
        joint = self._joints[part.joint]
        authored = UsdPhysics.DriveAPI(joint.prim, joint.motion)
        authored.CreateTargetPositionAttr(drive.target / joint.unit)
        authored.CreateStiffnessAttr(drive.stiffness * joint.unit)
        authored.CreateDampingAttr(drive.damping * joint.unit)
        authored.CreateMaxForceAttr(drive.max_force)
        authored.CreateTypeAttr("force")
