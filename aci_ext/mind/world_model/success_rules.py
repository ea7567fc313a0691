"""When one skill works: its conditions, its slips, and the signs that its conditions are new."""

from collections.abc import Collection, Sequence
from functools import partial

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import View, mentions
from aci_ext.mind.world_model.cases import Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.deeds import is_deed
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Failure, Preconditions
from aci_ext.mind.world_model.provisos import Provisos
from aci_ext.mind.world_model.regimes import Regimes
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.shocks import count

SLIP_WEIGHT = 10.0  # observations behind the prior chance of a slip
_BY_KIND = (0.012, 0.008)  # priors that a thing must have, or lack, a value of an attribute
_NO_ACCIDENT = 3e-5  # the chance of a run of slips, under which its conditions have changed
_SURE_THING, _EVEN = 0.85, 0.5


class SuccessRules:
    def __init__(self, config: WorldModelConfig, typed: bool) -> None:
        self._config = config
        slips = SLIP_WEIGHT * config.slip_prior
        usual: dict[Label, float] = {True: SLIP_WEIGHT - slips, False: slips}
        # Where there are facts to blame, a thing's kind is much less often the cause.
        by_kind = _BY_KIND if typed else (0.05, config.failure_prior / 2.5)
        self.regimes = Regimes(partial(Preconditions, by_kind))
        self.provisos, self._typed = Provisos(partial(Preconditions, by_kind)), typed
        # Failures that no conjunction accounts for: slips, or a condition with an "or" in it.
        self._blank_works = partial(RuleSets, config, partial(Frequencies, 0.0, usual))
        self.works = self._blank_works()
        self.slips = 0.0
        self._since_shock: list[View] = []  # this episode's failures, from an unforeseen one on
        self._slip_before = config.slip_prior  # as it stood before the present run of misses

    @property
    def preconditions(self) -> Preconditions:
        return self.regimes.current

    @property
    def failures(self) -> dict[View, Failure]:
        """Those under a proviso too."""
        parts = (self.regimes, *self.provisos.known.values())
        return {view: each for part in parts for view, each in part.current.failures.items()}

    @property
    def failed(self) -> float:
        parts = (self.regimes, *self.provisos.known.values())
        return sum(part.current.failed for part in parts)

    def chances(self, views: Sequence[View], slip: float) -> list[tuple[float, float]]:
        judged = self.preconditions.belief(slip).judge(views)
        if self.provisos.known:
            judged = [
                (min(met, self.provisos.chance(view, slip)), hope)
                for view, (met, hope) in zip(views, judged, strict=True)
            ]
        if False not in self.works.era.cases.labels:
            return [(met * (1 - slip / 2), hope) for met, hope in judged]
        pairs = zip(views, judged, strict=True)
        return [
            (met * expect(self.works, view).get(True, 0.0), hope) for view, (met, hope) in pairs
        ]

    def observe(
        self, view: View, worked: bool, slip: float, wary: bool, felt: Collection[str]
    ) -> None:
        surprised = self._typed and self._is_surprising(view, worked, slip)
        if worked or not self.provisos.narrowest(view):
            self.regimes.observe(view, worked, felt)
        else:
            self.provisos.fail(view, slip, wary)
        if worked:
            self.provisos.succeed(view, felt)
            count(self._config, self.works, _unfelt(view, felt), True, wary)
        if surprised and self.preconditions.successes:
            successes = [each for each, label, _ in self.works.era.cases.items() if label]
            if taken := self.provisos.divide(view, self.preconditions, successes, slip):
                self.forgive(taken)
                self.regimes.misses = []
        if self.preconditions.successes and self.preconditions.failures:
            slipped = self.preconditions.belief(slip).slipped().tolist()
            for (failed, failure), p in zip(
                self.preconditions.failures.items(), slipped, strict=True
            ):
                if p < 0.1:  # a condition has come to light since
                    self.slips = max(0.0, self.slips - failure.unexplained)
                    failure.unexplained = 0.0
                while p > 0.5 and failure.weight - failure.unexplained > 0.5:
                    failure.unexplained += 1.0
                    self.slips += 1.0
                    count(self._config, self.works, _unfelt(failed, felt), False, wary)

    def note_rewiring(self, view: View, worked: bool, slip: float, has_worked: bool) -> None:
        """It failed where it was sure to work, and has now worked after some other deed."""
        since = self._since_shock
        if not worked:
            if since or (has_worked and self.chances([view], slip)[0][0] > _SURE_THING):
                since.append(view)
            return
        self._since_shock = []
        other_deed = since and any(map(is_deed, view.atoms - since[-1].atoms))
        if other_deed and self.preconditions.is_familiar(since[0]):
            self.regimes.rewire(since)
            self._start_afresh(len(since))

    def note_miss(self, view: View, slip: float) -> None:
        """Too many failures in a row, where it used to work, mean that its conditions are new."""
        regimes = self.regimes
        if self.provisos.narrowest(view) or not regimes.lacked_nothing(view, slip):
            return
        self._slip_before = self._slip_before if regimes.misses else slip
        regimes.misses.append(view)
        if self._slip_before ** len(regimes.misses) < _NO_ACCIDENT:
            misses = len(regimes.misses)
            regimes.turn_over(self._slip_before)
            self._start_afresh(misses)

    def forgive(self, views: Collection[View]) -> None:
        """Whatever made it fail there is over."""
        self.slips = max(0.0, self.slips - self.preconditions.withdraw(views))
        self.works.retract(lambda view, worked: not worked and view in views)

    def wake(self) -> None:
        self._since_shock = []

    def sleep(self, keep: float, most: int) -> None:
        self.preconditions.decay(keep, most)
        self.provisos.sleep(most)
        self.works.sleep(keep, most)

    def state(self, packer: Packer) -> State:
        own: State = {"slips": self.slips, "slip_before": self._slip_before}
        own["provisos"] = self.provisos.state(packer)
        return self.regimes.state(packer) | own | {"works": self.works.state(packer)}

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.regimes.restore(state, unpacker)
        self.works.restore(state["works"], unpacker)
        self.provisos.restore(state.get("provisos", []), unpacker)
        self.slips = float(state["slips"])
        self._slip_before = float(state.get("slip_before", self._slip_before))

    def _is_surprising(self, view: View, worked: bool, slip: float) -> bool:
        """A failure is, even if only the rules of last resort foresaw it."""
        if worked:
            return self.chances([view], slip)[0][0] < _EVEN
        ((met, _),) = self.preconditions.belief(slip).judge([view])
        return min(met, self.provisos.chance(view, slip)) > _EVEN

    def _start_afresh(self, misses: int) -> None:
        self.slips, self.works = max(0.0, self.slips - misses), self._blank_works()
        self.provisos.known = {}


def _unfelt(view: View, felt: Collection[str]) -> View:
    """Each success feels the thing, so not having felt it would seem to be a cause of failure."""
    return View(frozenset(a for a in view.atoms if not mentions(a, felt))) if felt else view
