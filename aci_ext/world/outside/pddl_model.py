"""A PDDL domain and its problems as plain data, and what an action does to a state.

Nothing is grounded ahead of time, so a step costs the same however many objects there are.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from aci_ext.interfaces.body import Fact

Binding = Mapping[str, str]  # "?variable" -> object
Typed = tuple[tuple[str, str], ...]  # ("?variable", its type)
Objects = tuple[tuple[str, tuple[str, ...]], ...]  # (name, its types with the nearest first)
State = frozenset[Fact]


@dataclass(frozen=True)
class Junction:
    """All of the parts, or any of them, over every binding of the variables."""

    every: bool
    parts: tuple["Condition", ...] = ()
    variables: Typed = ()


@dataclass(frozen=True)
class Literal:
    fact: Fact  # over variables and constants; the name "=" compares its two arguments
    positive: bool = True

    def bound(self, binding: Binding) -> Fact:
        return tuple(binding.get(term, term) for term in self.fact)


Condition = Junction | Literal
ALWAYS = Junction(every=True)


@dataclass(frozen=True)
class Change:
    literal: Literal
    when: Condition = ALWAYS
    variables: Typed = ()


@dataclass(frozen=True)
class Operator:
    name: str
    parameters: Typed
    precondition: Condition
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Domain:
    name: str
    constants: Objects
    operators: tuple[Operator, ...]


@dataclass(frozen=True)
class Problem:
    objects: Objects  # the domain's constants too
    start: State
    goal: State
    goal_not: State

    @cached_property
    def _of_type(self) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        for name, types in self.objects:
            for kind in types:
                members.setdefault(kind, []).append(name)
        return members

    def solved(self, state: State) -> bool:
        return self.goal <= state and self.goal_not.isdisjoint(state)

    def after(self, state: State, operator: Operator, args: tuple[str, ...]) -> State | None:
        """The next state, or None if the action does not apply."""
        if len(args) != len(operator.parameters):
            return None
        binding = {}
        for (variable, kind), name in zip(operator.parameters, args, strict=True):
            if name not in self._of_type.get(kind, ()):
                return None
            binding[variable] = name
        if not self.holds(operator.precondition, state, binding):
            return None
        added: set[Fact] = set()
        deleted: set[Fact] = set()
        for change in operator.changes:
            for inner in self.bindings(change.variables, binding):
                if self.holds(change.when, state, inner):
                    (added if change.literal.positive else deleted).add(change.literal.bound(inner))
        return (state - deleted) | added

    def holds(self, condition: Condition, state: State, binding: Binding) -> bool:
        if isinstance(condition, Literal):
            fact = condition.bound(binding)
            return (fact[1] == fact[2] if fact[0] == "=" else fact in state) == condition.positive
        return (all if condition.every else any)(
            self.holds(part, state, inner)
            for inner in self.bindings(condition.variables, binding)
            for part in condition.parts
        )

    def bindings(self, variables: Typed, outer: Binding) -> Iterator[Binding]:
        names = [name for name, _ in variables]
        for chosen in product(*(self._of_type.get(kind, ()) for _, kind in variables)):
            yield {**outer, **dict(zip(names, chosen, strict=True))}
