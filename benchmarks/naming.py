"""How often attributes are named rightly, and whether their confidences say as much."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from aci_ext.body.vision.chances import Seen
from aci_ext.body.vision.forms import EDGE_TOLERANCE

_BINS = 15


class Marks:
    def __init__(self) -> None:
        self._marks: dict[str, list[tuple[bool, float]]] = defaultdict(list)
        self._mistakes: Counter[str] = Counter()

    def add(self, truth: Mapping[str, Any], seen: Seen | None) -> None:
        """A thing that was not seen counts as wrong, with no confidence."""
        for name, true in truth.items():
            value: Any = seen.attributes.get(name) if seen else None
            right = value == true
            if name == "edge":
                right = value is not None and abs(value - true) <= EDGE_TOLERANCE + 1e-9
            elif not right:
                self._mistakes[f"{true} as {value or 'nothing'}"] += 1
            self._marks[name].append((right, seen.confidence.get(name, 1.0) if seen else 0.0))

    def summary(self) -> dict[str, Any]:
        results: dict[str, Any] = {}
        for name, marks in self._marks.items():
            right, confidence = np.array(marks, dtype=float).T
            gaps = np.bincount(
                np.minimum(confidence * _BINS, _BINS - 1).astype(int), right - confidence
            )
            results[name] = {
                "count": len(marks),
                "right": round(right.mean(), 4),
                "mean_confidence": round(confidence.mean(), 4),
                "calibration_error": round(np.abs(gaps).sum() / len(marks), 4),
            }
        return results | {"commonest_mistakes": dict(self._mistakes.most_common(6))}
