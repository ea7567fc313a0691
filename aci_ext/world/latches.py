"""How lids and drawers are driven, in any simulator: by their joints' own drives alone."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from aci_ext.world.scene.parts import Drive, Part

_CATCH = 0.1  # the share of its travel from which a locked drawer draws itself shut
_HOME = 0.01  # and within which it is shut
_DRAG = 20.0  # N s/m, for a drawer whose joint has no damping of its own
_PUSH = Drive(0.0, 240.0, 60.0, 40.0)  # gentle, so that what is inside rides along
_BOLT = Drive(0.0, 40_000.0, 400.0)  # gives 1 mm to a hand's pull
_POLL = 10  # steps between looks at a drawer that is about to be caught
_PATIENCE = 150  # such looks, after which a push at a jammed drawer is given up


def first_shares(parts: Mapping[str, Part], locked: frozenset[str]) -> dict[str, float]:
    """An episode starts with lids open unless locked, drawers shut and buttons up."""
    return {
        name: float(part.mechanism.kind == "lid" and name not in locked)
        for name, part in parts.items()
    }


class Latches:
    """One episode's. It calls `set_drive` for every part at once, and then at each change."""

    def __init__(
        self,
        parts: Mapping[str, Part],
        locked: frozenset[str],
        set_drive: Callable[[Part, Drive], None],
    ) -> None:
        self._parts, self._set_drive = parts, set_drive
        self._drawers = {name for name, part in parts.items() if part.mechanism.kind == "drawer"}
        self._drives: dict[str, Drive] = {}
        self._pushed: dict[str, int] = {}  # with the looks that are left
        self._bolted = self._drawers & locked
        self.lock(locked)

    def lock(self, places: frozenset[str]) -> None:
        lockable = {name for name, part in self._parts.items() if part.mechanism.kind != "button"}
        if unknown := places - lockable:
            raise ValueError(f"{', '.join(sorted(unknown))} has no lid, and is no drawer.")
        self._locked = places
        self._bolted &= places
        self._drive()

    def shut(self, place: str) -> None:
        if place not in self._drawers:
            raise ValueError(f"{place} is no drawer.")
        self._pushed[place] = _PATIENCE
        self._drive()

    def watch(self, steps: int, travel: Callable[[], Mapping[str, float]]) -> None:
        """Call after each step, at least while `waiting`."""
        if not self.waiting or steps % _POLL:
            return
        shares = travel()
        for name in self.waiting:
            left = self._pushed.pop(name, 0) - 1
            if shares[name] < _HOME:
                self._bolted |= {name} & self._locked
            elif left > 0 or (shares[name] < _CATCH and name in self._locked):
                self._pushed[name] = left
        self._drive()

    def _drive(self) -> None:
        self.waiting = set(self._pushed) | (self._drawers & self._locked) - self._bolted
        for name, part in self._parts.items():
            if (drive := self._wanted(name, part)) != self._drives.get(name):
                self._drives[name] = drive
                self._set_drive(part, drive)

    def _wanted(self, name: str, part: Part) -> Drive:
        if part.mechanism.kind == "button":
            return part.drive
        if part.mechanism.kind == "lid":
            return replace(part.drive, target=0.0 if name in self._locked else part.stroke)
        if name in self._bolted:
            return _BOLT
        return _PUSH if name in self._pushed else Drive(0.0, 0.0, part.drive.damping or _DRAG)
