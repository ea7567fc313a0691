"""Which of the facts that the body can perceive some words ask for."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

from aci_ext.interfaces.body import Entity, Fact, Relation
from aci_ext.mind.language.words import CONVERSES, SAME_LINKS
from aci_ext.mind.thought import Situation

_APART = 0.02  # metres


class Sense(NamedTuple):
    relation: Relation
    truth: bool
    swapped: bool = False  # as "under" is of "on"

    def fact(self, *names: str) -> Fact:
        return (self.relation.name, *(names[::-1] if self.swapped else names))


def senses(said: str, situation: Situation) -> Iterator[Sense]:
    """The body's own words come before everyday ways to say them."""
    word = said.removeprefix("not ")
    forms = ((word, False), (SAME_LINKS.get(word), False), (CONVERSES.get(word), True))
    for form, swapped in forms:
        for relation in situation.relations:
            if form in (*relation.words, *relation.opposites):
                yield Sense(relation, (form in relation.words) == (word == said), swapped)


def sense_for(said: str, names: tuple[str, ...], situation: Situation) -> Sense | None:
    """The one that these things and places are of the types for."""
    for sense in senses(said, situation):
        types, arguments = sense.relation.types, sense.fact(*names)[1:]
        if len(types) == len(names) and all(
            kind in types_of(name, situation) for kind, name in zip(types, arguments, strict=True)
        ):
            return sense
    return None


def holds(said: str, names: tuple[str, ...], situation: Situation) -> bool:
    sense = sense_for(said, names, situation)
    return sense is not None and (sense.fact(*names) in situation.facts) == sense.truth


def types_of(name: str, situation: Situation) -> tuple[str, ...]:
    if place := situation.places.get(name):
        return place.types or ("place",)
    entity = situation.entities.get(name) or situation.hidden.get(name)
    return (entity.types or ("entity",)) if entity else ()


def resting(situation: Situation) -> dict[str, str]:
    """Each thing that is on another, and that other."""
    names = {sense.relation.name for sense in senses("on", situation) if sense.truth}
    pairs = (fact[1:] for fact in situation.facts if fact[0] in names and len(fact) == 3)
    return {top: under for top, under in pairs if under not in situation.places}


def from_the_left(entities: Iterable[Entity]) -> list[Entity]:
    """The robot faces +x, so its left is +y."""
    return sorted(entities, key=lambda entity: -(entity.position or (0, 0))[1])


def row(situation: Situation) -> list[Entity]:
    """What stands on the table itself."""
    piled, seen = resting(situation), situation.entities.values()
    return from_the_left(e for e in seen if e.position and not (e.place or e.held or e.id in piled))


def around(link: str, anchors: Sequence[Entity], situation: Situation) -> list[Entity]:
    """Those so placed to an anchor: by the body's facts, or failing that by their positions."""
    pool = [*situation.entities.values(), *situation.hidden.values()]
    if found := [e for e in pool if any(holds(link, (e.id, a.id), situation) for a in anchors)]:
        return found
    others = [entity for entity in row(situation) if entity not in anchors]
    point = next((each.position for each in anchors if each.position), None)
    if point is None or not others:
        return []
    left = [entity for entity in others if (entity.position or point)[1] > point[1]]
    if link.endswith(("left of", "right of")):
        return left if link.endswith("left of") else others[len(left) :]
    if link in ("behind", "in front of"):
        beyond = 1 if link == "behind" else -1
        return [e for e in others if beyond * ((e.position or point)[0] - point[0]) > _APART]
    if link.startswith(("closest", "nearest", "furthest", "farthest")):
        most = max if link.startswith("f") else min
        return [most(others, key=lambda entity: dist(entity.position or point, point))]
    return [*left[-1:], *others[len(left) :][:1]] if SAME_LINKS.get(link, link) == "next to" else []


def shut_places(situation: Situation) -> list[str]:
    return [name for name in situation.places if holds("not open", (name,), situation)]


def may_hide_things(situation: Situation) -> bool:
    """With a place that is shut, or in a world that is walked and has no table of places."""
    return bool(shut_places(situation) or (situation.relations and not situation.places))
