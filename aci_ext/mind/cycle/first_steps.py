"""Stage 4 for a condition, for reward or for a typed skill: the planner's first steps."""

from dataclasses import replace

from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.perseverance import Perseverance
from aci_ext.mind.cycle.rehearsal import Rehearsal
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.planning import planner
from aci_ext.mind.planning.earning import Earning
from aci_ext.mind.planning.explaining import action_text
from aci_ext.mind.planning.plan_finder import PlanFinder
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.pursuit import Progress
from aci_ext.mind.planning.steps import Action, Advice, Condition, Constraints, FirstStep
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.thought import Candidate, Proposition, Situation, Task
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import ENTITY, NAME, WorldState, encode, term_of

_USUAL_INFORMATION = 0.3  # the `information_value` at which the planner's own scale holds
_RISK_SHARE = 0.3  # a step that fails can be tried again, so it costs less than a lost delivery


class FirstSteps:
    """Lives for one episode."""

    def __init__(
        self,
        config: MindConfig,
        context: Context,
        world: WorldModel,
        conversation: Conversation,
        safety: Safety,
        perseverance: Perseverance,
        rehearsal: Rehearsal,
    ) -> None:
        self._cycle, self._planning, self._context = config.cycle, config.planning, context
        self._world, self._conversation, self._safety = world, conversation, safety
        self._perseverance, self._rehearsal = perseverance, rehearsal
        self._kept: dict[tuple[str, Condition | None], Progress | Earning] = {}
        self._rng = context.rng("whims")

    def suits(self, task: Task) -> bool:
        return not task.skill or task.skill in self._world.typed_skills

    def candidates(
        self,
        task: Task,
        situation: Situation,
        state: WorldState,
        attempts: Attempts,
        modulation: Modulation,
    ) -> Thinking[tuple[list[Candidate], Advice]]:
        """All of them have passed safety, unless the only one is to give up."""
        world, context = self._world, self._context
        goal, kept = self._take_up(task, situation)
        by_design = all(map(context.enabled, ("efe", "causal", "transitions")))
        context.work["efe"] += by_design
        keen = self._cycle.information_value / _USUAL_INFORMATION
        temper = planner.Temper(modulation.weights, keen, None if by_design else self._rng)
        vetoed: list[Candidate] = []
        while True:
            constraints = self._constraints(goal, situation, state, attempts)
            if goal and goal.action and (reason := constraints.against(goal.action)):
                ordered = self._candidate(task, FirstStep(goal.action, "perform", {}), state)
                vetoed.append(replace(ordered, vetoed=reason))
                return [*vetoed, _leaving(task)], Advice((), reason, (), True)
            problem = goal and Problem(world, self._planning, state, goal, constraints)
            if problem and isinstance(kept, Progress):
                yield from self._rehearsal.recall(problem, kept)
            advice = yield from planner.plan(
                world, self._planning, state, goal, constraints, temper, kept
            )
            if problem and isinstance(kept, Progress):
                yield from self._rehearsal.note(problem, kept)
            guessing = advice.steps and advice.obstacle and not advice.refused
            if guessing and (objection := self._perseverance.objection(task, situation, state)):
                advice = replace(advice, steps=(), obstacle=f"{advice.obstacle}, and {objection}")
            candidates = [self._candidate(task, step, state) for step in advice.steps]
            if not candidates:
                return [*vetoed, _leaving(task)], advice
            candidates = self._safety.screen(candidates, situation)
            for candidate, step in zip(candidates, advice.steps, strict=True):
                if constraints.kept and not constraints.allows(
                    step.action, state, world.rules_of(step.action.skill)
                ):
                    candidate.vetoed = candidate.vetoed or next(iter(constraints.kept.values()))
            barred = [each for each in candidates if each.vetoed]
            if not barred:
                return [*candidates, *vetoed], advice
            vetoed += barred
            attempts.barred.update(((str(c.skill), c.args), c.vetoed) for c in barred)

    def look_ahead(
        self, under_way: Task, then: Task, situation: Situation, state: WorldState, tried: Attempts
    ) -> Thinking[None]:
        """During the last step for one goal, plan the next from the state that it should leave."""
        (_, present), (goal, kept) = (self._take_up(t, situation) for t in (under_way, then))
        route = present.route if isinstance(present, Progress) else None
        if route is None or route.experiment or len(route.steps) > 1:
            return
        if goal is None or goal.action or not isinstance(kept, Progress) or kept.inquired.tried:
            return
        state = route.relaxed.task.moved(state, route.mask, route.steps[0].after(route.mask))
        constraints = self._constraints(goal, situation, state, tried)
        problem = Problem(self._world, self._planning, state, goal, constraints)
        yield from self._rehearsal.recall(problem, kept)
        if kept.route is None:
            finder = PlanFinder(problem, kept.groundwork)
            ahead, _ = yield from finder.plan(finder.turn)
            if ahead and ahead.stance is Stance.CAUTIOUS:  # a guess is weighed against experiments
                curious = self._context.enabled("efe")
                kept.route = (yield from finder.shortcut(ahead)) if curious else ahead
        self._context.work["wandering"] += kept.route is not None

    def _take_up(
        self, task: Task, situation: Situation
    ) -> tuple[Condition | None, Progress | Earning]:
        entities = {*situation.entities, *situation.hidden}
        goal = None if task.seek_reward else _condition(task, entities)
        if (task.goal, goal) not in self._kept:
            self._kept[task.goal, goal] = planner.begin(self._world, self._planning, goal)
        return goal, self._kept[task.goal, goal]

    def _constraints(
        self, goal: Condition | None, situation: Situation, state: WorldState, attempts: Attempts
    ) -> Constraints:
        entities = {*situation.entities, *situation.hidden}

        def action_of(skill: str, names: tuple[str, ...]) -> Action:
            return Action(skill, tuple(term_of(name, entities) for name in names))

        def told_not_to(action: Action) -> str:
            return self._conversation.prohibition(action.skill, [term[1:] for term in action.args])

        constraints = Constraints(
            {term_of(name, entities): why for name, why in self._safety.barred(situation).items()},
            {action_of(*call): why for call, why in attempts.barred.items()},
            told_not_to if self._conversation.prohibits else None,
            hampered=frozenset(action_of(*call) for call in attempts.hampered),
            kept={
                NAME + name: why
                for name in (situation.places if self._conversation.prohibits else ())
                if (why := self._conversation.prohibition("", [name]))
            },
        )
        if goal is None:
            return constraints
        return replace(_sparing(constraints, situation, goal), settled=self._settled(goal, state))

    def _settled(self, goal: Condition, state: WorldState) -> frozenset[str]:
        met = (each for _, each in self._kept if each and each.wanted <= state.facts)
        things = {term for each in met for fact in each.wanted for term in fact[1:]}
        return frozenset(term for term in things - goal.terms if term[0] == ENTITY)

    def _candidate(self, task: Task, step: FirstStep, state: WorldState) -> Candidate:
        config, (skill, args) = self._cycle, step.action
        seconds, terms = self._world.seconds(skill), dict(step.terms)
        if not task.seek_reward:  # reward is then the whole measure, as the world gives it
            terms["risk"] = -_RISK_SHARE * config.failure_cost * (1 - step.chance)
            terms["delay"] = -config.second_cost * seconds
            terms["discovery"] = config.information_value * terms.get("discovery", 0.0)
        return Candidate(
            role=step.role,
            text=action_text(step.action, state),
            task=task,
            skill=skill,
            entity=args[0][1:] if args and args[0][0] == ENTITY else None,
            seconds=seconds,
            p_success=step.chance,
            propositions=(
                Proposition("serves", task.goal, 1.0 if step.role == "perform" else 0.0),
                Proposition("succeeds", skill, 2 * step.chance - 1),
            ),
            evidence=step.plan[0].evidence if step.plan else (),
            terms=terms,
            typed=True,
            args=tuple(term[1:] for term in args),
            adopt=step.adopt,
            plan=step.plan,
        )


def _condition(task: Task, entities: set[str]) -> Condition:
    if task.skill:
        return Condition(action=Action(task.skill, tuple(term_of(n, entities) for n in task.args)))
    wanted, unwanted = (
        frozenset(encode(fact, entities) for fact in facts)
        for facts in (task.wanted, task.unwanted)
    )
    return Condition(wanted, unwanted, sought=task.sought)


def _sparing(constraints: Constraints, situation: Situation, goal: Condition) -> Constraints:
    """What goes into a final place stays there, so only the goal itself sends anything there."""
    final = {name for name, place in situation.places.items() if place.final}
    things = (*situation.entities.values(), *situation.hidden.values())
    ordered = [goal.action.args] if goal.action else []
    return replace(
        constraints,
        one_way=frozenset(NAME + name for name in final),
        stowed=frozenset(ENTITY + thing.id for thing in things if thing.place in final),
        bound_for=frozenset([*ordered, *(fact[1:] for fact in goal.wanted)]),
    )


def _leaving(task: Task) -> Candidate:
    claims = (Proposition("serves", task.goal, -1.0),)
    return Candidate("leave", "give the goal up", task, propositions=claims, terms={"utility": 0.0})
