"""One order in one episode: what it is about, and how far it has got."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aci_ext.interfaces.body import SkillSpec
from aci_ext.mind.goals.arguments import ANY, Binding, bind, of_type, types_of
from aci_ext.mind.goals.book import Goal, Status
from aci_ext.mind.goals.referents import (
    Discourse,
    Impossible,
    Unclear,
    absent,
    check_destination,
    check_words,
    loose,
    referents,
)
from aci_ext.mind.language.grounding import matching, needs_weighing
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.tree import Order, Things
from aci_ext.mind.language.words import MEASURES
from aci_ext.mind.thought import Situation


@dataclass(eq=False)
class Errand:
    goal: Goal
    order: Order
    spec: SkillSpec | None  # None: "do not touch", to a body with no skill to move things
    after: "Errand | None" = None
    question: Unclear | None = None
    grounded: bool = False
    members: list[str | None] = field(default_factory=list)  # None: a skill that takes no entity
    # For a call: what each argument after the first may be. In a prohibition, None is anything.
    others: list[Binding | None] = field(default_factory=list)
    subjects: tuple[Things, ...] = ()  # the phrases that the members answer to
    considered: set[str] = field(default_factory=set)
    weighed: set[str | None] = field(default_factory=set)
    settled: dict[str | None, str] = field(default_factory=dict)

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

    def forbids(self, skill: str, arguments: Sequence[str]) -> bool:
        """Of a prohibition: whether it is about this action, whatever its destination."""
        if self.order.action == "move" and not self.order.where:
            return any(name in self.members for name in arguments)
        first = None in self.members or any(name in self.members for name in arguments[:1])
        rest = zip(arguments[1:], self.others, strict=False)
        return (
            skill == self.skill and first and all(o is None or name in o.names for name, o in rest)
        )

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
        return [
            entity.id
            for entity in pool
            if entity.attributes.keys().isdisjoint(("weight", MEASURES["weight"]))
            and entity.id not in self.weighed
            and not situation.rules.forbids(entity.attributes)
            and any(matching(_by_sight(each), [entity], situation) for each in wanted)
        ]

    def ground(self, situation: Situation, discourse: Discourse, lexicon: Lexicon) -> list[str]:
        """Raises Unclear or Impossible. Returns remarks on the parts that cannot be done."""
        order, remarks = self.order, []
        check_words(order, lexicon)
        if self.types is not None:
            self._bind(self.types, situation, discourse, lexicon)
            return []
        members: list[str | None] = [] if order.things else [None]
        for things in order.things:
            found = referents(things, order, situation, discourse, lexicon)
            if not found and not order.lasting and not order.negated:
                remarks.append(absent(things, situation))
            members += [entity.id for entity in found if entity.id not in members]
        if remarks and not members:
            raise Impossible(" ".join(remarks))
        check_destination(order, situation)
        self.members, self.considered, self.grounded = members, set(situation.entities), True
        self.subjects = order.things
        return remarks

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
        self.members += [name for name in found if name not in self.members]
        for kind, other in zip(types[1:], self.others, strict=False):
            if other and self.order.negated:
                other.names.extend(self._newcomers(other.phrases, of_type(kind, situation)))
        self.considered.update(situation.entities)

    def _newcomers(self, phrases: Sequence[Things], situation: Situation) -> list[str]:
        general = ("all", "any") if self.order.negated else ("all",)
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
