"""The steps that would help if only they worked, found backwards from the goal."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.queries import substituted, unify
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.planning.survey import out_of_sight
from aci_ext.mind.world_model.atoms import DERIVED, OTHER, SOME, TYPE, Literal, View
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.state import ENTITY, NAME, is_given

_MOST_STEPS = 6
_USUAL = 0.3  # the least chance of an effect on other things that it counts on
_GUESS = 0.4  # of the worth of a step that is known to help


class Wanted(NamedTuple):
    lacking: Sequence[Literal] = ()  # failures that lacked any of these are like it
    keen: float = 0.0  # on new circumstances for it; 0 if another step may supply what it lacks


class WantedSteps(AtWork):
    def __init__(self, problem: Problem, operators: Sequence[Operator]) -> None:
        super().__init__(problem)
        self._operators = operators
        # What costs something is likely to be for something.
        spending = (o for o in operators if any((a, True) in o.needs for a in o.effects.deletes))
        self.dear = {atom[0] for each in spending for atom in each.effects.adds if atom[1:]}

    def find(self, looks: Sequence[Action]) -> dict[Action, Wanted]:
        """`looks` are wanted too."""
        state, goal = self._state, self._goal
        changes = [(fact, True) for fact in sorted(goal.wanted - state.facts)]
        changes += [(fact, False) for fact in sorted(goal.unwanted & state.facts)]
        agenda = deque(self._makers(changes).items())
        guesses = self._guesses(change for change in changes if not self._makers([change]))
        agenda += [(a, [o for o in self._operators if o.skill == a.skill]) for a in looks]
        steps, seen = dict[Action, Wanted](), set[Action]()
        while agenda and len(steps) < _MOST_STEPS:
            action, ways = agenda.popleft()
            if action in seen or not ways:
                continue
            seen.add(action)
            view = view_of(state, action.args)
            unmet = ([need for need in way.needs if lacks(view, [need])] for way in ways)
            lacking = min(unmet, key=lambda each: (len(_of_kind(each)), len(each)))
            flips = list(self._flips(lacking, action))
            helpers = [item for item in self._makers(flips).items() if item[0] not in seen]
            helpers = [item for item in helpers if self._is_for(item[0])]
            agenda.extendleft(helpers)
            if lacking:
                steps[action] = Wanted(lacking, float(not helpers))
            guesses |= self._guesses(flips)  # with no plan, the known ways may all be false ones
        untried = dict.fromkeys(self._untried(), Wanted())
        return dict(islice(guesses.items(), _MOST_STEPS)) | steps | untried

    def needs(self, action: Action) -> list[Literal]:
        rules = self._world.rules_of(action.skill)
        belief = rules.preconditions.belief(self._world.learner.slip(rules))
        return [literal for literal, _ in belief.likely(Stance.LIKELY)]

    def _untried(self) -> Iterator[Action]:
        """Skills that have never worked: on the things of a wanted fact, and on what is at hand."""
        state = self._state
        facts = [
            *(self._goal.wanted - state.facts),
            *(f for f in state.facts if f[0] in self.dear),
        ]
        for skill, types in self._world.typed_skills.items():
            for _, *args in () if self._world.rules_of(skill).has_worked else sorted(facts):
                if self._fit(args, types):
                    yield Action(skill, tuple(args))

    def _fit(self, args: Sequence[str], types: Sequence[str]) -> bool:
        things, pairs = self._state.things, zip(args, types, strict=False)
        return len(args) == len(types) and all(kind in things.get(t, ()) for t, kind in pairs)

    def _is_for(self, action: Action) -> bool:
        """For such a thing: no circumstance would change its kind."""
        return not lacks(view_of(self._state, action.args), _of_kind(self.needs(action)))

    def _guesses(self, changes: Iterable[tuple[Fact, bool]]) -> dict[Action, Wanted]:
        """What might make those changes, never having worked on a thing like that."""
        found, things = {}, self._state.things
        changes = [change for change in changes if is_given(change[0])]
        for (fact, becomes), (skill, types) in product(changes, self._world.typed_skills.items()):
            gate = self._world.rules_of(skill).preconditions
            for term in (term for term in fact[1:] if self._fit([term], types)):
                lifted = (fact[0], *(_lifted(each, term) for each in fact[1:]))
                kinds = [(TYPE, "?0", NAME + kind) for kind in things[term]]
                had = [(SOME, lifted) if OTHER in lifted else lifted] * (not becomes)
                if not all(map(gate.has_had, [*kinds, *had])):
                    found[Action(skill, (term,))] = Wanted([(kinds[-1], False)], _GUESS)
        return found

    def _flips(self, lacking: Sequence[Literal], action: Action) -> Iterator[tuple[Fact, bool]]:
        """The changes of fact that would meet those."""
        binding = {f"?{n}": term for n, term in enumerate(action.args)}
        facts = sorted(fact for term in action.args for fact in self._state.about[term])
        for atom, holds in lacking:
            if atom[0] not in DERIVED:
                yield substituted(atom, binding), holds
            elif atom[0] == SOME and not holds:
                for part in atom[1:]:
                    same = (fact for fact in facts if fact[0] == part[0])
                    yield from ((f, False) for f in same if unify(part, f, binding, {}))

    def _makers(self, changes: Iterable[tuple[Fact, bool]]) -> dict[Action, list[Operator]]:
        """Only the steps whose every argument is in the fact."""
        found: dict[Action, list[Operator]] = {}
        for fact, becomes in changes:
            for operator in self._operators:
                effects, rules = operator.effects, self._world.rules_of(operator.skill)
                sides = [side.atom for side in effects.sides if side.becomes == becomes]
                sides *= operator.chance > _USUAL
                for atom in (*(effects.adds if becomes else effects.deletes), *sides):
                    binding = (atom[0] == fact[0] and unify(atom, fact, {}, {})) or {}
                    args = tuple(binding.get(f"?{n}", "") for n in range(len(operator.types)))
                    fits = binding and self._fit(args, operator.types)
                    if fits and not out_of_sight(self._state, args, rules):
                        found.setdefault(Action(operator.skill, args), []).append(operator)
        return found


def _lifted(term: str, argument: str) -> str:
    return "?0" if term == argument else OTHER if term[0] == ENTITY else term


def lacks(view: View, literals: Iterable[Literal]) -> bool:
    return any(view.holds(atom) != holds for atom, holds in literals)


def _of_kind(literals: Iterable[Literal]) -> list[Literal]:
    return [literal for literal in literals if literal[0][0] == TYPE]
