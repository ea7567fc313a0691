"""The walker's map, as entities and facts."""

from collections.abc import Iterator

from aci_ext.interfaces.body import Entity, Fact, Percept, Relation
from aci_ext.world.outside.grid_areas import Areas
from aci_ext.world.outside.grid_map import WAYS, Cell, GridMap, Thing, around
from aci_ext.world.outside.grid_routes import obstacles

THING, AREA = "entity", "area"  # types

RELATIONS = (
    Relation("visited", (THING,), ("go to", "get to", "reach")),
    Relation("carried", (THING,), ("pick up", "fetch", "get")),
    Relation("opened", ("door",), ("open",)),
    Relation("open", ("door",), (), ("shut", "close")),
    Relation("next_to", (THING, THING), ("next to",)),
    Relation("stood_on", ("goal",)),
    # These give the mind the words for kinds of thing that it has yet to see.
    *(Relation("visited", (kind,)) for kind in ("key", "ball", "box", "square")),
    # Things in the first room, as they lay when the mission was given, if it speaks of that.
    Relation("in_front", (THING,), ("in front of you",)),
    Relation("on_the_right", (THING,), ("on your right",)),
    Relation("behind", (THING,), ("behind you",)),
    Relation("on_the_left", (THING,), ("on your left",)),
)
_BEARINGS = RELATIONS[-4:]  # clockwise


class GridView:
    """Things are listed nearest first. Entities of the type "area" stand for what is unseen."""

    def __init__(self, known: GridMap, mission: str) -> None:
        self._map, self._areas = known, Areas(known)
        # A mission asks for acts, which are more than to find things so by chance.
        self.visited: set[Thing] = set()
        self.just_opened: Thing | None = None
        self.set_beside: dict[Thing, Thing] = {}
        self._bearings = [item for item in enumerate(_BEARINGS) if item[1].words[0] in mission]

    def is_cut_off(self, area: str) -> bool:
        return bool(self._areas.ways[area])

    def explored(self, area: str) -> None:
        self._areas.close(area)
        self.just_opened = None

    def percept(self) -> Percept:
        known, between = self._map, obstacles(self._map)
        rank: dict[Cell | None, int] = {cell: number for number, cell in enumerate(between)}
        nearest = sorted(
            known.things.values(),
            key=lambda t: rank.get(t.cell, -1 if t is known.carried else len(rank)),
        )
        self._areas.update(between)
        entities = [_entity(thing) for thing in nearest]
        entities += [Entity(name, {}, types=(AREA,)) for name in self._areas.ways]
        facts = {fact for thing in known.things.values() for fact in self._facts_of(thing)}
        ways = {thing.id: between.get(cell, ()) for cell, thing in known.at.items()}
        ways |= self._areas.ways
        facts.update(("in_the_way", thing.id, name) for name, way in ways.items() for thing in way)
        room = known.first_room() if self._bearings else ()
        for thing in known.things.values():
            if thing.first_cell and thing.first_cell in room:
                x, y = thing.first_cell
                for turn, bearing in self._bearings:
                    dx, dy = WAYS[(known.first_way + turn) % 4]
                    facts.update([(bearing.name, thing.id)] * (x * dx + y * dy > 0))
        facts.update([("hands_free",)] * (known.carried is None))
        return Percept(0.0, tuple(entities), facts=frozenset(facts), relations=RELATIONS)

    def _facts_of(self, thing: Thing) -> Iterator[Fact]:
        known = self._map
        states = {
            "carried": thing is known.carried,
            "gone": thing is not known.carried and thing.cell is None,
            "visited": thing in self.visited,
            "opened": thing is self.just_opened,
            "stood_on": thing.kind == "goal" and thing.cell == known.cell,
            "open": thing.open,
            "locked": thing.locked,
        }
        yield from ((name, thing.id) for name, holds in states.items() if holds)
        other = self.set_beside.get(thing)
        if other and thing.cell and other.cell in around(thing.cell):
            yield ("next_to", thing.id, other.id)


def _entity(thing: Thing) -> Entity:
    also = ("square",) if thing.kind == "goal" else ()
    return Entity(thing.id, {"colour": thing.colour}, types=(THING, thing.kind, *also))
