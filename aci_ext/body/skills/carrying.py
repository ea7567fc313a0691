"""What all the skills that take a thing somewhere have in common."""

from collections.abc import Callable
from contextlib import suppress

from aci_ext.body.arm import Arm
from aci_ext.body.ending import Blocked, Failed, Surprised
from aci_ext.body.relations import is_aloft
from aci_ext.body.scene import Scene
from aci_ext.body.skills.glance import let_settle
from aci_ext.body.skills.hand import Astray, Dropped, Hand, Slipped
from aci_ext.body.skills.plans import Approach, Grip, Leg, approaches, delivery, next_approach
from aci_ext.body.skills.spots import Spots
from aci_ext.body.steps import Steps
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.body import Attributes

_MOST_GRASPS = 3  # tried against a destination
_EASING = 10  # control steps
_SHUTTING = 0.6  # seconds for a lid to start moving, once what held it open is lifted


def persevere(hand: Hand, attempt: Callable[[list[Grip]], Steps[Attributes]]) -> Steps[Attributes]:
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
                yield from recover(hand)
            if retries == 0:
                if isinstance(surprise, Dropped):
                    raise Failed("I kept dropping it", hand.findings) from surprise
                raise
            if isinstance(surprise, Dropped):
                hand.arm.set_vigour(0.0)
        retries -= 1


def recover(hand: Hand) -> Steps[None]:
    """Look. An arm that has run into something is surprised anew until it has stopped pressing."""
    for _ in range(_EASING):
        with suppress(Surprised):
            return (yield from hand.look(at_rest=True))
    yield from hand.look(at_rest=True)


def bring(
    hand: Hand, entity: str, aim: Callable[[Thing], Spots], tried: list[Grip], *, wary: bool
) -> Steps[None]:
    """Pick a thing up, unless it is held, and let it go at one of the spots that `aim` gives.

    If `wary`, it is surprised by any change to the scene on the way.
    """
    arm = hand.arm
    if hand.grip is not None and hand.holds(entity):
        leg = yield from delivery(arm, hand.grip, arm.pose, aim(hand.grip.thing))
    else:
        yield from hand.empty()
        thing = yield from let_settle(hand, entity)
        spots, source = aim(thing), arm.scene.place_of(thing)
        approach, leg = yield from _plan(arm, thing, spots, tried)
        tried.append(approach.grip)
        with arm.heeding(wary):
            yield from hand.take(approach)
        if source and spots.lidded:
            yield from hand.carry(arm.wait(_SHUTTING))
            yield from arm.check()
    with arm.heeding(wary):
        yield from hand.deliver(leg)


def require_open(hand: Hand, entity: str, place: str | None) -> Steps[None]:
    """Fail at a shut place, with the thing back where it was."""
    if place is not None and place not in hand.arm.scene.fixtures.open:
        if hand.holds(entity):
            yield from hand.restore()
            yield from hand.look(at_rest=True)
        raise Failed("")


def require_uncovered(arm: Arm, entity: str) -> None:
    """Whatever is on top would come along, or fall."""
    if entity in arm.scene.under.values():
        raise Failed("")


def require_harmless_load(scene: Scene, entity: str | None) -> None:
    """What is set on a stack may shift any of it, so all of it must be known to be permitted."""
    while entity:
        thing, entity = scene.thing(entity), scene.under.get(entity)
        unseen = not entity and not scene.place_of(thing) and is_aloft(thing, scene.terrain.level)
        if scene.rules.may_forbid(thing.entity) or (unseen and scene.rules.forbid):
            raise Blocked("I must not touch what it would stand on")


def _plan(arm: Arm, thing: Thing, spots: Spots, failed: list[Grip]) -> Steps[tuple[Approach, Leg]]:
    refusals: list[Blocked] = []
    try:
        ways = approaches(arm, thing, failed)
        for _ in range(_MOST_GRASPS):
            approach = yield from next_approach(ways)
            try:
                leg = yield from delivery(arm, approach.grip, approach.grip.lifted, spots)
                return approach, leg
            except Blocked as refusal:
                refusals.append(refusal)
    except Blocked as refusal:
        refusals.append(refusal)
    raise refusals[0]
