"""Reaching a goal: plan on a likely model, keep to the plan while it holds, else experiment."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning import explaining
from aci_ext.mind.planning.experiments import PROMISING, Experiment
from aci_ext.mind.planning.grounding import Grounded, Step
from aci_ext.mind.planning.inquiry import URGENT, Inquired, Inquiry
from aci_ext.mind.planning.leads import Leads
from aci_ext.mind.planning.plan_finder import Groundwork, PlanFinder
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.room import clearing, tidied
from aci_ext.mind.planning.route import SPELT_OUT, Route
from aci_ext.mind.planning.search import successors
from aci_ext.mind.planning.steps import Action, Advice, FirstStep
from aci_ext.mind.planning.survey import out_of_sight
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.operators import Operator

_RETRY = (0.07, 0.3)  # the chances from which a step that failed is tried again: once, and more
_MOST_RETRIES = 12
_SURE, _MOST_IN_VAIN = 0.9, 4  # the chance of an effect, and tries that work and do not bring it
_BRIEF = 2.5  # turns at searching, before it looks for an experiment
_HASTY = 0.1  # of that, while experiments keep being promising
_TIMED = 0.4  # and where thought takes time
_DOUBLING = 3  # experiments that teach nothing, after which it searches for twice as long
_WORTH_A_TRY = 0.004  # the value from which an experiment comes before a long search
_SHAKY = 0.1  # the chance of a plan, under which an urgent experiment comes first
_OFFERED = 3
_CHEAP = 1500  # the most work on judging a step that is not the plan's


@dataclass
class Progress:
    """What the planner keeps of one goal between its steps."""

    route: Route | None = None
    groundwork: Groundwork = field(default_factory=Groundwork)
    among_few: Groundwork = field(default_factory=Groundwork)
    inquired: Inquired = field(default_factory=Inquired)
    stuck: Counter[tuple[Action, frozenset[Fact]]] = field(default_factory=Counter)
    given_up: dict[Action, str] = field(default_factory=dict)
    failures: float = 0.0  # of the skill last chosen, before that try
    learning: bool = False  # the last experiment was a promising one
    stalled: int = 0  # decisions with no plan, and nothing urgent to try
    reckless: bool = False  # nothing else is left, so it may do what cannot be undone


class Pursuit(AtWork):
    def __init__(self, problem: Problem, progress: Progress) -> None:
        self._progress, constraints = progress, problem.constraints
        if progress.reckless:
            constraints = replace(constraints, one_way=frozenset(), stowed=frozenset())
        constraints = replace(constraints, actions=constraints.actions | progress.given_up)
        super().__init__(replace(problem, constraints=constraints))
        kept = progress.groundwork if constraints.among is None else progress.among_few
        self._finder = PlanFinder(self._problem, kept)

    def advise(self, curious: bool) -> Thinking[Advice]:
        progress, ordered = self._progress, self._goal.action
        progress.inquired.circumstances.note(self._state)
        if not self._route_holds():
            progress.route = None  # or a thought that is started again would take it up
            advice = yield from self._replan(curious and ordered is None)
            if progress.route is None and ordered is None:
                if advice.steps or advice.refused or not self._may_be_reckless():
                    return advice
                progress.reckless = True
                progress.inquired.start_again()
                return (yield from Pursuit(self._problem, progress).advise(curious))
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
        return bool(self._constraints.one_way) and not (
            told or self._goal.names_a_place(self._state)
        )

    def _route_holds(self) -> bool:
        progress, route, state = self._progress, self._progress.route, self._state
        if route is None:
            return False
        action = route.actions[0]
        failed = self._world.rules_of(action.skill).success.failed > progress.failures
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
        # Where skills take time, the inquiry weighs each look and experiment against that.
        quick = curious and not self._world.timed and self._constraints.among is None
        kept = progress.among_few, progress.inquired.tried
        leads = Leads(self._problem, finder, *kept) if quick else None
        if leads and (route := (yield from leads.route())):
            progress.route = route
            return Advice()
        brief = min(
            most, _BRIEF * finder.turn * 2 ** min(progress.inquired.fruitless // _DOUBLING, 20)
        )
        share = _HASTY if progress.learning else _TIMED if self._world.timed else 1.0
        first = brief * share if curious else most
        progress.route, cut_short = yield from finder.plan(first)
        if progress.route and curious:
            progress.route = yield from finder.shortcut(progress.route)
        if self._world.timed and progress.route:
            progress.route = yield from tidied(progress.route)
        elif self._world.timed and curious:
            progress.route = yield from clearing(self._problem, finder)
            if progress.route:
                return Advice()
        guess = progress.route
        if self._goal.action or (guess and not (curious and (yield from self._is_shaky(guess)))):
            return Advice()
        if leads and not guess and (route := (yield from leads.experiment())):
            progress.route = route
            return Advice()
        if leads and not guess and (sample := leads.sample()):
            advice = yield from Pursuit(sample, progress)._replan(curious)
            if advice.steps or progress.route:
                return advice
        advice, best = yield from self._without_a_plan(curious, cut_short)
        progress.learning = bool(best and best.hope > PROMISING)
        pressing = guess or advice.refused or (best and best.value > 2 * URGENT)
        if self._world.timed and curious and not pressing:
            progress.route = yield from finder.doubt_one(idle=not best or best.value < URGENT)
            if progress.route:
                return advice
        if best and progress.learning and (cut_short or best.value > URGENT):
            progress.route = None
            return advice
        if guess:
            progress.route = (yield from finder.gamble(wild=False)) or guess
            return advice
        progress.stalled += 1
        for wild in (
            ()
            if advice.refused
            else (True, False)
            if progress.stalled % 2 or not best
            else (False,)
        ):
            progress.route = progress.route or (yield from finder.gamble(wild))
        if progress.route is None and cut_short and curious:
            worth_a_try = best and best.value > _WORTH_A_TRY
            progress.route, _ = yield from finder.plan(brief if worth_a_try else most)
        return advice

    def _is_shaky(self, route: Route) -> Thinking[bool]:
        skill, args = route.actions[0]
        if self._world.timed and out_of_sight(self._state, args, self._world.rules_of(skill)):
            return True
        if route.stance is Stance.CAUTIOUS or len(route.steps) > SPELT_OUT:
            return False
        return (yield from route.chance(self._world, self._state)) < _SHAKY

    def _without_a_plan(
        self, curious: bool, cut_short: bool
    ) -> Thinking[tuple[Advice, Experiment | None]]:
        """Also returns the best experiment."""
        operators = self._finder.operators(Stance.CAUTIOUS)
        relaxed = yield from self._finder.model(Stance.CAUTIOUS)
        if relaxed is None:
            ways = f"more than {self._config.max_actions} ways"
            return Advice((), f"my rules apply here in {ways} (planning.max_actions)"), None
        if cut_short:
            advice = Advice((), "I have found no plan in the time allowed (planning.max_work)")
        else:
            advice = yield from self._obstacle(relaxed.task, operators)
        inquiry = Inquiry(self._problem, self._progress.inquired)
        inquiry.note_rules(operators)
        found = (
            (yield from inquiry.experiments(self._finder, relaxed, advice.refused))
            if curious
            else []
        )
        offered: dict[Action, FirstStep] = {}
        for experiment in found[: 4 * _OFFERED]:
            route = Route.to_experiment(experiment, self._state, advice.obstacle)
            close = experiment.value > found[0].value / 2
            if close and route.actions[0] not in offered and len(offered) < _OFFERED:
                offered[route.actions[0]] = yield from self._experiment(route, experiment, found[0])
        return replace(advice, steps=tuple(offered.values())), next(iter(found), None)

    def _obstacle(self, task: Grounded, operators: list[Operator]) -> Thinking[Advice]:
        constraints, world = self._constraints, self._world
        if constraints.things or constraints.actions or constraints.ban:
            lifted = replace(constraints, things={}, actions={}, ban=None, kept={})
            unbound = PlanFinder(replace(self._problem, constraints=lifted), Groundwork())
            free, _ = yield from unbound.plan(_BRIEF * unbound.turn)
            for action in free.actions if free else ():
                if reason := constraints.against(action):
                    step = explaining.action_text(action, self._state)
                    refused = action not in self._progress.given_up
                    return Advice(
                        (), f"the way that I know is to {step}, but {reason}", (), refused
                    )
            needed = (
                [f for step in free.steps for f in free.relaxed.task.listed(step.needs)]
                if free
                else []
            )
            for fact in (*sorted(self._goal.wanted | self._goal.unwanted), *needed) if free else ():
                lacking = fact not in self._state.facts or fact in self._goal.unwanted
                if lacking and constraints.disturbs(fact, ()):
                    return Advice((), (constraints.things | constraints.kept)[fact[1]], (), True)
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
        rules = self._world.rules_of(route.actions[0].skill)
        self._progress.failures = rules.success.failed
        self._progress.inquired.note_try(route.actions[0], rules)

    def _chance(self, action: Action) -> float:
        return self._world.chance(action.skill, self._state, action.args)
