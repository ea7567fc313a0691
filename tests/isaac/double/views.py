"""omni.physics.tensors: views that last from Play to Stop."""

import numpy as np


class SimulationView:
    def __init__(self, world, *, on_gpu):
        self.world, self.on_gpu, self.is_valid = world, on_gpu, True

    def live(self):
        if not self.is_valid:
            raise RuntimeError("Simulation view object is invalidated and cannot be used again")
        return self.world

    def create_rigid_contact_view(self, pattern, *, filter_patterns, max_contact_data_count):
        assert len(pattern) == len(filter_patterns), "each sensor needs its own list of filters"
        silent = [path for path in pattern if path not in self.live().reporting]
        assert not silent, f"{silent} have no PhysxContactReportAPI"
        return ContactView(self, pattern, filter_patterns)


class ContactView:
    def __init__(self, view, sensors, filters):
        self._view, self._sensors, self._filters = view, sensors, filters
        self._before, self._read_at = {}, -1

    def get_net_contact_forces(self, dt):
        forces = np.zeros((len(self._sensors), 3), dtype=np.float32)
        for (path, _), impulse in self._impulses().items():
            if path in self._sensors:
                forces[self._sensors.index(path)] += impulse / dt
        return forces

    def get_contact_force_matrix(self, dt):
        forces = np.zeros((len(self._sensors), len(self._filters[0]), 3), dtype=np.float32)
        for (path, other), impulse in self._impulses().items():
            if path in self._sensors and other in self._filters[row := self._sensors.index(path)]:
                forces[row, self._filters[row].index(other)] = impulse / dt
        return forces

    def _impulses(self):
        world = self._view.live()
        impulses = world.impulses(self._sensors)
        if self._view.on_gpu and world.steps > self._read_at + 1:
            impulses = self._before | impulses  # pitfall 7: a contact lost between reads sticks
        self._before, self._read_at = impulses, world.steps
        return impulses
