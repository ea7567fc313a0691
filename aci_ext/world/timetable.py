"""Things that are due at a time, or some time after a condition is first met."""

from bisect import insort
from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from aci_ext.world.referee import Referee
from aci_ext.world.scenario.aims import once_of
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.tasks import GoalRule

SOON = 1e-6  # seconds; simulated time is a sum of floats


class Timed(Protocol):
    @property
    def at(self) -> float: ...

    @property
    def once(self) -> Sequence[GoalRule]: ...


T = TypeVar("T", bound=Timed)


class Timetable(Generic[T]):
    def __init__(self, entries: Iterable[T], episode: Episode) -> None:
        self._limit = episode.phase.time_limit
        self._booked: list[tuple[float, T]] = []
        self._waiting = []
        for entry in entries:
            if entry.once:
                self._waiting.append((once_of(entry.once, episode.attributes), entry))
            else:
                self.book(entry.at, entry)

    @property
    def next_at(self) -> float | None:
        """None when nothing is booked, though a condition may yet be met."""
        return self._booked[0][0] if self._booked else None

    def book(self, time: float, entry: T) -> None:
        if time < self._limit:
            insort(self._booked, (time, entry), key=lambda booking: booking[0])

    def due(self, time: float, referee: Referee) -> list[T]:
        """Each is handed over once."""
        for waiting in [each for each in self._waiting if referee.arrangement.meets(each[0])]:
            self._waiting.remove(waiting)
            self.book(time + waiting[1].at, waiting[1])
        due = []
        while self._booked and self._booked[0][0] <= time + SOON:
            due.append(self._booked.pop(0)[1])
        return due
