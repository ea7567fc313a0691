"""Neuromodulation as the cycle sees it: plain floats in and out, and its stability metrics."""

from functools import partial
from operator import sub
from typing import TYPE_CHECKING

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.bounds import bounded
from aci_ext.mind.context import Context, State
from aci_ext.mind.cycle.scheduler import Scheduler
from aci_ext.mind.modulation import AFFECT, TRANSMITTERS, Modulation
from aci_ext.mind.neuromod import layout
from aci_ext.mind.neuromod.config import NAMES, NeuromodConfig, Temperament
from aci_ext.mind.neuromod.effects import Effects
from aci_ext.mind.neuromod.mood import Mood
from aci_ext.mind.neuromod.signals import AREAS, WAKEFULNESS

if TYPE_CHECKING:
    from aci_ext.mind.neuromod.network import Network

_COUNT = len(TRANSMITTERS)
_EDGES = len(AREAS) * _COUNT
_LONGEST_TICK = 10.0  # seconds
_ACTOR_OPERATIONS = 500
_EDGE_OPERATIONS = 1000


class Neuromodulation:
    modulation: Modulation
    _window: list[Array]
    _released: Array
    _ticks: int
    _time: float
    _awake: float
    _sleep_pressure: float

    def __init__(
        self, config: NeuromodConfig, temperament: Temperament, device: str, context: Context
    ) -> None:
        self._config, self._temperament, self._context = config, temperament, context
        self._device = device
        self._effects = Effects(config, temperament)
        self.mood = Mood(config, context)
        self._rest = layout.at_rest(config, temperament)
        self._active = [name for name in ("neuromod", "affect") if context.enabled(name)]
        self._regulating = context.enabled("neuromod") and context.enabled("homeostasis")
        # An edge's binding and its flow each count by how far they lie outside a range:
        # the band for the first, and no range at all for the second.
        baseline = np.array([getattr(temperament.baseline, name) for name in NAMES])
        banded = np.array([name not in WAKEFULNESS for name in TRANSMITTERS])
        low, high = config.homeostasis.band_low, config.homeostasis.band_high
        self._middle, self._reach = (
            np.concatenate([np.tile(values, len(AREAS)), np.zeros(_EDGES)])
            for values in ((low + high) / 2 - baseline, np.where(banded, (high - low) / 2, 2.0))
        )
        self._totals = np.kron(np.diag([1.0, config.energy_cost]), np.ones(_EDGES))
        self._saved: State = {}
        self._network: Network | None = None
        if context.skills:  # a mind with a body will run, so refuse a bad device at once
            self._built()
        self._reset()

    def wake(self) -> None:
        self._rng = self._context.rng("homeostasis")
        self._built().wake()
        if self._regulating:
            self._built().explore(self._rng)
        self._reset()

    def step(
        self, stimulus: dict[str, float], outlook: float, steadying: float, may_wander: bool
    ) -> Modulation:
        """One tick. `steadying` is the share of this tick's change that is held back."""
        # Tiredness follows the clock, which a world without physics moves by seconds a tick.
        now, tick = self._context.time, 1.0 / self._context.tick_hz
        seconds, self._time = bounded(now - self._time, tick, _LONGEST_TICK), now
        self._awake += seconds
        tiring = seconds * (1.0 + stimulus["effort"]) / (2.0 * self._config.waking_seconds)
        self._sleep_pressure = min(2.0, self._sleep_pressure + tiring)
        if stimulus["reward"]:
            self.mood.feel(stimulus["reward"])
        inputs = [*stimulus.values(), self._sleep_pressure, outlook]
        buffer = self._built().step(inputs, 1.0 - steadying)
        for name in self._active:
            self._context.work[name] += 1

        before = self.modulation.levels.values()
        self.modulation = self._effects.read(buffer[layout.EFFECTIVE], self._awake, may_wander)
        change = sum(map(abs, map(sub, self.modulation.levels.values(), before)))
        self.volatility = self._config.homeostasis.volatility_weight * change
        outside = self._outside(buffer[layout.EDGES])
        self.band_violation, self.energy = self._totals.dot(outside).tolist()
        if self._regulating:
            self._window.append(buffer)
        return self.modulation

    def learn(self, performance: float, scheduler: Scheduler) -> Array | None:
        """Credit this tick with `performance`, and queue the updates that are due.

        Where that ends a window, it returns each transmitter's advantage over it, (7,).
        """
        self._performance += performance
        if len(self._window) <= self._config.homeostasis.window_ticks:
            return None
        network = self._built()
        advantages, variance = self._close_window()
        network.explore(self._rng)
        scheduler.request("homeostasis", _ACTOR_OPERATIONS, network.learn_actor)
        if variance > self._config.homeostasis.edge_trigger:
            scheduler.request("projections", _EDGE_OPERATIONS, network.learn_edge)
        return advantages

    def sleep(self) -> None:
        """Learn offline, and clear the pressure to sleep."""
        if len(self._window) > 1:
            self._close_window()
        self._built().sleep(self._released / max(1, self._ticks))
        self._sleep_pressure = self._awake = 0.0

    def state(self) -> State:
        return self._network.state() if self._network else self._saved

    def restore(self, state: State) -> None:
        self._saved = state
        if self._network and state:
            self._network.restore(state)

    def _built(self) -> "Network":
        if self._network is None:
            # Importing torch takes seconds, which a mind that only answers questions is spared.
            from aci_ext.mind.neuromod.device import resolve_device
            from aci_ext.mind.neuromod.network import Network
            from aci_ext.mind.neuromod.trial import proven

            build = partial(Network, self._config, self._temperament, self._context)
            self._network = build(proven(resolve_device(self._device), build))
            self.restore(self._saved)
        return self._network

    def _reset(self) -> None:
        self._sleep_pressure = self._awake = self._performance = self._time = 0.0
        self._window = [self._rest]  # the buffer before the window, then after each of its ticks
        self._released, self._ticks = np.zeros(_COUNT), 0
        self.volatility = self.band_violation = self.energy = 0.0
        self._effects.set_mood(self.mood)
        self.modulation = self._effects.read(self._rest[layout.EFFECTIVE], 0.0, True)

    def _outside(self, edges: Array) -> Array:
        return np.maximum(np.abs(edges - self._middle) - self._reach, 0.0)

    def _close_window(self) -> tuple[Array, float]:
        """Hand the window to the critic. Returns its advantages, and their variance by tick."""
        config = self._config.homeostasis
        buffers = np.array(self._window)
        shape = (len(buffers), len(AREAS), _COUNT)
        levels = buffers[:, layout.BOUND].reshape(shape).mean(axis=1)
        outside = self._outside(buffers[:, layout.EDGES])[:, :_EDGES].reshape(shape).sum(axis=1)
        cost = config.volatility_weight * np.abs(levels[1:] - levels[:-1])
        cost += config.band_weight * outside[1:]
        window = np.ones((_COUNT, 4))
        window[:, 1] = np.abs(self._built().pulses @ buffers[1:, layout.SIGNALS].T).sum(axis=1)
        window[:, 2] = np.abs(buffers[0, layout.RELEASE])
        window[:, 3] = config.performance_weight * self._performance - cost.sum(axis=0)
        arousal = buffers[:, layout.AFFECT.start + AFFECT.index("arousal")].mean()
        self._built().credit(window, float(arousal))
        self._released += buffers[1:, layout.RELEASE].sum(axis=0)
        self._ticks += len(buffers) - 1
        self._window, self._performance = self._window[-1:], 0.0
        self._context.work["homeostasis"] += 1
        return window[:, 3], float(cost.var())
