"""The language of conditions. docs/mathematics.md has the priors in a table.

An atom is a fact whose terms may be an action's arguments (`?0`, `?1`), or one of the derived
kinds below. A view is the set of atoms that hold for one action in one state.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations
from typing import Any

from aci_ext.mind.world_model.deeds import is_deed
from aci_ext.mind.world_model.state import ATTRIBUTE, NAME, NUMBER, UNSEEN

Atom = tuple[Any, ...]
Literal = tuple[Atom, bool]  # it must hold, or must not
Family = tuple[str, ...]  # an atom without its last term, which is a name or a number

TYPE, IS, EQUAL = "!type", "!is", "!equal"  # (kind, argument, a name or another argument)
SAME, MORE = "!same", "!more"  # (kind, predicate, one, other): in that predicate's value
ABOVE = "!above"  # (kind, *family, number)
SOME = "!some"  # (kind, atom[, atom]): they hold of some one thing that is no argument
OTHER = "?y"  # that thing
ANY = "*"  # as a last term: whatever name or number
DERIVED = frozenset((TYPE, IS, EQUAL, SAME, MORE, ABOVE, SOME))


class View:
    __slots__ = ("_families", "atoms")

    def __init__(self, atoms: frozenset[Atom]) -> None:
        self.atoms = atoms
        self._families: dict[Family, tuple[str, ...]] | None = None

    def __hash__(self) -> int:
        return hash(self.atoms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.atoms == other.atoms

    @property
    def families(self) -> dict[Family, tuple[str, ...]]:
        if self._families is None:
            found: dict[Family, tuple[str, ...]] = {}
            for atom in self.atoms:
                if family := family_of(atom):
                    others = found.get(family)
                    found[family] = tuple(sorted((*others, atom[-1]))) if others else atom[-1:]
            self._families = found
        return self._families

    def number(self, family: Family) -> float | None:
        values = self.families.get(family)
        return float(values[-1][1:]) if values and values[-1][0] == NUMBER else None

    def holds(self, atom: Atom) -> bool:
        if atom[0] == ABOVE:
            number = self.number(atom[1:-1])
            return number is not None and number > float(atom[-1][1:])
        return atom in self.atoms

    def direct(self) -> "View":
        """Without what it says of other things."""
        return View(frozenset(atom for atom in self.atoms if atom[0] != SOME))


@lru_cache(maxsize=1 << 16)
def family_of(atom: Atom) -> Family | None:
    valued = len(atom) > 1 and atom[0] != SOME and atom[-1][0] in (NAME, NUMBER)
    return atom[:-1] if valued and not is_deed(atom) else None


def is_measure(atom: Atom) -> bool:
    """A number that is not whole differs a little at each look, so only thresholds test it."""
    if atom[0] == SOME:
        return any(map(is_measure, atom[1:]))
    exact = len(atom) > 1 and atom[0] != ABOVE and atom[-1][0] == NUMBER
    return exact and not atom[-1][1:].lstrip("-").isdigit()


def equalities(arity: int) -> list[Atom]:
    """For each pair of arguments, that one thing fills both."""
    return [(EQUAL, f"?{one}", f"?{other}") for one, other in combinations(range(arity), 2)]


def threshold(family: Family, low: float, high: float) -> Atom:
    return (ABOVE, *family, f"{NUMBER}{(low + high) / 2:.6g}")


@lru_cache(maxsize=1 << 16)
def attribute_of(atom: Atom) -> str:
    """The attribute of an argument that the atom or family is about; empty if none."""
    if atom[0] in (SAME, MORE, ABOVE):
        atom = atom[1:]
    return atom[0][1:] if atom[0].startswith(ATTRIBUTE) and atom[1][0] == "?" else ""


def mentions(atom: Atom, attributes: Collection[str]) -> bool:
    parts = atom[1:] if atom[0] == SOME else (atom,)
    return any(attribute_of(part) in attributes for part in parts)


@lru_cache(maxsize=1 << 16)
def kind_of(atom: Atom) -> str:
    """What sort of condition it is, which sets how likely it is to matter."""
    head = atom[0]
    if is_deed(atom) or (head == SOME and is_deed(atom[1])):
        return "deed"
    if head == SOME:
        tied = any(term[0] == "?" and term != OTHER for part in atom[1:] for term in part[1:])
        return "qualified " * (len(atom) > 2) + ("neighbour" if tied else "other")
    if head == UNSEEN:
        return "unseen"
    if head in (SAME, MORE):
        if head == SAME and not atom[1].startswith(ATTRIBUTE):
            return "reflexive"  # such as that they are in the same place
        return "alike" if head == SAME else "ordered"
    if head in (TYPE, IS, EQUAL):
        return "identity"
    if attribute_of(atom):
        return "attribute"
    arguments = [term for term in atom[1:] if term[0] == "?"]
    if head == ABOVE or head.startswith(ATTRIBUTE) or (atom[1:] and not arguments):
        return "surroundings"
    if len(set(arguments)) < len(arguments):
        return "reflexive"
    return "relation" if len(arguments) == len(atom) - 1 else "named"
