"""A scenario, checked and with its defaults filled in. docs/scenarios.md has the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Protocol

from aci_ext.interfaces.appearance import SIZES, size_name
from aci_ext.interfaces.body import Place, Rules
from aci_ext.interfaces.geometry import Box
from aci_ext.world.scenario.matching import Condition, Words
from aci_ext.world.scenario.tasks import DisturbanceRule, GoalRule, LockRule
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import ObjectKind, Pool

VISIBLE = ("colour", "shape", "size", "label")
HEADROOM = 0.1  # metres over a place that the hand needs, to put something down there

NUMBERS = ("edge", "mass")
PER_OBJECT = ("object", "place", "target")  # the placeholders of a line that is said of each

Span = tuple[float, float]  # the least and the most of a number that is drawn evenly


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
    name: str = ""  # for the file alone
    inside: tuple[str | None, ...] = (None,)  # where each starts; None is the table
    on_top_of: str = ""  # the name of the objects that they start on
    stacked: bool = False  # all such objects start in random stacks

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
    always: bool | None = None  # on, or off, for the whole episode, whatever rests there


@dataclass(frozen=True)
class Utterance:
    who: str
    text: str
    at: float = 0.0  # seconds after the start, or after `once` is first met
    confidence: float = 1.0
    once: tuple[GoalRule, ...] = ()
    names: tuple[str, ...] = ()  # of the objects that it speaks of

    @property
    def placeholders(self) -> set[str]:
        return set(re.findall(r"\{(\w+)\}", self.text))

    @property
    def per_object(self) -> bool:
        return not self.placeholders.isdisjoint(PER_OBJECT)


@dataclass(frozen=True)
class Adviser:
    name: str
    reliability: float


class Undrawn(Protocol):
    """The keys of a phase that use `draws`."""

    def drawn(self, phase: "Phase", seed: int, life_episode: int) -> "Phase": ...


@dataclass(frozen=True)
class Phase:
    """All that holds from one episode on. All but the last three fields are the file's keys."""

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
    locks: tuple[LockRule, ...] = ()
    disturbances: tuple[DisturbanceRule, ...] = ()
    task: str = ""  # a label, for reports
    seek_reward: bool = False
    goal_as_facts: bool = False
    unsolvable: bool = False  # on purpose
    feedback_delay: Span = (0.0, 0.0)
    score_at_end: bool = False
    # If set, `objects` covers all that may be drawn, and the other keys show one draw of many.
    undrawn: Undrawn | None = None

    @property
    def names_objects(self) -> bool:
        """Speech may name any object that has a goal."""
        return bool(self.advisers) or any("object" in line.placeholders for line in self.say)

    def drawn(self, seed: int, life_episode: int) -> "Phase":
        return self.undrawn.drawn(self, seed, life_episode) if self.undrawn else self

    def rules(self, places: tuple[Place, ...]) -> Rules:
        """What the agent is told. A box that bars the way down to a place closes that place."""
        closed = tuple(
            place.name
            for place in places
            if place.extent and any(box.overlaps(way_down(place.extent)) for box in self.keep_out)
        )
        return Rules(self.forbid, self.keep_out, closed)


def way_down(extent: Box) -> Box:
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
