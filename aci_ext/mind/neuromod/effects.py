"""What the transmitters and affect do to the rest of the cycle."""

import numpy as np
from numpy.typing import NDArray

from aci_ext.mind.modulation import AFFECT, RELATIONS, TRANSMITTERS, Modulation
from aci_ext.mind.neuromod.config import NAMES, NeuromodConfig, Temperament
from aci_ext.mind.neuromod.mood import Mood
from aci_ext.mind.neuromod.signals import AFFECT_REST, AREAS

NEUTRAL = (0.5, 0.5, 0.5, 0.5, 0.5, 0.7, 0.7)

# Each factor is 2 ** (the sum of gain × departure from neutral), held within 0.5 to 2, and reads
# the receptors of one area.
_WEIGHTS = {
    "utility": ("cortex", {"TST": 0.8, "ORX": 0.4}),
    "information": ("cortex", {"DA": 0.6, "curiosity": 0.5}),
    "discovery": ("cortex", {"DA": 2.0, "curiosity": 0.6}),
    "social": ("cortex", {"OXT": 2.0}),
    "identity": ("cortex", {"OXT": 1.5}),
    "risk": ("cortex", {"5HT": 2.0, "TST": -1.0, "confidence": -0.3}),
    "caution": ("cortex", {"5HT": 2.0, "TST": -0.5}),  # the safety layer's soft penalties
    "delay": ("striatum", {"TST": 1.5, "NE": 0.8, "5HT": -0.5}),
    "habit": ("striatum", {"confidence": 0.8, "DA": -0.5}),
    "recall": ("hippocampus", {"NE": -1.5, "confidence": 0.8}),  # the past, after a surprise
    "what_if": ("hippocampus", {"curiosity": 1.5, "DA": 0.5}),
}
_RELATIONS = {
    "temporal": ("hippocampus", {"DA": 0.5}),
    "causal": ("hippocampus", {"focus": 0.5, "HA": 0.5}),
    "similarity": ("hippocampus", {"DA": 1.0, "NE": -0.5}),
    "relevance": ("hippocampus", {"NE": 1.5}),
    "social": ("hippocampus", {"OXT": 2.0}),
    "positive": ("hippocampus", {"5HT": 2.0, "valence": 0.3}),
}
_CONTROLS = {
    "beam_width": ("striatum", {"NE": -2.0, "DA": 1.0, "HA": 0.5}),
    "beam_depth": ("striatum", {"NE": 1.5, "HA": 0.8}),
    "recall_breadth": ("hippocampus", {"DA": 1.5, "NE": -0.8}),
    "consolidation": ("hippocampus", {"DA": 1.5, "arousal": 0.5}),
    "attention_threshold": ("thalamus", {"ORX": -2.0, "HA": -1.5, "focus": 0.5}),
    "vigour": ("striatum", {"ORX": 0.6, "DA": 0.4, "TST": 0.4, "5HT": -0.3, "confidence": 0.4}),
    "patience": ("cortex", {"5HT": 2.0, "TST": -1.5}),
}
_RELATION_NAMES = (*RELATIONS, "social", "positive")
_FACTORS = (
    *_WEIGHTS.values(),
    *(_RELATIONS[name] for name in _RELATION_NAMES),
    *_CONTROLS.values(),
)
_COUNT = len(TRANSMITTERS)
_PLAIN = _COUNT + len(AFFECT)  # rows that are levels and affect; the gates' rows follow
_GATES = ({"5HT": 1.0, "NE": -0.5}, {"HA": 1.0}, {"ORX": 1.0})


def _row(area: str, gains: dict[str, float]) -> NDArray[np.float64]:
    row = np.zeros(len(AFFECT) + len(AREAS) * _COUNT)
    for name, gain in gains.items():
        if name in AFFECT:
            row[AFFECT.index(name)] = gain
        else:
            row[len(AFFECT) + AREAS.index(area) * _COUNT + TRANSMITTERS.index(name)] = gain
    return row


_READOUT = np.array(
    [
        *(np.mean([_row(area, {name: 1.0}) for area in AREAS], axis=0) for name in TRANSMITTERS),
        *(_row("", {name: 1.0}) for name in AFFECT),
        *(_row("thalamus", gains) for gains in _GATES),
        *(_row(area, gains) for area, gains in _FACTORS),
    ]
)
_LINEAR = _PLAIN + len(_GATES)


class Effects:
    """Reads a Modulation off the network's buffer, on the host."""

    def __init__(self, config: NeuromodConfig, temperament: Temperament) -> None:
        self._config = config
        baseline = np.array([getattr(temperament.baseline, name) for name in NAMES])
        lean = np.concatenate([np.zeros(len(AFFECT)), np.tile(baseline - NEUTRAL, len(AREAS))])
        self._offset = self._rest = _READOUT @ lean
        self._rest[:_LINEAR] += (*NEUTRAL, *AFFECT_REST, NEUTRAL[1], *NEUTRAL[-2:])
        self._haste, self._patience = 0.0, 1.0
        self._low = np.full(len(_READOUT), -1.0)
        self._low[:_PLAIN] = [-1.0 if name == "valence" else 0.0 for name in TRANSMITTERS + AFFECT]

    def set_mood(self, mood: Mood) -> None:
        """It holds until the next call, and so costs a tick nothing."""
        tones = mood.tones
        lean = [tones.get(name, 0.0) for name in AFFECT + TRANSMITTERS * len(AREAS)]
        self._offset = self._rest + _READOUT @ lean
        self._haste, self._patience = mood.haste, mood.patience

    def read(self, effective: NDArray[np.floating], awake: float, may_wander: bool) -> Modulation:
        """`effective` is layout.EFFECTIVE of the buffer; `awake` is seconds since any sleep."""
        config = self._config
        rows = np.minimum(np.maximum(_READOUT.dot(effective) + self._offset, self._low), 1.0)
        np.exp2(rows[_LINEAR:], out=rows[_LINEAR:])
        # Four decimals are plenty for any choice, and keep the trace small.
        values = iter((np.rint(rows * 1e4) / 1e4).tolist())
        levels = dict(zip(TRANSMITTERS, values, strict=False))
        affect = dict(zip(AFFECT, values, strict=False))
        calm, histamine, orexin = next(values), next(values), next(values)
        weights = dict(zip(_WEIGHTS, values, strict=False))
        relations = dict(zip(_RELATION_NAMES, values, strict=False))
        width, depth, breadth, consolidation, threshold, vigour, patience = values
        return Modulation(
            levels,
            affect,
            weights,
            relations,
            beam_width=max(1, round(config.beam_width * width)),
            beam_depth=max(1, round(config.beam_depth * depth)),
            recall_breadth=breadth,
            consolidation=consolidation,
            attention_threshold=config.attention_threshold * threshold,
            vigour=vigour,
            wander_gate=may_wander and calm > config.wander_above,
            sleep_due=histamine < config.sleep_below and awake > config.wake_hold_seconds * orexin,
            haste=self._haste,
            patience=self._patience * patience,
        )
