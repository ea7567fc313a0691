"""Isaac Sim's physics: its callbacks, and the handles that hold from Play to Stop."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from isaacsim.core.experimental.prims import Articulation, RigidPrim
from isaacsim.core.simulation_manager import IsaacEvents, SimulationManager

from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import JOINTS, JointState
from aci_ext.kit.rig import Rig


class Physics:
    """Close it before the stage closes: ids then restart, and ours would name others' callbacks."""

    def __init__(
        self,
        rig: Rig,
        *,
        on_ready: Callable[[], None],
        on_step: Callable[[float], None],
        on_stop: Callable[[], None],
    ) -> None:
        if hasattr(SimulationManager, "get_active_physics_engine"):
            engine = SimulationManager.get_active_physics_engine()
            if engine != "physx":
                raise InputError(f"ACI needs PhysX, and this Isaac Sim runs {engine}.")
        SimulationManager.set_default_physics_scene(rig.physics_scene)
        # One arm is quicker on the CPU. The GPU pipeline's contact forces stick unless read at
        # every step, and with Fabric the first picture after a reset shows the old poses.
        SimulationManager.set_physics_sim_device("cpu")
        SimulationManager.enable_fabric(False)
        self._ids = [
            SimulationManager.register_callback(lambda _: on_ready(), IsaacEvents.PHYSICS_READY),
            SimulationManager.register_callback(lambda _: on_stop(), IsaacEvents.TIMELINE_STOP),
            SimulationManager.register_callback(
                lambda dt, context=None: on_step(dt),  # 6.0 adds the context
                IsaacEvents.POST_PHYSICS_STEP,
            ),
        ]

    def step(self) -> None:
        SimulationManager.step()

    def close(self) -> None:
        while self._ids:
            SimulationManager.deregister_callback(self._ids.pop())


class Handles:
    """The robot and one episode's objects. Made anew after each Play: old views may be invalid."""

    def __init__(self, rig: Rig, objects: Sequence[str]) -> None:
        self._dt = rig.timestep
        self._arm = Articulation(rig.articulation)
        self._bodies = RigidPrim([*objects, *rig.links])
        if not (
            self._arm.is_physics_tensor_entity_valid()
            and self._bodies.is_physics_tensor_entity_valid()
        ):
            raise AciError(f"PhysX did not load {rig.articulation}. Isaac Sim's log says why.")
        names = self._arm.dof_names
        if missing := [name for name in JOINTS if name not in names]:
            raise InputError(f"The articulation {rig.articulation} lacks {', '.join(missing)}.")
        self._dofs = [names.index(name) for name in JOINTS]
        view = SimulationManager.get_physics_sim_view()
        self._fingers = view.create_rigid_contact_view(
            list(rig.fingers), filter_patterns=[[], []], max_contact_data_count=0
        )
        self._touches = None
        if objects:
            self._touches = view.create_rigid_contact_view(
                list(objects),
                filter_patterns=[list(rig.links) for _ in objects],
                max_contact_data_count=0,
            )

    def teleport(self, positions: Array) -> None:
        self._arm.set_dof_positions(positions[None], dof_indices=self._dofs)
        self._arm.set_dof_velocities(np.zeros((1, len(JOINTS))), dof_indices=self._dofs)

    def set_targets(self, positions: Array) -> None:
        self._arm.set_dof_position_targets(positions[None], dof_indices=self._dofs)

    def joints(self) -> JointState:
        return JointState(
            position=_copy(self._arm.get_dof_positions())[0, self._dofs],
            velocity=_copy(self._arm.get_dof_velocities())[0, self._dofs],
            effort=_copy(self._arm.get_dof_projected_joint_forces())[0, self._dofs],
        )

    def poses(self) -> tuple[Array, Array]:
        """(N, 3) positions and (N, 4) quaternions: the objects', then the links'."""
        positions, quaternions = self._bodies.get_world_poses()
        return _copy(positions), _copy(quaternions)

    def velocities(self) -> Array:
        """(N, 3), in the same order."""
        return _copy(self._bodies.get_velocities()[0])

    def finger_forces(self) -> Array:
        return _copy(self._fingers.get_net_contact_forces(self._dt))

    def touch_forces(self) -> Array:
        """(objects, links, 3), in newtons."""
        if self._touches is None:
            return np.zeros((0, 0, 3))
        return _copy(self._touches.get_contact_force_matrix(self._dt))


def _copy(batch: Any) -> Array:
    """From Warp, torch or NumPy. Isaac Sim may hand out the buffer that it writes next."""
    return np.array(batch.numpy() if hasattr(batch, "numpy") else batch, dtype=np.float64)
