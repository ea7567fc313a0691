"""Lids, drawers and buttons on a stage. PhysX follows their drives' attributes as it runs."""

from collections.abc import Mapping

from pxr import Sdf, Usd, UsdPhysics

from aci_ext.interfaces.geometry import Array
from aci_ext.world.latches import Latches, first_shares
from aci_ext.world.scene.joints import Joint
from aci_ext.world.scene.parts import Drive, Part
from aci_ext.world.scene.prims import set_attribute

_FLOAT = Sdf.ValueTypeNames.Float


class StageParts:
    """It writes to the stage's edit target."""

    def __init__(self, stage: Usd.Stage, parts: Mapping[str, Part]) -> None:
        self._parts = parts
        self._joints = {p.joint: Joint.read(stage.GetPrimAtPath(p.joint)) for p in parts.values()}
        self.starts: dict[str, Array] = {}  # body -> its pose (4, 4), if that is not as authored
        for part in parts.values():
            body, joint = stage.GetPrimAtPath(part.body), self._joints[part.joint]
            UsdPhysics.DriveAPI.Apply(joint.prim, joint.motion)
            set_attribute(body, "PhysxRigidBodyAPI", "physxRigidBody:sleepThreshold", _FLOAT, 0.0)

    def lay_out(self, locked: frozenset[str]) -> Latches:
        """Write the start of an episode to the stopped stage, all but `starts`.

        After a Stop, PhysX puts back the poses that it found, perhaps into the user's own layer.
        """
        self.starts = {}
        for name, share in first_shares(self._parts, locked).items():
            part = self._parts[name]
            if share:
                self.starts[part.body] = part.pose_at(share)
            joint = self._joints[part.joint]  # its state counts only in an articulation
            set_attribute(
                joint.prim,
                f"PhysicsJointStateAPI:{joint.motion}",
                f"state:{joint.motion}:physics:position",
                _FLOAT,
                share * part.stroke / joint.unit,
            )
        return Latches(self._parts, locked, self._set_drive)

    def _set_drive(self, part: Part, drive: Drive) -> None:
        joint = self._joints[part.joint]
        authored = UsdPhysics.DriveAPI(joint.prim, joint.motion)
        authored.CreateTargetPositionAttr(drive.target / joint.unit)
        authored.CreateStiffnessAttr(drive.stiffness * joint.unit)
        authored.CreateDampingAttr(drive.damping * joint.unit)
        authored.CreateMaxForceAttr(drive.max_force)
        authored.CreateTypeAttr("force")
