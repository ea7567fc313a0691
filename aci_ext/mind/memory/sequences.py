"""Order in what the agent does: a Markov chain over kinds of step, and routines made of them."""

from collections.abc import Sequence

from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import Context, State
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.intake import outcome_of
from aci_ext.mind.memory.node import INSTANCE_OF, ROUTINE, Node
from aci_ext.mind.thought import Source
from aci_ext.mind.wording import spoken

_THEN = ", then "
_LONGEST = 3  # steps in a routine
_DECAY = 0.98  # of the transitions out of a step, each time that it recurs
_RELIABLE = 0.5  # least probability of each transition in a routine
_MOST_CANDIDATES = 256


def symbol(case: Node) -> str:
    """The step with its particulars left out: the thing, and a place that gave a verdict."""
    action = case.data
    by_way = action["place"] and action["succeeded"] and action["accepted"] is None
    where = f" to the {spoken(action['place'])}" if by_way else ""
    return f"{spoken(action['skill'])} a thing{where} ({outcome_of(action)})"


class Sequences:
    def __init__(self, config: MemoryConfig, context: Context, graph: MemoryGraph) -> None:
        self._config = config
        self._context = context
        self._graph = graph
        self._transitions: dict[str, dict[str, float]] = {}
        self._candidates: dict[str, int] = {}  # sequence -> times seen; the last seen come last
        self._routines: dict[str, int] = {}  # sequence -> its node

    def probability(self, before: str, after: str) -> float:
        counts = self._transitions.get(before, {})
        return counts.get(after, 0.0) / (sum(counts.values()) + 1)

    def learn(self, cases: Sequence[Node]) -> int:
        """Replay actions in the order they were done. Returns the number of new routines."""
        symbols = [symbol(case) for case in cases]
        formed = 0
        for end in range(1, len(cases)):
            before, after = symbols[end - 1 : end + 1]
            counts = {step: n * _DECAY for step, n in self._transitions.get(before, {}).items()}
            counts[after] = counts.get(after, 0.0) + 1
            self._transitions[before] = counts
            # Recall and association then follow the usual course of events more readily.
            weight = 0.2 + 0.8 * self.probability(before, after)
            self._graph.link(cases[end - 1], cases[end], "temporal", weight)
            for start in range(end - 1, max(end - _LONGEST, -1), -1):
                if self.probability(symbols[start], symbols[start + 1]) < _RELIABLE:
                    break
                if len(set(symbols[start : end + 1])) > 1:
                    formed += self._abstract(symbols[start : end + 1], cases[end])
        return formed

    def _abstract(self, steps: list[str], last: Node) -> bool:
        name = _THEN.join(steps)
        routine = self._graph.get(self._routines.get(name, 0))
        new = routine is None or routine.kind != ROUTINE
        if routine is None or new:
            seen = self._candidates.pop(name, 0) + 1
            if seen < self._config.routine_repeats:
                self._candidates[name] = seen
                if len(self._candidates) > _MOST_CANDIDATES:
                    del self._candidates[next(iter(self._candidates))]
                return False
            data = {"steps": steps, "cases": seen - 1}
            text = f"A routine: {name}."
            routine = self._graph.add(
                ROUTINE, text, self._context.life_episode, Source.INFERRED, data
            )
            self._routines[name] = routine.number
        routine.data["cases"] += 1
        self._graph.link(last, routine, INSTANCE_OF, 0.8)
        return new

    def state(self) -> State:
        return {
            "transitions": self._transitions,
            "candidates": self._candidates,
            "routines": self._routines,
        }

    def restore(self, state: State) -> None:
        self._transitions = expect(state["transitions"], {str: {str: float}})
        self._candidates = expect(state["candidates"], {str: int})
        self._routines = expect(state["routines"], {str: int})
        if any(n < 0 for counts in self._transitions.values() for n in counts.values()):
            raise ValueError("a negative count")
