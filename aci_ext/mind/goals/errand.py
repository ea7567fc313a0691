"""One order in one episode: what it is about, and how far it has got."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aci_ext.interfaces.body import SkillSpec
from aci_ext.mind.goals import aims
from aci_ext.mind.goals.aims import Aim, Aiming
from aci_ext.mind.goals.arguments import ANY, Binding, bind, meant, of_type, types_of
from aci_ext.mind.goals.book import Goal, Status
from aci_ext.mind.goals.referents import (
    Discourse,
    Impossible,
    Missing,
    Unclear,
    absent,
    check_destination,
    check_words,
    loose,
    referents,
)
from aci_ext.mind.language import paraphrase, relations
from aci_ext.mind.language.grounding import matching, needs_weighing, places_named
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.tree import Order, Things
from aci_ext.mind.language.words import MEASURES, SCALES
from aci_ext.mind.thought import Situation


@dataclass(eq=False)
class Errand:
    goal: Goal
    order: Order
    spec: SkillSpec | None  # None: it needs no one skill, as a condition or "do not touch"
    turn: int = 0  # of the talk, in which it was given
    after: tuple["Errand", ...] = ()  # all that must come first
    question: Unclear | None = None
    grounded: bool = False
    members: list[str | None] = field(default_factory=list)  # None: a skill that takes no entity
    # For a call: what each argument after the first may be. In a prohibition, None is anything.
    others: list[Binding | None] = field(default_factory=list)
    subjects: tuple[Things, ...] = ()  # the phrases that the members answer to
    considered: set[str] = field(default_factory=set)
    weighed: set[str | None] = field(default_factory=set)
    settled: dict[str | None, str] = field(default_factory=dict)
    sought: str = ""  # words for what has to be found before it can be grounded
    searched: bool = False  # in vain
    aiming: Aiming | None = None  # if it asks for a condition, by whatever steps
    aims: dict[str, Aim] = field(default_factory=dict)  # each member's part of that
    anchors: list[str] = field(default_factory=list)  # what the members are to be on or next to
    unsaid: bool = False  # a hold that the speaker has not yet been told of
    word: bool = False  # a hold on all things of which some word was taught
    begun: bool = False
    reopened: int = 0  # times that it was undone after it had been fulfilled

    @property
    def waits(self) -> bool:
        return any(e.goal.open and not e.reopened and (e.left or e.sought) for e in self.after)

    @property
    def skill(self) -> str:
        return self.spec.name if self.spec else ""

    @property
    def types(self) -> tuple[str, ...] | None:
        """Of its arguments, if it is a call: an order whose phrases are a skill's arguments."""
        spec, own = self.spec, self.order.action == "skill"
        is_call = spec is not None and own and (spec.types is not None or self.order.links)
        return types_of(spec) if spec and is_call else None

    def arguments(self, member: str | None) -> tuple[str, ...]:
        rest = (name for each in self.others if each for name in each.names[:1])
        return (member, *rest) if member else ()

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
        pool = loose(situation) if wanted and not self.order.negated else []
        pool = [entity for entity in pool if entity.id in situation.entities]
        return [
            entity.id
            for entity in pool
            if entity.attributes.keys().isdisjoint(("weight", MEASURES["weight"]))
            and entity.id not in self.weighed
            and situation.told.get(entity.id, frozenset()).isdisjoint(SCALES["weight"])
            and not situation.rules.forbids(entity.attributes)
            and any(matching(_by_sight(each), [entity], situation) for each in wanted)
        ]

    def ground(
        self, situation: Situation, discourse: Discourse, lexicon: Lexicon, spared: Sequence[str]
    ) -> list[str]:
        """Raises Unclear or Impossible. Returns remarks on the parts that cannot be done.

        `spared` are the things that it has been told to leave alone.
        """
        order, remarks = self.order, []
        check_words(order, lexicon)
        if self.types is not None:
            self._bind(self.types, situation, discourse, lexicon)
            return []
        groups: list[list[str]] = []
        for things in order.things:
            groups.append(self._find(things, situation, discourse, lexicon))
            if not (groups[-1] or order.lasting or order.negated):
                if order.action == "tower" or self.would_seek(things, situation):
                    raise Missing(things, situation)
                remarks.append(absent(things, situation))
        if remarks and not any(groups):
            raise Impossible(" ".join(remarks))
        check_destination(order, situation)
        if order.action == "tower":
            groups = self._levels(groups, situation, spared)
        self.anchors = self._anchors(situation, discourse, lexicon)
        members = list(dict.fromkeys(name for group in groups for name in group))
        if not order.negated:
            members = [name for name in members if name not in self.anchors]
            if any(groups) and not members:
                raise Impossible("I cannot put a thing there: it would be its own destination.")
            self.aiming = self._aiming(members, situation)
            self.aims = {name: self.aiming(name, situation) for name in members if self.aiming}
        if order.action == "tower":
            self.anchors = members[:1]
        self.members = [*members] if order.things else [None]
        self.considered, self.grounded, self.subjects = set(situation.entities), True, order.things
        return remarks

    def would_seek(self, things: Things, situation: Situation) -> bool:
        """Whether something that fits may yet be found, where nothing that it has seen does."""
        if (
            self.searched
            or things.refers
            or matching(things, situation.entities.values(), situation)
        ):
            return False
        places = (
            places_named(things.at or things.words, situation) if things.at or things.words else []
        )
        shut = set(places) & set(relations.shut_places(situation))
        return bool(things.at and shut) if places else relations.may_hide_things(situation)

    def _find(
        self, things: Things, situation: Situation, discourse: Discourse, lexicon: Lexicon
    ) -> list[str]:
        order = self.order
        if order.action != "state":
            return [each.id for each in referents(things, order, situation, discourse, lexicon)]
        kinds = (sense.relation.types[0] for sense in relations.senses(order.state, situation))
        names = (meant(things, kind, order, situation, discourse, lexicon) for kind in kinds)
        found = next(filter(None, names), [])
        pool = situation.entities.values()
        if not (found or order.negated) and (
            matching(things, pool, situation) or places_named(things.words, situation)
        ):
            raise Impossible(f"I cannot {paraphrase.command(order)}.")
        return found

    def _levels(
        self, groups: list[list[str]], situation: Situation, spared: Sequence[str]
    ) -> list[list[str]]:
        """A thing that is named by itself keeps its own level, and is not among "the blocks"."""
        pairs = list(zip(self.order.things, groups, strict=True))
        single = {group[0] for things, group in pairs if things.number == "one"}
        free = [
            entity
            for entity in loose(situation)
            if entity.id not in (*single, *spared) and not situation.rules.may_forbid(entity)
        ]
        piled = [entity.id for entity in aims.piled(free, situation)]
        return [g if t.number == "one" else [n for n in piled if n in g] for t, g in pairs]

    def _anchors(self, situation: Situation, discourse: Discourse, lexicon: Lexicon) -> list[str]:
        order, where = self.order, self.order.where
        if not (where and where.beside and where.kind == "related"):
            return []
        other = where.beside
        if (
            other.refers == "it"
            and relations.sense_for(
                where.link, (next(iter(situation.entities), ""), discourse.place), situation
            )
            and (discourse.place in discourse.focus or not discourse.focus)
        ):
            return [discourse.place]
        if not (order.negated or any(relations.senses(where.link, situation))):
            raise Impossible(aims.cannot(where.link, relates=True))
        moved = [
            e.id
            for t in order.things
            if t.number == "one"
            for e in matching(t, loose(situation), situation)
        ]
        rest = {n: e for n, e in situation.entities.items() if [n] != moved}
        scene = replace(situation, entities=rest) if other.refers != "it" else situation
        found = referents(other, order, scene, replace(discourse, taken=()), lexicon)
        if not (found or order.negated):
            raise Missing(other, situation)
        if found[1:] and not order.negated:
            raise Unclear(f"Which {paraphrase.kind(other)} do you mean?", "things", other)
        return [entity.id for entity in found]

    def _aiming(self, members: Sequence[str], situation: Situation) -> Aiming | None:
        order = self.order
        if order.action == "find":
            return lambda member, situation: Aim()
        if order.action == "state":
            return aims.stating(order.state)
        if order.action == "tower":
            return aims.stacking(members, order, situation)
        if order.where and self.anchors and order.action == "move":
            return aims.stating(order.where.link, self.anchors[0])
        return aims.carrying(order, members, situation) if order.action == "move" else None

    def _bind(
        self, types: Sequence[str], situation: Situation, discourse: Discourse, lexicon: Lexicon
    ) -> None:
        first, *self.others = bind(self.order, types, situation, discourse, lexicon) or [None]
        self.considered, self.grounded = set(situation.entities), True
        if first is None:
            self.members = [None]
        elif self.order.negated or all(each and each.names for each in self.others):
            # "Stack the cubes on the blue cube" does not mean the blue one.
            several = len(first.names) > 1 and not self.order.negated
            spared = self.arguments(first.names[0])[1:] if several else ()
            self.subjects = first.phrases
            self.members = [name for name in first.names if name not in spared]

    def admit(self, situation: Situation) -> None:
        """An order about every such thing also covers one that comes into view later."""
        if situation.entities.keys() <= self.considered:
            return
        types = self.types or (ANY,)
        found = self._newcomers(self.subjects, of_type(types[0], situation))
        found = [name for name in found if name not in self.members]
        if self.order.action == "tower" or (
            self.order.action == "state" and not self.order.lasting
        ):
            found = []
        self.members += found
        self.aims |= {name: self.aiming(name, situation) for name in found if self.aiming}
        for kind, other in zip(types[1:], self.others, strict=False):
            if other and self.order.negated:
                other.names.extend(self._newcomers(other.phrases, of_type(kind, situation)))
        self.considered.update(situation.entities)

    def _newcomers(self, phrases: Sequence[Things], situation: Situation) -> list[str]:
        general = ("all", "any", "one") if self.order.negated else ("all",)
        found = (
            entity.id
            for things in phrases
            if things.number in general and things.refers in ("", "rest")
            for entity in matching(things, loose(situation), situation, wary=self.order.negated)
        )
        return [name for name in dict.fromkeys(found) if name not in self.considered]


def _by_sight(things: Things) -> Things:
    words = tuple(word for word in things.words if not needs_weighing(Things((word,))))
    without = tuple(each for each in things.without if not needs_weighing(each))
    return replace(things, words=words, rank="", without=without)
