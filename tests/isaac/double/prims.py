"""isaacsim.core.experimental.prims: batched wrappers, which register callbacks of their own."""

import numpy as np
import sapien

from .manager import IsaacEvents


class WarpArray:
    """Not an ndarray. In 6.0 it is the very buffer that the next read overwrites."""

    def __init__(self, values):
        self._values = values

    def numpy(self):
        return self._values


def build(kit):
    manager = kit.manager

    class Prim:
        def __init__(self, paths):
            self._paths, self._buffers = [paths] if isinstance(paths, str) else paths, {}
            self._ids = []
            assert all(map(kit.stage.GetPrimAtPath, self._paths)), "a prim does not exist"
            self._view = manager.get_physics_sim_view()
            self._ids += [
                manager.register_callback(self._on_ready, IsaacEvents.PHYSICS_READY),
                manager.register_callback(self._on_deletion, IsaacEvents.PRIM_DELETION),
            ]

        def __del__(self):
            while self._ids:
                manager.deregister_callback(self._ids.pop())

        def is_physics_tensor_entity_valid(self):
            view = manager.get_physics_sim_view()
            return view is not None and view is self._view and self._loaded(view.world)

        def _on_ready(self, _):
            self._view = manager.get_physics_sim_view()

        def _on_deletion(self, path):
            if path == "/" or path in self._paths:
                self.__del__()

        def _batch(self, name, values):
            values = np.array(values, dtype=np.float32)
            if kit.version == "6.0":
                self._buffers.setdefault(name, values)[:] = values
                values = self._buffers[name]
            return WarpArray(values)

    class RigidPrim(Prim):
        def get_world_poses(self):
            poses = [body.entity_pose for body in self._bodies()]
            return self._batch("p", [p.p for p in poses]), self._batch("q", [p.q for p in poses])

        def get_velocities(self):
            return (
                self._batch("v", [body.linear_velocity for body in self._bodies()]),
                self._batch("w", [body.angular_velocity for body in self._bodies()]),
            )

        def set_world_poses(self, positions, orientations, *, indices):
            for index, position, turn in zip(indices, positions, orientations, strict=True):
                self._bodies()[index].entity.pose = sapien.Pose(position, turn)

        def set_velocities(self, linear, angular, *, indices):
            for index, along, about in zip(indices, linear, angular, strict=True):
                body = self._bodies()[index]
                body.linear_velocity, body.angular_velocity = along, about

        def _bodies(self):
            bodies = self._view.live().bodies
            return [bodies[path] for path in self._paths]

        def _loaded(self, world):
            return all(map(world.bodies.__contains__, self._paths))

    class Articulation(Prim):
        """Its degrees of freedom come last to first, since no order is promised."""

        @property
        def dof_names(self):
            return list(self._view.live().dofs)[::-1]

        def get_dof_positions(self):
            return self._batch("q", [self._view.live().articulation.qpos[::-1]])

        def get_dof_velocities(self):
            return self._batch("v", [self._view.live().articulation.qvel[::-1]])

        def get_dof_projected_joint_forces(self):
            return self._batch("f", [self._view.live().joint_forces()[::-1]])

        def set_dof_positions(self, positions, *, dof_indices):
            self._write("qpos", positions, dof_indices)
            self.set_dof_position_targets(positions, dof_indices=dof_indices)

        def set_dof_velocities(self, velocities, *, dof_indices):
            self._write("qvel", velocities, dof_indices)

        def set_dof_position_targets(self, positions, *, dof_indices):
            joints = list(self._view.live().dofs.values())[::-1]
            (row,) = np.broadcast_to(positions, (1, len(dof_indices))).tolist()
            for index, target in zip(dof_indices, row, strict=True):
                joints[index].set_drive_target(target)

        def _write(self, name, values, dof_indices):
            articulation = self._view.live().articulation
            whole = getattr(articulation, name)
            whole[::-1][dof_indices] = np.broadcast_to(values, (1, len(dof_indices)))[0]
            setattr(articulation, name, whole)

        def _loaded(self, world):
            return self._paths == [world.root_path]

    return {"Articulation": Articulation, "RigidPrim": RigidPrim}
