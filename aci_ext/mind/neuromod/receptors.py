"""Receptors: they bind what arrives, saturate, and lose sensitivity to a level that lasts."""

import numpy as np
import torch

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.neuromod.config import NeuromodConfig
from aci_ext.mind.neuromod.device import upload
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
        self._baseline = upload(baseline, device)
        self._affinity = upload(np.log(baseline / (1.0 - baseline)), device)
        self._low, self._high = upload(limits, device)
        self._pinned = bool((limits[0] == limits[1]).any())
        self._binding = rate(config.binding_seconds, tick_hz)
        self._adapting = rate(config.tolerance_seconds, tick_hz / _ADAPTING_TICKS)
        self._cancelled = config.tolerance * _STEEPNESS
        self._occupancy = torch.zeros(EDGES, device=device)
        self.tolerance = torch.zeros(EDGES, device=device)  # the binding they have grown used to
        self.wake()

    def wake(self) -> None:
        self._ticks = 0
        self._sensitivity = torch.add(self._affinity, self.tolerance, alpha=-self._cancelled)

    def step(self, carried: torch.Tensor, bound: torch.Tensor) -> None:
        """Advance `bound`, (areas, 7) departures from baseline."""
        torch.add(self._sensitivity, carried, alpha=_STEEPNESS, out=self._occupancy)
        bound.lerp_(self._occupancy.sigmoid_().sub_(self._baseline), self._binding)
        if self._pinned:
            bound.clamp_(self._low, self._high)
        self._ticks += 1
        if self._ticks == _ADAPTING_TICKS:
            self.tolerance.lerp_(bound, self._adapting)
            self.wake()

    def sleep(self) -> None:
        self.tolerance.mul_(_KEPT_IN_SLEEP)
