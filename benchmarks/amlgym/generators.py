"""Problems for the four domains that AMLGym ships without any.

Their sizes grow about as AMLGym's own settings for them do. Each can be solved.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise, product
from random import Random

Fact = Sequence[str]
Parts = tuple[dict[str, list[str]], list[Fact], list[Fact]]  # objects by type, the start, the goal


def generate(name: str, level: int, rng: Random) -> str:
    """`level` is from 0 to 9."""
    objects, start, goal = GENERATORS[name](level, rng)
    declared = " ".join(f"{' '.join(names)} - {kind}" for kind, names in objects.items())
    domain = "zeno_travel" if name == "zenotravel" else name
    return (
        f"(define (problem generated) (:domain {domain}) (:objects {declared})"
        f" (:init {_facts(start)}) (:goal (and {_facts(goal)})))"
    )


def _facts(facts: Iterable[Fact]) -> str:
    return " ".join(f"({' '.join(fact)})" for fact in facts)


def _names(stem: str, count: int) -> list[str]:
    return [f"{stem}{number}" for number in range(count)]


def _both_ways(name: str, pairs: Iterable[tuple[str, str]]) -> list[Fact]:
    return [fact for a, b in pairs for fact in ((name, a, b), (name, b, a))]


def _moves(things: list[str], places: list[str], rng: Random) -> tuple[list[Fact], list[Fact]]:
    """Each thing starts in one place, and is wanted in another."""
    ends = [(thing, *rng.sample(places, 2)) for thing in things]
    return [("at", thing, a) for thing, a, _ in ends], [("at", thing, b) for thing, _, b in ends]


def _driverlog(level: int, rng: Random) -> Parts:
    junctions, drivers = _names("junction", 2 + level // 2), _names("driver", 3 + level // 2)
    trucks, packages = _names("truck", 1 + level // 2), _names("package", 1 + level)
    roads = [(rng.choice(junctions[:at]), each) for at, each in enumerate(junctions) if at]
    lanes = _names("lane", len(roads))
    roads += [pair for pair in combinations(junctions, 2) if rng.random() < 0.3]
    start, goal = _moves(packages + drivers[:1], junctions, rng)
    start += _both_ways("link", dict.fromkeys(roads))
    for lane, ends in zip(lanes, roads, strict=False):
        start += _both_ways("path", ((lane, end) for end in ends))
    start += [("at", each, rng.choice(junctions)) for each in trucks + drivers[1:]]
    start += [("empty", truck) for truck in trucks]
    objects = {"location": junctions + lanes, "driver": drivers, "truck": trucks, "obj": packages}
    return objects, start, goal


def _grid(level: int, rng: Random) -> Parts:
    width, height = 3 + (level + 2) // 3, 3 + level // 3
    cells = {at: f"cell{at[0]}_{at[1]}" for at in product(range(width), range(height))}
    shapes = _names("shape", 1 + level // 2)
    keys = _names("key", len(shapes) + level % 2)
    # The first row and column stay open and hold the keys, so every lock can be undone.
    edge = [cell for at, cell in cells.items() if 0 in at]
    inner = [cell for cell in cells.values() if cell not in edge]
    locked = rng.sample(inner, 1 + level)
    beside = [(a, b) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    start = _both_ways("conn", ((cells[a], cells[b]) for a, b in beside))
    start += [("locked" if cell in locked else "open", cell) for cell in cells.values()]
    start += [("lock_shape", cell, rng.choice(shapes)) for cell in locked]
    start += [("key_shape", key, shapes[at % len(shapes)]) for at, key in enumerate(keys)]
    start += [("at", key, rng.choice(edge)) for key in keys]
    start += [("at_robot", rng.choice(edge)), ("arm_empty",)]
    goal: list[Fact] = [
        ("at", key, rng.choice(inner if n else locked)) for n, key in enumerate(keys)
    ]
    return {"place": list(cells.values()), "key": keys, "shape": shapes}, start, goal


def _hanoi(level: int, rng: Random) -> Parts:
    discs, pegs = _names("disc", 2 + level), _names("peg", 3)
    source, target, spare = rng.sample(pegs, 3)
    start: list[Fact] = [("smaller", big, small) for small, big in combinations(discs, 2)]
    start += [("smaller", peg, disc) for peg, disc in product(pegs, discs)]
    start += [("on", *pair) for pair in pairwise([*discs, source])]
    start += [("clear", each) for each in (discs[0], target, spare)]
    goal: list[Fact] = [("on", *pair) for pair in pairwise([*discs, target])]
    return {"disc": discs, "table": pegs}, start, goal


def _zenotravel(level: int, rng: Random) -> Parts:
    cities, people = _names("city", 4 + level // 2), _names("person", 2 + level // 2)
    planes, fuel = _names("plane", 1 + level // 4), _names("fuel", 7)
    start, goal = _moves(people + planes, cities, rng)
    start += [("fuel_level", plane, rng.choice(fuel)) for plane in planes]
    start += [("next", *pair) for pair in pairwise(fuel)]
    return {"aircraft": planes, "person": people, "city": cities, "flevel": fuel}, start, goal


GENERATORS: dict[str, Callable[[int, Random], Parts]] = {
    "driverlog": _driverlog,
    "grid": _grid,
    "hanoi": _hanoi,
    "zenotravel": _zenotravel,
}
