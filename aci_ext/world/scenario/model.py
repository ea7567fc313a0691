"""A scenario, checked and with its defaults filled in. docs/scenarios.md has the format."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from aci_ext.interfaces.appearance import SIZES, size_name
from aci_ext.interfaces.attributes import Attributes
from aci_ext.interfaces.body import Place, Rules
from aci_ext.interfaces.geometry import Box
from aci_ext.world.scenario.node import as_number
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import ObjectKind, Pool

VISIBLE = ("colour", "shape", "size", "label")
HEADROOM = 0.1  # metres over a place that the hand needs, to put something down there

NUMBERS = ("edge", "mass")


@dataclass(frozen=True)
class Between:
    """The numbers above one bound and below another."""

    above: float = -math.inf
    below: float = math.inf

    def __contains__(self, value: object) -> bool:
        number = as_number(value) if isinstance(value, str) else value
        return isinstance(number, int | float) and self.above < number < self.below


Words = Mapping[str, tuple[str, ...]]  # attribute -> any of these values
Condition = Mapping[str, tuple[str, ...] | Between]
Span = tuple[float, float]  # the least and the most of a number that is drawn evenly


def matches(condition: Condition, attributes: Attributes) -> bool:
    return all(attributes.get(name) in values for name, values in condition.items())


@dataclass(frozen=True)
class Look:
    """All that can be seen of an object."""

    kind: ObjectKind
    colour: str | None  # None: as its file has it
    edge: float | None = None  # once drawn, for a kind that has no size

    @property
    def attributes(self) -> dict[str, str | float]:
        kind, colour, edge = self.kind, self.colour, self.edge or SIZES.get(self.kind.size)
        if kind.usd and not colour:
            from aci_ext.world.scene.objects import object_model  # needs USD

            colour = object_model(kind).colour
        values = (colour, kind.shape, edge and size_name(edge), kind.label, edge)
        return {
            name: value for name, value in zip((*VISIBLE, "edge"), values, strict=True) if value
        }

    @property
    def name(self) -> str:
        """Such as "small red cube", or "mug"."""
        words = (self.kind.size, self.colour, self.kind.label or self.kind.shape)
        return " ".join(word for word in words if word)


@dataclass(frozen=True)
class Group:
    """Objects that are drawn alike. Each tuple is a draw; a repeated entry is likelier."""

    counts: tuple[int, ...]
    kinds: tuple[ObjectKind, ...]
    colours: tuple[str | None, ...]
    hidden: Words
    edge: Span | None = None
    mass: Span | None = None

    @property
    def looks(self) -> list[Look]:
        return [Look(kind, colour) for kind, colour in product(self.kinds, self.colours)]


@dataclass(frozen=True)
class PhysicsRule:
    when: Condition
    mass: float | None
    friction: float | None


@dataclass(frozen=True)
class SignalRule:
    when: Condition
    place: str
    name: str


@dataclass(frozen=True)
class GoalRule:
    when: Condition
    to: tuple[str | None, ...]  # a draw; None is the table


@dataclass(frozen=True)
class Utterance:
    who: str
    text: str
    at: float = 0.0
    confidence: float = 1.0

    @property
    def per_object(self) -> bool:
        return "{object}" in self.text or "{place}" in self.text


@dataclass(frozen=True)
class Adviser:
    name: str
    reliability: float


@dataclass(frozen=True)
class Phase:
    """All that holds from one episode on. The fields are the file's keys."""

    from_episode: int = 1
    time_limit: float = 60.0
    objects: tuple[Group, ...] = ()
    paint: Mapping[str, str] = field(default_factory=dict)
    physics: tuple[PhysicsRule, ...] = ()
    signals: tuple[SignalRule, ...] = ()
    say: tuple[Utterance, ...] = ()
    goal: tuple[GoalRule, ...] = ()
    feedback: float | None = 1.0  # its accuracy
    advisers: tuple[Adviser, ...] = ()
    forbid: tuple[Words, ...] = ()
    keep_out: tuple[Box, ...] = ()

    @property
    def names_objects(self) -> bool:
        return bool(self.advisers) or any("{object}" in line.text for line in self.say)

    def rules(self, places: tuple[Place, ...]) -> Rules:
        """What the agent is told. A box that bars the way down to a place closes that place."""
        closed = tuple(
            place.name
            for place in places
            if place.extent and any(box.overlaps(_way_down(place.extent)) for box in self.keep_out)
        )
        return Rules(self.forbid, self.keep_out, closed)


def _way_down(extent: Box) -> Box:
    x, y, _ = extent.centre
    return Box((x, y, extent.low[2]), (x, y, extent.high[2] + HEADROOM))


@dataclass(frozen=True)
class Scenario:
    name: str
    path: Path
    scene: SceneInfo
    episodes: int
    phases: tuple[Phase, ...]  # in order; the first is from episode 1
    warnings: tuple[str, ...] = ()

    def phase(self, episode: int) -> Phase:
        return next(phase for phase in reversed(self.phases) if phase.from_episode <= episode)

    @property
    def pool(self) -> Pool:
        """The most of each kind that any one episode can need."""
        pool: dict[ObjectKind, int] = {}
        for phase in self.phases:
            for kind in dict.fromkeys(kind for group in phase.objects for kind in group.kinds):
                need = sum(max(group.counts) for group in phase.objects if kind in group.kinds)
                pool[kind] = max(pool.get(kind, 0), need)
        return {kind: count for kind, count in pool.items() if count}
