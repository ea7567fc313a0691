"""When something is in the way and no rule says what moves it: bring about what has not been so.

A circumstance is a fact about a place, or a deed. Those are what can bear on an action without
being about its arguments, so a hidden cause is most likely one of them, or a pair.
"""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning.experiments import Experiment, Site
from aci_ext.mind.planning.grounding import Step
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.search import successors
from aci_ext.mind.planning.steps import Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.deeds import is_deed
from aci_ext.mind.world_model.state import IN, NAME, WorldState, is_given

_NEW, _FOUND, _ROOM, _PAIR = 0.4, 0.6, 0.2, 0.08  # worths, beside those in experiments.py
_MOST_STATES = 150
_DEEPEST = 4


@dataclass
class Circumstances:
    """Those that have held in this episode."""

    met: set[tuple[Fact, ...]] = field(default_factory=set)  # singly, and in pairs
    at_first: Collection[str] = ()  # the things that did not have to be found

    def note(self, state: WorldState) -> None:
        self.at_first = self.at_first or state.things
        facts = sorted(fact for fact in state.facts if _is_circumstance(fact, state))
        self.met.update((fact,) for fact in facts)
        self.met.update(combinations(facts, 2))

    def apply(self, state: WorldState) -> bool:
        return bool(self.met) or any(term[0] == NAME for term in state.things)

    def nearest(
        self, relaxed: Relaxation, state: WorldState, constraints: Constraints
    ) -> Thinking[Experiment | None]:
        """The one that is worth most for its distance."""
        task, start = relaxed.task, relaxed.task.encode(state)
        assert start is not None
        relaxed.aim(0, 0, prune=False)
        wanted = task.mask(fact for fact in task.facts if _is_circumstance(fact, state))
        # Where the body found no room, taking a thing away may make some.
        crowded = {term for action in constraints.actions for term in action.args[1:]}
        spared = constraints.one_way | constraints.settled
        best: tuple[float, tuple[Step, ...]] = (0.0, ())
        queue, seen = deque([(start, tuple[Step, ...]())] * bool(wanted)), {start}
        for _ in range(_MOST_STATES):
            if not queue or best[0] >= _FOUND / (1 + len(queue[0][1]) / 5):
                break
            mask, route = queue.popleft()
            work = relaxed.pass_work
            for number, child in successors(relaxed, mask, relaxed.ready(mask)):
                step, work = task.steps[number], work + 3
                if child in seen or not spared.isdisjoint(step.action.args):
                    continue
                seen.add(child)
                if len(route) < _DEEPEST:
                    queue.append((child, (*route, step)))
                if (child ^ mask) & wanted:
                    made, unmade = task.listed(child & ~mask & wanted), task.listed(mask & ~child)
                    frees = not route and any(not crowded.isdisjoint(f[2:]) for f in unmade)
                    worth = max(self._worth(made, task.listed(child & wanted)), _ROOM * frees)
                    work += 20
                    if (value := worth / (1 + len(route) / 5)) > best[0]:
                        best = value, (*route, step)
            yield work
        value, steps = best
        if not steps:
            return None
        mask = reduce(lambda before, step: step.after(before), steps[:-1], start)
        site = Site(relaxed, task.moved(state, start, mask), mask, steps[:-1])
        return Experiment(site, steps[-1].action, value, 1.0, 1.0, "whether that sets anything off")

    def _worth(self, made: list[Fact], holding: list[Fact]) -> float:
        if new := [fact for fact in made if (fact,) not in self.met]:
            found = any(
                term[0] != NAME and term not in self.at_first for f in new for term in f[1:]
            )
            return _FOUND if found else _NEW
        pairs = (tuple(sorted((one, other))) for one in made for other in holding if other != one)
        return _PAIR * any(pair not in self.met for pair in pairs)


def _is_circumstance(fact: Fact, state: WorldState) -> bool:
    of_a_place = any(term[0] == NAME and term in state.things for term in fact[1:])
    return is_deed(fact) or (of_a_place and (is_given(fact) or fact[0] == IN))
