"""With no plan, what is missing may only be out of sight: plan the way to a new look."""

from collections.abc import Iterator, Sequence
from functools import reduce

from aci_ext.mind.planning.experiments import Experiment, Site
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.search import Target, search
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.planning.survey import out_of_sight
from aci_ext.mind.thinking import Thinking, within
from aci_ext.mind.world_model.lifting import direct_view
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import WorldState, is_given

_MOSTLY = 0.5
_WORK = 300_000
_WORTH_GOING = 0.03


def hides_things(world: WorldModel) -> bool:
    """Whether anything has ever come to light."""
    return any(world.rules_of(skill).finds for skill in world.typed_skills)


def looks(world: WorldModel, state: WorldState) -> list[Action]:
    """Those that it has not had, the freshest lead first. They change nothing."""
    return [action for action, rules in _untried(world, state) if _only_looks(rules)]


def rummages(world: WorldModel, state: WorldState) -> list[Action]:
    """The same for steps that change things, where they have mostly shown something."""
    return [
        action
        for action, rules in _untried(world, state)
        if not _only_looks(rules) and rules.shows(direct_view(state, action.args)) > _MOSTLY
    ]


def way_to_look(
    wanted: Sequence[Action], relaxed: Relaxation, problem: Problem
) -> Thinking[Route | None]:
    """To the one that takes the fewest steps."""
    world, state = problem.world, problem.state
    task, start = relaxed.task, relaxed.task.encode(state)
    assert start is not None
    ranked = []
    for number, step in enumerate(task.steps):
        if step.action in wanted:
            relaxed.aim(step.needs, step.shuns)
            estimate, work = relaxed.estimate(start)
            if estimate:
                ranked.append((len(estimate.plan), wanted.index(step.action), number))
            yield work + 10 * relaxed.pass_work
    for look in (task.steps[number] for *_, number in sorted(ranked)):
        _, steps = yield from within(search(relaxed, start, Target(look.needs, look.shuns)), _WORK)
        if steps is not None:
            mask = reduce(lambda before, step: step.after(before), steps, start)
            site = Site(relaxed, task.moved(state, start, mask), mask, tuple(steps))
            experiment = Experiment(site, look.action, 1.0, 1.0, 1.0, "what it shows")
            route = Route.to_experiment(experiment, state, "")
            if (yield from route.chance(world, state)) > _WORTH_GOING:
                return route
    return None


def _untried(world: WorldModel, state: WorldState) -> Iterator[tuple[Action, SkillRules]]:
    for skill, types in world.typed_skills.items() if hides_things(world) else ():
        rules = world.rules_of(skill)
        for term in (
            reversed(state.of_type(types[0])) if len(types) == 1 and rules.has_worked else ()
        ):
            if (term,) not in rules.done and not out_of_sight(state, (term,), rules):
                yield Action(skill, (term,)), rules


def _only_looks(rules: SkillRules) -> bool:
    effects = rules.outcomes[0].effects
    return not any(map(is_given, (*effects.adds, *effects.deletes)))
