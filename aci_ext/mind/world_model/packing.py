"""Atoms and views as JSON: each is written once, and cited by its number."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import is_
from typing import Any, NamedTuple

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import Atom, View


class Numbering(NamedTuple):
    """How a save numbered its views. The next mostly begins the same way, and so can reuse it."""

    first: Sequence[Atom] = ()  # those that were numbered before any view
    atoms: Sequence[Atom] = ()
    views: Sequence[View] = ()
    numbers: Sequence[list[int]] = ()


class Packer:
    def __init__(self, earlier: Numbering | None = None) -> None:
        self.numbering = earlier or Numbering()
        self._atoms: dict[Atom, int] = {}
        self._views: dict[View, int] = {}
        self._numbers: dict[frozenset[Atom], list[int]] = {}

    def atoms(self, atoms: Iterable[Atom]) -> list[int]:
        known, atoms = self._atoms, frozenset(atoms)
        if atoms not in self._numbers:
            for atom in sorted(atoms.difference(known)):
                known[atom] = len(known)
            self._numbers[atoms] = sorted(map(known.__getitem__, atoms))
        return self._numbers[atoms]

    def view(self, view: View) -> int:
        return self._views.setdefault(view, len(self._views))

    def tables(self) -> State:
        """Call it last."""
        earlier, first, views = self.numbering, list(self._atoms), list(self._views)
        alike = takewhile(bool, map(is_, views, earlier.views)) if first == earlier.first else ()
        numbers = list(earlier.numbers[: sum(alike)])
        named = max((own[-1] + 1 for own in numbers if own), default=0)
        self._atoms.update(zip(earlier.atoms[:named], range(named), strict=True))
        numbers += [self.atoms(view.atoms) for view in views[len(numbers) :]]
        self.numbering = Numbering(first, list(self._atoms), views, numbers)
        return {"views": numbers, "atoms": self.numbering.atoms}


class Unpacker:
    def __init__(self, tables: State) -> None:
        self._atoms: list[Atom] = [frozen(atom) for atom in tables["atoms"]]
        self._views = [View(self.atoms(numbers)) for numbers in tables["views"]]

    def atoms(self, numbers: Iterable[int]) -> frozenset[Atom]:
        return frozenset([self._atoms[number] for number in numbers])

    def view(self, number: int) -> View:
        return self._views[number]


def frozen(value: Any) -> Any:
    """JSON's lists as the tuples that they were."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value
