"""The last few thoughts: they go into every prompt, and push affect within bounds."""

from dataclasses import asdict, dataclass
from itertools import pairwise

from rapidfuzz.fuzz import token_sort_ratio

from aci_ext.mind.context import State

_LOOP_LENGTH = 3
_ALIKE = 85  # of 100
_GRIM = -0.6


@dataclass(frozen=True)
class Remark:
    text: str
    valence: float  # -1 to 1


class ThoughtBuffer:
    def __init__(self, size: int, affect_gain: float) -> None:
        self._size, self._gain = size, affect_gain
        self._remarks: list[Remark] = []

    @property
    def texts(self) -> list[str]:
        return [remark.text for remark in self._remarks]

    def add(self, remark: Remark) -> bool:
        """Returns whether the reviewer found a runaway loop, and emptied the buffer to break it."""
        self._remarks = [*self._remarks, remark][-self._size :]
        recent = self._remarks[-_LOOP_LENGTH:]
        repeating = all(token_sort_ratio(a.text, b.text) >= _ALIKE for a, b in pairwise(recent))
        spiralling = all(item.valence <= _GRIM for item in recent)
        looping = len(recent) == _LOOP_LENGTH and (repeating or spiralling)
        if looping:
            self._remarks = []
        return looping

    def push(self) -> tuple[float, float]:
        """Valence and arousal, each at most the gain."""
        valences = [remark.valence for remark in self._remarks]
        return (
            self._gain * sum(valences) / self._size,
            self._gain * sum(map(abs, valences)) / self._size,
        )

    def state(self) -> State:
        return {"remarks": [asdict(remark) for remark in self._remarks]}

    def restore(self, state: State) -> None:
        self._remarks = [Remark(str(item["text"]), item["valence"]) for item in state["remarks"]]
