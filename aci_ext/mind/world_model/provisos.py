"""What a skill needs only in some cases: a lid that is screwed down also needs a tool.

One conjunction cannot say that, and would take such failures for slips. So the cases in which a
guard holds get conditions of their own, once that accounts for the failures far better.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from math import log

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import SOME, Atom, Literal, View, is_measure, kind_of
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Preconditions
from aci_ext.mind.world_model.regimes import Regimes

Guard = frozenset[Atom]
_WORTH_IT = log(500)  # by chance, few successes leave much to blame
_LEAST_FAILURES = 3
_MISSES = 3  # in a row, after which its conditions are taken to have changed
_MOST = 12
_MOST_WAYS = 32


class Provisos:
    """A success counts under every guard that it meets, and a failure under the narrowest."""

    def __init__(self, blank: Callable[[], Preconditions]) -> None:
        self._blank = blank
        self.known: dict[Guard, Regimes] = {}

    def narrowest(self, view: View) -> Guard:
        """Empty if it meets none."""
        met = (guard for guard in self.known if guard <= view.atoms)
        return max(met, key=len, default=Guard())

    def chance(self, view: View, slip: float) -> float:
        """That it meets those which apply."""
        chance = 1.0
        for guard, regimes in self.known.items():
            if guard <= view.atoms:
                chance = min(chance, regimes.current.belief(slip).judge([view])[0][0])
        return chance

    def succeed(self, view: View, felt: Collection[str]) -> None:
        for guard, regimes in self.known.items():
            if guard <= view.atoms:
                regimes.observe(view, True, felt)

    def fail(self, view: View, slip: float, wary: bool) -> None:
        regimes = self.known[self.narrowest(view)]
        regimes.observe(view, False)
        if wary and regimes.lacked_nothing(view, slip):
            regimes.misses.append(view)
            if len(regimes.misses) >= _MISSES and slip ** len(regimes.misses) < 1e-4:
                regimes.turn_over(slip)

    def divide(
        self, view: View, usual: Preconditions, successes: Sequence[View], slip: float
    ) -> list[View]:
        """After a surprise there. Returns the failures that a new proviso has taken over."""
        within = self.narrowest(view)
        whole = self.known[within].current if within else usual
        failures = {each: max(failure.weight, 1.0) for each, failure in whole.failures.items()}
        if len(self.known) >= _MOST or len(failures) < _LEAST_FAILURES:
            return []
        successes = [each for each in successes if within <= each.atoms]
        best, least = None, whole.evidence(failures, slip) + _WORTH_IT
        for atom in sorted(each for each in view.atoms if each[0] != SOME and not is_measure(each)):
            failed = {each: weight for each, weight in failures.items() if atom in each.atoms}
            worked = [each for each in successes if atom in each.atoms]
            if len(failed) < _LEAST_FAILURES or not 0 < len(worked) < len(successes):
                continue
            part = self._blank()
            for each in worked:
                part.observe(each, True)
            rest = {each: weight for each, weight in failures.items() if each not in failed}
            if (fit := part.evidence(failed, slip) + whole.evidence(rest, slip)) > least:
                best, least = (within | {atom}, part, failed), fit
        if best is None or best[0] in self.known:
            return []
        guard, part, failed = best
        for each, weight in failed.items():
            part.observe(each, False, weight)
        if within:
            whole.withdraw(failed)
        self.known[guard] = Regimes(self._blank)
        self.known[guard].current = part
        return [] if within else list(failed)

    def ways(self, needs: Callable[[Preconditions], Sequence[Literal]]) -> list[list[Literal]]:
        """The conjunctions that meet them all: each proviso's guard fails, or its `needs` hold."""
        ways: list[dict[Atom, bool]] = [{}]
        for guard, regimes in self.known.items():
            atoms, conditions = sorted(guard), regimes.current
            held = [(atom, True) for atom in atoms]
            options = [[*held[:n], (atom, False)] for n, atom in enumerate(atoms)]
            options += [[*held, *needs(conditions)]] * bool(conditions.successes)
            ways = [grown for way in ways for grown in _grown(way, guard, options)][:_MOST_WAYS]
        return [list(way.items()) for way in ways]

    def sleep(self, most: int) -> None:
        """Such cases are rare, so their failures do not fade: a success overrules them."""
        for regimes in self.known.values():
            regimes.current.decay(1.0, most)

    def state(self, packer: Packer) -> list[State]:
        return [
            {"guard": packer.atoms(guard)} | regimes.state(packer)
            for guard, regimes in self.known.items()
        ]

    def restore(self, state: list[State], unpacker: Unpacker) -> None:
        self.known = {unpacker.atoms(each["guard"]): Regimes(self._blank) for each in state}
        for regimes, each in zip(self.known.values(), state, strict=True):
            regimes.restore(each, unpacker)


def _grown(
    way: Mapping[Atom, bool], guard: Guard, options: Sequence[Sequence[Literal]]
) -> Iterator[dict[Atom, bool]]:
    valued = {atom[:-1] for atom, holds in way.items() if holds and kind_of(atom) == "attribute"}
    if any(not way.get(atom, atom[:-1] not in valued) for atom in guard):
        yield dict(way)  # the guard is ruled out already
        return
    for option in options:
        if all(way.get(atom, holds) == holds for atom, holds in option):
            yield {**way, **dict(option)}
