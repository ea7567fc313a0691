"""What an arm can do with things, and what it can see of the result.

The arm and its twin without physics both announce these, so one brain serves in either.
"""

from collections.abc import Iterable

from aci_ext.interfaces.body import Effect, Place, Relation, SkillSpec

THING, PLACE, DRAWER, BUTTON = "entity", "place", "drawer", "button"  # types

ON = Relation("on", (THING, THING), ("on", "onto", "on top of"), ("off",))
NEXT_TO = Relation("next_to", (THING, THING), ("next to", "beside"), ("away from",))
IN = Relation("in", (THING, PLACE), ("in", "into", "inside", "on", "onto"), ("out of", "off"))
OPEN = Relation("open", (PLACE,), ("open",), ("shut", "close", "closed"))

LOOK = SkillSpec("look", Effect.OBSERVE, seconds=1.0)
MOVE = SkillSpec("move", Effect.RELOCATE, ("entity", "place"), seconds=4.5)
LIFT = SkillSpec("lift", Effect.PROBE, ("entity",), seconds=3.5)
HOLD = SkillSpec("hold", Effect.HALT)
SPEAK = SkillSpec("speak", Effect.SPEAK, ("text",))

PUT_IN = SkillSpec("put_in", Effect.OTHER, seconds=6.4, types=(THING, PLACE))
PUT_ON = SkillSpec("put_on", Effect.OTHER, seconds=5.8, types=(THING, THING))
PUT_NEXT_TO = SkillSpec("put_next_to", Effect.OTHER, seconds=5.8, types=(THING, THING))
TAKE_OFF = SkillSpec("take_off", Effect.OTHER, seconds=5.8, types=(THING,))
PRESS = SkillSpec("press", Effect.OTHER, seconds=4.5, verbs=("push",), types=(BUTTON,))
PULL_OPEN = SkillSpec("pull_open", Effect.OTHER, seconds=5.2, verbs=("pull",), types=(DRAWER,))
PUSH_SHUT = SkillSpec("push_shut", Effect.OTHER, seconds=5.2, types=(DRAWER,))

RELATIONS = (ON, NEXT_TO, IN, OPEN)
_SKILLS = (PUT_IN, PUT_ON, PUT_NEXT_TO, TAKE_OFF, PRESS, PULL_OPEN, PUSH_SHUT)


def handling_skills(places: Iterable[Place]) -> tuple[SkillSpec, ...]:
    """Those that have something to act on among these places."""
    present = {THING, *(name for place in places for name in place.types or (PLACE,))}
    return tuple(skill for skill in _SKILLS if present.issuperset(skill.types or ()))


def is_surface(place: Place) -> bool:
    """Whether a thing can be tried on it and taken back: not a bin, a drawer or a button."""
    return not place.final and set(place.types) <= {PLACE}


def takes_things(place: Place) -> bool:
    return not place.types or PLACE in place.types


def is_walled(place: Place) -> bool:
    """A bin or a drawer, and no mere surface."""
    return place.final or (place.mechanism is not None and takes_things(place))
