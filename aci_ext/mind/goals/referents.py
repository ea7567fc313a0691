"""The entities that a phrase of an order turns out to mean, or the question to ask."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Entity
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.grounding import binned, destinations, known_things, matching
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.relations import may_hide_things
from aci_ext.mind.language.tree import Order, Things
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import called, looks, names_apart, spoken

_MOST_CHOICES = 6


class Unclear(Exception):
    """A question, `about` "things", "exception", "where", "consent" or "despite"."""

    def __init__(self, question: str, about: str, things: Things | None = None) -> None:
        super().__init__(question)
        self.about, self.things = about, things


class Impossible(Exception):
    """The message is what to tell the speaker."""


class Missing(Impossible):
    """Nothing that it has seen fits the phrase."""

    def __init__(self, things: Things, situation: Situation) -> None:
        super().__init__(absent(things, situation))
        self.things = things


@dataclass(frozen=True)
class Discourse:
    """What "it", "the rest" and "the other one" are relative to."""

    focus: Sequence[str] = ()  # the entities last spoken of
    taken: Collection[str] = ()  # those that earlier orders of this episode are about
    place: str = ""  # the one last spoken of


def loose(situation: Situation) -> list[Entity]:
    return [entity for entity in known_things(situation).values() if not binned(entity, situation)]


def referents(
    things: Things, order: Order, situation: Situation, discourse: Discourse, lexicon: Lexicon
) -> list[Entity]:
    pool = loose(situation)
    if things.refers == "rest":
        pool = [entity for entity in pool if entity.id not in discourse.taken]
    elif things.refers and discourse.focus:
        pool = [entity for entity in pool if entity.id in discourse.focus]
    found = matching(things, pool, situation, wary=order.negated)
    if not found and things.words[-1:] == ("box",):
        found = matching(replace(things, words=(*things.words[:-1], "cube")), pool, situation)
    if not found and not order.lasting:
        known = replace(things, words=tuple(filter(lexicon.knows, things.words)))
        if known.words and things.words[-1] in known.words and matching(known, pool, situation):
            strange = next(word for word in things.words if word not in known.words)
            question = f"I do not know '{strange}'. Do you mean {paraphrase.noun_phrase(known)}?"
            raise Unclear(question, "consent", things)
        if (
            len(known.words) == 1
            and not order.negated
            and len(matching(known, pool, situation)) == 1
        ):
            question = (
                f"I see no {paraphrase.kind(things)}. Do you mean {paraphrase.noun_phrase(known)}?"
            )
            if not may_hide_things(situation) and known != things and things.number == "one":
                raise Unclear(question, "consent", things)
    if order.negated or (things.number == "all" and not things.count):
        return found
    if 0 < len(found) < things.count and (things.number == "any" or not things.rank):
        raise Impossible(f"You asked for {things.count}, but I see only {len(found)}.")
    if things.number == "any":
        found.sort(key=lambda e: (situation.rules.forbids(e.attributes), e.id in discourse.taken))
        return found[: things.count]
    if len(found) > (things.count or 1) and not (things.refers or things.rank):
        # A correction is about what was last meant; a new order is about something else.
        likely = [
            entity
            for entity in found
            if (
                entity.id in discourse.focus if order.replaces else entity.id not in discourse.taken
            )
        ]
        found = likely or found
    if len(found) > (things.count or 1):
        apart = names_apart([looks(entity.attributes) or entity.attributes for entity in found])
        if not any(qualities(entity.attributes) for entity in found):
            apart = [called(entity) for entity in found]
        names = [f"the {name}" for name in dict.fromkeys(apart)]
        names[_MOST_CHOICES:] = ["another"] * (len(names) > _MOST_CHOICES)
        choice = paraphrase.listed(names, "or") if names[1:] else f"{names[0]} on the left or right"
        tie = {"heavy": "They weigh the same. ", "light": "They weigh the same. "}
        tie |= dict.fromkeys(("large", "small"), "They are one size. ")
        raise Unclear(f"{tie.get(things.rank, '')}Which do you mean: {choice}?", "things", things)
    return found


def absent(things: Things, situation: Situation) -> str:
    for entity in matching(things, known_things(situation).values(), situation):
        if binned(entity, situation):
            thing, place = called(entity), spoken(entity.place or "")
            return f"The {thing} is already in the {place}, and what is in there stays there."
    return f"I see no {'other ' * (things.refers == 'rest')}{paraphrase.kind(things)}."


def check_words(order: Order, lexicon: Lexicon) -> None:
    """An exception that is not understood would let through the very thing it was to spare."""
    for things in order.things:
        for exception in things.without:
            if strange := [word for word in exception.words if not lexicon.knows(word)]:
                question = f"I do not know '{strange[0]}'. Which should I leave out?"
                raise Unclear(question, "exception", things)


def check_destination(order: Order, situation: Situation) -> None:
    where = order.where
    able = (
        name for name, place in situation.places.items() if "place" in (place.types or ["place"])
    )
    options = paraphrase.listed((f"the {spoken(name)}" for name in able), "or")
    if order.negated or not situation.places or (where and where.kind == "related"):
        return
    if where is None or where.kind in ("there", "with"):
        if where or order.action == "move":
            raise Unclear(f"Where should it go: {options}?", "where")
    elif where.kind != "table":
        places = destinations(where, {}, situation)
        if not places:
            name = " ".join(where.names[0]) if where.names else "bin"
            raise Unclear(f"I know no {name}. Where should it go: {options}?", "where")
        if len(places) > 1 and where.kind == "named" and not where.many:
            options = paraphrase.listed((f"the {spoken(name)}" for name in places), "or")
            raise Unclear(f"Which do you mean: {options}?", "where")
