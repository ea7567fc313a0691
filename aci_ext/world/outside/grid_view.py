"""The walker's map, as entities and facts."""

from collections.abc import Iterator

from aci_ext.interfaces.body import Entity, Fact, Percept, Relation
from aci_ext.world.outside.grid_map import WAYS, Cell, GridMap, Thing, around
from aci_ext.world.outside.grid_routes import obstacles

THING, AREA = "entity", "area"  # types

RELATIONS = (
    Relation("at", (THING,), ("go to", "get to", "reach")),
    Relation("carried", (THING,), ("pick up", "fetch", "get")),
    Relation("open", ("door",), ("open",), ("shut", "close")),
    Relation("next_to", (THING, THING), ("next to",)),
    Relation("stood_on", ("goal",)),
    # Things in the first room, as they lay when the mission was given, if it speaks of that.
    Relation("in_front", (THING,), ("in front of you",)),
    Relation("on_the_right", (THING,), ("on your right",)),
    Relation("behind", (THING,), ("behind you",)),
    Relation("on_the_left", (THING,), ("on your left",)),
)
_BEARINGS = RELATIONS[-4:]  # clockwise


class GridView:
    """Things are listed nearest first. One entity, of type "area", stands for what is unseen."""

    def __init__(self, known: GridMap, mission: str) -> None:
        self._map, self._area = known, 1
        # To have gone to a thing, or put one by it, is more than to be near it by chance.
        self.approached: Thing | None = None
        self.set_beside: dict[Thing, Thing] = {}
        self._takes_bearings = any(each.words[0] in mission for each in _BEARINGS)

    def next_area(self) -> None:
        self._area += 1

    def percept(self) -> Percept:
        known, between = self._map, obstacles(self._map)
        rank: dict[Cell | None, int] = {cell: number for number, cell in enumerate(between)}
        nearest = sorted(
            known.things.values(),
            key=lambda t: rank.get(t.cell, -1 if t is known.carried else len(rank)),
        )
        entities = [_entity(thing) for thing in nearest]
        facts = {fact for thing in known.things.values() for fact in self._facts_of(thing)}
        ways = {thing.id: between.get(cell, ()) for cell, thing in known.at.items()}
        unseen = [
            way
            for cell, way in between.items()
            if known.shows_more(cell) and not any(thing.kind == "goal" for thing in way)
        ]
        if unseen:
            entities.append(Entity(f"area{self._area}", {}, types=(AREA,)))
            ways[entities[-1].id] = min(unseen, key=len)
        else:
            self.next_area()
        facts.update(("in_the_way", thing.id, name) for name, way in ways.items() for thing in way)
        room = known.first_room() if self._takes_bearings else ()
        for thing in known.things.values():
            if thing.first_cell and thing.first_cell in room:
                x, y = thing.first_cell
                for turn, bearing in enumerate(_BEARINGS):
                    dx, dy = WAYS[(known.first_way + turn) % 4]
                    facts.update([(bearing.name, thing.id)] * (x * dx + y * dy > 0))
        facts.update([("hands_free",)] * (known.carried is None))
        return Percept(0.0, tuple(entities), facts=frozenset(facts), relations=RELATIONS)

    def _facts_of(self, thing: Thing) -> Iterator[Fact]:
        known = self._map
        states = {
            "carried": thing is known.carried,
            "gone": thing is not known.carried and thing.cell is None,
            "at": thing is self.approached,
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
