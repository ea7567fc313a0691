"""Keeping room to work in: the body needs it, and no rule says so."""

from aci_ext.mind.planning.experiments import Experiment, Site
from aci_ext.mind.planning.plan_finder import PlanFinder
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.route import SPELT_OUT, Route
from aci_ext.mind.planning.search import reaches, successors
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.state import ENTITY


def tidied(route: Route) -> Thinking[Route]:
    """With each step swapped for one that brings about fewer facts, if the rest still holds."""
    relaxed, steps, mask = route.relaxed, route.steps, route.mask
    if len(steps) > SPELT_OUT:
        return route
    for at, step in enumerate(steps):
        least = (step.after(mask) & ~mask).bit_count()
        for other in relaxed.task.steps if least else ():
            same_thing = other.action.args[:1] == step.action.args[:1]
            if same_thing and other.operator.chance >= step.operator.chance and other.applies(mask):
                made = (other.after(mask) & ~mask).bit_count()
                if made < least and reaches([other, *steps[at + 1 :]], mask, route.target):
                    steps[at], least = other, made
        mask = steps[at].after(mask)
        yield len(relaxed.task.steps)
    return route


def clearing(problem: Problem, finder: PlanFinder) -> Thinking[Route | None]:
    """One step that takes a thing away from those which the body could not get at."""
    state, goal, constraints = problem.state, problem.goal, problem.constraints
    hemmed = {term for action in constraints.hampered for term in action.args if term[0] == ENTITY}
    relaxed = (yield from finder.model(Stance.LIKELY)) if hemmed else None
    if relaxed is None:
        return None
    task, start = relaxed.task, relaxed.task.encode(state)
    assert start is not None
    ties = task.mask(
        fact
        for fact in task.facts
        if len(fact) > 2 and all(term[0] == ENTITY for term in fact[1:])
        if not hemmed.isdisjoint(fact[1:]) and fact not in goal.wanted
    )
    achieved, spared = task.mask(goal.wanted) & start, constraints.settled | hemmed
    relaxed.aim(0, 0, prune=False)
    best, most = None, 0.0
    for number, child in successors(relaxed, start, relaxed.ready(start)):
        step = task.steps[number]
        freed = (start & ties).bit_count() - (child & ties).bit_count()
        worth = freed * step.operator.chance / (1 + (child & ~start).bit_count())
        if worth > most and child & achieved == achieved and spared.isdisjoint(step.action.args):
            best, most = step.action, worth
        yield 3
    if best is None:
        return None
    here = Site(relaxed, state, start, ())
    experiment = Experiment(here, best, 1.0, 1.0, 1.0, "whether that makes room for my hand")
    return Route.to_experiment(experiment, state, "")
