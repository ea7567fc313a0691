"""Conditions can change, as when a lock is rewired. The old ones are kept, in case they return."""

from collections.abc import Callable, Collection, Mapping, Sequence

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import Literal, View
from aci_ext.mind.world_model.conjunctions import LIKELY
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Preconditions

_MOST_FORMER = 6
_WORTH_KEEPING = 3  # successes


class Regimes:
    def __init__(self, blank: Callable[[], Preconditions]) -> None:
        self._blank = blank
        self.current = blank()
        self._former: list[Preconditions] = []  # the latest first
        self._priors: Mapping[Literal, float] = {}
        self.refuting: list[View] = []  # the failures that ended one, since the last success
        self.misses: list[View] = []  # failures in a row that lacked nothing

    def observe(self, view: View, worked: bool, felt: Collection[str] = ()) -> None:
        self.current.observe(view, worked, felt=felt)
        if worked:
            self.misses, self.refuting = [], []

    def expect(self, priors: Mapping[Literal, float]) -> None:
        self._priors = priors
        for conditions in (self.current, *self._former):
            conditions.expect(priors)

    def lacked_nothing(self, view: View, slip: float) -> bool:
        """Of a failure that has been observed."""
        current = self.current
        if not current.is_familiar(view):
            return False
        return bool(current.belief(slip).slipped()[list(current.failures).index(view)] > 0.5)

    def turn_over(self, slip: float) -> None:
        """Take up former conditions that account for the misses, or else start afresh."""
        self.refuting += self.misses
        fitting = (each for each in self._former if self._explains(each, slip))
        self._shelve(self.misses, next(fitting, None) or self._blank())

    def rewire(self, since: Sequence[View]) -> None:
        """Start afresh from those failures."""
        self._shelve(since, self._blank())
        self.refuting = []

    def _shelve(self, since: Sequence[View], following: Preconditions) -> None:
        self.current.withdraw(since)
        following.expect(self._priors)
        for view in since:
            following.observe(view, False)
        kept = [each for each in (self.current, *self._former) if each.successes >= _WORTH_KEEPING]
        self._former = [each for each in kept if each is not following][:_MOST_FORMER]
        self.current, self.misses = following, []

    def _explains(self, conditions: Preconditions, slip: float) -> bool:
        needed = [literal for literal, _ in conditions.belief(slip).likely(LIKELY)]
        return all(
            any(view.holds(atom) != holds for atom, holds in needed) for view in self.refuting
        )

    def state(self, packer: Packer) -> State:
        return {
            "preconditions": self.current.state(packer),
            "former": [each.state(packer) for each in self._former],
            "refuting": list(map(packer.view, self.refuting)),
            "misses": list(map(packer.view, self.misses)),
        }

    def restore(self, state: State, unpacker: Unpacker) -> None:
        saved = [state["preconditions"], *state.get("former", ())]
        self.current, *self._former = restored = [self._blank() for _ in saved]
        for conditions, each in zip(restored, saved, strict=True):
            conditions.restore(each, unpacker)
        self.refuting = list(map(unpacker.view, state.get("refuting", ())))
        self.misses = list(map(unpacker.view, state.get("misses", ())))
