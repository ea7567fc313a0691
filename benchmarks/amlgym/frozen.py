"""Judges a model alone: ACI's search makes one plan on it, which must work in the true world."""

from collections.abc import Sequence
from time import process_time

from aci_ext.mind.planning.grounding import Step, TooLarge, ground
from aci_ext.mind.planning.relaxation import relax
from aci_ext.mind.planning.search import Target, search
from aci_ext.mind.planning.steps import Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.state import NAME, WorldState, encode, term_of
from aci_ext.world.outside import pddl_model
from benchmarks.amlgym.peers import reaches_goal
from benchmarks.amlgym.suite import Task

Model = tuple[Operator, ...]


def as_model(operators: Sequence[pddl_model.Operator]) -> Model:
    """Typed STRIPS, in the planner's terms."""
    return tuple(map(_operator, operators))


def solves(model: Model, task: Task, index: int, seconds: float, max_actions: int) -> bool:
    domain, problem = task[0], task[1][index]
    thinking, deadline = _plan(model, domain, problem, max_actions), process_time() + seconds
    try:
        while process_time() < deadline:
            next(thinking)
    except TooLarge:
        return False
    except StopIteration as end:
        actions = [step.action for step in end.value or ()]
        plan = [[action.skill, *(term[1:] for term in action.args)] for action in actions]
        return reaches_goal(domain, problem, plan)
    return False


def _plan(
    model: Model, domain: pddl_model.Domain, problem: pddl_model.Problem, max_actions: int
) -> Thinking[list[Step] | None]:
    entities = dict(problem.objects).keys() - dict(domain.constants).keys()
    things = {term_of(name, entities): types for name, types in problem.objects}
    state = WorldState(things, frozenset(encode(fact, entities) for fact in problem.start))
    wanted = frozenset(encode(fact, entities) for fact in problem.goal)
    grounded = yield from ground(list(model), state, Constraints({}, {}), max_actions)
    start = grounded.encode(state)
    if start is None or not wanted - state.facts <= grounded.bits.keys():
        return None
    relaxed = yield from relax(grounded)
    return (yield from search(relaxed, start, Target(grounded.mask(wanted), 0)))


def _operator(given: pddl_model.Operator) -> Operator:
    terms = {name: f"?{at}" for at, (name, _) in enumerate(given.parameters)}

    def atom(literal: pddl_model.Literal) -> tuple[str, ...]:
        return (literal.fact[0], *(terms.get(term, NAME + term) for term in literal.fact[1:]))

    def conjuncts(condition: pddl_model.Condition) -> list[pddl_model.Literal]:
        if isinstance(condition, pddl_model.Literal):
            return [condition]
        assert condition.every and not condition.variables
        return [literal for part in condition.parts for literal in conjuncts(part)]

    changes = [change.literal for change in given.changes]
    return Operator(
        given.name,
        tuple(kind for _, kind in given.parameters),
        tuple((atom(literal), literal.positive) for literal in conjuncts(given.precondition)),
        Effects(
            tuple(atom(literal) for literal in changes if literal.positive),
            tuple(atom(literal) for literal in changes if not literal.positive),
        ),
    )
