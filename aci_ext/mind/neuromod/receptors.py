"""Receptors: they bind what arrives, saturate, and lose sensitivity to a level that lasts."""

import numpy as np
import torch

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.neuromod.config import NeuromodConfig
from aci_ext.mind.neuromod.device import View, sigmoid, upload, view
from aci_ext.mind.neuromod.projections import EDGES
from aci_ext.mind.neuromod.signals import rate

_STEEPNESS = 4.5  # of the dose-response curve; near a baseline of 0.5, about one for one
_KEPT_IN_SLEEP = 0.5
_ADAPTING_TICKS = 10  # sensitivity changes too slowly to be worth a step in every tick


class Receptors:
    def __init__(
        self,
        config: NeuromodConfig,
        baseline: Array,
        tick_hz: float,
        limits: Array,
        device: torch.device,
    ) -> None:
        """`limits` is (2, 7): the least and the most binding, as departures from baseline."""
        self._affinity = view(upload(np.log(baseline / (1.0 - baseline)), device))
        self._low, self._high = view(upload(limits, device))
        self._pinned = bool((limits[0] == limits[1]).any())
        self._binding = rate(config.binding_seconds, tick_hz)
        self._adapting = rate(config.tolerance_seconds, tick_hz / _ADAPTING_TICKS)
        self._cancelled = config.tolerance * _STEEPNESS
        self._resting = view(upload(np.tile(baseline, (EDGES[0], 1)), device))
        self.tolerance = torch.zeros(EDGES, device=device)  # the binding they have grown used to
        self._tolerance = view(self.tolerance)
        self.wake()

    def wake(self) -> None:
        self._ticks = 0
        self._sensitivity = self._affinity - self._cancelled * self._tolerance

    def step(self, carried: View, bound: View) -> None:
        """Advance `bound`, (areas, 7) departures from baseline."""
        occupancy = sigmoid(self._sensitivity + _STEEPNESS * carried)
        bound += self._binding * (occupancy - self._resting - bound)
        if self._pinned:
            bound[:] = bound.clip(self._low, self._high)
        self._ticks += 1
        if self._ticks == _ADAPTING_TICKS:
            self._tolerance += self._adapting * (bound - self._tolerance)
            self.wake()

    def sleep(self) -> None:
        self._tolerance *= _KEPT_IN_SLEEP
