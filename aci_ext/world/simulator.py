"""The Simulator interface, which MuJoCo and Isaac Sim implement.

The simulator owns the loop and calls back after each physics step. Objects come from a pool
that is fixed when the stage is built: a reset moves, paints and weighs them, and deletes none.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.interfaces.robot import Robot


@dataclass(frozen=True)
class ObjectKind:
    """What a pooled body cannot change: a built-in shape and size, or a user's file."""

    shape: str = ""
    size: str = ""
    usd: Path | None = None  # or OBJ, STL or GLB
    label: str = ""
    scale: float | None = None  # metres in a unit of the file; None keeps what it says
    up: str | None = None  # likewise: "X", "Y" or "Z"
    edge: float | None = None  # in place of `size`: the most that a placement's own edge can be


Pool = Mapping[ObjectKind, int]  # how many of each kind one episode may need


@dataclass(frozen=True)
class Placement:
    """One object at the start of an episode."""

    kind: ObjectKind
    position: Vec3  # of the middle of its underside
    yaw: float
    colour: str | None  # None keeps what its file says; so do the next two
    mass: float | None
    friction: float | None
    edge: float | None = None  # metres, for a built-in shape that is not of its kind's size
    inside: str | None = None  # the place that it starts in
    on_top_of: int | None = None  # the index of the object that it starts on


@dataclass(frozen=True)
class Layout:
    objects: tuple[Placement, ...]
    paint: Mapping[str, str] = field(default_factory=dict)  # place -> colour; grey otherwise
    locked: frozenset[str] = frozenset()  # the places that start locked


@dataclass(frozen=True)
class ObjectStates:
    """The true state of the layout's objects, in the layout's order."""

    centres: Array  # (N, 3)
    speeds: Array  # (N,), metres a second
    quaternions: Array | None = None  # (N, 4); None if all stand as they were put down


class Truth(Protocol):
    """The true state, for the referee alone."""

    def object_states(self) -> ObjectStates: ...

    def touched_objects(self) -> frozenset[int]:
        """Indexes of the objects that any part of the robot is in contact with now."""
        ...

    def robot_points(self) -> Array:
        """(M, 3) points on the surface of the robot's moving links, for keep-out checks."""
        ...

    def travel(self) -> Mapping[str, float]:
        """For each place with a moving part, from 0, shut or up, to 1, open or pressed."""
        ...


class Simulator(Robot, Truth, Protocol):
    @property
    def name(self) -> str: ...

    @property
    def timestep(self) -> float: ...

    def reset(self, layout: Layout) -> None:
        """Send the arm home, lay the objects out and zero the time. Never from a step callback.

        What follows depends on the layout and the targets alone, not on earlier episodes.
        """
        ...

    def run(self, on_step: Callable[[], bool]) -> None:
        """Step, calling `on_step` after each step, until it returns False or the window closes.

        One that also has `call_back_after(steps)` is told when it may take several at once.
        """
        ...

    def lock(self, places: frozenset[str]) -> None:
        """Just these are locked from now on. Lids follow; an open drawer is held once shut."""
        ...

    def shut(self, place: str) -> None:
        """Someone pushes this drawer shut, which takes about a second."""
        ...

    def displace(self, index: int, position: Vec3) -> None:
        """Someone stands this object there, by the middle of its underside, as it first stood."""
        ...

    def show_signals(self, places: Sequence[str]) -> None:
        """Light the lamps of these places, for people watching."""
        ...

    def photograph(self, width: int, height: int) -> NDArray[np.uint8]:
        """(height, width, 3), the scene from a spectator's view, for reports and videos."""
        ...

    def close(self) -> None: ...
