"""Finding the ways in which a rule's conditions match a set of facts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from aci_ext.interfaces.body import Fact
from aci_ext.mind.world_model.atoms import ABOVE, ANY, EQUAL, IS, MORE, OTHER, SAME, SOME, Atom
from aci_ext.mind.world_model.deeds import is_deed
from aci_ext.mind.world_model.state import ENTITY, NUMBER

Binding = dict[str, str]  # variable -> term
_VALUE, _OTHER = "value", "other"


@dataclass
class Query:
    """Plain atoms to match, and tests on their terms. Derived atoms bring their own variables."""

    atoms: list[Atom] = field(default_factory=list)
    tests: list[tuple[str, str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, atoms: Sequence[Atom], prefix: str = "?v") -> "Query":
        """OTHER stays a variable where it stands outside a SOME."""
        query, fresh = cls(), (f"{prefix}{number}" for number in count())
        for atom in atoms:
            query._add(atom, fresh)
        if any(OTHER in atom for atom in atoms):
            query.tests.append((_OTHER, OTHER, ""))
        return query

    def passes(self, binding: Binding, args: Sequence[str]) -> bool:
        for test, first, second in self.tests:
            one, other = binding.get(first, first), binding.get(second, second)
            if test == MORE:
                passed = one[0] == other[0] == NUMBER and float(one[1:]) > float(other[1:])
            elif test == EQUAL:
                passed = one == other
            else:
                passed = (
                    one[0] != ENTITY if test == _VALUE else one[0] == ENTITY and one not in args
                )
            if not passed:
                return False
        return True

    def _add(self, atom: Atom, fresh: Iterator[str]) -> None:
        head, one, other = atom[0], next(fresh), next(fresh)
        if head == SOME:
            for part in atom[1:]:
                self._add(tuple(one if term == OTHER else term for term in part), fresh)
            if not is_deed(atom[1]):  # which may be to a place too
                self.tests.append((_OTHER, one, ""))
        elif head in (IS, EQUAL):
            self.tests.append((EQUAL, atom[1], atom[2]))
        elif head in (SAME, MORE):
            self.atoms += [
                (atom[1], atom[2], one),
                (atom[1], atom[3], one if head == SAME else other),
            ]
            self.tests.append((_VALUE, one, "") if head == SAME else (MORE, one, other))
        elif head == ABOVE:
            self.atoms.append((*atom[1:-1], one))
            self.tests.append((MORE, one, atom[-1]))
        elif len(atom) > 1 and atom[-1] == ANY:
            self.atoms.append((*atom[:-1], one))
            self.tests.append((_VALUE, one, ""))
        else:
            self.atoms.append(atom)


class Index:
    """Facts in the order that they came, by predicate and by each term."""

    def __init__(self) -> None:
        self.facts: set[Fact] = set()
        self.work = 0
        self._lists: dict[object, list[Fact]] = {}

    def add(self, fact: Fact) -> None:
        self.facts.add(fact)
        self._lists.setdefault(fact[0], []).append(fact)
        for position in range(1, len(fact)):
            self._lists.setdefault((fact[0], position, fact[position]), []).append(fact)

    def matches(
        self, atoms: Sequence[Atom], binding: Binding, domains: Mapping[str, frozenset[str]]
    ) -> Iterator[Binding]:
        """Each way to extend the binding, taking the atom with the fewest matches first."""
        self.work += 2 + 2 * len(atoms)
        lists, fewest, rest = self._lists, None, []
        for atom in atoms:
            terms = substituted(atom, binding)
            options, whole = lists.get(atom[0], ()), True
            for position in range(1, len(terms)):
                if terms[position][0] == "?":
                    whole = False
                elif len(fewer := lists.get((atom[0], position, terms[position]), ())) < len(
                    options
                ):
                    options = fewer
            if not options or (whole and terms not in self.facts):
                return
            if not whole:
                rest.append(atom)
                if fewest is None or len(options) < len(fewest[1]):
                    fewest = atom, options
        if fewest is None:
            yield binding
            return
        rest.remove(fewest[0])
        self.work += len(fewest[1])
        for fact in fewest[1]:
            if (extended := unify(fewest[0], fact, binding, domains)) is not None:
                yield from self.matches(rest, extended, domains)


def unify(
    atom: Atom, fact: Fact, binding: Binding, domains: Mapping[str, frozenset[str]]
) -> Binding | None:
    if len(atom) != len(fact):
        return None
    binding = dict(binding)
    for position in range(1, len(atom)):
        term, value = atom[position], fact[position]
        if term[0] != "?":
            if term != value:
                return None
        elif binding.setdefault(term, value) != value or value not in domains.get(term, (value,)):
            return None
    return binding


def substituted(atom: Atom, binding: Binding) -> Fact:
    terms: Fact = atom
    return (terms[0], *[binding.get(term, term) for term in terms[1:]])
