"""Isaac Sim's physics: its callbacks, and the handles that hold from Play to Stop."""

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from isaacsim.core.experimental.prims import Articulation, RigidPrim
from isaacsim.core.simulation_manager import IsaacEvents, SimulationManager

from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import JointState
from aci_ext.kit.rig import Rig


class Physics:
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
        self._registered: list[tuple[int, weakref.ref[Any]]] = []
        self._register(lambda _: on_ready(), IsaacEvents.PHYSICS_READY)
        self._register(lambda _: on_stop(), IsaacEvents.TIMELINE_STOP)
        # 6.0 adds the context.
        self._register(lambda dt, context=None: on_step(dt), IsaacEvents.POST_PHYSICS_STEP)

    def step(self) -> None:
        SimulationManager.step()

    def close(self) -> None:
        while self._registered:
            number, callback = self._registered.pop()
            # A new stage drops every callback and reuses its id, which may now be another's.
            if callback() is not None:
                SimulationManager.deregister_callback(number)

    def _register(self, callback: Callable[..., None], event: Any) -> None:
        # After the prim wrappers' own callbacks, which fail if we have dropped the wrapper.
        number = SimulationManager.register_callback(callback, event, order=1)
        self._registered.append((number, weakref.ref(callback)))


class Handles:
    """The scene's bodies and an episode's objects. Made after each Play, as old views break."""

    def __init__(self, rig: Rig, bodies: Sequence[str], objects: Sequence[str]) -> None:
        self._dt = rig.timestep
        self._arm = Articulation(rig.articulation)
        self._bodies = RigidPrim([*bodies, *objects])
        self._view = view = SimulationManager.get_physics_sim_view()
        if not self.valid:
            raise AciError(f"PhysX did not load {rig.articulation}. Isaac Sim's log says why.")
        names = self._arm.dof_names
        if missing := [name for name in rig.robot.joints if name not in names]:
            raise InputError(f"The articulation {rig.articulation} lacks {', '.join(missing)}.")
        self._dofs = [names.index(name) for name in rig.robot.joints]
        fingers, self._sides = (
            [link for side in rig.robot.fingers for link in side],
            rig.robot.sides,
        )
        self._fingers = view.create_rigid_contact_view(
            fingers, filter_patterns=[[] for _ in fingers], max_contact_data_count=0
        )
        self._touches = None
        if objects:
            self._touches = view.create_rigid_contact_view(
                list(objects),
                filter_patterns=[list(rig.links) for _ in objects],
                max_contact_data_count=0,
            )

    @property
    def valid(self) -> bool:
        return bool(
            self._view.is_valid
            and self._arm.is_physics_tensor_entity_valid()
            and self._bodies.is_physics_tensor_entity_valid()
        )

    def teleport(self, positions: Array) -> None:
        self._arm.set_dof_positions(positions[None], dof_indices=self._dofs)
        self._arm.set_dof_velocities(np.zeros((1, len(self._dofs))), dof_indices=self._dofs)

    def set_targets(self, positions: Array) -> None:
        self._arm.set_dof_position_targets(positions[None], dof_indices=self._dofs)

    def put(self, index: int, position: Array, quaternion: Array) -> None:
        """Leave one of the bodies and objects there, at rest."""
        self._bodies.set_world_poses(position[None], quaternion[None], indices=[index])
        self._bodies.set_velocities(np.zeros((1, 3)), np.zeros((1, 3)), indices=[index])

    def joints(self) -> JointState:
        return JointState(
            position=_copy(self._arm.get_dof_positions())[0, self._dofs],
            velocity=_copy(self._arm.get_dof_velocities())[0, self._dofs],
            effort=_copy(self._arm.get_dof_projected_joint_forces())[0, self._dofs],
        )

    def poses(self) -> tuple[Array, Array]:
        """(N, 3) positions and (N, 4) quaternions: the bodies', then the objects'."""
        positions, quaternions = self._bodies.get_world_poses()
        return _copy(positions), _copy(quaternions)

    def velocities(self) -> Array:
        """(N, 3), in the same order."""
        return _copy(self._bodies.get_velocities()[0])

    def finger_forces(self) -> Array:
        return self._sides @ _copy(self._fingers.get_net_contact_forces(self._dt))

    def touches(self) -> Array:
        """The largest force in newtons between each object and a link of the robot."""
        if self._touches is None:
            return np.zeros(0)
        return np.abs(_copy(self._touches.get_contact_force_matrix(self._dt))).max(axis=(1, 2))


def _copy(batch: Any) -> Array:
    """From Warp, torch or NumPy. Isaac Sim may hand out the buffer that it writes next."""
    return np.array(batch.numpy() if hasattr(batch, "numpy") else batch, dtype=np.float64)
