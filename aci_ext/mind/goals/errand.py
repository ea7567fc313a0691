"""One order in one episode: what it is about, and how far it has got."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aci_ext.interfaces.body import SkillSpec
from aci_ext.mind.goals.aims import Aim, Aiming
from aci_ext.mind.goals.arguments import ANY, Binding, of_type, types_of
from aci_ext.mind.goals.book import Goal, Status
from aci_ext.mind.goals.referents import (
    Unclear,
    loose,
)
from aci_ext.mind.language.grounding import matching, needs_weighing
from aci_ext.mind.language.tree import Order, Things, Words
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
    among: tuple[str, ...] = ()  # what its "it" or "them" stood for when it was given
    considered: set[str] = field(default_factory=set)
    weighed: set[str | None] = field(default_factory=set)
    settled: dict[str | None, str] = field(default_factory=dict)
    sought: str = ""  # words for what has to be found before it can be grounded
    searched: bool = False  # in vain
    aiming: Aiming | None = None  # if it asks for a condition, by whatever steps
    aims: dict[str, Aim] = field(default_factory=dict)  # each member's part of that
    anchors: list[str] = field(default_factory=list)  # what the members are to be on or next to
    unsaid: bool = False  # a hold that the speaker has not yet been told of
    word: Words = ()  # of a hold: the word that was taught of its things or its place
    begun: bool = False
    reopened: int = 0  # times that it was undone after it had been fulfilled

    @property
    def waits(self) -> bool:
        earlier = (each for each in self.after if each.goal.open and not each.reopened)
        return any(each.left or not each.grounded for each in earlier)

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
        pool = [entity for entity in pool if entity.id in (self.among or situation.entities)]
        return [
            entity.id
            for entity in pool
            if entity.attributes.keys().isdisjoint(("weight", MEASURES["weight"]))
            and entity.id not in self.weighed
            and situation.told.get(entity.id, frozenset()).isdisjoint(SCALES["weight"])
            and not situation.rules.forbids(entity.attributes)
            and any(matching(_by_sight(each), [entity], situation) for each in wanted)
        ]

    def admit(self, situation: Situation) -> None:
        """An order about every such thing also covers one that comes into view later."""
        if situation.entities.keys() <= self.considered:
            return
        types = self.types or (ANY,)
        found = self._newcomers(self.subjects, of_type(types[0], situation))
        fixed = self.order.action in ("tower", "state") and not self.order.negated
        found = [name for name in found if name not in self.members and not fixed]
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
