"""One order in one episode: the entities that it turns out to mean, or the question to ask."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from aci_ext.interfaces.body import Entity
from aci_ext.mind.goals.book import Goal, Status
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.grounding import binned, destinations, matching, needs_weighing
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.tree import Order, Things
from aci_ext.mind.language.words import MEASURES
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import name_of, names_apart, spoken


class Unclear(Exception):
    """The speaker must be asked. `about` is "things", "exception", "where" or "consent"."""

    def __init__(self, question: str, about: str, things: Things | None = None) -> None:
        super().__init__(question)
        self.about, self.things = about, things


class Impossible(Exception):
    """The message is what to tell the speaker."""


@dataclass(frozen=True)
class Discourse:
    """What "it", "the rest" and "the other one" are relative to."""

    focus: Sequence[str] = ()  # the entities last spoken of
    taken: Collection[str] = ()  # those that earlier orders of this episode are about


@dataclass(eq=False)
class Errand:
    goal: Goal
    order: Order
    skill: str
    after: "Errand | None" = None
    question: Unclear | None = None
    grounded: bool = False
    members: list[str | None] = field(default_factory=list)  # None: a skill that takes no entity
    considered: set[str] = field(default_factory=set)
    weighed: set[str | None] = field(default_factory=set)
    settled: dict[str | None, str] = field(default_factory=dict)

    @property
    def left(self) -> list[str | None]:
        return [member for member in self.members if member not in self.settled]

    @property
    def withdrawn(self) -> bool:
        return self.goal.status in (Status.CANCELLED, Status.REPLACED)

    @property
    def particular(self) -> bool:
        return all(each.number != "all" or each.refers == "them" for each in self.order.things)

    def unweighed(self, situation: Situation) -> list[str]:
        """Whether a thing is "heavy" cannot be seen."""
        wanted = [each for each in self.order.things if needs_weighing(each)]
        loose = _loose(situation) if wanted and not self.order.negated else []
        return [
            entity.id
            for entity in loose
            if entity.attributes.keys().isdisjoint(("weight", MEASURES["weight"]))
            and entity.id not in self.weighed
            and not situation.rules.forbids(entity.attributes)
            and any(matching(_by_sight(each), [entity], situation) for each in wanted)
        ]

    def ground(self, situation: Situation, discourse: Discourse, lexicon: Lexicon) -> list[str]:
        """Raises Unclear or Impossible. Returns remarks on the parts that cannot be done."""
        order, remarks = self.order, []
        _check_words(order, lexicon)
        members: list[str | None] = [] if order.things else [None]
        for things in order.things:
            found = _referents(things, order, situation, discourse, lexicon)
            if not found and not order.lasting and not order.negated:
                remarks.append(_absent(things, situation))
            members += [entity.id for entity in found if entity.id not in members]
        if remarks and not members:
            raise Impossible(" ".join(remarks))
        _check_destination(order, situation)
        self.members, self.considered, self.grounded = members, set(situation.entities), True
        return remarks

    def admit(self, situation: Situation) -> None:
        """An order about every such thing also covers one that comes into view later."""
        if not situation.entities.keys() <= self.considered:
            loose = _loose(situation)
            for things in self.order.things:
                if things.number == "all" and things.refers in ("", "rest"):
                    found = (entity.id for entity in matching(things, loose, situation))
                    self.members += [n for n in found if n not in (*self.considered, *self.members)]
            self.considered.update(situation.entities)


def _loose(situation: Situation) -> list[Entity]:
    return [entity for entity in situation.entities.values() if not binned(entity, situation)]


def _by_sight(things: Things) -> Things:
    words = tuple(word for word in things.words if not needs_weighing(Things((word,))))
    without = tuple(each for each in things.without if not needs_weighing(each))
    return replace(things, words=words, rank="", without=without)


def _referents(
    things: Things, order: Order, situation: Situation, discourse: Discourse, lexicon: Lexicon
) -> list[Entity]:
    pool = _loose(situation)
    if things.refers == "rest":
        pool = [entity for entity in pool if entity.id not in discourse.taken]
    elif things.refers and discourse.focus:
        pool = [entity for entity in pool if entity.id in discourse.focus]
    found = matching(things, pool, situation)
    if not found and not order.lasting:
        known = replace(things, words=tuple(filter(lexicon.knows, things.words)))
        if known.words and things.words[-1] in known.words and matching(known, pool, situation):
            strange = next(word for word in things.words if word not in known.words)
            question = f"I do not know '{strange}'. Do you mean {paraphrase.noun_phrase(known)}?"
            raise Unclear(question, "consent", things)
    if order.negated or (things.number == "all" and not things.count):
        return found
    if things.number == "any":
        if 0 < len(found) < things.count:
            raise Impossible(f"You asked for {things.count}, but I see only {len(found)}.")
        found.sort(key=lambda e: (situation.rules.forbids(e.attributes), e.id in discourse.taken))
        return found[: things.count]
    if len(found) > (things.count or 1) and not things.refers:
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
        apart = names_apart([entity.attributes for entity in found])
        names = [f"the {name}" for name in dict.fromkeys(apart)]
        choice = paraphrase.listed(names, "or") if names[1:] else f"{names[0]} on the left or right"
        raise Unclear(f"Which do you mean: {choice}?", "things", things)
    return found


def _absent(things: Things, situation: Situation) -> str:
    for entity in matching(things, situation.entities.values(), situation):
        if binned(entity, situation):
            thing, place = name_of(entity.attributes), spoken(entity.place or "")
            return f"The {thing} is already in the {place}, and what is in there stays there."
    return f"I see no {'other ' * (things.refers == 'rest')}{paraphrase.kind(things)}."


def _check_words(order: Order, lexicon: Lexicon) -> None:
    """An exception that is not understood would let through the very thing it was to spare."""
    for things in order.things:
        for exception in things.without:
            if strange := [word for word in exception.words if not lexicon.knows(word)]:
                question = f"I do not know '{strange[0]}'. Which should I leave out?"
                raise Unclear(question, "exception", things)


def _check_destination(order: Order, situation: Situation) -> None:
    where = order.where
    options = paraphrase.listed((f"the {spoken(name)}" for name in situation.places), "or")
    if order.negated or not situation.places:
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
