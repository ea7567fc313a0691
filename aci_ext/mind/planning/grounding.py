"""Applies operators to the things at hand, as far as effects can reach. States become bits."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning.queries import Binding, Index, Query, substituted, unify
from aci_ext.mind.planning.steps import Action, Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import ANY, SOME, TYPE, Atom
from aci_ext.mind.world_model.operators import Operator, SideEffect
from aci_ext.mind.world_model.state import NAME, WorldState

_WITNESS = "?w"


class TooLarge(Exception):
    """There are more ways to apply the operators than the planner is allowed to list."""


class Step(NamedTuple):
    """One way to apply an operator. Each number is a set of facts."""

    action: Action
    operator: Operator
    needs: int
    shuns: int
    adds: int
    deletes: int
    blocks: tuple[int, ...]  # it cannot be done if all of any one of these hold
    sides: tuple[tuple[int, int, int], ...]  # if these hold, it also adds these and deletes those

    def applies(self, state: int) -> bool:
        if state & self.needs != self.needs or state & self.shuns:
            return False
        return not any(state & block == block for block in self.blocks)

    def after(self, state: int) -> int:
        adds, deletes = self.adds, self.deletes
        for condition, also_adds, also_deletes in self.sides:
            if state & condition == condition:
                adds, deletes = adds | also_adds, deletes | also_deletes
        return state & ~deletes | adds


class Grounded:
    def __init__(self, origin: WorldState, fluents: Iterable[Fact], heeded: set[str]) -> None:
        """`heeded` are the predicates that the operators speak of."""
        self.origin, self._heeded = origin, heeded
        self.facts = list(fluents)
        self.bits = {fact: 1 << number for number, fact in enumerate(self.facts)}
        self.steps: list[Step] = []
        self.start = self.mask(origin.facts)

    def mask(self, facts: Iterable[Fact]) -> int:
        """Of those that can change."""
        bits, mask = self.bits, 0
        for fact in facts:
            mask |= bits.get(fact, 0)
        return mask

    def encode(self, state: WorldState) -> int | None:
        """None if the state differs from the origin in a way that the operators cannot bring."""
        flipped = {fact for fact in state.facts ^ self.origin.facts if fact[0] in self._heeded}
        if state.things != self.origin.things or not flipped <= self.bits.keys():
            return None
        return self.start ^ self.mask(flipped)

    def moved(self, state: WorldState, before: int, after: int) -> WorldState:
        return state.changed(self.listed(after & ~before), self.listed(before & ~after))

    def listed(self, mask: int) -> list[Fact]:
        return [self.facts[number] for number in ones(mask)]


def ones(mask: int) -> list[int]:
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return found


class _Rule:
    """An operator, or one of its side effects that adds a fact, ready to be matched."""

    def __init__(
        self, operator: Operator, domains: dict[str, tuple[str, ...]], side: SideEffect | None
    ):
        self.operator, self.side, self.choices = operator, side, domains
        self.domains = {variable: frozenset(terms) for variable, terms in domains.items()}
        needed = [atom for atom, holds in operator.needs if holds]
        # Each has a thing of its own to find, so joined with the rest their matches would multiply.
        apart = [atom for atom in needed if atom[0] == SOME][1:]
        self.others = [Query.of([atom], _WITNESS) for atom in apart]
        joined = [atom for atom in needed if atom not in apart]
        self.query = Query.of([*joined, *(side.selector if side else ())])
        self.adds = (side.atom,) if side else operator.effects.adds
        self.shunned = [Query.of([atom], "?n") for atom, holds in operator.needs if not holds]
        self.wiped = [
            Query.of([atom], "?n") for atom in operator.effects.deletes if ANY in atom[1:]
        ]
        self.sides = [(each, Query.of(each.selector, "?n")) for each in operator.effects.sides]

    def completed(self, binding: Binding) -> Iterator[tuple[Binding, tuple[str, ...]]]:
        """With each choice for the arguments that no condition mentions."""
        free = [variable for variable in self.choices if variable not in binding]
        for terms in product(*(self.choices[variable] for variable in free)):
            whole = binding | dict(zip(free, terms, strict=True)) if free else binding
            args = tuple([whole[variable] for variable in self.choices])
            yield whole, args

    def supports(
        self, binding: Binding, args: tuple[str, ...], index: Index, fluent: set[str]
    ) -> list[frozenset[Fact]]:
        """The least sets of changeable facts by which its conditions hold for those arguments."""

        def used(query: Query, terms: Binding) -> frozenset[Fact]:
            return frozenset(substituted(atom, terms) for atom in query.atoms if atom[0] in fluent)

        sets = [used(self.query, binding)]
        for query in self.others:
            matches = index.matches(query.atoms, binding, {})
            ways = [used(query, each) for each in matches if query.passes(each, args)]
            grown = dict.fromkeys(facts | way for facts in sets for way in ways)
            index.work += len(grown) ** 2
            sets = [facts for facts in grown if not any(other < facts for other in grown)]
            if not sets:
                break
        return sets


def ground(
    operators: Sequence[Operator], state: WorldState, constraints: Constraints, most: int
) -> Thinking[Grounded]:
    """Raises TooLarge beyond `most` steps."""
    effects = [operator.effects for operator in operators]
    fluent = {atom[0] for each in effects for atom in (*each.adds, *each.deletes)}
    fluent |= {side.atom[0] for each in effects for side in each.sides}
    rules = list(_rules(operators, state, constraints))
    triggers: dict[object, list[tuple[_Rule, Atom]]] = {}
    for rule in rules:
        atoms = dict.fromkeys(atom for query in (rule.query, *rule.others) for atom in query.atoms)
        for atom in (atom for atom in atoms if atom[0] in fluent):
            key = atom if all(term[0] != "?" for term in atom[1:]) else atom[0]
            triggers.setdefault(key, []).append((rule, atom))

    index, queue = Index(), deque(sorted(fact for fact in state.facts if fact[0] in fluent))
    reached = dict.fromkeys(queue)
    for fact in sorted(state.facts - reached.keys()):
        index.add(fact)
    for term, types in state.things.items():
        for name in types:
            index.add((TYPE, term, NAME + name))
    yield 20 * len(rules) + 3 * len(state.facts)

    found: dict[tuple[_Rule, frozenset[Fact], tuple[str, ...]], Binding] = {}

    def match(rule: _Rule, start: Binding) -> Thinking[None]:
        for partial in index.matches(rule.query.atoms, start, rule.domains):
            for binding, args in rule.completed(partial):
                work, index.work = index.work, 0
                yield work + 12
                action = Action(rule.operator.skill, args)
                if not rule.query.passes(binding, args) or (
                    action.skill and constraints.against(action)
                ):
                    continue
                supports = rule.supports(binding, args, index, fluent)
                if rule.side is None:
                    found.update(((rule, needs, args), binding) for needs in supports)
                    if len(found) > most:
                        raise TooLarge
                for fact in (substituted(atom, binding) for atom in rule.adds if supports):
                    if fact not in reached:
                        reached[fact] = None
                        queue.append(fact)

    for rule in rules:
        if not any(atom[0] in fluent for atom in rule.query.atoms):
            yield from match(rule, {})
    while queue:
        fact = queue.popleft()
        index.add(fact)
        for rule, atom in (*triggers.get(fact[0], ()), *triggers.get(fact, ())):
            if (start := unify(atom, fact, {}, rule.domains)) is not None:
                yield from match(rule, {k: v for k, v in start.items() if k[:2] != _WITNESS})
        work, index.work = index.work, 0
        yield work + 5

    queries = [
        query
        for rule in rules
        for query in (rule.query, *rule.others, *rule.shunned, *dict(rule.sides).values())
    ]
    heeded = fluent | {atom[0] for query in queries for atom in query.atoms}
    grounded = Grounded(state, reached, heeded)
    for (rule, needs, args), binding in found.items():
        if step := _step(rule, grounded.mask(needs), args, binding, index, grounded, constraints):
            grounded.steps.append(step)
        work, index.work = index.work, 0
        yield work + 12
    return grounded


def _rules(
    operators: Sequence[Operator], state: WorldState, constraints: Constraints
) -> Iterator[_Rule]:
    among = state.things if constraints.among is None else constraints.among
    usable = set(among).difference(constraints.things)
    for operator in operators:
        domains = {
            f"?{position}": tuple(term for term in state.of_type(name) if term in usable)
            for position, name in enumerate(operator.types)
        }
        for side in (None, *(side for side in operator.effects.sides if side.becomes)):
            yield _Rule(operator, domains, side)


def _step(
    rule: _Rule,
    needs: int,
    args: tuple[str, ...],
    binding: Binding,
    index: Index,
    task: Grounded,
    constraints: Constraints,
) -> Step | None:
    def matches(query: Query) -> Iterator[tuple[Binding, int]]:
        for each in index.matches(query.atoms, binding, {}):
            if query.passes(each, args):
                yield each, task.mask([substituted(atom, each) for atom in query.atoms])

    effects, shuns, blocks, sides = rule.operator.effects, 0, [], []
    for query in rule.shunned:
        for _, mask in matches(query):
            if needs & mask == mask:
                return None
            if mask.bit_count() == 1:
                shuns |= mask
            else:
                blocks.append(mask)
    adds = task.mask([substituted(atom, binding) for atom in effects.adds])
    deletes = task.mask([substituted(atom, binding) for atom in effects.deletes])
    for query in rule.wiped:
        for _, mask in matches(query):
            deletes |= mask
    for side, query in rule.sides:
        for each, condition in matches(query):
            fact = substituted(side.atom, each)
            if constraints.disturbs(fact, args):
                if needs & condition == condition:
                    return None
                blocks.append(condition)
            changed = task.mask([fact])
            sides.append((condition, changed, 0) if side.becomes else (condition, 0, changed))
    action = Action(rule.operator.skill, args)
    return Step(action, rule.operator, needs, shuns, adds, deletes, tuple(blocks), tuple(sides))
