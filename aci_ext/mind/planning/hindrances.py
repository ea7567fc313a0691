"""With no plan in a crowd: try the steps that would help if only they worked.

Each is tried where it may well work after all, or else with some other thing brought to bear on
it in a way that none of its failures had.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from aci_ext.mind.planning.experiments import WHETHER, Experiment, Site
from aci_ext.mind.planning.grounding import TooLarge, ground
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.relaxation import Relaxation, relax
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.planning.survey import out_of_sight, walk
from aci_ext.mind.planning.wanted_steps import Wanted, WantedSteps, lacks
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import SAME, SOME, TYPE, View, kind_of
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.state import NAME

_MOST_AGAIN = 4  # times that a step may prepare an experiment, for one goal
_SITES = 150  # states looked at
_TELLING = {SAME: 0.4, TYPE: 0.25}  # how much each thing said of that other thing may matter
_PARTICULAR = 0.08
_NEW = 0.5  # the hope of a skill that has never worked, given what another has prepared
_WORTH_A_TRY, _NOVEL = 0.02, 0.004  # the least chance, and the least novelty


def simple_model(problem: Problem, operators: Sequence[Operator]) -> Thinking[Relaxation | None]:
    """Of the skills that take one thing at most: their steps are few, even in a crowd."""
    simple, most = [o for o in operators if len(o.types) < 2], problem.config.max_actions
    try:
        task = yield from ground(simple, problem.state, problem.constraints, most)
    except TooLarge:
        return None
    return (yield from relax(task))


class Hindrances(AtWork):
    def __init__(
        self, problem: Problem, operators: Sequence[Operator], tried: Counter[Action]
    ) -> None:
        super().__init__(problem)
        self._operators, self._tried = operators, tried
        self._steps = WantedSteps(problem, operators)
        self._spared = self._constraints.one_way | self._constraints.settled

    def experiment(self, looks: Sequence[Action]) -> Thinking[Experiment | None]:
        """`looks` are wanted too."""
        first = next(self._on_a_new_kind(), None)
        steps = self._steps.find(looks)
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
            # A step that uses nothing up is left to the survey.
            if last is None or last.needs & last.deletes:
                sites.setdefault(last and last.action, site)
            yield relaxed.pass_work + 100
        found = []
        for action, wanted in steps.items():
            if action.args not in self._world.rules_of(action.skill).done:
                found += yield from self._tries(action, wanted, list(sites.values()))
        return max(found, key=lambda each: each.value, default=None)

    def _on_a_new_kind(self) -> Iterator[Action]:
        """A skill that has never worked may be for another kind of thing than it has failed on."""
        state = self._state
        for skill, types in self._world.typed_skills.items():
            rules = self._world.rules_of(skill)
            if rules.has_worked or len(types) != 1:
                continue
            for term in reversed(state.of_type(types[0])):
                kind = {(TYPE, "?0", NAME + name) for name in state.things[term]}
                failed = any(kind <= each.atoms for each in rules.success.failures)
                if failed or term in self._spared or out_of_sight(state, (term,), rules):
                    continue
                if self._constraints.allows(action := Action(skill, (term,)), state, rules):
                    yield action

    def _tries(
        self, action: Action, wanted: Wanted, sites: Sequence[Site]
    ) -> Thinking[list[Experiment]]:
        rules, lacking = self._world.rules_of(action.skill), wanted.lacking
        failures, views = rules.success.failures, dict[View, Site]()
        now, found = view_of(self._state, action.args), []
        spent = {atom for outcome in rules.outcomes[:1] for atom in outcome.effects.deletes}
        firm = [(a, holds) for a, holds in self._steps.needs(action) if a in spent or not holds]
        met = [need for need in firm if not lacks(now, [need])]
        for site in sites:
            view = view_of(site.state, action.args)
            known = view in failures or view in rules.tried or lacks(view, met)
            if not known and self._constraints.allows(action, site.state, rules):
                views.setdefault(view, site)
            yield 50 + 8 * len(site.state.things)
        alike = [each for each in failures if wanted.keen and lacks(each, lacking)]
        alike = [each for each in alike if not lacks(each, met)]  # or that may be why it failed
        chances = rules.chances(list(views), self._world.learner.slip(rules))
        for (view, site), (chance, _) in zip(views.items(), chances, strict=True):
            novelty = wanted.keen * _novelty(site, view, now, alike)
            if not rules.has_worked:
                had = {atom for atom in view.atoms if atom[0] in self._steps.dear}
                chance = _NEW * bool(had) * all(not had <= each.atoms for each in failures)
            again = sum(self._tried[step.action] for step in site.route[-1:])
            near = 1 / (1 + len(site.route) / 5) / 2**again
            if chance * near > _WORTH_A_TRY or (novelty > _NOVEL and again < _MOST_AGAIN):
                value = max(chance, novelty) * near
                found.append(Experiment(site, action, value, 1.0, chance, "whether that helps"))
            yield 100 + 5 * len(failures)
        return found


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
