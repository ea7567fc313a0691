"""A question held up against the scene: what it speaks of, and words for those things."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Entity
from aci_ext.mind.language import relations
from aci_ext.mind.language.grounding import known_things, matching, needs_weighing, places_named
from aci_ext.mind.language.paraphrase import destination, listed, weight_text
from aci_ext.mind.language.text import spelling
from aci_ext.mind.language.tree import TABLE, Mention, Question, Things, Where
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import called, spoken

MOST_SEEN = 20
_ONE = "it|its, this|that one|thing? $, is|was|does this|that, what is|was this|that"
_SEVERAL = "they|them|their|those|both, which ones $, the two|total $"


class Unweighed(Exception):
    """The answer needs the weights of these."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        super().__init__()
        self.entities = entities


@dataclass
class Look:
    question: Question
    situation: Situation
    focus: Sequence[str]  # the entities last spoken of
    told: Callable[[Entity], list[str]]  # what it has been told of one
    about: Sequence[Entity] = ()  # what the answer turned out to be about

    def has(self, phrases: str) -> bool:
        return self.question.has(phrases)

    @property
    def whether(self) -> bool:
        return self.has("^ is|are|do|does|can|has|have|was|were")

    @cached_property
    def pool(self) -> list[Entity]:
        return relations.from_the_left(known_things(self.situation).values())

    @cached_property
    def things(self) -> list[Mention]:
        return [each for each in self.question.mentions if not each.is_place]

    @cached_property
    def places(self) -> list[list[str]]:
        named = (each.things.words for each in self.question.mentions if each.is_place)
        every = list(self.situation.places)
        return [every if w == ("place",) else places_named(w, self.situation) for w in named]

    @cached_property
    def pointed(self) -> list[Entity]:
        """What "it" or "them" stands for, unless the question names that itself."""
        focus = [entity for entity in self.pool if entity.id in self.focus]
        if self.has(_SEVERAL) and len(focus) == 1 and weight(focus[0]):
            focus = [entity for entity in self.pool if weight(entity)]  # weighed one by one
        if any(set(each.things.words) & self._nouns for each in self.things[:1]):
            return focus if self.has("^ is|was it|that|this a|an") else []
        return focus if self.has(_ONE) or (self.has(_SEVERAL) and focus[1:]) else []

    @cached_property
    def _nouns(self) -> set[str]:
        kinds = (qualities(entity.attributes) for entity in self.pool)
        names = (each.get(name, "") for each in kinds for name in ("shape", "label"))
        return {word for name in names for word in spelling(name)}

    @cached_property
    def groups(self) -> list[list[Entity]]:
        """For the pronoun and for each phrase that describes things, those that it fits."""
        subjects = (each.things for each in self.things if not each.said_of)
        described = [self.find(things) for things in subjects if things.words]
        return [self.pointed] * bool(self.pointed) + described

    @cached_property
    def named(self) -> list[Entity]:
        return list({entity.id: entity for group in self.groups for entity in group}.values())

    def find(self, things: Things, among: Sequence[Entity] | None = None) -> list[Entity]:
        among = self.pool if among is None else among
        if needs_weighing(things):
            maybe = matching(replace(things, rank=""), among, self.situation, wary=True)
            told = (self.situation.told.get(each.id, frozenset()) for each in maybe)
            if not any(words.intersection(things.words) for words in told):
                weights(maybe)
        return matching(things, among, self.situation)

    def chosen(self) -> list[Entity]:
        """Those of which all that the question says is true."""
        found = self.pointed or self.pool
        weighed = [entity for entity in found if weight(entity)]
        if self.has("heavier|lighter, which was|were") and weighed[1:] and not self.groups:
            found = weighed
        if self.has(
            "is|are|remains? left|remaining on|now? the? table? $, still out|on, left over"
        ):
            found = self.find(Things(at=TABLE), found)
        elif self.places and not self.has("where, which|what bin|place"):
            inside = [entity for entity in found if entity.place in self.places[0]]
            found = [e for e in found if e not in inside] if self.has("not in|on") else inside
        elif self.has("on the table now? $") and (self.has("there") or not self.whether):
            found = self.find(Things(at=TABLE), found)
        before = found
        for each in sorted(self.things, key=lambda each: not each.things.words):
            things = replace(each.things, words=each.things.words + self.question.strange)
            both = (
                each.joint == "and"
                and self.has("is|are both? _ and _ $")
                and self.find(things, found)
            )
            if self.has("neither"):
                found = [e for e in found if e not in self.find(things, found)]
            elif each.joint in ("and", "or") and each.things.words and not both:
                found = [e for e in before if e in found or e in self.find(things, before)]
            else:
                before, fits = found, self.find(things, found)
                found = [e for e in found if (e in fits) != (each.joint == "not")]
        return [] if self.question.strange and not self.things else found

    def where(self, entity: Entity) -> str:
        return whereabouts(entity.id, self.situation)

    def described(self, entity: Entity) -> str:
        """All that it knows of it."""
        weighs = f" It is {weight(entity)}." * bool(weight(entity))
        return " ".join((self.where(entity) + weighs, *self.told(entity)))


def weight(entity: Entity) -> str:
    return weight_text(entity.attributes, measures(entity.attributes).get("mass"))


def weights(entities: Sequence[Entity]) -> list[str]:
    if missing := [entity for entity in entities if not weight(entity)]:
        raise Unweighed(missing)
    return list(map(weight, entities))


def names(entities: Sequence[Entity]) -> str:
    more = [f"{len(entities) - MOST_SEEN} more"] * (len(entities) > MOST_SEEN)
    return listed([*(f"the {called(entity)}" for entity in entities[:MOST_SEEN]), *more])


def place_names(places: Sequence[str]) -> str:
    return listed(f"the {spoken(name)}" for name in places)


def at(place: str) -> str:
    return destination(Where("named", (spelling(place),)))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def whereabouts(name: str, situation: Situation) -> str:
    things = known_things(situation)
    entity, under = things[name], things.get(relations.resting(situation).get(name, ""))
    row = relations.row(situation)
    if entity.held:
        where = "in my hand"
    elif under:
        where = f"on the {called(under)}"
    elif entity.place:
        where = at(entity.place)
    elif entity not in row or not row[1:]:
        where = "on the table" if situation.places else "in view"
    elif entity in (row[0], row[-1]):
        where = f"on the table, furthest {'left' if entity is row[0] else 'right'}"
    else:
        n = row.index(entity)
        where = f"on the table, between {names([row[n - 1], row[n + 1]])}"
    return f"The {called(entity)} {'is' if name in situation.entities else 'was last'} {where}."
