"""The names and order of what drives the emitters and affect."""

from collections.abc import Mapping, Sequence

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.bounds import bounded
from aci_ext.mind.modulation import AFFECT, TRANSMITTERS, Stimulus
from aci_ext.mind.neuromod.config import Temperament

AREAS = ("cortex", "hippocampus", "striatum", "thalamus")
WAKEFULNESS = ("HA", "ORX")  # these leave the band, to gate sleep
AFFECT_REST = (0.0, 0.35, 0.5, 0.5, 0.5)

_RANGES = {
    "reward": (-1.0, 1.0), "reward_error": (-2.0, 2.0), "surprise": (0.0, 1.0),
    "novelty": (0.0, 1.0), "progress": (0.0, 1.0), "failure": (0.0, 1.0), "social": (0.0, 1.0),
    "danger": (0.0, 1.0), "effort": (0.0, 1.0), "goal_pressure": (0.0, 1.0),
    "uncertainty": (0.0, 1.0), "thought_valence": (-1.0, 1.0), "thought_arousal": (0.0, 1.0),
}  # fmt: skip
STIMULI = tuple(_RANGES)
INPUTS = (*STIMULI, "sleep_pressure", "outlook")
# Release and affect are held as departures from rest.
SIGNALS = (*INPUTS, *TRANSMITTERS, *AFFECT)

Wiring = Mapping[str, Mapping[str, float]]  # target -> signal -> gain


def tame(stimulus: Stimulus) -> dict[str, float]:
    """The stimulus by name, each value in its range, and zero where it is NaN or missing."""
    values = vars(stimulus)
    return {name: bounded(values[name], low, high) for name, (low, high) in _RANGES.items()}


def matrix(wiring: Wiring, targets: Sequence[str], temperament: Temperament) -> Array:
    """(targets, SIGNALS) gains, scaled by the temperament's sensitivities."""
    scale = dict.fromkeys(
        ("reward", "reward_error", "progress", "novelty"), temperament.reward_sensitivity
    ) | dict.fromkeys(("failure", "surprise", "danger"), temperament.threat_sensitivity)
    gains = np.zeros((len(targets), len(SIGNALS)))
    for row, target in enumerate(targets):
        for signal, gain in wiring.get(target, {}).items():
            gains[row, SIGNALS.index(signal)] = gain * scale.get(signal, 1.0)
    return gains


def relaxation(
    tones: Wiring, targets: Sequence[str], temperament: Temperament, rates: Array
) -> Array:
    """(targets, SIGNALS), giving each target's step towards the tone that the signals set."""
    gains = matrix(tones, targets, temperament)
    for row, target in enumerate(targets):
        gains[row, SIGNALS.index(target)] -= 1.0
    return gains * rates[:, None]


def rate(seconds: float, tick_hz: float) -> float:
    """The share of a gap that closes in one tick, for a time constant in seconds."""
    return float(1.0 - np.exp(-1.0 / (seconds * tick_hz)))
