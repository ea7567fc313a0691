"""Long plans: kept in sleep as routines, and recalled in place of a search."""

from dataclasses import dataclass

from aci_ext.mind.context import Context
from aci_ext.mind.memory.routines import Routines, Shape, shape_of
from aci_ext.mind.planning.grounding import Step
from aci_ext.mind.planning.plan_finder import PlanFinder
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.pursuit import Progress
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.search import Target, reaches
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.state import ATTRIBUTE, ENTITY

_LONG = 7  # steps of a plan that is worth remembering
_AFRESH = 8  # every so many times it plans anew, since its rules may have improved


@dataclass(frozen=True)
class _Begun:
    shape: Shape
    progress: Progress
    route: Route
    steps: list[Step]


class Rehearsal:
    """Lives for one episode."""

    def __init__(self, context: Context, routines: Routines, wanted: bool) -> None:
        self._context, self._routines = context, routines
        self._remembers = wanted and context.enabled("memory") and context.enabled("sleep")
        self._begun: list[_Begun] = []

    def recall(self, problem: Problem, progress: Progress) -> Thinking[None]:
        """Set the route from a routine, if there is one and the cautious rules bear it out."""
        goal, state = problem.goal, problem.state
        fresh = not (progress.route or progress.inquired.tried or goal.action)
        if not (fresh and self._remembers and self._routines.known):
            return
        shape = yield from self._shape(problem)
        calls = self._routines.recall(shape)
        if not calls or self._routines.cases(shape) % _AFRESH == 0:
            return
        relaxed = yield from PlanFinder(problem, progress.groundwork).model(Stance.CAUTIOUS)
        if relaxed is None or not goal.wanted - state.facts <= relaxed.task.bits.keys():
            return
        task, steps = relaxed.task, list[Step]()
        target = Target(task.mask(goal.wanted), task.mask(goal.unwanted))
        mask = start = task.encode(state) or 0
        actions = [Action(skill, tuple(args)) for skill, *args in calls]
        used = set(actions)
        offered = [step for step in task.steps if step.action in used]
        yield len(task.steps) // 5
        for action in actions:
            ways = (step for step in offered if step.action == action and step.applies(mask))
            if (step := max(ways, key=lambda way: way.operator.chance, default=None)) is None:
                return
            steps.append(step)
            mask = step.after(mask)
            yield 5 + len(offered) // 5
        if reaches(steps, start, target) and goal.unwanted & state.facts <= task.bits.keys():
            relaxed.aim(*target)
            progress.route = Route(relaxed, steps, target, start, Stance.CAUTIOUS)
            self._context.work["memory"] += 1
            self._context.work["concepts"] += self._context.enabled("concepts")

    def note(self, problem: Problem, progress: Progress) -> Thinking[None]:
        """The planner has answered."""
        route = progress.route
        if not (self._remembers and route) or route.experiment or problem.goal.action:
            return
        if len(route.steps) >= _LONG and all(each.route is not route for each in self._begun):
            shape = yield from self._shape(problem)
            self._begun.append(_Begun(shape, progress, route, list(route.steps)))

    def sleep(self) -> None:
        """Keep each plan that was followed to its last step."""
        for begun in self._begun:
            route = begun.route
            if begun.progress.route is route and len(route.steps) == 1 and not route.repeating:
                calls = [(step.action.skill, *step.action.args) for step in begun.steps]
                self._routines.keep(begun.shape, calls)

    def _shape(self, problem: Problem) -> Thinking[Shape]:
        """Without concepts, a routine serves only for things that look the same."""
        state, goal, general = problem.state, problem.goal, self._context.enabled("concepts")
        facts = [fact for fact in state.facts if not (general and fact[0][0] == ATTRIBUTE)]
        facts += [("wanted", *fact) for fact in goal.wanted]
        facts += [("unwanted", *fact) for fact in goal.unwanted]
        return shape_of({t: types for t, types in state.things.items() if t[0] == ENTITY}, facts)
