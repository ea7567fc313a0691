"""Affect: five bounded control signals that decay to rest. Nothing here is a feeling."""

import numpy as np
import torch

from aci_ext.mind.modulation import AFFECT
from aci_ext.mind.neuromod.config import NeuromodConfig, Temperament
from aci_ext.mind.neuromod.device import View, upload, view
from aci_ext.mind.neuromod.signals import AFFECT_REST, Wiring, matrix, rate, relaxation

_PULSES: Wiring = {
    "valence": {
        "reward": 0.25,
        "reward_error": 0.1,
        "progress": 0.08,
        "failure": -0.2,
        "thought_valence": 0.05,
    },
    "arousal": {
        "surprise": 0.55,
        "danger": 0.5,
        "failure": 0.15,
        "social": 0.08,
        "thought_arousal": 0.04,
    },
    "curiosity": {"novelty": 0.25, "surprise": 0.2, "danger": -0.15},
    "confidence": {"reward": 0.06, "surprise": -0.15, "failure": -0.15},
    "focus": {"danger": 0.25, "social": 0.08},
}
_TONES: Wiring = {
    "valence": {"outlook": 0.1},
    "arousal": {"effort": 0.05, "sleep_pressure": -0.15},
    "curiosity": {"uncertainty": 0.15, "DA": 0.2},
    "confidence": {"uncertainty": -0.2, "outlook": 0.2},
    "focus": {"goal_pressure": 0.15, "effort": 0.05, "NE": 0.3},
}
_FLOORS = (-1.0, 0.0, 0.0, 0.0, 0.0)
_MAX_STEP = 0.6  # in one tick, so that no single event swings a signal from end to end


class AffectModulator:
    def __init__(
        self, config: NeuromodConfig, temperament: Temperament, tick_hz: float, device: torch.device
    ) -> None:
        rates = np.full(len(AFFECT), rate(config.affect_seconds, tick_hz))
        gains = matrix(_PULSES, AFFECT, temperament)
        gains += relaxation(_TONES, AFFECT, temperament, rates)
        self._gains = view(upload(gains, device))
        self._low = view(upload(np.subtract(_FLOORS, AFFECT_REST), device))
        self._high = view(upload(np.subtract(1.0, AFFECT_REST), device))

    def step(self, signals: View, affect: View, pace: float) -> None:
        """Advance `affect`, (5,) departures from rest, by the share `pace` of its step."""
        change = (self._gains @ signals).clip(-_MAX_STEP, _MAX_STEP)
        affect[:] = (affect + pace * change).clip(self._low, self._high)
