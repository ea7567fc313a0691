"""The sparse search for hypotheses: a beam that grows the best few, by marginal likelihood.

Each step looks at every atom once, in one matrix product, and weighs exactly only those that
bear on what is still unexplained. So the cost is linear in the number of attributes.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, pairwise
from math import exp, log

import numpy as np

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import (
    ABOVE,
    SOME,
    Atom,
    Family,
    attribute_of,
    family_of,
    is_measure,
    kind_of,
    threshold,
)
from aci_ext.mind.world_model.cases import Cases, Counts
from aci_ext.mind.world_model.config import FormPriors
from aci_ext.mind.world_model.hypotheses import (
    ALIKE,
    CONSTANT,
    EVERYTHING,
    HIDDEN,
    UNSPOKEN,
    Bias,
    Guard,
    Hypothesis,
    attributes_of,
)
from aci_ext.mind.world_model.standing import is_standing
from aci_ext.mind.world_model.state import NAME, NUMBER

_SALIENCE = {
    "attribute": 1.0, "relation": 1.0, "alike": 1.0, "ordered": 0.5, "identity": 0.3,
    "named": 0.05, "surroundings": 0.1, "reflexive": 0.1, "neighbour": 0.1,
    "qualified neighbour": 0.02, "other": 0.03, "qualified other": 0.01, "standing": 0.1,
    "deed": 0.5, "unseen": 1.0,
}  # fmt: skip
_ROUNDS, _BEAM = 4, 2
_CASES_A_ROUND = 6  # fewer noisy cases cannot bear out a longer rule
_SHORTLIST = 4  # atoms that are weighed exactly for each change
_FAMILIES = 6  # and families
_MOST_SPLITS, _MOST_GUARDS, _MOST_LITERALS = 3, 6, 6
_MOST_THRESHOLDS = 64
_DISTINCT_THRESHOLDS = 4  # only a few are weighed, so each stands for its neighbours too
_MOST_LABELS = 32  # with more, what is seen is a table, and only splits are tried
_FEW_VALUES = 12  # a whole number with more, or any other, is split by thresholds alone
_WORTH_GROWING = 5.0  # nats behind the best


class Structure:
    """The prior over hypotheses, and the search, for one set of cases."""

    def __init__(self, cases: Cases, forms: FormPriors, bias: Bias) -> None:
        self._cases, self._forms, self._bias = cases, forms, bias
        self._sizes = Counter(filter(None, map(family_of, cases.holders)))
        numbers = (atom for atom in cases.holders if family_of(atom) and atom[-1][0] == NUMBER)
        self._numeric = dict.fromkeys(atom[:-1] for atom in numbers)
        self._literal_priors: dict[Atom, float] = {}
        self._special = {
            CONSTANT: forms.constant,
            EVERYTHING: forms.everything,
            ALIKE: forms.everything,
            HIDDEN: forms.hidden,
        }

    def log_prior(self, hypothesis: Hypothesis) -> float:
        """Only the least boost of its attributes counts, so that none makes an idle test free."""
        boosts = [self._bias.boosts.get(name, 1.0) for name in attributes_of(hypothesis)]
        own = self._by_form(hypothesis) + log(min(boosts, default=1.0))
        met = self._bias.forms.get(hypothesis)
        return log(exp(own) + met) if met else own

    def _by_form(self, hypothesis: Hypothesis) -> float:
        forms = self._forms
        if hypothesis in self._special:
            return log(self._special[hypothesis])
        guards, splits = hypothesis
        total = max(len(splits) - 1, 0) * log(forms.pair)
        for family in splits:
            total += self._literal_prior((*family, NAME)) + log(max(self._sizes[family], 1))
        for guard in guards:
            total += (len(guard) - 1) * log(forms.conjunction)
            for atom, _ in guard:
                total += self._literal_prior(atom)
        if not guards:
            return total + log(forms.attribute)
        chained = len(guards) - (not splits)
        return total + chained * log(forms.decision_list) + (not splits) * log(forms.one_value)

    def search(
        self, evidence: Callable[[Counts], Array], seeds: Sequence[Hypothesis], noisy: bool
    ) -> Thinking[dict[Hypothesis, float]]:
        """The log posterior, up to a constant, of each hypothesis that it looked at."""
        scores: dict[Hypothesis, float] = {}

        def weigh(proposed: Sequence[Hypothesis]) -> Thinking[None]:
            if new := [each for each in dict.fromkeys(proposed) if each not in scores]:
                fits = evidence(self._cases.count(new)).tolist()
                scores.update(
                    (h, fit + self.log_prior(h)) for h, fit in zip(new, fits, strict=True)
                )
                yield 500 + len(new) * (40 + rows // 4) + cells // 20

        rows, atoms = len(self._cases.views), len(self._cases.holders)
        cells = rows * atoms
        numeric = self._numeric
        measured = {
            atom[:-1] for atom in self._cases.holders if atom[:-1] in numeric and is_measure(atom)
        }
        families = [f for f, n in self._sizes.items() if f not in numeric or n <= _FEW_VALUES]
        families = [family for family in families if family not in measured]
        own = [f for f in families if self._sizes[f] > 1 or attribute_of(f)]
        own += [f for f in families if f not in own and not self._cases.values(f).all()]
        yield from weigh(
            [CONSTANT, EVERYTHING, *seeds, *(Hypothesis((), (family,)) for family in own)]
        )
        varied = [f for f in own if np.ptp(self._cases.values(f))]
        varied = [f for f in varied if self._sizes[f] > 1 or not attribute_of(f)]
        varied.sort(key=lambda family: -scores[Hypothesis((), (family,))])
        self._families = varied[:_FAMILIES]
        self._tabulate(numeric)
        yield 8 * atoms + rows * len(families)
        grown = {CONSTANT, *UNSPOKEN}
        pairs = [Hypothesis((), tuple(sorted(pair))) for pair in combinations(self._families, 2)]
        yield from weigh([*pairs, *self._neighbours(CONSTANT)])
        for round_ in range(min(_ROUNDS, rows // _CASES_A_ROUND) if noisy else _ROUNDS):
            ranked = sorted(scores, key=lambda each: -scores[each])
            beam = [each for each in ranked if each not in grown][:_BEAM]
            if round_:  # the first always grows: a part of a rule may explain nothing alone
                floor = scores[ranked[0]] - _WORTH_GROWING / round_**2
                beam = [each for each in beam if scores[each] > floor]
            grown.update(beam)
            yield from weigh([near for each in beam for near in self._neighbours(each)])
        return scores

    def _tabulate(self, numeric: Collection[Family]) -> None:
        cases, rows = self._cases, len(self._cases.views)
        tabular = len(cases.labels) > _MOST_LABELS
        held = [] if tabular else [item for item in cases.holders.items() if len(item[1]) < rows]
        held = [(atom, found) for atom, found in held if atom[0] != SOME or len(found) > 1]
        held = [item for item in held if family_of(item[0]) not in numeric]
        # Such an atom would tell only whether a probe was made.
        held = [(a, found) for a, found in held if not attribute_of(a) or self._sizes[a[:-1]] != 1]
        cuts = [atom for family in (() if tabular else numeric) for atom in self._cuts(family)]
        self._atoms = [atom for atom, _ in held] + cuts
        self._table = np.zeros((len(self._atoms), rows))
        owners = np.repeat(np.arange(len(held)), [len(found) for _, found in held])
        self._table[owners, [row for _, found in held for row in found]] = 1.0
        for index, atom in enumerate(cuts, start=len(held)):
            self._table[index] = cases.meets(((atom, True),))
        boosts = [self._bias.boosts.get(attribute_of(atom), 1.0) for atom in self._atoms]
        self._priors = np.array([self._literal_prior(a) for a in self._atoms]) + np.log(boosts)

    def _cuts(self, family: Family) -> list[Atom]:
        numbers = self._cases.numbers(family)
        gaps = list(pairwise(np.unique(numbers[~np.isnan(numbers)]).tolist()))
        if len(gaps) > _MOST_THRESHOLDS:  # the best cut never lies between two that fare alike
            pairs = zip(numbers.tolist(), self._cases.label_of, strict=True)
            fared: dict[float, set[int]] = {}
            for number, label in pairs:
                fared.setdefault(number, set()).add(label)
            gaps = [(low, high) for low, high in gaps if len(fared[low] | fared[high]) > 1]
        step = -(-len(gaps) // _MOST_THRESHOLDS) or 1
        return [threshold(family, *gap) for gap in gaps[step // 2 :: step]]

    def _neighbours(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        guards, splits = hypothesis
        for family in splits:
            yield Hypothesis(guards, tuple(each for each in splits if each != family))
        for family in self._families if len(splits) < _MOST_SPLITS else ():
            if family not in splits:
                yield Hypothesis(guards, tuple(sorted((*splits, family))))
        if not self._atoms:
            return
        residue, everywhere = self._residue(hypothesis), self._cases.meets(())
        for atom in self._telling(residue, everywhere) if len(guards) < _MOST_GUARDS else ():
            yield Hypothesis((((atom, True),), *guards), splits)
            if guards:
                yield Hypothesis((*guards, ((atom, True),)), splits)
            if guards or splits:
                yield Hypothesis((((atom, False),), *guards), splits)
        for index, guard in enumerate(guards):
            for changed in self._changes(guard, residue):
                kept = (changed,) if changed else ()
                yield Hypothesis((*guards[:index], *kept, *guards[index + 1 :]), splits)

    def _changes(self, guard: Guard, residue: Array) -> Iterator[Guard]:
        for literal in guard:
            yield tuple(each for each in guard if each != literal)
        sides = [guard] + [((guard[0][0], not guard[0][1]),)] * (len(guard) == 1)
        for side in sides if len(guard) < _MOST_LITERALS else ():
            for atom in self._telling(residue, self._cases.meets(side)):
                yield tuple(sorted((*side, (atom, True))))
                yield tuple(sorted((*side, (atom, False))))

    def _residue(self, hypothesis: Hypothesis) -> Array:
        """(rows, labels): each case, less what its cell leads one to expect."""
        cases = self._cases
        cell = np.unique(cases.cells(hypothesis), return_inverse=True)[1]
        seen = np.eye(len(cases.labels))[cases.label_of] * np.array(cases.weights)[:, None]
        totals = np.eye(cell.max() + 1)[cell].T @ seen
        shares = totals / totals.sum(axis=1, keepdims=True)
        return np.asarray(seen - shares[cell] * np.array(cases.weights)[:, None])

    def _telling(self, residue: Array, within: Mask) -> list[Atom]:
        """The atoms that best divide the residue among those rows, by χ² and prior."""
        table, weights = self._table[:, within], np.array(self._cases.weights)[within]
        inside, total = table @ weights, weights.sum()
        spread = np.abs(residue[within]).sum(axis=0) / (2 * total + 1e-9) + 1e-9
        divides = (inside > 1e-9) & (inside < total - 1e-9)
        variance = np.where(divides, inside * (1 - inside / (total + 1e-9)), 1.0) + 1e-9
        gain = ((table @ residue[within]) ** 2 / spread).sum(axis=1) / (2 * variance)
        ranked = np.argsort(-np.round(gain + self._priors, 9) + 1e9 * ~divides, kind="stable")
        return [self._atoms[index] for index in ranked[:_SHORTLIST].tolist() if divides[index]]

    def _salience(self, atom: Atom) -> float:
        return log(_SALIENCE["standing" if is_standing(attribute_of(atom)) else kind_of(atom)])

    def _literal_prior(self, atom: Atom) -> float:
        """The values of a family, or its thresholds, share its prior."""
        if atom not in self._literal_priors:
            if atom[0] == ABOVE:
                rivals = min(self._sizes[atom[1:-1]] - 1, _DISTINCT_THRESHOLDS)
            else:
                rivals = self._sizes[family_of(atom) or ()]
            self._literal_priors[atom] = self._salience(atom) - log(max(rivals, 1))
        return self._literal_priors[atom]
