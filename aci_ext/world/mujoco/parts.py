"""A scene's lids, drawers and buttons in one episode's MuJoCo model."""

from collections.abc import Iterable, Mapping

import mujoco
import numpy as np

from aci_ext.world.latches import Latches, first_shares
from aci_ext.world.mujoco.joints import add_actuator
from aci_ext.world.scene.parts import Drive, Part


def motorise(spec: mujoco.MjSpec, parts: Iterable[Part]) -> None:
    """A drawer needs no drive of its own, but its latch is one."""
    for part in parts:
        if spec.actuator(part.joint) is None:
            add_actuator(spec, part.joint)


class MovingParts:
    def __init__(
        self,
        model: mujoco.MjModel,
        data: mujoco.MjData,
        parts: Mapping[str, Part],
        locked: frozenset[str],
    ) -> None:
        self._model, self._data = model, data
        self._joints = {n: (model.joint(p.joint).qposadr[0], p.stroke) for n, p in parts.items()}
        for name, share in first_shares(parts, locked).items():
            self.put(name, share)
        self.latches = Latches(parts, locked, self._set_drive)

    def put(self, name: str, share: float) -> None:
        address, stroke = self._joints[name]
        self._data.qpos[address] = share * stroke

    def travel(self) -> dict[str, float]:
        at, joints = self._data.qpos.item, self._joints.items()
        return {name: min(max(0.0, at(n) / stroke), 1.0) for name, (n, stroke) in joints}

    def _set_drive(self, part: Part, drive: Drive) -> None:
        actuator = self._model.actuator(part.joint)
        actuator.gainprm[0] = drive.stiffness
        actuator.biasprm[:3] = 0.0, -drive.stiffness, -drive.damping
        actuator.forcelimited[0] = np.isfinite(drive.max_force)
        actuator.forcerange[:] = -drive.max_force, drive.max_force
        self._data.ctrl[actuator.id] = drive.target
