"""What a skill sets off elsewhere: a change to a place that is no argument, such as a lid.

Each such change has conditions of its own. Were it a part of the skill's outcome, every mix of
lids would be an outcome to learn apart.
"""

from collections.abc import Collection, Iterator
from math import prod

from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import IS, View
from aci_ext.mind.world_model.conjunctions import LIKELY
from aci_ext.mind.world_model.lifting import Args
from aci_ext.mind.world_model.operators import SideEffect
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Causes, Preconditions
from aci_ext.mind.world_model.regimes import Regimes
from aci_ext.mind.world_model.state import LASTING, WorldState, is_given

Change = tuple[Fact, bool]  # and what it becomes
SLIP = 0.02
_SETTLED = 3
_MISSES = 2  # in a row, after which the wiring is taken to have changed


def set_off(before: WorldState, after: WorldState, args: Args) -> list[Change]:
    """Not a fact that gives way to another of its kind: that is a move, as of the robot itself."""
    flipped = before.about[LASTING] ^ after.about[LASTING]
    swapped = {f[0] for f in flipped & before.facts} & {f[0] for f in flipped & after.facts}
    return [
        (fact, fact in after.facts)
        for fact in sorted(flipped)
        if is_given(fact)
        and fact[0] not in swapped
        and any(term in before.things for term in fact[1:])
        and not any(term in args for term in fact[1:])
    ]


class Triggers:
    def __init__(self) -> None:
        self.known: dict[Change, Regimes] = {}
        self._lately: list[View] = []  # this episode's tries, which did not set a new one off

    def let_down(self, change: Change) -> bool:
        """Whether it has just failed to set this off, in the way that always did."""
        causes = self.known.get(change)
        if causes is None:
            return False
        return bool(causes.refuting or (causes.misses and causes.current.successes >= _SETTLED))

    def forget(self, change: Change) -> None:
        if change in self.known:
            self.known[change].rewire(())

    def learn(self, view: View, args: Args, changes: list[Change], felt: Collection[str]) -> None:
        for fact, becomes in [change for change in changes if change not in self.known]:
            causes = self.known[fact, becomes] = Regimes(Causes)
            for earlier in self._lately:
                if earlier.holds(fact) != becomes:
                    causes.observe(earlier, False)
        for (fact, becomes), causes in self.known.items():
            if view.holds(fact) == becomes or any(term in args for term in fact[1:]):
                continue
            if (fact, becomes) in changes and _breaks_with(causes.current, view):
                causes.rewire(())
            causes.observe(view, (fact, becomes) in changes, felt)
            if (fact, becomes) not in changes and causes.lacked_nothing(view, SLIP):
                causes.misses.append(view)
                if len(causes.misses) >= _MISSES:
                    causes.turn_over(SLIP)
        self._lately.append(view)

    def effects(self, least: float, draw: int = 0) -> Iterator[SideEffect]:
        """Each with the conditions that are needed with at least that chance."""
        for (fact, becomes), causes in self.known.items():
            if causes.current.successes:
                likely = causes.current.belief(SLIP).likely(least, draw)
                yield SideEffect(fact, becomes, tuple(atom for (atom, _), _ in likely))

    def chance(self, view: View, made: Collection[Fact]) -> float:
        """That it sets off those of these facts that it is known to bring about."""
        causes = (self.known[fact, True].current for fact in made if (fact, True) in self.known)
        return prod(each.belief(SLIP).judge([view])[0][0] for each in causes if each.successes)

    def wake(self) -> None:
        self._lately = []

    def sleep(self, keep: float, most: int) -> None:
        for causes in self.known.values():
            causes.current.decay(keep, most)

    def state(self, packer: Packer) -> list[State]:
        return [
            {"fact": fact, "becomes": becomes} | causes.state(packer)
            for (fact, becomes), causes in self.known.items()
        ]

    def restore(self, state: list[State], unpacker: Unpacker) -> None:
        self.known = {(tuple(each["fact"]), each["becomes"]): Regimes(Causes) for each in state}
        for causes, each in zip(self.known.values(), state, strict=True):
            causes.restore(each, unpacker)


def _breaks_with(causes: Preconditions, view: View) -> bool:
    """It has been set off without what it surely needed, or from another place than ever."""
    if causes.successes < _SETTLED:
        return False
    likely = causes.belief(SLIP).likely(LIKELY)
    return any((atom[0] == IS or p > 0.95) and not view.holds(atom) for (atom, _), p in likely)
