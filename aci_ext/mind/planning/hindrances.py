"""With no plan in a crowd: find the steps that would help if only they worked, and try those.

They are found backwards from the goal. Each is tried where it may well work after all, or else
with some other thing brought to bear on it in a way that none of its failures had.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning.experiments import WHETHER, Experiment, Site
from aci_ext.mind.planning.grounding import TooLarge, ground
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.queries import substituted, unify
from aci_ext.mind.planning.relaxation import Relaxation, relax
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.planning.survey import out_of_sight, walk
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import DERIVED, OTHER, SAME, SOME, TYPE, Literal, View, kind_of
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.state import ENTITY, NAME, is_given

_MOST_STEPS = 6
_MOST_AGAIN = 4  # times that a step may prepare an experiment, for one goal
_SITES = 150  # states looked at
_TELLING = {SAME: 0.4, TYPE: 0.25}  # how much each thing said of that other thing may matter
_PARTICULAR = 0.08
_USUAL = 0.3  # the least chance of an effect on other things that it counts on
_GUESS = 0.4  # of the worth of a step that is known to help
_NEW = 0.5  # the hope of a skill that has never worked, given what another has prepared
_WORTH_A_TRY, _NOVEL = 0.02, 0.004  # the least chance, and the least novelty


def simple_model(problem: Problem, operators: Sequence[Operator]) -> Thinking[Relaxation | None]:
    """Of the skills that take one thing at most: their steps are few, even in a crowd."""
    simple, most = [o for o in operators if len(o.types) < 2], problem.config.max_actions
    try:
        return (
            yield from relax((yield from ground(simple, problem.state, problem.constraints, most)))
        )
    except TooLarge:
        return None


class _Wanted(NamedTuple):
    lacking: Sequence[Literal] = ()  # failures that lacked any of these are like it
    keen: float = 0.0  # on new circumstances for it; 0 if another step may supply what it lacks


class Hindrances(AtWork):
    def __init__(
        self, problem: Problem, operators: Sequence[Operator], tried: Counter[Action]
    ) -> None:
        super().__init__(problem)
        self._operators, self._tried = operators, tried
        self._spared = self._constraints.one_way | self._constraints.settled
        # What costs something is likely to be for something.
        spending = (
            o for o in self._operators if any((a, True) in o.needs for a in o.effects.deletes)
        )
        self._dear = {atom[0] for each in spending for atom in each.effects.adds if atom[1:]}

    def experiment(self, looks: Sequence[Action]) -> Thinking[Experiment | None]:
        """`looks` are wanted too."""
        first = next(self._on_a_new_kind(), None)
        steps = self._wanted(looks) | dict.fromkeys(self._untried(), _Wanted())
        yield 500 * len(steps)
        if not (steps or first):
            return None
        relaxed = yield from simple_model(self._problem, self._operators)
        if relaxed is None:
            return None
        mask = relaxed.task.encode(self._state)
        assert mask is not None
        here, sites = Site(relaxed, self._state, mask, ()), dict[Action | None, Site]()
        if first:
            return Experiment(here, first, _NEW, 1.0, _NEW, WHETHER)
        for site in islice(walk(relaxed, here, self._spared), _SITES):
            last = site.route[-1] if site.route else None
            if (
                last is None or last.needs & last.deletes
            ):  # what costs nothing is left to the survey
                sites.setdefault(last and last.action, site)
            yield relaxed.pass_work + 100
        found = []
        for action, wanted in steps.items():
            if action.args not in self._world.rules_of(action.skill).done:
                found += yield from self._tries(action, wanted, list(sites.values()))
        return max(found, key=lambda each: each.value, default=None)

    def _tries(
        self, action: Action, wanted: _Wanted, sites: Sequence[Site]
    ) -> Thinking[list[Experiment]]:
        rules, lacking = self._world.rules_of(action.skill), wanted.lacking
        failures, views = rules.success.failures, dict[View, Site]()
        now, found = view_of(self._state, action.args), []
        spent = {atom for outcome in rules.outcomes[:1] for atom in outcome.effects.deletes}
        firm = [(a, holds) for a, holds in self._needs(action) if a in spent or not holds]
        met = [need for need in firm if not _lacks(now, [need])]
        for site in sites:
            view = view_of(site.state, action.args)
            known = view in failures or view in rules.tried or _lacks(view, met)
            if not known and self._constraints.allows(action, site.state, rules):
                views.setdefault(view, site)
            yield 50 + 8 * len(site.state.things)
        alike = [each for each in failures if wanted.keen and _lacks(each, lacking)]
        alike = [each for each in alike if not _lacks(each, met)]  # or that may be why it failed
        chances = rules.chances(list(views), self._world.learner.slip(rules))
        for (view, site), (chance, _) in zip(views.items(), chances, strict=True):
            novelty = wanted.keen * _novelty(site, view, now, alike)
            if not rules.has_worked:
                had = {atom for atom in view.atoms if atom[0] in self._dear}
                chance = _NEW * bool(had) * all(not had <= each.atoms for each in failures)
            again = sum(self._tried[step.action] for step in site.route[-1:])
            near = 1 / (1 + len(site.route) / 5) / 2**again
            if chance * near > _WORTH_A_TRY or (novelty > _NOVEL and again < _MOST_AGAIN):
                value = max(chance, novelty) * near
                found.append(Experiment(site, action, value, 1.0, chance, "whether that helps"))
            yield 100 + 5 * len(failures)
        return found

    def _needs(self, action: Action) -> list[Literal]:
        rules = self._world.rules_of(action.skill)
        belief = rules.preconditions.belief(self._world.learner.slip(rules))
        return [literal for literal, _ in belief.likely(Stance.LIKELY)]

    def _wanted(self, looks: Sequence[Action]) -> dict[Action, _Wanted]:
        state, goal = self._state, self._goal
        changes = [(fact, True) for fact in sorted(goal.wanted - state.facts)]
        changes += [(fact, False) for fact in sorted(goal.unwanted & state.facts)]
        agenda = deque(self._makers(changes).items())
        guesses = self._guesses(change for change in changes if not self._makers([change]))
        agenda += [(a, [o for o in self._operators if o.skill == a.skill]) for a in looks]
        steps, seen = dict[Action, _Wanted](), set[Action]()
        while agenda and len(steps) < _MOST_STEPS:
            action, ways = agenda.popleft()
            if action in seen or not ways:
                continue
            seen.add(action)
            view = view_of(state, action.args)
            unmet = ([need for need in way.needs if _lacks(view, [need])] for way in ways)
            lacking = min(unmet, key=lambda each: (len(_of_kind(each)), len(each)))
            flips = list(self._flips(lacking, action))
            helpers = [item for item in self._makers(flips).items() if item[0] not in seen]
            helpers = [item for item in helpers if self._is_for(item[0])]
            agenda.extendleft(helpers)
            if lacking:
                steps[action] = _Wanted(lacking, float(not helpers))
            guesses |= {} if helpers else self._guesses(flips)
        return dict(islice(guesses.items(), _MOST_STEPS)) | steps

    def _on_a_new_kind(self) -> Iterator[Action]:
        """A skill that has never worked may be for another kind of thing than it has failed on."""
        state = self._state
        for skill, types in self._world.typed_skills.items():
            rules = self._world.rules_of(skill)
            for term in (
                () if rules.has_worked else reversed(state.of_type(types[0] if types else ""))
            ):
                action, kind = (
                    Action(skill, (term,)),
                    [(TYPE, "?0", NAME + k) for k in state.things[term]],
                )
                new = not any(each.atoms.issuperset(kind) for each in rules.success.failures)
                free = new and len(types) == 1 and not out_of_sight(state, (term,), rules)
                if (
                    free
                    and term not in self._spared
                    and self._constraints.allows(action, state, rules)
                ):
                    yield action

    def _untried(self) -> Iterator[Action]:
        """Skills that have never worked: on the things of a wanted fact, and on what is at hand."""
        state = self._state
        facts = [
            *(self._goal.wanted - state.facts),
            *(f for f in state.facts if f[0] in self._dear),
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
        return not _lacks(view_of(self._state, action.args), _of_kind(self._needs(action)))

    def _guesses(self, changes: Iterable[tuple[Fact, bool]]) -> dict[Action, _Wanted]:
        """For changes that nothing is known to make: what has never worked on a thing like that."""
        found, things = {}, self._state.things
        changes = [change for change in changes if is_given(change[0])]
        for (fact, becomes), (skill, types) in product(changes, self._world.typed_skills.items()):
            gate = self._world.rules_of(skill).preconditions
            for term in (term for term in fact[1:] if self._fit([term], types)):
                lifted = (fact[0], *(_lifted(each, term) for each in fact[1:]))
                kinds = [(TYPE, "?0", NAME + kind) for kind in things[term]]
                had = [(SOME, lifted) if OTHER in lifted else lifted] * (not becomes)
                if not all(map(gate.has_had, [*kinds, *had])):
                    found[Action(skill, (term,))] = _Wanted(
                        [(k, False) for k in kinds[-1:]], _GUESS
                    )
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


def _lacks(view: View, literals: Iterable[Literal]) -> bool:
    return any(view.holds(atom) != holds for atom, holds in literals)


def _of_kind(literals: Iterable[Literal]) -> list[Literal]:
    return [literal for literal in literals if literal[0][0] == TYPE]


def _novelty(site: Site, view: View, now: View, failures: Sequence[View]) -> float:
    """How much the last step's doing may matter, times how far that is from any failure."""
    if not (site.route and failures):
        return float(not (site.route or failures))
    last = site.route[-1]
    made = {fact[0] for fact in site.relaxed.task.listed(last.adds)}
    weights = {
        atom: max(_TELLING.get(part[0], _PARTICULAR) for part in atom[1:])
        for atom in sorted(view.atoms - now.atoms)
        if atom[0] == SOME and any(part[0] in made for part in atom[1:])
    }
    own = {atom: _PARTICULAR for atom in sorted(view.atoms) if kind_of(atom) == "attribute"}
    marks = (weights | own).items()
    apart = min(sum(w for atom, w in marks if atom not in each.atoms) for each in failures)
    return sum(weights.values()) * apart / 4
