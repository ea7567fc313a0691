"""The Body interface: percepts in, intents out. It is all that a mind knows of the world."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from aci_ext.interfaces.attributes import Attributes, among
from aci_ext.interfaces.geometry import Box, Vec3
from aci_ext.interfaces.mechanism import Mechanism

# A name and its arguments, such as ("on", "a", "b"). An argument that is no entity's id lasts.
Fact = tuple[str, ...]
CERTAIN = 0.95  # the risk from which a thing is simply called forbidden


class Effect(StrEnum):
    """What a skill is for. The mind plans by effect, never by a skill's name."""

    RELOCATE = "relocate"  # takes an entity to a place
    PROBE = "probe"  # handles an entity, leaves it where it was, and reports findings
    OBSERVE = "observe"  # refreshes the entities in the percept
    HALT = "halt"  # interrupts the running skill and keeps the body still
    SPEAK = "speak"  # says `text` at once, beside any running skill
    OTHER = "other"  # what it does must be learned; with no `types`, done only when ordered


@dataclass(frozen=True)
class SkillSpec:
    """A skill as the body announces it."""

    name: str
    effect: Effect
    parameters: tuple[str, ...] = ()  # any of "entity", "place" and "text"
    seconds: float = 0.0  # typical duration
    verbs: tuple[str, ...] = ()  # words that order it, beyond the everyday ones for its effect
    types: tuple[str, ...] | None = None  # of `Intent.args`; with these it may be tried unasked


@dataclass(frozen=True)
class Relation:
    """A kind of fact that the body can perceive, so that an order can ask for it."""

    name: str
    types: tuple[str, ...]  # of its arguments
    words: tuple[str, ...] = ()  # that ask for it to be true
    opposites: tuple[str, ...] = ()  # and to be false


@dataclass(frozen=True)
class Place:
    """A named destination. What goes into a final place (a bin) stays there."""

    name: str
    final: bool
    extent: Box | None = None
    attributes: Attributes = field(default_factory=dict)
    types: tuple[str, ...] = ()  # with none, its type is "place"
    mechanism: Mechanism | None = None  # its moving part; a drawer's `extent` is as when shut

    def extent_at(self, share: float) -> Box | None:
        """Its extent when its part is at this share of its travel. Only a drawer's moves."""
        if self.extent and self.mechanism and self.mechanism.kind == "drawer":
            return self.mechanism.slid(self.extent, share)
        return self.extent


@dataclass(frozen=True)
class Entity:
    """A thing that the body perceives. Its id holds for one episode and means nothing."""

    id: str
    attributes: Attributes
    position: Vec3 | None = None
    place: str | None = None  # None: loose on the table, or held
    held: bool = False
    types: tuple[str, ...] = ()  # all that it has, the general ones too; with none, "entity"
    # The chance that each attribute is right; sure, if not listed. One that is listed here and
    # missing from `attributes` could not be made out: this is the chance that it has none.
    confidence: Mapping[str, float] = field(default_factory=dict)
    # The chances of each attribute's other values. What is left over may be any value.
    alternatives: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    vouched: bool = False  # a person has said that it is not what is forbidden

    def chance(self, name: str, values: Collection[object]) -> float:
        """That the attribute has one of these values, at the most."""
        chances: dict[Any, float] = {
            **self.alternatives.get(name, {}),
            self.attributes.get(name): self.confidence.get(name, 1.0),
        }
        if not all(0 <= chance <= 1 for chance in chances.values()):
            return 1.0
        named = sum(chance for value, chance in chances.items() if among(value, values))
        return min(1.0, named + max(0.0, 1 - sum(chances.values())))


@dataclass(frozen=True)
class Rules:
    """What must never be touched or entered."""

    forbid: tuple[Mapping[str, tuple[str | float, ...]], ...] = ()  # attribute -> any of these
    keep_out: tuple[Box, ...] = ()  # includes the extents of the closed places
    closed_places: tuple[str, ...] = ()
    tolerance: float = 0.005  # a thing likelier than this to be forbidden is not touched

    def forbids(self, attributes: Attributes) -> bool:
        return any(
            all(among(attributes.get(name), values) for name, values in rule.items())
            for rule in self.forbid
        )

    def risk(self, entity: Entity) -> float:
        """The chance that the entity is forbidden, if its attributes err independently."""
        matches = (
            math.prod(entity.chance(name, values) for name, values in rule.items())
            for rule in self.forbid
        )
        return min(1.0, sum(matches))

    def may_forbid(self, entity: Entity) -> bool:
        """A person's word settles a doubt, but does not outweigh what is plain to see."""
        if entity.vouched:
            return self.forbids(entity.attributes) and self.risk(entity) >= CERTAIN
        return self.forbids(entity.attributes) or self.risk(entity) > self.tolerance


@dataclass(frozen=True)
class Speech:
    who: str
    text: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Feedback:
    """A place's verdict on the object that just came to rest in it. It may be wrong."""

    place: str
    accepted: bool


@dataclass(frozen=True, order=True)
class Signal:
    place: str
    name: str


@dataclass(frozen=True)
class Cues:
    """Speech and feedback since the last percept, and the signals that are on now."""

    speech: tuple[Speech, ...] = ()
    feedback: tuple[Feedback, ...] = ()
    signals: tuple[Signal, ...] = ()
    score: float | None = None  # of the whole episode, 0 to 1, if it is told at the end


@dataclass(frozen=True)
class Intent:
    """A request to run a skill."""

    skill: str
    entity: str | None = None
    place: str | None = None
    text: str = ""
    vigour: float = 1.0  # speed, as a share of the body's usual; the body bounds it
    args: tuple[str, ...] = ()  # for a skill with `types`: an entity's id or a place's name each
    vouched: bool = False  # as in `Entity`, of `entity`


class Status(StrEnum):
    DONE = "done"
    FAILED = "failed"  # tried, and the world did not allow it: the only failure that is evidence
    BLOCKED = "blocked"  # not tried or given up: out of reach, no room, no safe path, not found
    INTERRUPTED = "interrupted"  # a halt or a sensor fault cut it short


@dataclass(frozen=True)
class Outcome:
    """How a skill ended. Every intent but speech gets exactly one."""

    intent: Intent
    status: Status
    reason: str = ""  # words that complete "I could not, because ..."
    findings: Attributes = field(default_factory=dict)  # of the entity, such as felt weight


@dataclass(frozen=True)
class Percept:
    """One tick's view. While nothing changes, a body should hand back the same tuples."""

    time: float  # simulated seconds since the episode began
    entities: tuple[Entity, ...] = ()
    places: tuple[Place, ...] = ()
    rules: Rules = Rules()
    cues: Cues = Cues()
    outcomes: tuple[Outcome, ...] = ()
    busy: bool = False  # a skill is running; only HALT and SPEAK may be sent
    looked: bool = True  # False until the first OBSERVE of the episode has filled `entities`
    fault: str = ""  # a sensor gives nonsense, and the body is holding still
    facts: frozenset[Fact] = frozenset()  # all that is true of what it perceives
    goal: frozenset[Fact] = frozenset()  # to be made true; it counts as an order
    reward: float = 0.0  # since the last percept
    seek_reward: bool = False  # an order to earn as much as it can
    goal_not: frozenset[Fact] = frozenset()  # to be made false, as a part of `goal`
    relations: tuple[Relation, ...] = ()  # the kinds of fact that words can ask for


class Body(Protocol):
    @property
    def skills(self) -> Sequence[SkillSpec]: ...

    def sense(self) -> Percept:
        """The present percept. Cues and outcomes are handed over once."""
        ...

    def act(self, intent: Intent) -> None:
        """Start a skill, and return at once."""
        ...


class Surroundings(Protocol):
    """What the world tells a body outright, beside what its sensors show."""

    @property
    def places(self) -> tuple[Place, ...]:
        """Names and extents. A place's colour has to be seen."""
        ...

    @property
    def rules(self) -> Rules: ...

    def listen(self) -> Cues: ...

    def say(self, text: str) -> None:
        """The robot speaks."""
        ...
