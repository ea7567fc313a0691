"""Notice that someone else has changed the scene."""

import math
from dataclasses import replace

from aci_ext.body.fixtures import Fixtures
from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.camera import is_sound
from aci_ext.body.vision.changes import has_gone, strays
from aci_ext.body.vision.moving_parts import read_travel
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_SHIFTED = 0.15  # of a part's travel
_SAME = 0.03  # metres
_IN_HAND = 0.2  # from the hand, since a picture may be some steps old


class Watch:
    """Compares later pictures with the one that `things` were seen in.

    What does not fit even that one is let be: a user's vision need not report every object.
    """

    def __init__(self, frame: Frame, things: list[Thing]) -> None:
        self._pose = frame.pose  # as corrected
        self._unfit = {thing.id for thing in things if has_gone(frame, thing.bounds, thing.surface)}
        self._unreported = strays(frame, [thing.reach for thing in things])

    def differs(
        self, frame: Frame, things: list[Thing], fixtures: Fixtures, hand: Array | None
    ) -> bool:
        """`hand` (3,) is where it carries something that is not among `things`."""
        if not is_sound(frame):
            return False
        frame = replace(frame, pose=self._pose)
        for name, share in read_travel(frame, fixtures.places, fixtures.travel).items():
            if abs(share - fixtures.share(name)) > _SHIFTED:
                return True

        def binned(bounds: Block) -> bool:
            """What is let fall into a bin lands where it will."""
            return any(place.final for place, _ in fixtures.under(bounds))

        for thing in things:
            watched = thing.id not in self._unfit and not binned(thing.bounds)
            if watched and has_gone(frame, thing.bounds, thing.surface):
                return True
        return any(
            not binned(Block(tuple(point), (_SAME, _SAME, 0.0)))
            and (hand is None or math.dist(point, hand) > _IN_HAND)
            and all(math.dist(point, old) > _SAME for old in self._unreported)
            for point in strays(frame, [thing.reach for thing in things])
        )
