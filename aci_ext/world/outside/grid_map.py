"""A walker's own map of a MiniGrid, pieced together from its views. It starts at (0, 0)."""

from dataclasses import dataclass
from typing import Any

from minigrid.core.constants import IDX_TO_COLOR, IDX_TO_OBJECT, STATE_TO_IDX

Cell = tuple[int, int]
Pose = tuple[Cell, int]  # and the way that it faces, as an index into WAYS

WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # clockwise
_FLOOR, _TERRAIN = ("empty", "floor"), ("empty", "floor", "wall", "lava")


def ahead(cell: Cell, way: int) -> Cell:
    return cell[0] + WAYS[way][0], cell[1] + WAYS[way][1]


def around(cell: Cell) -> list[Cell]:
    return [ahead(cell, way) for way in range(4)]


@dataclass(eq=False)
class Thing:
    id: str
    kind: str
    colour: str
    cell: Cell | None  # None once it is carried, or gone
    first_cell: Cell | None
    open: bool = False
    locked: bool = False


class GridMap:
    def __init__(self, way: int) -> None:
        self.cell, self.way, self.first_way = (0, 0), way, way
        self.ground: dict[Cell, bool] = {(0, 0): True}  # of each cell seen: whether it is floor
        self.at: dict[Cell, Thing] = {}
        self.things: dict[str, Thing] = {}
        self.carried: Thing | None = None
        self.faced: set[Cell] = set()  # in the hope of seeing more

    @property
    def front(self) -> Cell:
        return ahead(self.cell, self.way)

    def walkable(self, cell: Cell) -> bool:
        """Bare floor, or a door that stands open."""
        thing = self.at.get(cell)
        return thing.open if thing else self.ground.get(cell, False)

    def shows_more(self, cell: Cell) -> bool:
        """Whether to face it would add to the map."""
        thing = self.at.get(cell)
        low = thing is not None and thing.kind != "door"
        unknown = any(each not in self.ground for each in (around(cell) if low else [cell]))
        return unknown and cell not in self.faced

    def see(self, image: Any, way: int) -> None:
        """`image` is (across, ahead, 3), with the walker in the middle of its last row."""
        self.way, columns = way, image.tolist()
        middle, near = len(columns) // 2, len(columns[0]) - 1
        self._see_hand(*columns[middle][near][:2])
        (x, y), (ax, ay), (rx, ry) = self.cell, WAYS[way], WAYS[(way + 1) % 4]
        for column, codes in enumerate(columns):
            for row, (number, colour, state) in enumerate(codes):
                forward, right, kind = near - row, column - middle, IDX_TO_OBJECT[number]
                if kind != "unseen" and (forward or right):
                    cell = (x + ax * forward + rx * right, y + ay * forward + ry * right)
                    self._see_cell(cell, kind, IDX_TO_COLOR[colour], state)

    def first_room(self) -> set[Cell]:
        """The floor that was joined to the start without a door, and the doors round it."""
        room, waiting = {(0, 0)}, [(0, 0)]
        while waiting:
            for cell in around(waiting.pop()):
                if cell not in room and self.ground.get(cell):
                    room.add(cell)
                    waiting += [cell] * (cell not in self.at or self.at[cell].kind != "door")
        return room

    def _see_hand(self, number: int, colour: int) -> None:
        """What enters the hand comes from the cell in front, and what leaves it goes there."""
        kind = IDX_TO_OBJECT[number]
        if kind == "empty" and self.carried:
            self.carried.cell, self.at[self.front] = self.front, self.carried
            self.carried = None
        elif kind != "empty" and not self.carried:
            taken = self.at.pop(self.front, None) if self.things else None
            self.carried = taken or self._new(kind, IDX_TO_COLOR[colour], None)
            self.carried.cell = None

    def _see_cell(self, cell: Cell, kind: str, colour: str, state: int) -> None:
        self.ground[cell] = kind in _FLOOR or kind not in _TERRAIN
        thing = self.at.get(cell)
        if thing and (thing.kind, thing.colour) != (kind, colour):
            del self.at[cell]
            thing.cell, thing = None, None
        if kind not in _TERRAIN:
            thing = self.at[cell] = thing or self._new(kind, colour, cell)
            thing.open = kind == "door" and state == STATE_TO_IDX["open"]
            thing.locked = kind == "door" and state == STATE_TO_IDX["locked"]

    def _new(self, kind: str, colour: str, cell: Cell | None) -> Thing:
        name = f"e{len(self.things) + 1}"
        self.things[name] = Thing(name, kind, colour, cell, cell)
        return self.things[name]
