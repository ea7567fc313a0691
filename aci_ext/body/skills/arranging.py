"""The skills that put a thing in, on or next to another, and take it off again."""

from abc import abstractmethod

from aci_ext.body.arm import Arm
from aci_ext.body.ending import Blocked, Failed
from aci_ext.body.relations import is_aloft
from aci_ext.body.scene import Scene
from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.carrying import (
    bring,
    persevere,
    require_harmless_load,
    require_open,
    require_uncovered,
)
from aci_ext.body.skills.destinations import apart, beside, destination, into, on_top
from aci_ext.body.skills.glance import UPSET, make_sure
from aci_ext.body.skills.hand import Astray, Hand
from aci_ext.body.skills.plans import Grip
from aci_ext.body.skills.spots import Spots
from aci_ext.body.steps import Steps
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces import handling
from aci_ext.interfaces.body import Attributes, Fact, Intent, Place
from aci_ext.interfaces.handling import is_walled


class _Arranging(Skill):
    """It fails only if all is as it was, and never says why. `to` is the second argument."""

    @abstractmethod
    def _is_done(self, scene: Scene, thing: Thing, to: str) -> bool: ...

    @abstractmethod
    def _spots(self, arm: Arm, thing: Thing, to: str) -> Spots: ...

    def _require(self, hand: Hand, thing: Thing, to: str) -> Steps[None]:
        """Raise if the destination does not allow it."""
        yield from ()

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        yield from make_sure(hand)
        arm, (entity, to, *_) = hand.arm, (*intent.args, "")
        before, start = arm.scene.facts, arm.drives.setpoint

        def attempt(tried: list[Grip]) -> Steps[Attributes]:
            if _the_rest(arm.scene.facts, entity) != _the_rest(before, entity):
                raise Failed("")
            return (yield from self._try(hand, entity, to, tried))

        try:
            return (yield from persevere(hand, attempt))
        except (Failed, Blocked) as ending:
            if arm.drives.setpoint != start:
                if hand.holds(entity):
                    yield from hand.restore()
                if not arm.is_home:
                    yield from hand.look(at_rest=True)
            if isinstance(ending, Blocked):
                raise
            if arm.scene.facts != before:
                raise Blocked(UPSET, ending.findings) from ending
            raise Failed("", ending.findings) from ending

    def _try(self, hand: Hand, entity: str, to: str, tried: list[Grip]) -> Steps[Attributes]:
        arm, scene = hand.arm, hand.arm.scene
        thing = scene.thing(entity)
        if not hand.holds(entity) and self._is_done(scene, thing, to):
            if tried:
                return hand.findings
            raise Failed("")
        yield from self._require(hand, thing, to)
        require_uncovered(arm, entity)
        if (source := _enclosure(scene, thing)) and source.final and not tried:
            raise Failed("")
        yield from bring(hand, entity, lambda held: self._spots(arm, held, to), tried, wary=True)
        yield from hand.look(at_rest=True)
        if not self._is_done(scene, scene.thing(entity), to):
            raise Astray("it was not where I put it")
        return hand.findings


class PutIn(_Arranging):
    spec = handling.PUT_IN

    def _is_done(self, scene: Scene, thing: Thing, to: str) -> bool:
        return scene.place_of(thing) == to

    def _require(self, hand: Hand, thing: Thing, to: str) -> Steps[None]:
        destination(hand.arm.scene, to)
        yield from require_open(hand, thing.id, to)

    def _spots(self, arm: Arm, thing: Thing, to: str) -> Spots:
        return into(arm.scene, thing, arm.scene.place(to))


class PutOn(_Arranging):
    spec = handling.PUT_ON

    def _is_done(self, scene: Scene, thing: Thing, to: str) -> bool:
        return scene.under.get(thing.id) == to

    def _require(self, hand: Hand, thing: Thing, to: str) -> Steps[None]:
        scene = hand.arm.scene
        require_harmless_load(scene, to)
        require_uncovered(hand.arm, to)
        if to == thing.id or hand.holds(to) or _enclosure(scene, scene.thing(to)):
            raise Failed("")
        yield from ()

    def _spots(self, arm: Arm, thing: Thing, to: str) -> Spots:
        return on_top(arm.scene, arm.scene.thing(to))


class PutNextTo(_Arranging):
    spec = handling.PUT_NEXT_TO

    def _is_done(self, scene: Scene, thing: Thing, to: str) -> bool:
        return (handling.NEXT_TO.name, thing.id, to) in scene.facts

    def _require(self, hand: Hand, thing: Thing, to: str) -> Steps[None]:
        scene, other = hand.arm.scene, hand.arm.scene.thing(to)
        if to == thing.id or hand.holds(to) or _enclosure(scene, other) or _is_up(scene, other):
            raise Failed("")
        yield from ()

    def _spots(self, arm: Arm, thing: Thing, to: str) -> Spots:
        return beside(arm.scene, thing, arm.scene.thing(to))


class TakeOff(_Arranging):
    spec = handling.TAKE_OFF

    def _is_done(self, scene: Scene, thing: Thing, to: str) -> bool:
        return not scene.place_of(thing) and not _is_up(scene, thing)

    def _spots(self, arm: Arm, thing: Thing, to: str) -> Spots:
        return apart(arm, thing)


def _the_rest(facts: frozenset[Fact], entity: str) -> set[Fact]:
    """How the other things stand to each other. If that changes, the mind must think again."""
    names = handling.ON.name, handling.NEXT_TO.name
    return {fact for fact in facts if fact[0] in names and entity not in fact[1:]}


def _enclosure(scene: Scene, thing: Thing) -> Place | None:
    """The bin or the drawer that it is in."""
    name = scene.place_of(thing)
    return scene.place(name) if name and is_walled(scene.place(name)) else None


def _is_up(scene: Scene, thing: Thing) -> bool:
    unplaced = not scene.place_of(thing)
    return thing.id in scene.under or (unplaced and is_aloft(thing, scene.terrain.level))
