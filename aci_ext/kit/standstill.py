"""The readings of an episode that is laid out but not yet playing, when PhysX has none to give."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import JointState
from aci_ext.kit.rig import Rig
from aci_ext.world.scene.transforms import quaternion, world_pose


class Standstill:
    """Reads like Handles."""

    def __init__(self, rig: Rig, bodies: Sequence[str], objects: Sequence[str]) -> None:
        authored = {path: world_pose(rig.stage.GetPrimAtPath(path)) for path in (*bodies, *objects)}
        poses = list((authored | rig.parts.starts).values())
        self._positions = np.array([pose[:3, 3] for pose in poses])
        self._quaternions = np.array([quaternion(pose) for pose in poses])
        self._home, self._count = rig.home, len(objects)

    def joints(self) -> JointState:
        return JointState(self._home.copy(), np.zeros_like(self._home), np.zeros_like(self._home))

    def poses(self) -> tuple[Array, Array]:
        return self._positions.copy(), self._quaternions.copy()

    def velocities(self) -> Array:
        return np.zeros_like(self._positions)

    def finger_forces(self) -> Array:
        return np.zeros((2, 3))

    def touches(self) -> Array:
        return np.zeros(self._count)
