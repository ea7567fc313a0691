"""Ways across the walker's own map. It walks only on floor, and through open doors."""

import heapq
from collections import deque
from collections.abc import Callable

from minigrid.core.actions import Actions

from aci_ext.world.outside.grid_map import Cell, GridMap, Pose, Thing, ahead, around

_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_DETOUR = 10_000  # cells that it would rather walk than count a thing as in its way


def route(known: GridMap, wanted: Callable[[Cell], bool]) -> tuple[list[Actions], Cell] | None:
    """The fewest actions after which it faces such a cell, and that cell."""
    start = (known.cell, known.way)
    came: dict[Pose, tuple[Pose, Actions] | None] = {start: None}
    queue = deque([start])
    while queue:
        pose = cell, way = queue.popleft()
        if wanted(front := ahead(cell, way)):
            actions = []
            while link := came[pose]:
                pose = link[0]
                actions.append(link[1])
            return actions[::-1], front
        steps = [(Actions.forward, (front, way))] if known.walkable(front) else []
        steps += [(Actions.left, (cell, (way - 1) % 4)), (Actions.right, (cell, (way + 1) % 4))]
        for action, after in steps:
            if after not in came:
                came[after] = (pose, action)
                queue.append(after)
    return None


def obstacles(known: GridMap) -> dict[Cell, tuple[Thing, ...]]:
    """For each cell that it could come to face, nearest first, the fewest things in between."""
    found: dict[Cell, tuple[Thing, ...]] = {}
    queue: list[tuple[int, Cell, Cell]] = [(0, known.cell, known.cell)]
    while queue:
        cost, cell, before = heapq.heappop(queue)
        if cell in found:
            continue
        crossed = () if before == known.cell or known.walkable(before) else (known.at[before],)
        found[cell] = (*found.get(before, ()), *crossed)
        if known.ground.get(cell):
            cost += 1 if cell == known.cell or known.walkable(cell) else _DETOUR
            for other in around(cell):
                if other not in found:
                    heapq.heappush(queue, (cost, other, cell))
    return found


def is_bare(known: GridMap, cell: Cell) -> bool:
    return known.ground.get(cell, False) and cell not in known.at


def is_out_of_the_way(known: GridMap, cell: Cell) -> bool:
    """Whether a thing put there would leave every way round it open, and no door barred."""
    if any(other in known.at and known.at[other].kind == "door" for other in around(cell)):
        return False
    free = [known.walkable((cell[0] + dx, cell[1] + dy)) for dx, dy in _RING]
    joined = sum(free[side] and free[side + 1] and free[(side + 2) % 8] for side in (0, 2, 4, 6))
    return sum(free[::2]) - joined <= 1
