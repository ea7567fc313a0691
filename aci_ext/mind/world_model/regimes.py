"""Conditions can change, as when a lock is rewired. The old ones are kept, in case they return."""

from collections.abc import Callable, Collection, Mapping

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import Literal, View
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Preconditions

_MOST_FORMER = 6
_NEEDED = 0.5


class Regimes:
    def __init__(self, blank: Callable[[], Preconditions]) -> None:
        self._blank = blank
        self.current = blank()
        self._former: list[Preconditions] = []  # the latest first
        self._refuting: list[View] = []  # the failures that ended one, since the last success
        self.misses: list[View] = []  # failures in a row that lacked nothing

    def observe(self, view: View, worked: bool, felt: Collection[str] = ()) -> None:
        self.current.observe(view, worked, felt=felt)
        if worked:
            self.misses, self._refuting = [], []

    def expect(self, priors: Mapping[Literal, float]) -> None:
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
        misses, self.misses = self.misses, []
        self._refuting += misses
        for view in misses:
            self.current.failures.pop(view, None)
        self.current.forget_sums()
        fitting = (each for each in self._former if self._explains(each, slip))
        following = next(fitting, None) or self._blank()
        others = [each for each in self._former if each is not following]
        self._former, self.current = [self.current, *others][:_MOST_FORMER], following
        for view in misses:
            following.observe(view, False)

    def _explains(self, conditions: Preconditions, slip: float) -> bool:
        needed = [literal for literal, _ in conditions.belief(slip).likely(_NEEDED)]
        return all(
            any(view.holds(atom) != holds for atom, holds in needed) for view in self._refuting
        )

    def state(self, packer: Packer) -> State:
        return {
            "preconditions": self.current.state(packer),
            "former": [each.state(packer) for each in self._former],
            "refuting": list(map(packer.view, self._refuting)),
            "misses": list(map(packer.view, self.misses)),
        }

    def restore(self, state: State, unpacker: Unpacker) -> None:
        saved = [state["preconditions"], *state.get("former", ())]
        self.current, *self._former = restored = [self._blank() for _ in saved]
        for conditions, each in zip(restored, saved, strict=True):
            conditions.restore(each, unpacker)
        self._refuting = list(map(unpacker.view, state.get("refuting", ())))
        self.misses = list(map(unpacker.view, state.get("misses", ())))
