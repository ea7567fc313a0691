"""Stage 10: thoughts compete for a bounded workspace, and the winners re-enter the next tick."""

from dataclasses import dataclass
from math import isfinite

from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.thought import Source, Step, Thought


@dataclass(frozen=True)
class _Held:
    thought: Thought
    since: float
    suggests: tuple[Step, ...]


class Workspace:
    """Lives for one episode. What it holds primes recall and proposes steps."""

    def __init__(self, config: CycleConfig) -> None:
        self._config = config
        self._held: list[_Held] = []
        self._now = 0.0

    @property
    def thoughts(self) -> list[Thought]:
        """The most salient first."""
        return [item.thought for item in self._held]

    def advance(self, time: float) -> None:
        self._now = time

    def offer(self, thought: Thought, threshold: float, suggests: tuple[Step, ...] = ()) -> bool:
        """Let a thought compete; returns whether it got in."""
        if not isfinite(thought.salience):
            return False
        new = _Held(thought, self._now, suggests)
        rivals = sorted([*self._held, new], key=lambda item: -self._salience(item))
        self._held, room = [], self._config.workspace_words
        for item in rivals:
            words = max(1, len(item.thought.text.split()))
            if words <= room and self._salience(item) >= threshold:
                self._held.append(item)
                room -= words
        return any(item is new for item in self._held)

    def attention(self) -> dict[str, float]:
        """How much each memory is being dwelt on, beyond the decisions that it already served."""
        dwelt_on = (item for item in self._held if item.thought.source is not Source.INFERRED)
        return {
            memory: self._salience(item)
            for item in reversed(list(dwelt_on))
            for memory in item.thought.evidence
        }

    def suggestions(self) -> list[Step]:
        return [step for item in self._held for step in item.suggests]

    def _salience(self, item: _Held) -> float:
        age = max(self._now - item.since, 0.0)
        return float(item.thought.salience * 0.5 ** (age / self._config.workspace_half_life))
