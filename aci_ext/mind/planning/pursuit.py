"""Reaching a goal: plan on a likely model, keep to the plan while it holds, else experiment."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning import explaining
from aci_ext.mind.planning.circumstances import Circumstances
from aci_ext.mind.planning.config import PlanningConfig
from aci_ext.mind.planning.experiments import LONG_SHOT, PROMISING, Experiment, Site, Survey
from aci_ext.mind.planning.grounding import Grounded, Step
from aci_ext.mind.planning.plan_finder import Groundwork, PlanFinder
from aci_ext.mind.planning.route import SPELT_OUT, Route
from aci_ext.mind.planning.search import successors
from aci_ext.mind.planning.steps import Action, Advice, Condition, Constraints, FirstStep
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.state import NAME, UNSEEN, WorldState

_RETRY = (0.07, 0.3)  # the chances from which a step that failed is tried again: once, and more
_URGENT = 0.3  # the value from which an experiment comes before a gamble on the goal
_MOST_RETRIES = 12
_SURE, _MOST_IN_VAIN = 0.9, 4  # the chance of an effect, and tries that work and do not bring it
_BRIEF = 2.5  # turns at searching, before it looks for an experiment
_HASTY = 0.1  # of that, while experiments keep being promising
_DOUBLING = 3  # experiments that teach nothing, after which it searches for twice as long
_WORTH_A_TRY = 0.004  # the value from which an experiment comes before a long search
_LONG_SHOT_COST = 3  # in patience, beyond the usual
_AT_HAND, _NEARBY = 0.05, 24  # with an experiment of that value, it looks at only so many states
_WILD_EVERY = 2
_ASIDE = 0.1  # of the worth of a new circumstance, if the goal names no place
_TOLD = 5.0  # the value of trying what a speaker of full trust has said
_SHAKY = 0.1  # the chance of a plan, under which an urgent experiment comes first
_A_SECOND = 0.005  # the least value of an experiment, for each that it takes
_BY_THE_CLOCK = 96
_OFFERED = 3
_CHEAP = 1500  # the most work on judging a step that is not the plan's


@dataclass
class Progress:
    """What the planner keeps of one goal between its steps."""

    route: Route | None = None
    groundwork: Groundwork = field(default_factory=Groundwork)
    stuck: Counter[tuple[Action, frozenset[Fact]]] = field(default_factory=Counter)
    given_up: dict[Action, str] = field(default_factory=dict)
    fruitless: int = 0  # experiments since its rules or the things that it knows of last changed
    failures: float = 0.0  # of the skill last chosen, before that try
    learning: bool = False  # the last experiment was a promising one
    known: object = None
    survey: Survey | None = None
    circumstances: Circumstances = field(default_factory=Circumstances)
    searched: Counter[Action] = field(default_factory=Counter)  # all that it has tried
    stalled: int = 0  # decisions with no plan, and nothing urgent to try
    reckless: bool = False  # nothing else is left, so it may do what cannot be undone


class Pursuit:
    """Lives for one decision."""

    def __init__(
        self,
        world: WorldModel,
        config: PlanningConfig,
        state: WorldState,
        goal: Condition,
        constraints: Constraints,
        progress: Progress,
    ) -> None:
        self._world, self._config, self._state, self._goal = world, config, state, goal
        self._progress = progress
        if progress.reckless:
            constraints = replace(constraints, one_way=frozenset(), stowed=frozenset())
        self._constraints = replace(constraints, actions=constraints.actions | progress.given_up)
        self._finder = self._finder_under(self._constraints, progress.groundwork)

    def advise(self, curious: bool) -> Thinking[Advice]:
        progress, ordered = self._progress, self._goal.action
        progress.circumstances.note(self._state)
        if not self._route_holds():
            advice = yield from self._replan(curious and ordered is None)
            if progress.route is None and ordered is None:
                if advice.steps or advice.refused or not self._may_be_reckless():
                    return advice
                progress.reckless, progress.fruitless, progress.survey = True, 0, None
                again = (self._config, self._state, self._goal, self._constraints, progress)
                return (yield from Pursuit(self._world, *again).advise(curious))
        if progress.route is None:  # it was told to, so it tries
            assert ordered is not None
            step = explaining.stated(self._world, ordered, self._state, "because I was told to")
            return Advice((FirstStep(ordered, "perform", {"utility": 1.0}, 1.0, (step,)),))
        first = yield from self._first_step(progress.route)
        others = yield from self._other_steps(progress.route)
        return Advice((first, *others), progress.route.obstacle)

    def _may_be_reckless(self) -> bool:
        """If the goal says nothing of places, and is no matter of arranging things either."""
        goal, things = self._goal, self._state.things
        told = all(sum(term in things for term in fact[1:]) > 1 for fact in goal.wanted)
        return bool(self._constraints.one_way) and not (told or self._names_a_place())

    def _finder_under(self, constraints: Constraints, kept: Groundwork) -> PlanFinder:
        most = self._config.max_actions
        return PlanFinder(self._world, most, self._state, self._goal, constraints, kept)

    def _route_holds(self) -> bool:
        progress, route, state = self._progress, self._progress.route, self._state
        if route is None:
            return False
        action = route.actions[0]
        failed = self._world.rules_of(action.skill).preconditions.failed > progress.failures
        if not route.resume(state, failed) or any(map(self._constraints.against, route.actions)):
            return False
        if not route.repeating:
            return True
        progress.stuck[action, state.facts] += 1
        sure = not failed and route.steps[0].operator.chance > _SURE
        if progress.stuck[action, state.facts] >= (_MOST_IN_VAIN if sure else _MOST_RETRIES):
            progress.given_up[action] = self._constraints.actions[action] = "it keeps failing"
            return False
        if failed:  # trying again at once is the cheapest way to tell a slip from a cause
            least = _RETRY[progress.stuck[action, state.facts] > 1]
            return self._world.rules_of(action.skill).has_worked and self._chance(action) >= least
        return route.steps[0].operator in self._finder.operators(route.stance)

    def _replan(self, curious: bool) -> Thinking[Advice]:
        """Set the route, or else advise an experiment.

        A search that is slow may be slow because the rules are wrong, and an experiment is then
        much the cheaper. So each longer search is earned by experiments that taught nothing.
        """
        progress, finder, most = self._progress, self._finder, self._config.max_work
        brief = min(most, _BRIEF * finder.turn * 2 ** min(progress.fruitless // _DOUBLING, 20))
        first = brief * (_HASTY if progress.learning else 1.0) if curious else most
        progress.route, cut_short = yield from finder.plan(first)
        if progress.route and curious:
            progress.route = yield from finder.shortcut(progress.route)
        guess = progress.route
        if self._goal.action or (guess and not (curious and (yield from self._is_shaky(guess)))):
            return Advice()
        advice, best = yield from self._without_a_plan(curious, cut_short)
        progress.learning = bool(best and best.hope > PROMISING)
        if best and progress.learning and (cut_short or best.value > _URGENT):
            progress.route = None
            return advice
        if guess:
            return advice
        if not advice.refused:
            progress.route = yield from finder.gamble(wild=False)
            progress.stalled += progress.route is None
            if progress.route is None and (progress.stalled % _WILD_EVERY or not best):
                progress.route = yield from finder.gamble(wild=True)
        if progress.route is None and cut_short and curious:
            worth_a_try = best and best.value > _WORTH_A_TRY
            progress.route, _ = yield from finder.plan(brief if worth_a_try else most)
        return advice

    def _is_shaky(self, route: Route) -> Thinking[bool]:
        if route.stance is Stance.CAUTIOUS or len(route.steps) > SPELT_OUT:
            return False
        return (yield from route.chance(self._world, self._state)) < _SHAKY

    def _without_a_plan(
        self, curious: bool, cut_short: bool
    ) -> Thinking[tuple[Advice, Experiment | None]]:
        """Also returns the best experiment."""
        world, progress = self._world, self._progress
        operators = self._finder.operators(Stance.CAUTIOUS)
        relaxed = yield from self._finder.model(Stance.CAUTIOUS)
        if relaxed is None:
            ways = f"more than {self._config.max_actions} ways"
            return Advice((), f"my rules apply here in {ways} (planning.max_actions)"), None
        if cut_short:
            advice = Advice((), "I have found no plan in the time allowed (planning.max_work)")
        else:
            advice = yield from self._obstacle(relaxed.task, operators)
        known = (operators, self._state.things)
        progress.fruitless = progress.fruitless + 1 if known == progress.known else 0
        progress.known = known
        if (
            not curious
            or progress.fruitless > self._config.patience
            or self._has_looked_everywhere()
        ):
            return advice, None
        mask, survey = relaxed.task.encode(self._state), progress.survey
        assert mask is not None
        if survey is None or survey.relaxed is not relaxed or survey.here.mask != mask:
            here = Site(relaxed, self._state, mask, ())
            survey = Survey(
                world.learner,
                world.typed_skills,
                relaxed,
                here,
                self._constraints,
                progress.searched,
            )
        progress.survey = survey
        novelty = yield from self._novelty(hands_off=advice.refused)
        near = novelty and novelty.value > _AT_HAND
        # Where skills take time, so does thought.
        timed = any(world.seconds(skill) > 1 for skill in world.typed_skills)
        most = _NEARBY if near else _BY_THE_CLOCK if timed else self._config.max_states
        found = yield from survey.design(min(most, self._config.max_states))
        found = sorted(
            filter(None, [*found, novelty, *self._hinted(survey.here)]),
            key=lambda each: -each.value,
        )
        # With a way that it knows and may not take, it only looks whether there is another.
        least = _URGENT if advice.refused else 0.0
        found = [
            each
            for each in found
            if each.value >= max(least, _A_SECOND * timed * world.seconds(each.action.skill))
        ]
        progress.fruitless += _LONG_SHOT_COST * any(each.value < LONG_SHOT for each in found[:1])
        offered: dict[Action, FirstStep] = {}
        for experiment in found[: 4 * _OFFERED]:
            route = Route.to_experiment(experiment, self._state, advice.obstacle)
            close = experiment.value > found[0].value / 2
            if close and route.actions[0] not in offered and len(offered) < _OFFERED:
                offered[route.actions[0]] = yield from self._experiment(route, experiment, found[0])
        return replace(advice, steps=tuple(offered.values())), next(iter(found), None)

    def _novelty(self, hands_off: bool) -> Thinking[Experiment | None]:
        """The rules' doubtful conditions must not keep it from trying, so it takes them boldly."""
        circumstances, state, goal = self._progress.circumstances, self._state, self._goal
        best, constraints = None, self._constraints
        if hands_off:  # it may open and press, but moves nothing
            things = frozenset(term for term in state.things if term[0] != NAME)
            constraints = replace(constraints, settled=things)
        for stance in (Stance.CAUTIOUS, Stance.BOLD) if circumstances.apply(state) else ():
            self._finder.redraw(wild=True)
            if relaxed := (yield from self._finder.model(stance)):
                new = yield from circumstances.nearest(relaxed, state, constraints)
                if new and stance is Stance.BOLD:
                    route = Route.to_experiment(new, state, "")
                    chance = yield from route.chance(self._world, state)
                    new = replace(new, value=new.value * chance**0.25)
                best = new if new and not (best and best.value >= new.value) else best
            if best and best.value > _URGENT:
                break
        if best and not (goal.sought or self._names_a_place()):
            return replace(best, value=_ASIDE * best.value)
        return best

    def _has_looked_everywhere(self) -> bool:
        world, state = self._world, self._state
        finders = [
            (r, types) for s, types in world.typed_skills.items() if (r := world.rules_of(s)).finds
        ]
        return bool(self._goal.sought and finders) and all(
            types and rules.done.issuperset(product(*map(state.of_type, types)))
            for rules, types in finders
        )

    def _hinted(self, here: Site) -> Iterator[Experiment]:
        world = self._world
        for hint, skill, args in world.hints.steps(self._state, world.typed_skills):
            action, rules = Action(skill, args), world.rules_of(skill)
            untried = view_of(self._state, args) not in rules.preconditions.failures
            in_sight = not any((UNSEEN, term) in self._state.facts for term in args)
            fresh = untried and in_sight and args not in rules.done
            if fresh and self._constraints.allows(action, self._state, rules):
                question = f"whether {hint.speaker} is right"
                yield Experiment(here, action, _TOLD * hint.trust, 1.0, hint.trust, question)

    def _names_a_place(self) -> bool:
        terms = (term for fact in self._goal.wanted | self._goal.unwanted for term in fact[1:])
        return any(term[0] == NAME and term in self._state.things for term in terms)

    def _obstacle(self, task: Grounded, operators: list[Operator]) -> Thinking[Advice]:
        constraints, world = self._constraints, self._world
        if constraints.things or constraints.actions or constraints.ban:
            unbound = self._finder_under(
                replace(constraints, things={}, actions={}, ban=None), Groundwork()
            )
            free, _ = yield from unbound.plan(_BRIEF * unbound.turn)
            for action in free.actions if free else ():
                if reason := constraints.against(action):
                    step = explaining.action_text(action, self._state)
                    refused = action not in self._progress.given_up
                    return Advice(
                        (), f"the way that I know is to {step}, but {reason}", (), refused
                    )
            for fact in sorted(self._goal.wanted | self._goal.unwanted) if free else ():
                if constraints.disturbs(fact, ()):
                    return Advice((), constraints.things[fact[1]], (), True)
        text, skill = explaining.obstacle(self._goal, task, operators, world.worded)
        view = view_of(self._state, ())
        return Advice(
            (),
            text,
            world.citations.of_step(skill, world.rules_of(skill), view)[1] if skill else (),
        )

    def _experiment(
        self, route: Route, experiment: Experiment, best: Experiment
    ) -> Thinking[FirstStep]:
        step = yield from self._first_step(route)
        terms = step.terms | {"discovery": experiment.value / best.value}
        return replace(step, terms=terms)

    def _first_step(self, route: Route) -> Thinking[FirstStep]:
        action = route.actions[0]
        plan = yield from route.in_words(self._world, self._state)
        role = "probe" if route.experiment and not route.steps else "perform"
        terms = {"utility": 0.3, "discovery": 1.0} if route.experiment else {"utility": 1.0}
        return FirstStep(
            action, role, terms, self._chance(action), plan, partial(self._adopt, route)
        )

    def _other_steps(self, route: Route) -> Thinking[list[FirstStep]]:
        """No plan through these is known, so each counts for half of what its estimate promises."""
        relaxed, others = route.relaxed, dict[Action, FirstStep]()
        if route.experiment or 6 * relaxed.pass_work > _CHEAP:
            return []
        for number, child in successors(relaxed, route.mask, relaxed.ready(route.mask)):
            step: Step = relaxed.task.steps[number]
            if child != route.mask and step.action != route.actions[0]:
                estimate, work = relaxed.estimate(child)
                worth = min(1.0, len(route.steps) / (1 + len(estimate.plan))) if estimate else 0.0
                others[step.action] = FirstStep(step.action, "perform", {"utility": worth / 2})
                yield work
                if len(others) == _OFFERED - 1:
                    break
        return list(others.values())

    def _adopt(self, route: Route) -> None:
        self._progress.route = route
        route.begin_step()
        self._progress.searched[route.actions[0]] += 1
        rules = self._world.rules_of(route.actions[0].skill)
        self._progress.failures = rules.preconditions.failed
        if rules.finds:
            self._progress.survey = None

    def _chance(self, action: Action) -> float:
        return self._world.chance(action.skill, self._state, action.args)
