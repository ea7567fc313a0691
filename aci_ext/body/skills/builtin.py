"""The skills that sort things: look, move and lift."""

from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.carrying import (
    bring,
    persevere,
    require_harmless_load,
    require_open,
    require_uncovered,
)
from aci_ext.body.skills.destinations import destination, elsewhere, into
from aci_ext.body.skills.glance import confirm_delivery, let_settle
from aci_ext.body.skills.hand import Hand
from aci_ext.body.skills.plans import Grip, approaches, next_approach
from aci_ext.body.skills.spots import Spots
from aci_ext.body.steps import Steps
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces import handling
from aci_ext.interfaces.body import Attributes, Intent

_HOLDING = 0.3  # seconds


class Look(Skill):
    spec = handling.LOOK

    def run(self, hand: Hand, intent: Intent) -> Steps[None]:
        yield from hand.look()


class Move(Skill):
    """To a place, or with no place to a free spot on the table."""

    spec = handling.MOVE

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        return (yield from persevere(hand, lambda tried: self._attempt(hand, intent, tried)))

    def _attempt(self, hand: Hand, intent: Intent, tried: list[Grip]) -> Steps[Attributes]:
        scene, place = hand.arm.scene, intent.place
        thing = scene.thing(intent.entity)
        if hand.grip is None and place and scene.place_of(thing) == place:
            return hand.findings if tried else {}
        target = destination(scene, place) if place else None
        yield from require_open(hand, thing.id, place)
        require_uncovered(hand.arm, thing.id)

        def aim(thing: Thing) -> Spots:
            return into(scene, thing, target) if target else elsewhere(scene, thing)

        # Where a lid may answer what it does, a glance at the thing is not enough.
        lively = any(each.mechanism for each in scene.places)
        yield from bring(hand, thing.id, aim, tried, wary=lively)
        yield from confirm_delivery(hand, thing.id, place, fully=lively)
        return hand.findings


class Lift(Skill):
    """Raise an object clear of the table, weigh it, and set it down again."""

    spec = handling.LIFT

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        return (yield from persevere(hand, lambda tried: self._attempt(hand, intent, tried)))

    def _attempt(self, hand: Hand, intent: Intent, tried: list[Grip]) -> Steps[Attributes]:
        arm = hand.arm
        if not hand.holds(intent.entity):
            yield from hand.empty()
            thing = yield from let_settle(hand, intent.entity)
            require_uncovered(arm, thing.id)
            require_harmless_load(arm.scene, thing.id)
            approach = yield from next_approach(approaches(arm, thing, tried))
            tried.append(approach.grip)
            yield from hand.take(approach)
            yield from hand.carry(arm.wait(_HOLDING))
        yield from hand.empty()
        return hand.findings
