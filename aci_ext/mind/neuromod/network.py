"""The tensors of neuromodulation, wired together: emitters → edges → receptors, beside affect."""

import numpy as np
import torch

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import Context, State
from aci_ext.mind.modulation import AFFECT
from aci_ext.mind.neuromod import layout
from aci_ext.mind.neuromod.affect import AffectModulator
from aci_ext.mind.neuromod.config import NAMES, NeuromodConfig, Temperament
from aci_ext.mind.neuromod.device import download, upload, view
from aci_ext.mind.neuromod.emitters import Emitters
from aci_ext.mind.neuromod.homeostasis import CONTROLS, Homeostasis
from aci_ext.mind.neuromod.projections import EDGES, Projections
from aci_ext.mind.neuromod.receptors import Receptors


class Network:
    """All that changes each tick is a view of one buffer, so that one copy reads it back."""

    def __init__(
        self,
        config: NeuromodConfig,
        temperament: Temperament,
        context: Context,
        device: torch.device,
    ) -> None:
        self._config, self._device = config.homeostasis, device
        self._emitting = context.enabled("neuromod")
        self._affective = context.enabled("affect")
        self._regulating = self._emitting and context.enabled("homeostasis")
        baseline = np.array([getattr(temperament.baseline, name) for name in NAMES])
        pins = [getattr(config.clamp, name) for name in NAMES]
        limits = np.array([(0.0, 1.0) if pin is None else (pin, pin) for pin in pins]).T - baseline
        self._rest = upload(layout.at_rest(config, temperament), device)

        self._buffer = self._rest.clone()
        self._inputs = self._buffer[layout.INPUTS]
        on_host = device.type == "cpu"
        self._staged = self._inputs if on_host else torch.zeros_like(self._inputs, device="cpu")
        self._staged_values = self._staged.numpy()
        self._all = whole = view(self._buffer)
        self._signals = whole[layout.SIGNALS]
        self._release = whole[layout.RELEASE]
        self._affect = whole[layout.AFFECT]
        self._arousal = self._affect[AFFECT.index("arousal"), ...]
        self._bound = whole[layout.BOUND].reshape(EDGES)
        self._carried = whole[layout.CARRIED].reshape(EDGES)

        hz = context.tick_hz
        self._emitters = Emitters(config, temperament, hz, limits, device)
        self.pulses = self._emitters.pulses  # (7, signals), on the host
        self._modulator = AffectModulator(config, temperament, hz, device)
        self._projections = Projections(device)
        self._receptors = Receptors(config, baseline, hz, limits, device)
        self._homeostasis = Homeostasis(config.homeostasis, baseline, hz, device)
        self._learned = {
            "edges": self._projections.weights,
            "tolerance": self._receptors.tolerance,
            "actor": self._homeostasis.actor,
            "critic": self._homeostasis.critic,
            "moments": self._homeostasis.moments,
            "centre": self._homeostasis.centre,
        }

    def wake(self) -> None:
        self._buffer.copy_(self._rest)
        self._receptors.wake()
        self._homeostasis.wake()

    def step(self, inputs: list[float], pace: float) -> Array:
        """One tick. `inputs` follow signals.INPUTS, and the result follows `layout`."""
        self._staged_values[:] = inputs
        if self._staged is not self._inputs:
            self._inputs.copy_(self._staged, non_blocking=True)
        if self._affective:
            self._modulator.step(self._signals, self._affect, pace)
        if self._emitting:
            release = self._release
            self._emitters.step(self._signals, release, pace)
            if self._regulating:
                release = self._homeostasis.step(release)
            self._projections.step(release, self._arousal, self._carried)
            self._receptors.step(self._carried, self._bound)
        return download(self._all)

    def explore(self, rng: np.random.Generator) -> None:
        """Draw the next window's noise, on the host, so that every device sees the same."""
        draws = rng.normal(0.0, self._config.exploration, (CONTROLS[0] + EDGES[0], EDGES[1]))
        noise = view(upload(draws, self._device))
        self._homeostasis.explore(noise[: CONTROLS[0]])
        self._emitters.set_gain(self._homeostasis.gain)
        self._projections.explore(noise[CONTROLS[0] :])

    def credit(self, window: Array, arousal: float) -> None:
        advantages = self._homeostasis.credit(view(upload(window, self._device)))
        self._projections.credit(advantages, arousal)

    def learn_actor(self) -> None:
        self._homeostasis.learn()

    def learn_edge(self) -> None:
        self._projections.learn_one_edge(self._config.learning_rate)

    def sleep(self, usual_release: Array) -> None:
        if self._emitting:
            self._receptors.sleep()
        if self._regulating:
            self._homeostasis.sleep(upload(usual_release, self._device))
            self._projections.sleep(self._config.learning_rate)

    def state(self) -> State:
        return {name: download(tensor) for name, tensor in self._learned.items()}

    def restore(self, state: State) -> None:
        for name, tensor in self._learned.items():
            tensor.copy_(upload(state[name], self._device))
