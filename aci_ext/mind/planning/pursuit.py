"""Reaching a goal: plan on a likely model, keep to the plan while it holds, else experiment."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning import explaining
from aci_ext.mind.planning.config import PlanningConfig
from aci_ext.mind.planning.experiments import LONG_SHOT, PROMISING, Experiment, Site, Survey
from aci_ext.mind.planning.explaining import DONE
from aci_ext.mind.planning.grounding import Grounded, Step, TooLarge, ground
from aci_ext.mind.planning.relaxation import Relaxation, relax
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.search import Target, search, successors
from aci_ext.mind.planning.steps import Action, Advice, Condition, Constraints, FirstStep
from aci_ext.mind.thinking import Thinking, within
from aci_ext.mind.world_model.atoms import IS
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.state import WorldState

_RETRY = 0.3  # the chance from which a step that failed is simply tried again
_MOST_RETRIES = 12
_TRUST = 100_000  # work on the cautious model alone, for each success of its least tried skill
_BRIEF = 2.5  # turns at searching, before it looks for a promising experiment
_GUESS_SHARE = 0.2  # of `max_actions`, for the likely model, whose steps are mostly not real
_LONG_SHOT_COST = 3  # in patience, beyond the usual
_OFFERED = 3
_CHEAP = 1500  # the most work on judging a step that is not the plan's


@dataclass
class Progress:
    """What the planner keeps of one goal between its steps."""

    route: Route | None = None
    models: dict[bool, tuple[object, Relaxation | None]] = field(default_factory=dict)
    stuck: Counter[tuple[Action, frozenset[Fact]]] = field(default_factory=Counter)
    given_up: dict[Action, str] = field(default_factory=dict)
    guesses: int = 0  # plans on the likely model
    fruitless: int = 0  # experiments since its rules or the things that it knows of last changed
    known: object = None
    survey: Survey | None = None
    searched: Counter[Action] = field(default_factory=Counter)  # all that it has done
    outlasted: tuple[object, float] | None = None  # models in which that much work found nothing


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
        self._progress, self._given = progress, constraints
        self._known: dict[bool, list[Operator]] = {}

    @property
    def _constraints(self) -> Constraints:
        return replace(self._given, actions=self._given.actions | self._progress.given_up)

    def advise(self, curious: bool) -> Thinking[Advice]:
        """A promising experiment comes before a long search."""
        progress, config = self._progress, self._config
        if not self._route_holds():
            brief = curious and self._goal.action is None
            most = min(_BRIEF * self._turn(), config.max_work) if brief else config.max_work
            cut_short = yield from self._plan(most)
            if progress.route is None and self._goal.action is None:
                advice, promising = yield from self._without_a_plan(curious, cut_short)
                if promising or not (brief and cut_short):
                    return advice
                yield from self._plan(config.max_work)
                if progress.route is None:
                    return advice
        if progress.route is None:  # it was told to, so it tries
            assert self._goal.action is not None
            step = explaining.stated(
                self._world, self._goal.action, self._state, "because I was told to"
            )
            return Advice(
                (FirstStep(self._goal.action, "perform", {"utility": 1.0}, 1.0, (step,)),)
            )
        first = yield from self._first_step(progress.route)
        others = yield from self._other_steps(progress.route)
        return Advice((first, *others), progress.route.obstacle)

    def _route_holds(self) -> bool:
        route, state = self._progress.route, self._state
        if route is None or not route.resume(state):
            return False
        if any(map(self._constraints.against, route.actions)):
            return False
        if not route.repeating:
            return True
        action, stuck = route.actions[0], self._progress.stuck
        stuck[action, state.facts] += 1
        if stuck[action, state.facts] >= _MOST_RETRIES:
            self._progress.given_up[action] = "it keeps failing"
            return False
        operators = self._operators(route.cautious)
        return route.steps[0].operator in operators and self._chance(action) >= _RETRY

    def _plan(self, most: float) -> Thinking[bool]:
        """Set the route, if one is found with that much work. Returns whether it was cut short.

        The cautious model goes first. If that is slow to answer, the likely one takes turns.
        """
        progress, models = self._progress, (self._operators(True), self._operators(False))
        progress.route = None
        yield 300 * len(self._world.typed_skills)
        if (
            progress.outlasted
            and progress.outlasted[0] == models
            and most <= 2 * progress.outlasted[1]
        ):
            return True
        careful, left, turn = self._search(True), most, self._turn()
        searches = {careful: min(turn, most)}
        if models[0] != models[1]:
            searches[self._search(False)] = min(turn, most) / 3
        while searches and left > 0:
            for each, work in list(searches.items()):
                ended, progress.route = yield from within(each, work)
                if progress.route is not None:
                    progress.guesses += each is not careful
                    return False
                left -= work
                if ended:
                    del searches[each]
        if searches:
            progress.outlasted = models, most
        return bool(searches)

    def _turn(self) -> float:
        """The more the rules have been borne out, the longer it searches on them alone."""
        tried = [self._world.rules_of(s).preconditions.successes for s in self._world.typed_skills]
        return _TRUST * (2 + min(tried, default=0)) * 1.2**self._progress.guesses

    def _search(self, cautious: bool) -> Thinking[Route | None]:
        goal, operators = self._goal, self._operators(cautious)
        effects = [operator.effects for operator in operators]
        made = {atom[0] for each in effects for atom in (*each.adds, *(s.atom for s in each.sides))}
        wanted = goal.wanted | {DONE} if goal.action else goal.wanted
        if any(fact[0] not in made for fact in wanted - self._state.facts):
            return None
        relaxed = yield from self._model(cautious, operators)
        if relaxed is None:
            return None
        task, facts = relaxed.task, self._state.facts
        if not (wanted - facts) | (goal.unwanted & facts) <= task.bits.keys():
            return None
        start, target = (
            task.encode(self._state),
            Target(task.mask(wanted), task.mask(goal.unwanted)),
        )
        assert start is not None
        steps = yield from search(relaxed, start, target)
        return Route(relaxed, steps, target, start, cautious) if steps else None

    def _operators(self, cautious: bool) -> list[Operator]:
        if cautious not in self._known:
            self._known[cautious] = self._world.operators(cautious)
        operators, action = self._known[cautious], self._goal.action
        if action is None:
            return operators
        fixed = tuple(((IS, f"?{n}", term), True) for n, term in enumerate(action.args))
        return operators + [
            replace(
                o, needs=o.needs + fixed, effects=replace(o.effects, adds=(*o.effects.adds, DONE))
            )
            for o in operators
            if o.skill == action.skill
        ]

    def _model(self, cautious: bool, operators: list[Operator]) -> Thinking[Relaxation | None]:
        """None if it is too large."""
        constraints, models = self._constraints, self._progress.models
        key = (operators, constraints.things, constraints.actions)
        if cautious in models and models[cautious][0] == key and constraints.ban is None:
            relaxed = models[cautious][1]
            if relaxed is None or relaxed.task.encode(self._state) is not None:
                return relaxed
        most = int(self._config.max_actions * (1 if cautious else _GUESS_SHARE))
        try:
            relaxed = yield from relax(
                (yield from ground(operators, self._state, constraints, most))
            )
        except TooLarge:
            relaxed = None
        models[cautious] = key, relaxed
        return relaxed

    def _without_a_plan(self, curious: bool, cut_short: bool) -> Thinking[tuple[Advice, bool]]:
        """Also returns whether the best experiment is promising."""
        world, progress, operators = self._world, self._progress, self._operators(True)
        relaxed = yield from self._model(True, operators)
        if relaxed is None:
            ways = f"more than {self._config.max_actions} ways"
            return Advice((), f"my rules apply here in {ways} (planning.max_actions)"), False
        if cut_short:
            advice = Advice((), "I have found no plan in the time allowed (planning.max_work)")
        else:
            advice = yield from self._obstacle(relaxed.task, operators)
        known = (operators, self._state.things)
        progress.fruitless = progress.fruitless + 1 if known == progress.known else 0
        progress.known = known
        if not curious or progress.fruitless > self._config.patience:
            return advice, False
        mask, survey = relaxed.task.encode(self._state), progress.survey
        assert mask is not None
        if survey is None or survey.relaxed is not relaxed or survey.here.mask != mask:
            here = Site(self._state, mask, ())
            survey = Survey(
                world.learner,
                world.typed_skills,
                relaxed,
                here,
                self._constraints,
                progress.searched,
            )
        progress.survey = survey
        found = yield from survey.design(self._config.max_states)
        progress.fruitless += _LONG_SHOT_COST * any(each.value < LONG_SHOT for each in found[:1])
        offered: dict[Action, FirstStep] = {}
        for experiment in found[: 4 * _OFFERED]:
            route = Route.to_experiment(relaxed, experiment, mask, advice.obstacle)
            close = experiment.value > found[0].value / 2
            if close and route.actions[0] not in offered and len(offered) < _OFFERED:
                offered[route.actions[0]] = yield from self._experiment(route, experiment, found[0])
        promising = any(each.hope > PROMISING for each in found[:1])
        return replace(advice, steps=tuple(offered.values())), promising

    def _obstacle(self, task: Grounded, operators: list[Operator]) -> Thinking[Advice]:
        constraints, world = self._constraints, self._world
        if constraints.things or constraints.actions or constraints.ban:
            free, unbound = Progress(), Constraints({}, {})
            pursuit = Pursuit(world, self._config, self._state, self._goal, unbound, free)
            yield from pursuit._plan(_BRIEF * self._turn())
            for action in free.route.actions if free.route else ():
                if reason := constraints.against(action):
                    step = explaining.action_text(action, self._state)
                    refused = action not in self._progress.given_up
                    return Advice(
                        (), f"the way that I know is to {step}, but {reason}", (), refused
                    )
            for fact in sorted(self._goal.wanted | self._goal.unwanted) if free.route else ():
                if constraints.disturbs(fact, ()):
                    return Advice((), constraints.things[fact[1]], (), True)
        text, skill = explaining.obstacle(self._goal, task, operators)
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
        if self._world.rules_of(route.actions[0].skill).finds:
            self._progress.survey = None

    def _chance(self, action: Action) -> float:
        rules, learner = self._world.rules_of(action.skill), self._world.learner
        return rules.chances([view_of(self._state, action.args)], learner.slip(rules))[0][0]
