"""With no plan: which experiments to make, of those that a survey, novelty and hearsay offer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from aci_ext.mind.planning.circumstances import Circumstances
from aci_ext.mind.planning.experiments import LONG_SHOT, WHETHER, Experiment, Site
from aci_ext.mind.planning.plan_finder import PlanFinder
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.planning.survey import Survey, out_of_sight
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import NAME, UNSEEN, plain

URGENT = 0.3  # the value from which an experiment comes before a gamble on the goal
_LONG_SHOT_COST = 3  # in patience, beyond the usual
_AT_HAND, _NEARBY = 0.05, 24  # with an experiment of that value, it looks at only so many states
_BY_THE_CLOCK = 96  # states, where skills take time and so thought does too, or in a crowd
_A_SECOND = 0.005  # the least value of an experiment there, for each second that it takes
_ASIDE = 0.1  # of the worth of a new circumstance, if the goal names no place
_TO_THE_POINT = 4.0
_OBVIOUS, _OBVIOUS_TRIES = 1.2, 2  # a value above any other first try; and failures that end it
_MEDDLING = 0.25  # of the worth of moving a thing, while another is only being looked for
_TOLD = 5.0  # the value of trying what a speaker of full trust has said


@dataclass
class Inquired:
    """What is kept between the experiments for one goal."""

    fruitless: int = 0  # experiments since its rules or the things that it knows of last changed
    known: object = None
    survey: Survey | None = None
    circumstances: Circumstances = field(default_factory=Circumstances)
    tried: Counter[Action] = field(default_factory=Counter)

    def note_try(self, action: Action, rules: SkillRules) -> None:
        self.tried[action] += 1
        if rules.finds:
            self.survey = None

    def start_again(self) -> None:
        self.fruitless, self.survey = 0, None


class Inquiry(AtWork):
    def __init__(self, problem: Problem, kept: Inquired) -> None:
        super().__init__(problem)
        self._kept = kept

    def note_rules(self, operators: list[Operator]) -> None:
        kept, known = self._kept, (operators, self._state.things)
        kept.fruitless, kept.known = kept.fruitless + 1 if known == kept.known else 0, known

    def experiments(
        self, finder: PlanFinder, relaxed: Relaxation, refused: bool
    ) -> Thinking[list[Experiment]]:
        """The best first. If it has `refused` the way that it knows, it only looks for another."""
        world, kept = self._world, self._kept
        if kept.fruitless > self._config.patience or self._has_looked_everywhere():
            return []
        survey = kept.survey = self._survey(relaxed)
        novelty = yield from self._novelty(finder, hands_off=refused)
        near = novelty and novelty.value > _AT_HAND
        timed, few = world.timed, self._constraints.among is not None
        most = _NEARBY if near else _BY_THE_CLOCK if timed or few else self._config.max_states
        designed = yield from survey.design(min(most, self._config.max_states))
        if timed:  # there is no time to learn all of every skill
            designed = list(map(self._for_the_goal, designed))
            designed += [*self._obvious(survey.here), *self._revealing(survey.here)]
        found = [
            each
            for each in filter(None, [*designed, novelty, *self._hinted(survey.here)])
            if each.value
            >= max(URGENT * refused, _A_SECOND * timed * world.seconds(each.action.skill))
        ]
        found.sort(key=lambda each: -each.value)
        kept.fruitless += _LONG_SHOT_COST * any(each.value < LONG_SHOT for each in found[:1])
        return found

    def _for_the_goal(self, experiment: Experiment) -> Experiment:
        """It is worth more to know a skill that makes such facts as the goal asks for."""
        if self._goal.sought and any(term[0] != NAME for term in experiment.action.args):
            return replace(experiment, value=_MEDDLING * experiment.value)
        outcomes = self._world.rules_of(experiment.action.skill).outcomes[:1]
        made = {atom[0] for outcome in outcomes for atom in outcome.effects.adds}
        if made.isdisjoint(fact[0] for fact in self._goal.wanted) or self._goal.names_a_place(
            self._state
        ):
            return experiment
        return replace(experiment, value=_TO_THE_POINT * experiment.value)

    def _obvious(self, here: Site) -> Iterator[Experiment]:
        """Each skill that has never worked, on the very things that the goal's facts are about.

        To undo a fact, it is enough to act on its subject.
        """
        state, goal = self._state, self._goal
        to_undo = {fact[:2] for fact in goal.unwanted & state.facts}
        for predicate, *terms in sorted(goal.wanted - state.facts | to_undo):
            for skill, types in self._world.typed_skills.items():
                rules, action = self._world.rules_of(skill), Action(skill, tuple(terms))
                fits = len(types) == len(terms) and all(
                    term in state.of_type(kind) for term, kind in zip(terms, types, strict=True)
                )
                fresh = not rules.has_worked and rules.preconditions.failed < _OBVIOUS_TRIES
                if fits and fresh and not self._kept.tried[action] and self._is_untried(action):
                    named = f"_{plain(predicate)}_" in f"_{skill}_"
                    value = _OBVIOUS * (1 + named) / (1 + rules.preconditions.failed)
                    yield Experiment(here, action, value, 1.0, 0.5, WHETHER)

    def _revealing(self, here: Site) -> Iterator[Experiment]:
        """What has shown things before may show again one that has gone out of sight."""
        state, goal = self._state, self._goal
        if not any((UNSEEN, term) in state.facts for term in goal.terms):
            return
        for skill in self._world.typed_skills:
            rules = self._world.rules_of(skill)
            for args in sorted(rules.done) if rules.finds else ():
                action = Action(skill, args)
                if not self._kept.tried[action] and self._constraints.allows(action, state, rules):
                    yield Experiment(here, action, 3 * _OBVIOUS, 1.0, 0.5, "what it shows")

    def _is_untried(self, action: Action) -> bool:
        """And may be tried now."""
        state, rules, args = self._state, self._world.rules_of(action.skill), action.args
        tried = args in rules.done or view_of(state, args) in rules.preconditions.failures
        return not (tried or out_of_sight(state, args, rules)) and self._constraints.allows(
            action, state, rules
        )

    def _survey(self, relaxed: Relaxation) -> Survey:
        world, survey, mask = self._world, self._kept.survey, relaxed.task.encode(self._state)
        assert mask is not None
        if survey is not None and survey.relaxed is relaxed and survey.here.mask == mask:
            return survey
        here = Site(relaxed, self._state, mask, ())
        return Survey(
            world.learner, world.typed_skills, relaxed, here, self._constraints, self._kept.tried
        )

    def _novelty(self, finder: PlanFinder, hands_off: bool) -> Thinking[Experiment | None]:
        """The rules' doubtful conditions must not keep it from trying, so it takes them boldly."""
        circumstances, state, goal = self._kept.circumstances, self._state, self._goal
        best, constraints = None, self._constraints
        if hands_off:  # it may open and press, but moves nothing
            things = frozenset(term for term in state.things if term[0] != NAME)
            constraints = replace(constraints, settled=things)
        for stance in (Stance.CAUTIOUS, Stance.BOLD) if circumstances.apply(state) else ():
            finder.redraw(wild=True)
            if relaxed := (yield from finder.model(stance)):
                new = yield from circumstances.nearest(relaxed, state, constraints)
                if new and stance is Stance.BOLD:
                    route = Route.to_experiment(new, state, "")
                    chance = yield from route.chance(self._world, state)
                    new = replace(new, value=new.value * chance**0.25)
                best = new if new and not (best and best.value >= new.value) else best
            if best and best.value > URGENT:
                break
        if best and not (goal.sought or goal.names_a_place(state)):
            return replace(best, value=_ASIDE * best.value)
        return best

    def _has_looked_everywhere(self) -> bool:
        skills = map(self._world.rules_of, self._world.typed_skills)
        finders = [rules for rules in skills if rules.finds]
        return bool(self._goal.sought and finders) and all(
            rules.types and rules.done.issuperset(product(*map(self._state.of_type, rules.types)))
            for rules in finders
        )

    def _hinted(self, here: Site) -> Iterator[Experiment]:
        world, state = self._world, self._state
        for hint, skill, args in world.hints.steps(state, world.typed_skills):
            if self._is_untried(action := Action(skill, args)):
                question = f"whether {hint.speaker} is right"
                yield Experiment(here, action, _TOLD * hint.trust, 1.0, hint.trust, question)
