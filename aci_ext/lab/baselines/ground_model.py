"""A model-based learner with no lifting: what it learns of an action holds for that one alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush

from aci_ext.config import Config
from aci_ext.interfaces.body import Intent, Percept, SkillSpec, Status
from aci_ext.lab.baselines.ground_operator import Facts, GroundOperator, bits
from aci_ext.lab.baselines.naming import ground_actions, lasting_names, spelt
from aci_ext.lab.baselines.stepwise import RandomWalk
from aci_ext.mind.brain.store import BrainStore

_MOST_STATES = 60  # expanded for one choice
_DID = "did "  # begins the fact that an action on places was done, if it changed nothing to see


class GroundModelLearner(RandomWalk):
    """It learns an operator for each action with its arguments, and searches for the goal.

    With no plan it tries what it knows least of, or what leads to rare facts, and the sooner the
    more that concerns an unmet goal. It names things as the Q-learner does, and seeks no reward.
    """

    _STATE = "baseline.GroundModelLearner"

    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        super().__init__(config, skills, store)
        self._given = config.baseline
        self._bits: dict[str, Facts] = {}
        self._operators: dict[str, GroundOperator] = {}
        state = store.read_state(self._STATE) or {"facts": [], "trials": {}}
        self._made = Counter({self._set([fact]): count for fact, count in state["facts"]})
        for action, (successes, failures) in state["trials"].items():
            operator = self._operator(action)
            operator.successes = [(int(before, 16), int(after, 16)) for before, after in successes]
            operator.failures = [int(before, 16) for before in failures]

    def wake(self, life_episode: int) -> None:
        super().wake(life_episode)
        self._tried: tuple[str, Facts] | None = None
        self._done: set[str] = set()
        self._fitted = False

    def keep(self) -> None:
        trials = {
            action: ([(hex(a), hex(b)) for a, b in each.successes], list(map(hex, each.failures)))
            for action, each in self._operators.items()
        }
        if trials:
            facts = [(fact, self._made[bit]) for fact, bit in self._bits.items()]
            self._store.write_state(self._STATE, {"facts": facts, "trials": trials})

    def _notice(self, percept: Percept) -> None:
        if not (self._tried and percept.outcomes):
            return
        (action, before), self._tried = self._tried, None
        outcome = percept.outcomes[0]
        after = self._state(percept, lasting_names(percept, self._given.steps_ignore))
        worked = outcome.status is Status.DONE
        on_places = {place.name for place in percept.places}.issuperset(outcome.intent.args)
        if worked and on_places and (after == before or _DID + action in self._bits):
            self._done.add(_DID + action)
            after |= self._set([_DID + action])
        self._made.update(bits(after & ~before))
        self._operator(action).note(before, after if worked else None)

    def _choose(self, percept: Percept) -> Intent | None:
        names = lasting_names(percept, self._given.steps_ignore)
        options = ground_actions(percept, self._types, names)
        options = {a: intent for a, intent in options.items() if not _is_rash(intent, percept)}
        if not options:
            return None
        for operator in () if self._fitted else self._operators.values():
            operator.fit()
        self._fitted, state = True, self._state(percept, names)
        wanted, unwanted = (
            self._set(spelt(fact, names) for fact in sorted(part))
            for part in (percept.goal, percept.goal_not)
        )
        operators = {a: self._operator(a) for a in self._rng.sample(list(options), len(options))}
        unmet = (percept.goal - percept.facts) | (percept.goal_not & percept.facts)
        ways = Counter(intent.skill for intent in options.values())

        def promise(action: str) -> float:
            args = set(options[action].args)
            concern = max((len(args & {*fact[1:]}) for fact in unmet), default=0)
            share = ways[options[action].skill] ** -float(self._given.model_by_skill)
            novelty = self._novelty(operators[action], state)
            return float(share * novelty * self._given.model_focus**concern)

        action = self._first_step(state, wanted, unwanted, operators)
        self._tried = (action or max(operators, key=promise), state)
        return options[self._tried[0]]

    def _first_step(
        self, start: Facts, wanted: Facts, unwanted: Facts, operators: Mapping[str, GroundOperator]
    ) -> str | None:
        """Best first, for as much of the goal as some action is known to bring about."""
        working = {a: each for a, each in operators.items() if each.successes}
        adds, deletes = start, ~start
        for each in working.values():
            adds, deletes = adds | each.adds, deletes | each.deletes

        def unmet(state: Facts) -> int:
            return (wanted & adds & ~state | unwanted & deletes & state).bit_count()

        firsts: dict[Facts, str | None] = {start: None}
        best, frontier = (unmet(start), 0, start), [(0, 0, start)]
        for _ in range(_MOST_STATES):
            if not (frontier and best[0]):
                break
            _, depth, state = heappop(frontier)
            for action, operator in working.items():
                after = operator.applied(state)
                if after is not None and after not in firsts:
                    firsts[after] = firsts[state] or action
                    best = min(best, (unmet(after), depth + 1, after))
                    heappush(frontier, (depth + 1 + 2 * unmet(after), depth + 1, after))
        return firsts[best[2]]

    def _novelty(self, operator: GroundOperator, state: Facts) -> float:
        if any(not (state ^ failed) & operator.near for failed in operator.failures):
            return 0.0
        if (after := operator.applied(state)) is None:
            return 1 / (1 + len(operator.failures)) ** 2
        rarity = max((1 / (1 + self._made[bit]) for bit in bits(after & ~state)), default=0.0)
        return rarity * self._given.model_novelty

    def _state(self, percept: Percept, names: Mapping[str, str]) -> Facts:
        return self._set([*sorted(spelt(f, names) for f in percept.facts), *sorted(self._done)])

    def _set(self, facts: Iterable[str]) -> Facts:
        found = 0
        for fact in facts:
            if fact not in self._bits:
                self._bits[fact] = 1 << len(self._bits)
                for action, operator in self._operators.items():
                    operator.near |= self._bits[fact] * _is_near(fact, action)
            found |= self._bits[fact]
        return found

    def _operator(self, action: str) -> GroundOperator:
        if action not in self._operators:
            near = sum(bit for fact, bit in self._bits.items() if _is_near(fact, action))
            self._operators[action] = GroundOperator(near)
        return self._operators[action]


def _is_rash(intent: Intent, percept: Percept) -> bool:
    """Whether it has to do with a final place, from which there is no way back, unasked."""
    final = any(place.final and place.name in intent.args for place in percept.places)
    return final and all(fact[1:] != intent.args for fact in percept.goal)


def _is_near(fact: str, action: str) -> bool:
    terms = fact.split()[1:]
    return fact.startswith(_DID) or not terms or not set(terms).isdisjoint(action.split()[1:])
