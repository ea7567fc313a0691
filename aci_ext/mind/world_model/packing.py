"""Atoms and views as JSON: each is written once, and cited by its number."""

from collections.abc import Iterable
from typing import Any

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import Atom, View


class Packer:
    def __init__(self) -> None:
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
        views = [self.atoms(view.atoms) for view in self._views]
        return {"views": views, "atoms": list(self._atoms)}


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
