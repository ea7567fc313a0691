"""An era: the cases of one context, and the rival sets of rules that are weighed by them.

Counts change with each case; the rivals themselves, on a surprise and in sleep.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Case, Cases, Counts, Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import CONSTANT, UNSPOKEN, Bias, Gist, Hypothesis
from aci_ext.mind.world_model.structure import Structure

_FAR_BEHIND = 8.0  # nats
_FORGOTTEN = 0.01  # observations
_MISSED = 0.5  # a label that was given less contradicts its rule


@dataclass(eq=False)
class Cell:
    counts: dict[Label, float] = field(default_factory=dict)
    mixed: bool = False
    summary: Any = None  # the prior's own digest of the counts


class Prior(Protocol):
    """What is expected of the labels within a cell."""

    seeds: tuple[Hypothesis, ...]  # rivals that are always kept
    by_likeness: bool  # one case says much, even while all cases have had the same label

    def lean(self, bias: Bias) -> None: ...

    def note(self, label: Label) -> None:
        """A view has had this label for the first time."""

    def evidence(self, counts: Counts, labels: Sequence[Label]) -> Array:
        """The log marginal likelihood of each hypothesis."""

    def adapt(self, counts: Counts, labels: Sequence[Label], log_priors: Array) -> Array:
        """Learn what cells are like; returns each hypothesis's posterior."""

    def chances(self, cells: Sequence[Cell], label: Label) -> Sequence[float]: ...


P = TypeVar("P", bound=Prior)


@dataclass
class Rival:
    hypothesis: Hypothesis
    weight: float
    cells: dict[Hashable, Cell] = field(default_factory=dict)


class Stay(NamedTuple):
    """From when a context held."""

    context: int
    episode: int = 0
    case: int = 0  # how many had been seen before
    unannounced: bool = False  # only a surprise showed the change
    scene: int = 0
    carried: bool = False  # it is the last context's rules, copied for another scene


class Era(Generic[P]):
    """It is also one account of the past: of which context has held when."""

    def __init__(self, config: WorldModelConfig, prior: P, bias: Bias) -> None:
        self._config, self.prior = config, prior
        self.weight = 1.0
        self.cases = Cases()
        self.stays: tuple[Stay, ...] = (Stay(0),)
        self.library: Mapping[int, Era[P]] = {}  # each context as it was left, the latest last
        self.echoes: dict[int, float] = {}  # the odds that this new context is really that old one
        self.searched = 0.0  # the weight of the cases at the last search
        self.doubtful = False  # a case has come as a surprise since then
        self.missed: list[View] = []  # the cases that it got wrong, since the last sleep
        self._rivals = [Rival(CONSTANT, 1.0)]
        self._blank = (Cell(), Cell(mixed=True))
        self.gist: Gist | None = None  # kept until the cases or the rivals change
        self.lean(bias)

    @property
    def context(self) -> int:
        return self.stays[-1].context

    @property
    def size(self) -> float:
        return sum(self.cases.weights)

    @property
    def rivals(self) -> list[Rival]:
        if self.uncounted:
            self.count(self.hypotheses)
        return self._rivals

    @property
    def hypotheses(self) -> list[Hypothesis]:
        return [rival.hypothesis for rival in self._rivals]

    @property
    def best(self) -> Rival:
        """The likeliest that can be put into words."""
        stated = (rival for rival in self.rivals if rival.hypothesis not in UNSPOKEN)
        return max(stated, key=lambda rival: rival.weight)

    @property
    def plain(self) -> bool:
        """With one label there is nothing to explain."""
        return len(self.cases.labels) < 2 - self.prior.by_likeness

    def lean(self, bias: Bias) -> None:
        self.bias = bias
        self.prior.lean(bias)
        self.suppose(self.hypotheses)

    def cell(self, rival: Rival, view: View) -> Cell:
        key = rival.hypothesis.cell(view)
        return rival.cells.get(key) or self._blank[rival.hypothesis.lacks_a_value(key)]

    def add(self, cases: Iterable[Case]) -> None:
        self.gist = None
        for view, label, weight in cases:
            if self.cases.add(view, label, weight):
                self.prior.note(label)

    def chance(self, view: View, label: Label) -> float:
        rivals = self.rivals
        chances = self.prior.chances([self.cell(rival, view) for rival in rivals], label)
        return sum(rival.weight * p for rival, p in zip(rivals, chances, strict=True))

    def observe(self, view: View, label: Label, weight: float = 1.0) -> float:
        """Returns the chance that it gave to this, to the power of `weight`."""
        rivals = self.rivals
        cells = []
        for rival in rivals:
            key = rival.hypothesis.cell(view)
            if key not in rival.cells:
                rival.cells[key] = Cell(mixed=rival.hypothesis.lacks_a_value(key))
            cells.append(rival.cells[key])
        chances = [p**weight for p in self.prior.chances(cells, label)]
        chance = sum(r.weight * p for r, p in zip(rivals, chances, strict=True)) + 1e-300
        for rival, cell, p in zip(rivals, cells, chances, strict=True):
            rival.weight *= p / chance
            cell.counts[label], cell.summary = cell.counts.get(label, 0.0) + weight, None
        self.add([(view, label, weight)])
        if chance < _MISSED:
            self.missed.append(view)
        return float(chance)

    def hindsight(self, view: View, label: Label, weight: float) -> float:
        """The chance that the present rivals would have given to a case that they now hold."""
        rivals = self.rivals
        cells = [self.cell(rival, view) for rival in rivals]
        without = [Cell(c.counts | {label: c.counts[label] - weight}, c.mixed) for c in cells]
        chances = self.prior.chances(without, label)
        return float(1 / sum(r.weight / p**weight for r, p in zip(rivals, chances, strict=True)))

    def grown(self, factor: float) -> bool:
        return self.size >= factor * self.searched

    def search(self) -> Thinking[None]:
        self.searched, self.doubtful = self.size, False
        if self.plain:
            self.count([CONSTANT])
            return
        labels = list(self.cases.labels)
        seeds = [*self.prior.seeds, *self.bias.forms, *self.hypotheses]
        structure = Structure(self.cases, self._config.forms, self.bias)
        scores = yield from structure.search(
            lambda counts: self.prior.evidence(counts, labels), seeds, self.prior.by_likeness
        )
        ranked = sorted(scores, key=lambda each: -scores[each])[: self._config.rivals]
        near = [each for each in ranked if scores[each] > scores[ranked[0]] - _FAR_BEHIND]
        self.count([*near, *self.prior.seeds, *[CONSTANT] * UNSPOKEN.issuperset(near)], structure)
        yield 2000

    def suppose(self, hypotheses: Sequence[Hypothesis]) -> None:
        """Make these the rivals, to be counted when they are first needed."""
        self._rivals, self.uncounted = [Rival(each, 1.0) for each in hypotheses], True
        self.gist = None

    def count(self, hypotheses: Sequence[Hypothesis], structure: Structure | None = None) -> None:
        """Make these the rivals. Their weights then depend on the cases alone, not on history."""
        cases, labels, self.uncounted = self.cases, list(self.cases.labels), False
        self._rivals = [Rival(hypothesis, 1.0) for hypothesis in dict.fromkeys(hypotheses)]
        self._blank, self.gist = (Cell(), Cell(mixed=True)), None
        priors = np.zeros(len(self._rivals))
        if len(priors) > 1:
            structure = structure or Structure(cases, self._config.forms, self.bias)
            priors += [structure.log_prior(rival.hypothesis) for rival in self._rivals]
        weights = np.exp(priors) / np.exp(priors).sum()
        if labels:
            counts = cases.count(self.hypotheses)
            self._fill(counts, labels)
            weights = self.prior.adapt(counts, labels, priors)
        for rival, weight in zip(self._rivals, weights.tolist(), strict=True):
            rival.weight = weight

    def fade(self, keep: float, *, everywhere: bool) -> None:
        """The cases of the rules that have been contradicted since the last time, or all."""
        cases, missed, self.missed = self.cases, self.missed, []
        if keep >= 1 or self.plain or not (missed or everywhere):
            return
        rule, before = self.best.hypothesis.cell, self.size
        hit = set(map(rule, missed))
        cases.weights = [
            weight * keep if everywhere or rule(view) in hit else weight
            for view, weight in zip(cases.views, cases.weights, strict=True)
        ]
        self.searched *= self.size / before
        self.suppose(self.hypotheses)

    def thinned(self, most: int) -> list[Case] | None:
        """The cases to keep, unless that is all. A rule with many loses its oldest first."""
        if len(self.cases.views) <= most and min(self.cases.weights, default=1) >= _FORGOTTEN:
            return None
        cases = [case for case in self.cases.items() if case[2] > 2 * _FORGOTTEN]
        rule, later = self.best.hypothesis.cell, Counter[Hashable]()
        ranks = []
        for row in reversed(range(len(cases))):
            key = rule(cases[row][0])
            ranks.append((later[key], -row))
            later[key] += 1
        return [cases[row] for row in sorted(-row for _, row in sorted(ranks)[: most * 9 // 10])]

    def _fill(self, counts: Counts, labels: Sequence[Label]) -> None:
        cells = [Cell(mixed=mixed) for mixed in counts.mixed.tolist()]
        for cell, label, weight in zip(*(column.tolist() for column in counts[3:]), strict=True):
            cells[cell].counts[labels[label]] = weight
        for made, owner, row in zip(
            cells, counts.owner.tolist(), counts.example.tolist(), strict=True
        ):
            rival = self._rivals[owner]
            rival.cells[rival.hypothesis.cell(self.cases.views[row])] = made
