"""All that is learned of one skill: when it works, what it changes and what it earns."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import copysign, log2
from typing import NamedTuple, cast

from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import Literal, View
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.conjunctions import LIKELY
from aci_ext.mind.world_model.expectations import expected_needs
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.lifting import Args, view_of
from aci_ext.mind.world_model.outcomes import Outcome
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.preconditions import Preconditions
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.shocks import RETHINK, count
from aci_ext.mind.world_model.state import WorldState
from aci_ext.mind.world_model.success_rules import SuccessRules
from aci_ext.mind.world_model.triggers import Triggers

FEW_OUTCOMES = 8  # a skill with more is a table, of which these speak for the rest
_CITED = 3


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
        self.success = SuccessRules(config, types is not None)
        self.triggers = Triggers()
        self.changes = RuleSets(config, Frequencies)
        self.rewards = RuleSets(config, Frequencies)
        self.outcomes: list[Outcome] = []
        self.amounts: dict[float, list[float]] = {}  # for each class of reward: sum, and count
        self.tried: Counter[View] = Counter()
        self.tried_direct: set[View] = set()
        self.finds = 0  # successes that showed a new thing or attribute
        self.finds_by_outcome: dict[int, list[int]] = {}  # successes that did not, and that did
        self.usual: frozenset[Literal] = frozenset()  # what other skills have proved to need
        self.done: set[Args] = set()  # in this episode
        self.silent = 0  # successes that changed nothing about its arguments
        self.unforeseen = 0.0  # first tries in a view that did not go as the rules said
        self.memories: dict[str, list[str]] = {}  # by an outcome's number, or "failed"
        self._note_expected()

    @property
    def preconditions(self) -> Preconditions:
        return self.success.preconditions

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
            share < 1 for each in self.outcomes[:FEW_OUTCOMES] for share in each.used_up.values()
        )

    @property
    def attempts(self) -> float:
        return self.preconditions.successes + self.success.failed

    @property
    def form(self) -> object:
        """Changes whenever a lesson may bear on other views than its own."""
        sets = (self.success.works, self.changes, self.rewards)
        few = [outcome.effects for outcome in self.outcomes] if len(self.outcomes) < 4 else None
        conditions = len(self.success.failures), list(self.triggers.effects(LIKELY))
        return [each.era.best.hypothesis for each in sets], few, conditions

    @property
    def doubt(self) -> float:
        """That a view in which it has not been tried holds something which no rule foresees."""
        return min(1.0, (self.unforeseen + (1.0 if self.idle else 0.1)) / (len(self.tried) + 1))

    def chances(self, views: Sequence[View], slip: float) -> list[tuple[float, float]]:
        """For each view, the chance that it works and the hope that it could."""
        return self.success.chances(views, slip)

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
        sides = [s for s in self.triggers.effects(LIKELY) if all(map(view.holds, s.selector))]
        made = self.outcomes[outcome].effects.apply(state, args)
        return made.changed(
            (side.atom for side in sides if side.becomes),
            (side.atom for side in sides if not side.becomes),
        )

    def flips(self, state: WorldState, args: Args) -> frozenset[Fact]:
        """The facts that would change there, in any outcome that reaches other things."""
        far = [outcome.effects for outcome in self.outcomes[:FEW_OUTCOMES] if outcome.elsewhere]
        sides = list(self.triggers.effects(LIKELY))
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

    def shows(self, view: View) -> float:
        """The chance that it brings something new to light there, if it works."""
        usual = min(1.0, self.finds / max(self.preconditions.successes, 1))
        if not usual or len(self.outcomes) < 2:
            return usual
        chance = usual
        for number, share in expect(self.changes, view).items():
            no, yes = self.finds_by_outcome.get(cast(int, number), (0, 0))
            chance += share * ((yes + usual / 2) / (yes + no + 0.5) - usual)
        return chance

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
            self.success.note_rewiring(view, worked, slip, self.has_worked)
        self.success.observe(view, worked, slip, wary, felt)
        if wary and not worked and view.direct() in self.tried_direct:
            self.success.note_miss(view, slip)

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
        if self.tried and view not in self.tried and chance < RETHINK:
            self.unforeseen += 1.0
        self.tried[view] += 1
        self.silent += not seen.changes
        self.tried_direct.add(view.direct())
        count(self._config, self.changes, view, number, wary, expected)
        self._note_expected()
        return number, expected

    def learn_find(self, outcome: int | None, found: bool) -> None:
        self.finds += found
        if outcome is not None:
            self.finds_by_outcome.setdefault(outcome, [0, 0])[found] += 1

    def learn_reward(self, view: View, reward: float, wary: bool) -> None:
        """Rewards within a factor of √2 are one class, so that noisy ones still show structure."""
        label = copysign(2 ** (round(2 * log2(abs(reward))) / 2), reward) if reward else 0.0
        amount = self.amounts.setdefault(label, [0.0, 0.0])
        amount[:] = amount[0] + reward, amount[1] + 1
        count(self._config, self.rewards, view, label, wary)

    def cite(self, key: str, memory: str) -> None:
        earlier = [each for each in self.memories.get(key, ()) if each != memory]
        self.memories[key] = [memory, *earlier][:_CITED]

    def wake(self) -> None:
        self.done = set()
        self.success.wake()
        self.triggers.wake()

    def sleep(self, keep: float) -> None:
        most = self._config.max_cases
        self.success.sleep(keep, most)
        self.triggers.sleep(keep, most)
        self.changes.sleep(1.0, most)
        self.rewards.sleep(1.0, most)
        if len(self.tried) > most:
            share = self.silent / self.tried.total()
            self.tried = Counter(dict(list(self.tried.items())[-most:]))
            self.silent = round(share * self.tried.total())
            self.tried_direct = {view.direct() for view in self.tried}

    def take_after(self, usual: frozenset[Literal]) -> None:
        """Conditions that other skills have proved to need."""
        if usual != self.usual:
            self.usual = usual
            self._note_expected()

    def _note_expected(self) -> None:
        priors = expected_needs(self.outcomes[:FEW_OUTCOMES], len(self.types or ()), self.usual)
        self.success.regimes.expect(priors)

    def state(self, packer: Packer) -> State:
        return {
            "types": self.types,
            **self.success.state(packer),
            "triggers": self.triggers.state(packer),
            "silent": self.silent,
            "usual": packer.atoms(atom for atom, _ in self.usual),
            **{name: getattr(self, name).state(packer) for name in ("changes", "rewards")},
            "outcomes": [outcome.state(packer) for outcome in self.outcomes],
            "amounts": [[label, *amount] for label, amount in self.amounts.items()],
            "tried": [[packer.view(view), tries] for view, tries in self.tried.items()],
            "finds": self.finds,
            "finds_by_outcome": [[number, *each] for number, each in self.finds_by_outcome.items()],
            "unforeseen": self.unforeseen,
            "memories": self.memories,
        }

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.success.restore(state, unpacker)
        self.triggers.restore(state.get("triggers", []), unpacker)
        self.usual = frozenset((atom, False) for atom in unpacker.atoms(state.get("usual", ())))
        self.silent = int(state.get("silent", 0))
        for name in ("changes", "rewards"):
            getattr(self, name).restore(state[name], unpacker)
        self.outcomes = [Outcome.restored(each, unpacker) for each in state["outcomes"]]
        self.amounts = {float(k): [float(total), float(n)] for k, total, n in state["amounts"]}
        self.tried = Counter({unpacker.view(view): int(n) for view, n in state["tried"]})
        self.tried_direct = {view.direct() for view in self.tried}
        self.unforeseen = float(state["unforeseen"])
        self.finds = int(state["finds"])
        counted = state.get("finds_by_outcome", ())
        self.finds_by_outcome = {int(n): [int(no), int(yes)] for n, no, yes in counted}
        self.memories = {key: list(ids) for key, ids in state["memories"].items()}
        self._note_expected()
