"""From unified-planning's model to ours. What ours cannot honour is refused by name."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from aci_ext.interfaces.body import Fact
from aci_ext.world.outside.pddl_model import (
    Binding,
    Change,
    Condition,
    Domain,
    Junction,
    Literal,
    Objects,
    Operator,
    Problem,
    Typed,
)


class Unsupported(Exception):
    """Sound PDDL that means more than facts and instant actions can."""


def to_domain(parsed: Any) -> Domain:
    _refuse_extensions(parsed)
    if not parsed.actions:
        raise Unsupported("a domain with no action")
    return Domain(parsed.name, _objects(parsed), tuple(map(_operator, parsed.actions)))


def to_problem(parsed: Any) -> Problem:
    _refuse_extensions(parsed)
    values = parsed.explicit_initial_values.items()
    start = frozenset(_fact(fluent) for fluent, value in values if value.is_true())
    problem = Problem(_objects(parsed), start, frozenset(), frozenset())
    wanted = list(_conjuncts(problem, Junction(True, tuple(map(_condition, parsed.goals))), {}))
    return replace(
        problem,
        goal=frozenset(literal.fact for literal in wanted if literal.positive),
        goal_not=frozenset(literal.fact for literal in wanted if not literal.positive),
    )


def _refuse_extensions(parsed: Any) -> None:
    found = {
        "hierarchical tasks": type(parsed).__name__ == "HierarchicalProblem",
        "sensing and unknown facts": type(parsed).__name__ == "ContingentProblem",
        "durative actions": any(hasattr(action, "duration") for action in parsed.actions),
        "processes and events": parsed.processes or parsed.events,
        "timed literals": parsed.timed_effects or parsed.timed_goals,
        "constraints on the trajectory": parsed.trajectory_constraints,
        "functions whose values are objects": any(f.type.is_user_type() for f in parsed.fluents),
    }
    for feature, present in found.items():
        if present:
            raise Unsupported(feature)


def _objects(parsed: Any) -> Objects:
    return tuple(
        (each.name, tuple(dict.fromkeys([*(kind.name for kind in each.type.ancestors), "object"])))
        for each in parsed.all_objects
    )


def _typed(variables: Iterable[Any], mark: str) -> Typed:
    return tuple((mark + variable.name, variable.type.name) for variable in variables)


def _operator(action: Any) -> Operator:
    # No condition may read a number, so a cost or any other counter changes nothing.
    changes = tuple(
        Change(
            Literal(_fact(effect.fluent), effect.value.is_true()),
            _condition(effect.condition),
            _typed(effect.forall, "??"),
        )
        for effect in action.effects
        if effect.fluent.type.is_bool_type()
    )
    precondition = Junction(True, tuple(map(_condition, action.preconditions)))
    return Operator(action.name, _typed(action.parameters, "?"), precondition, changes)


def _term(node: Any) -> str:
    if node.is_object_exp():
        return str(node.object().name)
    if node.is_parameter_exp():
        return f"?{node.parameter().name}"
    if node.is_variable_exp():
        return f"??{node.variable().name}"
    raise Unsupported(f"conditions on numbers, such as {node}")


def _fact(node: Any) -> Fact:
    return (node.fluent().name, *map(_term, node.args))


def _condition(node: Any, positive: bool = True) -> Condition:
    """With every negation moved in to a fact."""
    if node.is_not():
        return _condition(node.arg(0), not positive)
    if node.is_bool_constant():
        return Junction(every=node.is_true() == positive)
    if node.is_fluent_exp() and node.type.is_bool_type():
        return Literal(_fact(node), positive)
    if node.is_equals():
        return Literal(("=", *map(_term, node.args)), positive)
    if node.is_implies():
        parts = (_condition(node.arg(0), not positive), _condition(node.arg(1), positive))
        return Junction(not positive, parts)
    quantified = node.is_forall() or node.is_exists()
    if not (quantified or node.is_and() or node.is_or()):
        raise Unsupported(f"conditions on numbers, such as {node}")
    return Junction(
        (node.is_and() or node.is_forall()) == positive,
        tuple(_condition(part, positive) for part in node.args),
        _typed(node.variables(), "??") if quantified else (),
    )


def _conjuncts(problem: Problem, goal: Condition, binding: Binding) -> Iterator[Literal]:
    if isinstance(goal, Literal) and goal.fact[0] != "=":
        yield Literal(goal.bound(binding), goal.positive)
    elif isinstance(goal, Junction) and goal.every:
        for inner in problem.bindings(goal.variables, binding):
            for part in goal.parts:
                yield from _conjuncts(problem, part, inner)
    else:
        raise Unsupported("a goal with `or`, `imply`, `exists` or `=`")
