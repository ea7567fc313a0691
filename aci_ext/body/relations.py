"""What is on, next to and in what."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product

import numpy as np

from aci_ext.body.motion.shape import Block, turn
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.body import Fact
from aci_ext.interfaces.handling import NEXT_TO, ON

BESIDE = 0.025  # metres between the sides of two things that are next to each other
_STICKY = 0.004  # more, before they cease to be: a fact must not come and go with the noise
_TOUCHING = 0.012  # between one thing's underside and another's top, as measured
_CORNERS = np.array(list(product((-1.0, 1.0), (-1.0, 1.0), [0.0])))


def supports(things: Sequence[Thing]) -> dict[str, str]:
    """The id of what each thing rests on, for those that rest on another."""
    found = {}
    for thing in things:
        own = thing.bounds
        under = [
            (math.dist(own.centre[:2], other.bounds.centre[:2]), other.id)
            for other in things
            if abs(own.bottom - other.bounds.top) < _TOUCHING
            and other.bounds.centre[2] < own.bottom
            and own.is_over(other.bounds)
        ]
        if under:
            found[thing.id] = min(under)[1]
    return found


def is_aloft(thing: Thing, level: float) -> bool:
    """Whether it stands well above the table, be it on something that does not show."""
    return thing.bounds.bottom > level + 1.5 * _TOUCHING


def arrangement(
    loose: Sequence[Thing], under: Mapping[str, str], level: float, before: Collection[Fact]
) -> set[Fact]:
    """`on` and `next_to`, among things that are in no bin or drawer."""
    names = {thing.id for thing in loose}
    facts: set[Fact] = {(ON.name, a, b) for a, b in under.items() if {a, b} <= names}
    grounded = [thing for thing in loose if thing.id not in under and not is_aloft(thing, level)]
    for a, b in combinations(grounded, 2):
        fact = (NEXT_TO.name, a.id, b.id)
        if gap(a, b) < BESIDE + _STICKY * (fact in before):
            facts |= {fact, (NEXT_TO.name, b.id, a.id)}
    return facts


def gap(one: Thing, other: Thing) -> float:
    """Between their sides, seen from above."""
    (a, a_radius), (b, b_radius) = _footprint(one), _footprint(other)
    apart = math.dist(a.centre[:2], b.centre[:2]) - math.hypot(*a.half[:2], *b.half[:2]) * 2
    if apart < 4 * BESIDE:
        apart = min(
            there.beyond(corner)
            for here, there in ((a, b), (b, a))
            for corner in (_CORNERS * here.half) @ turn(here.yaw).T + here.centre
        )
    return apart - a_radius - b_radius


def _footprint(thing: Thing) -> tuple[Block, float]:
    """A rectangle, and how far round it the thing reaches."""
    if thing.surface is None and thing.attributes.get("shape") == "cylinder":
        return Block(thing.bounds.centre, (0.0, 0.0, 0.0)), thing.bounds.half[0]
    return thing.bounds, 0.0
