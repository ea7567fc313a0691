"""All that is learned of one skill: when it works, what it changes and what it earns."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from itertools import combinations
from math import copysign, log2
from typing import NamedTuple, cast

from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import EQUAL, OTHER, Literal, View
from aci_ext.mind.world_model.cases import Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.deeds import is_deed
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.lifting import Args, view_of
from aci_ext.mind.world_model.outcomes import Outcome
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Preconditions
from aci_ext.mind.world_model.regimes import Regimes
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.state import WorldState
from aci_ext.mind.world_model.triggers import Triggers

SLIP_WEIGHT = 10.0  # observations behind the prior chance of a slip
_RETHINK = 0.2  # a label given less than this asks for a new search of the structure
_SURE = 0.6  # if another had more than this: where outcomes vary, that waits for more cases
_SHOCK = 0.02  # and one given less than this, for the thought that the world has changed
_RARE_CHANGE = 0.1  # of `change_prior`: what a skill does is steadier than a verdict
_SETTLED = 8  # cases behind a rule, before a shock can be more than ignorance
_FEW_OUTCOMES = 8  # a skill with more is a table, of which these speak for the rest
_CITED = 3
# Priors that a literal is needed: one that the skill deletes, or adds; that other skills need;
# that two arguments differ; and that a thing has, or lacks, a value of an attribute.
_USED_UP, _NOT_YET, _USUAL, _APART, _BY_KIND = 0.9, 0.2, 0.4, 0.1, (0.012, 0.008)
_NO_ACCIDENT = 3e-5  # the chance of a run of slips, under which its conditions have changed
_LIKELY, _SURE_THING = 0.5, 0.85


class Prediction(NamedTuple):
    works: float
    outcomes: dict[int, float]  # if it works; what is missing from 1 is unforeseen
    reward: float
    spread: float  # its standard deviation
    tries: int  # in this very view
    hope: float


class SkillRules:
    def __init__(self, config: WorldModelConfig, types: tuple[str, ...] | None) -> None:
        self._config, self.types = config, types
        slips = SLIP_WEIGHT * config.slip_prior
        usual: dict[Label, float] = {True: SLIP_WEIGHT - slips, False: slips}
        # Where there are facts to blame, a thing's kind is much less often the cause.
        by_kind = (0.05, config.failure_prior / 2.5) if types is None else _BY_KIND
        self.regimes = Regimes(partial(Preconditions, by_kind))
        # Failures that no conjunction accounts for: slips, or a condition with an "or" in it.
        self._blank_works = partial(RuleSets, config, partial(Frequencies, 0.0, usual))
        self.works = self._blank_works()
        self.triggers = Triggers()
        self.changes = RuleSets(config, Frequencies)
        self.rewards = RuleSets(config, Frequencies)
        self.outcomes: list[Outcome] = []
        self.amounts: dict[float, list[float]] = {}  # for each class of reward: sum, and count
        self.tried: Counter[View] = Counter()
        self.tried_direct: set[View] = set()
        self.slips = 0.0
        self.finds = 0  # successes that showed a new thing or attribute
        self.usual: frozenset[Literal] = frozenset()  # what other skills have proved to need
        self.done: set[Args] = set()  # in this episode
        self._since_shock: list[View] = []  # this episode's failures, from an unforeseen one on
        self.silent = 0  # successes that changed nothing about its arguments
        self._slip_before = config.slip_prior  # as it stood before the present run of misses
        self.unforeseen = 0.0  # first tries in a view that did not go as the rules said
        self.memories: dict[str, list[str]] = {}  # by an outcome's number, or "failed"
        self._note_expected()

    @property
    def preconditions(self) -> Preconditions:
        return self.regimes.current

    @property
    def has_worked(self) -> bool:
        """Under its present conditions."""
        return bool(self.outcomes and self.preconditions.successes)

    @property
    def mute(self) -> bool:
        """What it does cannot be seen, so that it was done is remembered."""
        return len(self.types or ()) <= 1 and 2 * self.silent > self.tried.total()

    @property
    def idle(self) -> bool:
        """It has never been seen to change anything."""
        return not any(outcome.changes for outcome in self.outcomes[:2])

    @property
    def ambiguous(self) -> bool:
        """One thing has always filled two arguments, so it cannot tell which an effect is on."""
        return any(
            share < 1 for each in self.outcomes[:_FEW_OUTCOMES] for share in each.used_up.values()
        )

    @property
    def attempts(self) -> float:
        return self.preconditions.successes + self.preconditions.failed

    @property
    def form(self) -> object:
        """Changes whenever a lesson may bear on other views than its own."""
        sets = (self.works, self.changes, self.rewards)
        few = [outcome.effects for outcome in self.outcomes] if len(self.outcomes) < 4 else None
        conditions = len(self.preconditions.failures), list(self.triggers.effects(_LIKELY))
        return [each.era.best.hypothesis for each in sets], few, conditions

    @property
    def doubt(self) -> float:
        """That a view in which it has not been tried holds something which no rule foresees."""
        return min(1.0, (self.unforeseen + (1.0 if self.idle else 0.1)) / (len(self.tried) + 1))

    def chances(self, views: Sequence[View], slip: float) -> list[tuple[float, float]]:
        """For each view, the chance that it works and the hope that it could."""
        judged = self.preconditions.belief(slip).judge(views)
        if False not in self.works.era.cases.labels:
            return [(met * (1 - slip / 2), hope) for met, hope in judged]
        pairs = zip(views, judged, strict=True)
        return [
            (met * expect(self.works, view).get(True, 0.0), hope) for view, (met, hope) in pairs
        ]

    def predict(self, views: Sequence[View], slip: float) -> list[Prediction]:
        predictions = []
        for view, (works, hope) in zip(views, self.chances(views, slip), strict=True):
            outcomes = cast(dict[int, float], expect(self.changes, view))
            predictions.append(
                Prediction(works, outcomes, *self.reward(view), self.tried[view], hope)
            )
        return predictions

    def likeliest(self, view: View) -> Outcome | None:
        chances = cast(dict[int, float], expect(self.changes, view))
        return self.outcomes[max(chances, key=chances.__getitem__)] if chances else None

    def after(self, outcome: int, state: WorldState, args: Args, view: View) -> WorldState:
        """With what it is likely to set off."""
        sides = [s for s in self.triggers.effects(_LIKELY) if all(map(view.holds, s.selector))]
        made = self.outcomes[outcome].effects.apply(state, args)
        return made.changed(
            (side.atom for side in sides if side.becomes),
            (side.atom for side in sides if not side.becomes),
        )

    def flips(self, state: WorldState, args: Args) -> frozenset[Fact]:
        """The facts that would change there, in any outcome that reaches other things."""
        far = [outcome.effects for outcome in self.outcomes[:_FEW_OUTCOMES] if outcome.elsewhere]
        sides = list(self.triggers.effects(_LIKELY))
        view = view_of(state, args) if sides else View(frozenset())
        set_off = frozenset(
            side.atom
            for side in sides
            if all(map(view.holds, side.selector)) and (side.atom in state.facts) != side.becomes
        )
        return set_off.union(*(each.apply(state, args).facts ^ state.facts for each in far))

    def reward(self, view: View) -> tuple[float, float]:
        """Its mean and its standard deviation."""
        chances = cast(dict[float, float], expect(self.rewards, view))
        total = sum(chances.values()) or 1.0
        amounts = [(p / total, self.amounts[k][0] / self.amounts[k][1]) for k, p in chances.items()]
        mean = sum(p * amount for p, amount in amounts)
        return mean, sum(p * (amount - mean) ** 2 for p, amount in amounts) ** 0.5

    def unforeseeable(self, view: View) -> float:
        """What one more try in a view may still show. Each adds less to what is known."""
        tries = self.tried[view]
        missing = 1 / (tries + 1) if self.idle else 1 - sum(expect(self.changes, view).values())
        return max(missing, 0.0) / (1 + tries / 10) * (0.1 if self.idle else 1.0)

    def learn_success(
        self, view: View, worked: bool, slip: float, wary: bool, felt: Collection[str] = ()
    ) -> None:
        """With `wary`, a shock may mean that the world has changed."""
        if wary:
            self._note_rewiring(view, worked, slip)
        self.regimes.observe(view, worked, felt)
        if worked:
            self._observe(self.works, view, True, wary)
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
                    self._observe(self.works, failed, False, wary)
        if wary and not worked and view.direct() in self.tried_direct:
            self._note_miss(view, slip)

    def _note_rewiring(self, view: View, worked: bool, slip: float) -> None:
        """It failed where it was sure to work, and has now worked after some other deed."""
        since = self._since_shock
        if not worked:
            if since or (self.has_worked and self.chances([view], slip)[0][0] > _SURE_THING):
                since.append(view)
            return
        self._since_shock = []
        other_deed = since and any(map(is_deed, view.atoms - since[-1].atoms))
        if other_deed and self.preconditions.is_familiar(since[0]):
            self.regimes.rewire(since)
            self._start_afresh(len(since))

    def _start_afresh(self, misses: int) -> None:
        self.slips, self.works = max(0.0, self.slips - misses), self._blank_works()
        self._note_expected()

    def _note_miss(self, view: View, slip: float) -> None:
        """Too many failures in a row, where it used to work, mean that its conditions are new."""
        regimes = self.regimes
        if not regimes.lacked_nothing(view, slip):
            return
        self._slip_before = self._slip_before if regimes.misses else slip
        regimes.misses.append(view)
        if self._slip_before ** len(regimes.misses) < _NO_ACCIDENT:
            misses = len(regimes.misses)
            regimes.turn_over(self._slip_before)
            self._start_afresh(misses)

    def forgive(self, views: Collection[View]) -> None:
        """Whatever made it fail there is over."""
        dropped = filter(None, [self.preconditions.failures.pop(view, None) for view in views])
        self.slips = max(0.0, self.slips - sum(failure.unexplained for failure in dropped))
        self.preconditions.decay(1.0, self._config.max_cases)
        self.works.retract(lambda view, worked: not worked and view in views)

    def learn_change(self, view: View, seen: Outcome, wary: bool) -> tuple[int, dict[int, float]]:
        """Returns the outcome's number, and the chance that each had been given."""
        expected = cast(dict[int, float], expect(self.changes, view))
        likeliest = sorted(expected, key=lambda number: -expected[number])
        # Doing nothing fits any outcome whose effects were already so, and proves none of them.
        order = likeliest + [n for n in range(len(self.outcomes)) if n not in expected]
        joins = ((number, self.outcomes[number].joined(seen)) for number in order)
        number, outcome = next(((n, o) for n, o in joins if o), (len(self.outcomes), seen))
        self.outcomes[number : number + 1] = [outcome]
        chance = expected.get(number, 0.0)
        if self.tried and view not in self.tried and chance < _RETHINK:
            self.unforeseen += 1.0
        self.tried[view] += 1
        self.silent += not seen.changes
        self.tried_direct.add(view.direct())
        self._observe(self.changes, view, number, wary, expected)
        self._note_expected()
        return number, expected

    def learn_reward(self, view: View, reward: float, wary: bool) -> None:
        """Rewards within a factor of √2 are one class, so that noisy ones still show structure."""
        label = copysign(2 ** (round(2 * log2(abs(reward))) / 2), reward) if reward else 0.0
        amount = self.amounts.setdefault(label, [0.0, 0.0])
        amount[:] = amount[0] + reward, amount[1] + 1
        self._observe(self.rewards, view, label, wary)

    def cite(self, key: str, memory: str) -> None:
        earlier = [each for each in self.memories.get(key, ()) if each != memory]
        self.memories[key] = [memory, *earlier][:_CITED]

    def wake(self) -> None:
        self.done, self._since_shock = set(), []
        self.triggers.wake()

    def sleep(self, keep: float) -> None:
        most = self._config.max_cases
        self.preconditions.decay(keep, most)
        self.triggers.sleep(keep, most)
        self.works.sleep(keep, most)
        self.changes.sleep(1.0, most)
        self.rewards.sleep(1.0, most)
        if len(self.tried) > most:
            share = self.silent / self.tried.total()
            self.tried = Counter(dict(list(self.tried.items())[-most:]))
            self.silent = round(share * self.tried.total())
            self.tried_direct = {view.direct() for view in self.tried}

    def _observe(
        self,
        rules: RuleSets[Frequencies],
        view: View,
        label: Label,
        wary: bool,
        expected: dict[int, float] | None = None,
    ) -> None:
        chances = cast(dict[Label, float], expect(rules, view) if expected is None else expected)
        foreseen = sum(chances.values()) > 0.5 or len(rules.era.cases.labels) == 1
        settled = sum(rules.era.cell(rules.era.best, view).counts.values()) >= _SETTLED
        sure = max(chances.values(), default=0.0) > _SURE or len(rules.era.cases.views) < _SETTLED
        if wary and settled and foreseen and (chance := chances.get(label, 0.0)) < _SHOCK:
            # The shock itself is no evidence for a new context, or one would wipe out all the rest.
            rules.suspect_change(_RARE_CHANGE * self._config.change_prior * max(chance, 1e-3), view)
        rules.observe(view, label, _RETHINK * (foreseen and sure))

    def _note_expected(self) -> None:
        """It likely needs what it makes false, and may need what it makes true to be false."""
        outcomes = [each for each in self.outcomes[:_FEW_OUTCOMES] if each.changes]
        deletes = [each.used_up for each in outcomes] or [{}]
        common = {a: share for a, share in deletes[0].items() if all(a in each for each in deletes)}
        twice = [
            (EQUAL, f"?{a}", f"?{b}") for a, b in combinations(range(len(self.types or ())), 2)
        ]
        expected = {(atom, False): _NOT_YET for each in outcomes for atom in each.effects.adds}
        expected |= {(atom, False): _APART for atom in twice} | dict.fromkeys(self.usual, _USUAL)
        # What must be so of every other thing is likely to go for the other argument too.
        pair = ("?0", "?1") if len(self.types or ()) == 2 else ()
        ties = (tie for (_, tie), _ in self.usual)
        for atom in (tuple(arg if t == OTHER else t for t in tie) for tie in ties for arg in pair):
            expected[atom, False] = _USUAL
        expected |= {(atom, True): _USED_UP * share for atom, share in common.items()}
        self.regimes.expect(expected)

    def take_after(self, usual: frozenset[Literal]) -> None:
        """Conditions that other skills have proved to need."""
        if usual != self.usual:
            self.usual = usual
            self._note_expected()

    def state(self, packer: Packer) -> State:
        return {
            "types": self.types,
            **self.regimes.state(packer),
            "triggers": self.triggers.state(packer),
            "silent": self.silent,
            "usual": packer.atoms(atom for atom, _ in self.usual),
            "slip_before": self._slip_before,
            **{name: getattr(self, name).state(packer) for name in ("works", "changes", "rewards")},
            "outcomes": [outcome.state(packer) for outcome in self.outcomes],
            "amounts": [[label, *amount] for label, amount in self.amounts.items()],
            "tried": [[packer.view(view), count] for view, count in self.tried.items()],
            "slips": self.slips,
            "finds": self.finds,
            "unforeseen": self.unforeseen,
            "memories": self.memories,
        }

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.regimes.restore(state, unpacker)
        self.triggers.restore(state.get("triggers", []), unpacker)
        self.usual = frozenset((atom, False) for atom in unpacker.atoms(state.get("usual", ())))
        self.silent = int(state.get("silent", 0))
        self._slip_before = float(state.get("slip_before", self._slip_before))
        for name in ("works", "changes", "rewards"):
            getattr(self, name).restore(state[name], unpacker)
        self.outcomes = [Outcome.restored(each, unpacker) for each in state["outcomes"]]
        self.amounts = {float(k): [float(total), float(n)] for k, total, n in state["amounts"]}
        self.tried = Counter({unpacker.view(view): int(count) for view, count in state["tried"]})
        self.tried_direct = {view.direct() for view in self.tried}
        self.slips, self.unforeseen = float(state["slips"]), float(state["unforeseen"])
        self.finds = int(state["finds"])
        self.memories = {key: list(ids) for key, ids in state["memories"].items()}
        self._note_expected()
