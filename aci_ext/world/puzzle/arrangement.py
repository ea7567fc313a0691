"""What is where, and what follows from it for the goals and the locks."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from aci_ext.world.scenario.aims import Aim, Lock, Once
from aci_ext.world.scenario.tasks import OF_PLACES, Want


class Arrangement(NamedTuple):
    places: tuple[str | None, ...]  # that each object is in, if only on top of another
    under: tuple[int | None, ...]  # the object that each rests directly on
    beside: frozenset[frozenset[int]] = frozenset()
    open: frozenset[str] = frozenset()  # of the places with a lid, and the drawers
    down: frozenset[str] = frozenset()  # the buttons that are being pressed
    astray: frozenset[int | str] = frozenset()  # objects held or fallen, and places ajar

    def holds(self, aim: Aim) -> bool:
        thing = aim.thing
        if aim.want is Want.PRESS:
            return aim.place in self.down
        if thing is None:
            return aim.place not in self.astray and (aim.place in self.open) == (
                aim.want is Want.OPEN
            )
        if thing in self.astray:
            return False
        if aim.want is Want.ON_TOP_OF:
            return self.under[thing] in aim.others
        if aim.want is Want.NEXT_TO:
            return any(frozenset((thing, other)) in self.beside for other in aim.others)
        if aim.want is Want.STAY:
            return self.places[thing] in (None, aim.place)
        return self.places[thing] == aim.place and bool(aim.place or self.under[thing] is None)

    def meets(self, once: Once) -> bool:
        return all(any(map(self.holds, aims)) for aims in once)

    def above(self, thing: int) -> list[int]:
        """All that rests on it, directly or not."""
        direct = [index for index, below in enumerate(self.under) if below == thing]
        return [each for index in direct for each in (index, *self.above(index))]

    def stack(self, thing: int) -> list[int]:
        """The whole stack that it is in, from the bottom."""
        while (below := self.under[thing]) is not None:
            thing = below
        return [thing, *self.above(thing)]


def locked(
    locks: Iterable[Lock], pressed: Collection[str], loads: Collection[tuple[int, str | None]]
) -> frozenset[str]:
    """`loads` has each object that rests on a place, with that place."""
    return frozenset(
        lock.place
        for lock in locks
        if (lock.buttons is not None and lock.buttons.isdisjoint(pressed))
        or (lock.load and not any((key, lock.load) in loads for key in lock.keys))
    )


class Progress(NamedTuple):
    """The history that goals in order, and presses, are judged on. Aims are given by index."""

    met: frozenset[int] = frozenset()  # in their turn
    early: frozenset[int] = frozenset()  # true now, but made so before their turn

    def after(self, aims: Sequence[Aim], before: Arrangement, now: Arrangement) -> "Progress":
        """The aims are sorted by step."""
        met, early, waiting = set(self.met), set(), 0
        for index, aim in enumerate(aims):
            if index in met or not has_history(aim):
                continue
            if now.holds(aim):
                if index not in self.early and waiting in (0, aim.step):
                    met.add(index)
                    continue
                if index in self.early or not before.holds(aim):
                    early.add(index)
            waiting = waiting or aim.step
        return Progress(frozenset(met), frozenset(early))

    def right(self, aims: Sequence[Aim], now: Arrangement) -> list[bool]:
        """A goal must also hold at the end, unless a later step may undo it."""
        last = {aim.thing: aim.step for aim in aims}
        last[None] = aims[-1].step if aims else 0
        return [
            (index in self.met or not has_history(aim))
            and (aim.want is Want.PRESS or 0 < aim.step < last[aim.thing] or now.holds(aim))
            for index, aim in enumerate(aims)
        ]


def has_history(aim: Aim) -> bool:
    return bool(aim.step) or aim.want is Want.PRESS


def in_words(aim: Aim, names: Sequence[str]) -> str:
    """Such as "on top of the red cube", or "drawer shut". `names` are the objects'."""
    if aim.want in OF_PLACES:
        return f"{aim.place} {'pressed' if aim.want is Want.PRESS else aim.want}"
    if aim.want in (Want.TO, Want.STAY):
        return f"in {aim.place}" if aim.place else "on the table"
    others = " or ".join(f"the {names[index]}" for index in sorted(aim.others))
    return f"{aim.want.replace('_', ' ')} {others or 'a thing that is not there'}"
