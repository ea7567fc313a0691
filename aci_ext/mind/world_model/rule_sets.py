"""One question about a skill, answered by rival sets of rules that are weighed by their evidence.

Counts change with each case; the rivals themselves, on a surprise and in sleep. An era is an
account of when the world last changed: it has only the cases since then.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import exp
from typing import Any, Generic, Protocol, TypeVar

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import State
from aci_ext.mind.thinking import Thinking, finish
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Cases, Counts, Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import CONSTANT, UNSPOKEN, Hypothesis, canonical
from aci_ext.mind.world_model.packing import Packer, Unpacker, frozen
from aci_ext.mind.world_model.structure import Structure

_FORGOTTEN = 0.01  # observations
_DEAD_ERA = 1e-4  # of the belief
_NEGLIGIBLE = 1e-3  # a rival's or an era's share of a prediction
_FAR_BEHIND = 9.0  # nats
_GROWTH = 1.5  # by which the cases may multiply before the search is due again
_NIGHTLY_GROWTH = 1.15
_STIRRING = 0.01  # an era with less of the belief keeps the rivals that it has


@dataclass(eq=False)
class Cell:
    counts: dict[Label, float] = field(default_factory=dict)
    mixed: bool = False
    summary: Any = None  # the prior's own digest of the counts


class Prior(Protocol):
    """What is expected of the labels within a cell."""

    seeds: tuple[Hypothesis, ...]  # rivals that are always kept
    by_likeness: bool  # one case says much, even while all cases have had the same label

    def note(self, label: Label) -> None:
        """A view has had this label for the first time."""

    def evidence(self, counts: Counts, labels: Sequence[Label]) -> Array:
        """The log marginal likelihood of each hypothesis."""

    def adapt(self, counts: Counts, labels: Sequence[Label], best: int) -> None:
        """Learn what cells are like from those of the best hypothesis."""

    def chances(self, cells: Sequence[Cell], label: Label) -> Sequence[float]: ...


P = TypeVar("P", bound=Prior)


@dataclass
class Rival:
    hypothesis: Hypothesis
    weight: float
    cells: dict[Hashable, Cell] = field(default_factory=dict)


class Era(Generic[P]):
    def __init__(self, config: WorldModelConfig, prior: P, boosts: Mapping[str, float]) -> None:
        self._config, self.prior, self.boosts = config, prior, dict(boosts)
        self.weight = 1.0
        self.cases = Cases()
        self.searched = 0.0  # the weight of the cases at the last search
        self.doubtful = False  # a case has come as a surprise since then
        self.uncounted = False
        self._rivals = [Rival(CONSTANT, 1.0)]
        self._blank = (Cell(), Cell(mixed=True))

    @property
    def rivals(self) -> list[Rival]:
        if self.uncounted:
            self.count([rival.hypothesis for rival in self._rivals])
        return self._rivals

    @property
    def best(self) -> Rival:
        """The likeliest that can be put into words."""
        stated = (rival for rival in self.rivals if rival.hypothesis not in UNSPOKEN)
        return max(stated, key=lambda rival: rival.weight)

    def cell(self, rival: Rival, view: View) -> Cell:
        key = rival.hypothesis.cell(view)
        return rival.cells.get(key) or self._blank[rival.hypothesis.lacks_a_value(key)]

    def add(self, view: View, label: Label, weight: float) -> None:
        if self.cases.add(view, label, weight):
            self.prior.note(label)

    def observe(self, view: View, label: Label) -> float:
        """Returns the chance that it gave to this."""
        rivals = self.rivals
        chances = self.prior.chances([self.cell(rival, view) for rival in rivals], label)
        chance = sum(r.weight * p for r, p in zip(rivals, chances, strict=True)) + 1e-300
        for rival, p in zip(rivals, chances, strict=True):
            rival.weight *= p / chance
            key = rival.hypothesis.cell(view)
            cell = rival.cells.setdefault(key, Cell(mixed=rival.hypothesis.lacks_a_value(key)))
            cell.counts[label], cell.summary = cell.counts.get(label, 0.0) + 1.0, None
        self.add(view, label, 1.0)
        return chance

    @property
    def plain(self) -> bool:
        """With one label there is nothing to explain."""
        return len(self.cases.labels) < 2 - self.prior.by_likeness

    def grown(self, factor: float) -> bool:
        return sum(self.cases.weights) >= factor * self.searched

    def search(self) -> Thinking[None]:
        self.searched, self.doubtful = sum(self.cases.weights), False
        if self.plain:
            self.count([CONSTANT])
            return
        labels = list(self.cases.labels)
        seeds = [*self.prior.seeds, *(rival.hypothesis for rival in self._rivals)]
        structure = Structure(self.cases, self._config.forms, self.boosts)
        scores = yield from structure.search(
            lambda counts: self.prior.evidence(counts, labels), seeds
        )
        ranked = sorted(scores, key=lambda each: -scores[each])[: self._config.rivals]
        near = [each for each in ranked if scores[each] > scores[ranked[0]] - _FAR_BEHIND]
        self.count([*near, *self.prior.seeds, *[CONSTANT] * UNSPOKEN.issuperset(near)], structure)
        yield 2000

    def count(self, hypotheses: Sequence[Hypothesis], structure: Structure | None = None) -> None:
        """Make these the rivals. Their weights then depend on the cases alone, not on history."""
        cases, labels, self.uncounted = self.cases, list(self.cases.labels), False
        self._rivals = [Rival(hypothesis, 1.0) for hypothesis in dict.fromkeys(hypotheses)]
        self._blank = (Cell(), Cell(mixed=True))
        if not labels:
            self._rivals = [Rival(CONSTANT, 1.0)]
            return
        counts = cases.count([rival.hypothesis for rival in self._rivals])
        cells = [Cell(mixed=mixed) for mixed in counts.mixed.tolist()]
        for cell, label, weight in zip(*(column.tolist() for column in counts[3:]), strict=True):
            cells[cell].counts[labels[label]] = weight
        for made, owner, row in zip(
            cells, counts.owner.tolist(), counts.example.tolist(), strict=True
        ):
            rival = self._rivals[owner]
            rival.cells[rival.hypothesis.cell(cases.views[row])] = made
        scores = self.prior.evidence(counts, labels)
        if len(scores) > 1:
            structure = structure or Structure(cases, self._config.forms, self.boosts)
            scores = scores + [structure.log_prior(rival.hypothesis) for rival in self._rivals]
        weights = [exp(score) for score in (scores - scores.max()).tolist()]
        for rival, weight in zip(self._rivals, weights, strict=True):
            rival.weight = weight / sum(weights)
        self.prior.adapt(counts, labels, int(scores.argmax()))

    def fade(self, keep: float) -> None:
        self.cases.weights = [weight * keep for weight in self.cases.weights]
        self.searched *= keep
        self.suppose(self.hypotheses)

    def suppose(self, hypotheses: Sequence[Hypothesis]) -> None:
        """Make these the rivals, to be counted when they are first needed."""
        self._rivals, self.uncounted = [Rival(each, 1.0) for each in hypotheses], True

    @property
    def hypotheses(self) -> list[Hypothesis]:
        return [rival.hypothesis for rival in self._rivals]


class RuleSets(Generic[P]):
    def __init__(self, config: WorldModelConfig, prior: Callable[[], P]) -> None:
        self._config, self._prior = config, prior
        self.eras = [Era(config, prior(), {})]
        self._fresh = False  # there have been cases since the last sleep
        self._searches: Iterator[int] = iter(())

    @property
    def era(self) -> Era[P]:
        return max(self.eras, key=lambda era: era.weight)

    def mixture(self, view: View) -> Iterator[tuple[P, list[float], list[Cell]]]:
        """For each era, the cells that the view falls in and the weight of each."""
        for era in self.eras:
            rivals = [rival for rival in era.rivals if era.weight * rival.weight > _NEGLIGIBLE]
            if rivals:
                weights = [era.weight * rival.weight for rival in rivals]
                yield era.prior, weights, [era.cell(rival, view) for rival in rivals]

    def rivals(self) -> list[tuple[float, Era[P], Rival]]:
        weighed = ((e.weight * r.weight, e, r) for e in self.eras for r in e.rivals)
        return [each for each in weighed if each[0] > _NEGLIGIBLE]

    def observe(self, view: View, label: Label, rethink_below: float) -> None:
        """An era that gave the label less than that chance searches its structure again."""
        finish(self.rethink())
        self._fresh = True
        most = max(len(era.cases.labels) for era in self.eras)
        for era in self.eras:
            # "Something new" must be shared among the labels that only the older eras know.
            named = era.prior.by_likeness or label in era.cases.labels
            share = 1 if named else 1 + most - len(era.cases.labels)
            chance = era.observe(view, label)
            era.weight *= chance / share
            era.doubtful |= chance < rethink_below and not era.plain
        self._keep(self.eras)
        due = [era for era in self.eras if era.doubtful or era.grown(_GROWTH)]
        due = [era for era in due if era.weight > _STIRRING or not era.searched]
        due.sort(key=lambda era: -era.weight)
        self._searches = chain.from_iterable(era.search() for era in due[:2])

    def prepare(self) -> None:
        """Count now what would otherwise be counted in a tick."""
        for era in self.eras:
            if era.uncounted:
                era.count(era.hypotheses)

    def rethink(self) -> Thinking[None]:
        """Go on with the searches that the last case asked for; the old rivals serve meanwhile."""
        # Not `yield from`: a thought that is dropped must not take these with it.
        while (work := next(self._searches, None)) is not None:
            yield work

    def suspect_change(self, chance: float, boosts: Mapping[str, float]) -> Era[P]:
        """Open an era that starts now."""
        kept = sorted(self.eras, key=lambda era: -era.weight)[: self._config.max_eras - 1]
        self._keep([era for era in self.eras if era in kept])
        new = Era(self._config, self._prior(), boosts)
        new.weight = chance / (1 - chance)
        self._keep([*self.eras, new])
        return new

    def sleep(self, keep: float, most: int) -> None:
        """Let the cases fade to `keep`, and think again if there is cause."""
        finish(self.rethink())
        for index, era in enumerate(self.eras):
            if keep < 1 and not era.plain:
                era.fade(keep)
            if len(era.cases.views) > most or min(era.cases.weights, default=1) < _FORGOTTEN:
                cases = [case for case in era.cases.items() if case[2] > 2 * _FORGOTTEN]
                old, era = era, self._era(cases[-(most * 9 // 10) :], era.boosts, era.hypotheses)
                era.weight, era.searched, era.doubtful = old.weight, old.searched, old.doubtful
                self.eras[index] = era
            due = self._fresh and era.weight > _STIRRING and era.grown(_NIGHTLY_GROWTH)
            if due or (era.doubtful and era.weight > _STIRRING):
                finish(era.search())
            elif self._fresh:
                era.suppose(era.hypotheses)
        self._fresh = False

    def _keep(self, eras: list[Era[P]]) -> None:
        total = sum(era.weight for era in eras)
        self.eras = [era for era in eras if era.weight > _DEAD_ERA * total]
        total = sum(era.weight for era in self.eras)
        for era in self.eras:
            era.weight /= total

    def _era(
        self,
        cases: Sequence[tuple[View, Label, float]],
        boosts: Mapping[str, float],
        hypotheses: Sequence[Hypothesis],
    ) -> Era[P]:
        era = Era(self._config, self._prior(), boosts)
        for case in cases:
            era.add(*case)
        era.suppose(hypotheses)
        return era

    def state(self, packer: Packer) -> list[State]:
        return [
            {
                "weight": era.weight,
                "boosts": era.boosts,
                "searched": era.searched,
                "doubtful": era.doubtful,
                "rivals": era.hypotheses,
                "cases": [[packer.view(view), k, w] for view, k, w in era.cases.items()],
            }
            for era in self.eras
        ]

    def restore(self, state: list[State], unpacker: Unpacker) -> None:
        self.eras = []
        for saved in state:
            cases = [(unpacker.view(view), frozen(k), float(w)) for view, k, w in saved["cases"]]
            rivals = [canonical(Hypothesis(*frozen(each))) for each in saved["rivals"]]
            era = self._era(cases, saved["boosts"], rivals or [CONSTANT])
            era.weight, era.searched = float(saved["weight"]), float(saved["searched"])
            era.doubtful = bool(saved["doubtful"])
            if not rivals:
                finish(era.search())
            self.eras.append(era)
        if not self.eras:
            raise ValueError("rules with no era")
