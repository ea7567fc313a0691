"""The parts of the walker's map that it has yet to see, each under a name that holds."""

from collections.abc import Mapping
from itertools import count

from aci_ext.world.outside.grid_map import Cell, GridMap, Thing

Way = tuple[Thing, ...]  # the things between the walker and a cell


class Areas:
    """One for what it can walk to. When that is all seen, one beyond each thing that bars a way.

    An area keeps its name until it is explored, though it may have been seen in passing.
    """

    def __init__(self, known: GridMap) -> None:
        self._map, self._numbers = known, count(1)
        self._beyond: dict[str, Thing | None] = {}
        self.ways: dict[str, Way] = {}

    def close(self, name: str) -> None:
        del self._beyond[name]

    def update(self, between: Mapping[Cell, Way]) -> None:
        """`between` has the nearest cells first."""
        unseen: dict[Thing | None, Way] = {}
        for cell, way in between.items():
            if self._map.shows_more(cell) and not any(thing.kind == "goal" for thing in way):
                unseen.setdefault(way[-1] if way else None, way)
        self.ways = {
            name: unseen.get(last, ()) if last else () for name, last in self._beyond.items()
        }
        if None in unseen:
            new: list[Thing | None] = [None] * all(self.ways.values())
        else:
            new = [last for last in reversed(unseen) if last not in self._beyond.values()]
        for last in new:
            name = f"area{next(self._numbers)}"
            self._beyond[name], self.ways[name] = last, unseen[last]
