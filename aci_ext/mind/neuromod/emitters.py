"""The nuclei: events release a pulse, lasting conditions set a tone, and both decay."""

import numpy as np
import torch

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.mind.neuromod.config import NAMES, NeuromodConfig, Temperament
from aci_ext.mind.neuromod.device import View, upload, view
from aci_ext.mind.neuromod.signals import Wiring, matrix, rate, relaxation

_PULSES: Wiring = {
    "DA": {"reward_error": 0.18, "reward": 0.05, "novelty": 0.1, "progress": 0.03},
    "5HT": {"reward": 0.04, "progress": 0.03, "danger": 0.12, "thought_valence": 0.01},
    "NE": {"surprise": 0.3, "danger": 0.35, "failure": 0.15, "social": 0.05, "novelty": 0.05},
    "OXT": {"social": 0.15, "reward": 0.02},
    "TST": {"progress": 0.04, "reward": 0.04, "failure": -0.1, "danger": -0.08},
    "HA": {"danger": 0.05},
    "ORX": {"danger": 0.08, "social": 0.03},
}
_TONES: Wiring = {
    "DA": {"valence": 0.08, "curiosity": 0.1, "outlook": 0.05},
    "5HT": {"valence": 0.1, "goal_pressure": -0.03},
    "NE": {"uncertainty": 0.08, "arousal": 0.1},
    "OXT": {"valence": 0.05},
    "TST": {"goal_pressure": 0.06, "confidence": 0.1, "5HT": -0.3},
    "HA": {"ORX": 0.6, "sleep_pressure": -0.3},
    "ORX": {"goal_pressure": 0.04, "sleep_pressure": -0.4},
}


class Emitters:
    def __init__(
        self,
        config: NeuromodConfig,
        temperament: Temperament,
        tick_hz: float,
        limits: Array,
        device: torch.device,
    ) -> None:
        """`limits` is (2, 7): the least and the most release, as departures from baseline."""
        rates = np.array([rate(getattr(config.decay_seconds, name), tick_hz) for name in NAMES])
        self.pulses = matrix(_PULSES, TRANSMITTERS, temperament)
        self._pulses = view(upload(self.pulses, device))
        self._tones = view(upload(relaxation(_TONES, TRANSMITTERS, temperament, rates), device))
        self._low, self._high = view(upload(limits, device))
        self._gains = self._tones + self._pulses

    def set_gain(self, gain: View) -> None:
        """Scale each transmitter's pulses by `gain`, (7,), until the next call."""
        self._gains = self._tones + self._pulses * gain[:, None]

    def step(self, signals: View, release: View, pace: float) -> None:
        """Advance `release`, (7,), by the share `pace` of its step."""
        release[:] = (release + pace * (self._gains @ signals)).clip(self._low, self._high)
