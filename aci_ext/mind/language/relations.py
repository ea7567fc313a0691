"""Which of the facts that the body can perceive some words ask for."""

from collections.abc import Iterator
from typing import NamedTuple

from aci_ext.interfaces.body import Fact, Relation
from aci_ext.mind.language.words import CONVERSES, SAME_LINKS
from aci_ext.mind.thought import Situation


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


def shut_places(situation: Situation) -> list[str]:
    return [name for name in situation.places if holds("not open", (name,), situation)]


def may_hide_things(situation: Situation) -> bool:
    """With a place that is shut, or in a world that is walked and has no table of places."""
    return bool(shut_places(situation) or (situation.relations and not situation.places))
