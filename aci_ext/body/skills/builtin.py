"""The skills that move the arm: look, move and lift."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from aci_ext.body.arm import Arm, Steps
from aci_ext.body.ending import Blocked, Failed, Surprised
from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.glance import confirm_delivery, let_settle
from aci_ext.body.skills.hand import Astray, Dropped, Hand, Slipped
from aci_ext.body.skills.plans import Approach, Grip, Leg, approaches, delivery, next_approach
from aci_ext.body.skills.spots import spots_in, spots_on_table
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.body import Attributes, Effect, Intent, SkillSpec
from aci_ext.interfaces.geometry import Array, Box

_MOST_GRASPS = 3  # tried against a destination
_HOLDING = 0.3  # seconds
_EASING = 10  # control steps
_ELSEWHERE = 0.06  # a move to the table shifts a loose object at least this far


class Look(Skill):
    spec = SkillSpec("look", Effect.OBSERVE, seconds=1.0)

    def run(self, hand: Hand, intent: Intent) -> Steps[None]:
        yield from hand.look()


class Move(Skill):
    """To a place, or with no place to a free spot on the table."""

    spec = SkillSpec("move", Effect.RELOCATE, ("entity", "place"), seconds=4.5)

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        return (yield from _persevere(hand, lambda tried: self._attempt(hand, intent, tried)))

    def _attempt(self, hand: Hand, intent: Intent, tried: list[Grip]) -> Steps[Attributes]:
        arm, place = hand.arm, intent.place
        thing = arm.scene.thing(intent.entity)
        if hand.grip is not None and hand.holds(thing.id):
            leg = yield from delivery(
                arm, hand.grip, arm.pose, *_spots(arm, hand.grip.thing, place)
            )
        elif hand.grip is None and place and arm.scene.place_of(thing) == place:
            return hand.findings if tried else {}
        else:
            yield from hand.empty()
            thing = yield from let_settle(hand, thing.id)
            approach, leg = yield from _plan(arm, thing, place, tried)
            tried.append(approach.grip)
            yield from hand.take(approach)
        yield from hand.deliver(leg)
        yield from confirm_delivery(hand, thing.id, place)
        return hand.findings


class Lift(Skill):
    """Raise an object clear of the table, weigh it, and set it down again."""

    spec = SkillSpec("lift", Effect.PROBE, ("entity",), seconds=3.5)

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        return (yield from _persevere(hand, lambda tried: self._attempt(hand, intent, tried)))

    def _attempt(self, hand: Hand, intent: Intent, tried: list[Grip]) -> Steps[Attributes]:
        arm = hand.arm
        if not hand.holds(intent.entity):
            yield from hand.empty()
            thing = yield from let_settle(hand, intent.entity)
            approach = yield from next_approach(approaches(arm, thing, tried))
            tried.append(approach.grip)
            yield from hand.take(approach)
            yield from hand.carry(arm.wait(_HOLDING))
        yield from hand.empty()
        return hand.findings


def _persevere(hand: Hand, attempt: Callable[[list[Grip]], Steps[Attributes]]) -> Steps[Attributes]:
    """After a miss, a bump or a drop, look again and retry. Each attempt lists its grip."""
    retries, tried = hand.arm.config.retries, list[Grip]()
    while True:
        try:
            try:
                return (yield from attempt(tried))
            except Slipped as slip:
                yield from hand.confirm(slip)
                if slip.thing.surface is None or not retries:  # no other grasp would be firmer
                    raise
        except Surprised as surprise:
            if not isinstance(surprise, Astray):
                yield from _recover(hand)
            if retries == 0:
                if isinstance(surprise, Dropped):
                    raise Failed("I kept dropping it", hand.findings) from surprise
                raise
            if isinstance(surprise, Dropped):
                hand.arm.set_vigour(0.0)
        retries -= 1


def _recover(hand: Hand) -> Steps[None]:
    """Look. An arm that has run into something is surprised anew until it has stopped pressing."""
    for _ in range(_EASING):
        with suppress(Surprised):
            return (yield from hand.look())
    yield from hand.look()


def _plan(
    arm: Arm, thing: Thing, place: str | None, failed: list[Grip]
) -> Steps[tuple[Approach, Leg]]:
    spots, extent = _spots(arm, thing, place)
    refusals: list[Blocked] = []
    try:
        ways = approaches(arm, thing, failed)
        for _ in range(_MOST_GRASPS):
            approach = yield from next_approach(ways)
            try:
                leg = yield from delivery(arm, approach.grip, approach.grip.lifted, spots, extent)
                return approach, leg
            except Blocked as refusal:
                refusals.append(refusal)
    except Blocked as refusal:
        refusals.append(refusal)
    raise refusals[0]


def _spots(arm: Arm, thing: Thing, place: str | None) -> tuple[Array, Box | None]:
    scene = arm.scene
    if place is None:
        origin = np.array(thing.bounds.centre[:2])
        spots = spots_on_table(scene, thing, origin)
        return spots[np.linalg.norm(spots[:, :2] - origin, axis=1) > _ELSEWHERE], None
    extent, walled = scene.place(place).extent, scene.place(place).final
    if place in scene.rules.closed_places:
        raise Blocked("that place is closed to me")
    if extent is None:
        raise Blocked("I do not know where that place is")
    return spots_in(scene, thing, extent, walled=walled), extent
