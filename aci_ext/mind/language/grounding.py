"""Which entities and places of the scene a phrase stands for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Attributes, Entity, Place
from aci_ext.mind.language.lexicon import descriptors
from aci_ext.mind.language.relations import around, from_the_left, holds, resting, types_of
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import TABLE, Things, Where, Words
from aci_ext.mind.language.words import MEASURES, ORDINALS, SCALES, SIDES
from aci_ext.mind.thought import Situation

_ANY_BIN = frozenset(("bin", "box"))
_WAVERING = 0.1


def answers_to(attributes: Attributes) -> frozenset[str]:
    return _words(tuple(descriptors(attributes)))


def words_for(entity: Entity) -> frozenset[str]:
    """Those of its qualities, and of its types."""
    words = answers_to(entity.attributes)
    return words | _words(tuple(entity.types)) if entity.types else words


@lru_cache(maxsize=1024)
def _words(names: Words) -> frozenset[str]:
    return frozenset(word for name in names for word in meanings(name))


def known_things(situation: Situation) -> dict[str, Entity]:
    """Those in view, and those remembered to be shut in somewhere."""
    shut_in = {n: e for n, e in situation.hidden.items() if e.place or not situation.places}
    return {**situation.entities, **shut_in}


def binned(entity: Entity, situation: Situation) -> bool:
    place = situation.places.get(entity.place or "")
    return place is not None and place.final


def matching(
    things: Things, pool: Iterable[Entity], situation: Situation, *, wary: bool = False
) -> list[Entity]:
    """Those of the pool that fit the description, whatever number was asked for.

    What is to be spared is sought warily: all that may fit is taken to.
    """
    found = [
        entity
        for entity in pool
        for words in [set(things.words) - words_for(entity) - situation.told.get(entity.id, set())]
        if not words or (wary and _chance_of(words, entity) > situation.rules.tolerance)
    ]
    if things.name:
        found = [entity for entity in found if entity.id == things.name]
    if things.at:
        at = (None,) if things.at == TABLE else places_named(things.at, situation)
        on_a_thing = _linked(found, "on", Things(things.at), situation) if not at else []
        found = [entity for entity in found if entity.place in at] or on_a_thing
    if things.link:
        found = _linked(found, things.link, things.other, situation)
        if things.number == "one" and things.link.endswith(("left of", "right of")):
            found = from_the_left(found)[:: -1 if "left" in things.link else 1][:1]
    # "The large one", after "the small red cube", keeps as much of that as it can.
    for hint in reversed(things.hints if things.number == "one" else things.hints[-1:]):
        kept = [entity for entity in found if hint in answers_to(entity.attributes)]
        if kept and (things.number == "one" or all(_is_a(hint, entity) for entity in kept)):
            found = kept
    if things.block:
        found = [entity for entity in found if "label" not in entity.attributes] or found
    for exception in things.without:
        excepted = {entity.id for entity in matching(exception, found, situation, wary=not wary)}
        found = [entity for entity in found if entity.id not in excepted]
    if things.rank in ("top", "bottom"):
        under = resting(situation)
        end = (
            under.keys() - under.values() if things.rank == "top" else {*under.values()} - {*under}
        )
        return [entity for entity in found if entity.id in end]
    return _foremost(things, found) if things.rank and found else found


def _linked(
    found: list[Entity], link: str, other: Things | None, situation: Situation
) -> list[Entity]:
    if other is None:
        return [entity for entity in found if holds(link, (entity.id,), situation)]
    anchors = matching(other, known_things(situation).values(), situation)
    linked = {entity.id for entity in around(link, anchors, situation)}
    return [entity for entity in found if entity.id in linked]


def _chance_of(words: set[str], entity: Entity) -> float:
    """That the words which it does not answer to fit it after all."""
    chance = 1.0
    unweighed = entity.attributes.keys().isdisjoint(("weight", MEASURES["weight"]))
    for word in words.difference(SCALES["weight"] if unweighed else ()):
        fits = (
            entity.chance(name, [value for value in others if word in answers_to({name: value})])
            for name in entity.confidence.keys() - measures(entity.attributes)
            for others in [entity.alternatives.get(name, {})]
        )
        chance *= max(fits, default=0.0)
    return chance


def _is_a(noun: str, entity: Entity) -> bool:
    known = qualities(entity.attributes)
    return any(noun in meanings(known.get(name, "")) for name in ("shape", "label"))


def _foremost(things: Things, found: list[Entity]) -> list[Entity]:
    """Those that are the most so; all of them if that cannot be told."""
    nth, _, side = things.rank.rpartition(" from the ")
    if side in SIDES:
        if any(entity.position is None for entity in found):
            return found
        ordered = from_the_left(found)
        if nth:
            return ordered[:: 1 if side == "left" else -1][ORDINALS[nth] - 1 :][:1]
        return [ordered[index] for index in _side(things.rank, len(ordered), things.count or 1)]
    name = next((name for name, scale in SCALES.items() if things.rank in scale), "")
    if not name:
        return []
    scale = SCALES[name]
    measured = [measures(entity.attributes) for entity in found]
    for measure in (name, MEASURES[name]):
        if all(measure in each for each in measured):
            values = [each[measure] for each in measured]
            most = (min if things.rank == scale[0] else max)(values)
            # Where there are words too, the numbers are measured, and waver between looks.
            slack = _WAVERING * any(name in qualities(entity.attributes) for entity in found)
            pairs = zip(found, values, strict=True)
            return [entity for entity, value in pairs if abs(value - most) <= slack * abs(most)]
    level = {value: abs(n - scale.index(things.rank)) for n, value in enumerate(scale)}
    levels = [level.get(str(entity.attributes.get(name)), len(scale)) for entity in found]
    return [entity for entity, own in zip(found, levels, strict=True) if own == min(levels)]


def _side(side: str, among: int, count: int = 1) -> range:
    """Indices from the left. The robot faces +x, so its left is +y."""
    if side == "middle":
        return range((among - 1) // 2, among // 2 + 1)
    return range(min(count, among)) if side == "left" else range(max(among - count, 0), among)


def needs_weighing(things: Things) -> bool:
    scale = (SCALES["weight"][0], SCALES["weight"][-1])
    own = things.rank in scale or any(word in scale for word in things.words)
    return own or any(map(needs_weighing, things.without))


def places_named(words: Words, situation: Situation) -> list[str]:
    """By name or colour; failing that, any final place is a bin, and sides go by position."""
    places = list(situation.places.values())
    exact = [place.name for place in places if sorted(meanings(place.name)) == sorted(words)]
    told = situation.told
    found = exact or [p.name for p in places if _names(p).union(told.get(p.name, ())) >= {*words}]
    if found:
        return found
    if _ANY_BIN.intersection(words):
        rest = set(words) - _ANY_BIN
        found = [
            p.name for p in places if p.final and _names(p).union(told.get(p.name, ())) >= rest
        ]
    side = next((word for word in words if word in SIDES), "")
    if found or not side or len(words) == 1:
        return found
    others = places_named(tuple(word for word in words if word != side), situation)
    row = [situation.places[name] for name in others]
    if len(row) < 2 or any(place.extent is None or _names(place) & set(SIDES) for place in row):
        return []
    row.sort(key=lambda place: -place.extent.low[1] if place.extent else 0.0)
    return [row[index].name for index in _side(side, len(row))]


def _names(place: Place) -> frozenset[str]:
    return _words((place.name, *descriptors(place.attributes), *place.types))


def destinations(where: Where, attributes: Attributes, situation: Situation) -> Sequence[str]:
    """The places that would satisfy a named, correct or matching destination."""
    named = [name for words in where.names for name in places_named(words, situation)]
    places = list(dict.fromkeys(named if where.names else situation.places))
    places = [name for name in places if "place" in types_of(name, situation)]
    finals = [name for name in places if situation.places[name].final]
    if where.kind == "named" and not where.many:
        return places
    if where.kind != "matching":
        return finals or (places if where.names else [])
    wanted = qualities(attributes).get(where.attribute, "")
    places = finals or places
    alike = [name for name in places if _names(situation.places[name]) >= _words((wanted,))]
    # With no bin of its colour, which bin is meant for that colour has to be learned.
    return alike if alike and wanted else places
