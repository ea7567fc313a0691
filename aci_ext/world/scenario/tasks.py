"""Goals, locks and disturbances as a file states them, before any object is drawn."""

from dataclasses import dataclass
from enum import StrEnum

from aci_ext.world.scenario.matching import Condition


class Want(StrEnum):
    """What a goal asks for. Each but `STAY` is a key of a goal rule."""

    TO = "to"  # a place, or the bare table
    ON_TOP_OF = "on_top_of"
    NEXT_TO = "next_to"
    OPEN = "open"
    SHUT = "shut"
    PRESS = "press"
    STAY = "stay"  # of an object that no rule matches: on the table, or where it began


OF_PLACES = (Want.OPEN, Want.SHUT, Want.PRESS)
ANYWHERE = "anywhere"


@dataclass(frozen=True)
class GoalRule:
    when: Condition
    to: tuple[str | None, ...]  # a draw; None is the table. The place itself, for `OF_PLACES`
    want: Want = Want.TO
    other: Condition | None = None  # what it must be on top of, or next to
    step: int = 0  # it counts only if it is met after all of a lower step; 0 is at any time


@dataclass(frozen=True)
class LockRule:
    """It holds its place shut until all that it asks for is so."""

    place: str
    press: tuple[str, ...] | Condition | None = None  # any of these buttons, or any like this
    load: str | None = None  # the place on which a thing must rest
    when: Condition | None = None  # and what that thing must be


class Mischief(StrEnum):
    TOPPLE = "topple"
    TAKE_OUT = "take_out"
    SHUT = "shut"


@dataclass(frozen=True)
class DisturbanceRule:
    mischief: Mischief
    when: Condition  # the things that it may befall
    place: str | None = None  # the drawer that is shut
    at: float = 0.0  # seconds after the start, or after `once` is first met
    once: tuple[GoalRule, ...] = ()
