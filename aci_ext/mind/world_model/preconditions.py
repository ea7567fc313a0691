"""When a skill works: a belief over conjunctions of literals, from successes and failures.

A success rules out every literal that it did not meet. A failure says that some literal which it
did not meet is needed, or that the skill slipped. docs/mathematics.md derives the sums.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod

import numpy as np

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import (
    ABOVE,
    SOME,
    TYPE,
    Atom,
    Family,
    Literal,
    View,
    is_measure,
    kind_of,
    mentions,
    threshold,
)
from aci_ext.mind.world_model.packing import Packer, Unpacker

# The prior chance that a skill needs an atom of each kind to hold, and that it needs it not to.
_PRIORS = {
    "relation": (0.25, 0.015),
    "named": (0.12, 0.008),
    "surroundings": (0.06, 0.015),
    "alike": (0.15, 0.02),
    "ordered": (0.06, 0.02),
    "attribute": (0.05, 0.06),
    "identity": (0.02, 0.03),
    "deed": (0.06, 0.01),
    "unseen": (0.002, 0.5),
    "reflexive": (0.02, 0.002),
    "neighbour": (0.03, 0.06),
    "qualified neighbour": (0.004, 0.001),
    "other": (0.02, 0.004),
    "qualified other": (0.015, 0.002),
}
_FEW_ATTRIBUTES = 3  # more than these share their prior
_ABOUT_OTHERS = ("qualified neighbour", "other", "qualified other")
# What sets something off elsewhere is mostly a particular thing in a particular place.
_CAUSES = {"attribute": 0.25, "identity": 0.6, "deed": 0.15, "other": 0.15, "qualified other": 0.1}
_MOST_NEIGHBOURS = 0.35
_UNCHANGING = ("attribute", "alike", "ordered")
_ABSENT = 0.25
_MOST_THRESHOLDS = 6
_FORGOTTEN = 0.05


@dataclass
class Failure:
    weight: float = 0.0
    unexplained: float = 0.0  # how much of it has been handed on as no fault of any literal


class Preconditions:
    _most_afar = 0.15  # conditions on other things that it is expected to have
    _least_crowd = 0.2  # with few to choose from, each is up to five times as likely

    def __init__(self, by_kind: tuple[float, float]) -> None:
        """`by_kind` has the priors that it needs, and that it shuns, a value of an attribute."""
        self._kinds = _PRIORS | {"attribute": by_kind}
        self.successes = 0
        self.failures: dict[View, Failure] = {}
        self._expected: Mapping[Literal, float] = {}
        self._always: frozenset[Atom] = frozenset()
        self._ever: frozenset[Atom] = frozenset()
        self._ranges: dict[Family, tuple[float, float]] = {}
        self._beliefs: dict[tuple[bool, float], Conjunctions] = {}

    @property
    def failed(self) -> float:
        return sum(failure.weight for failure in self.failures.values())

    def observe(
        self, view: View, worked: bool, weight: float = 1.0, felt: Collection[str] = ()
    ) -> None:
        """A `felt` attribute is often unknown, so a value of it can hinder, but is never needed."""
        if not worked:
            self.failures.setdefault(view, Failure()).weight += weight
            self._beliefs = {}
            return
        if any(belief.unmet([view]).any() or belief.untested for belief in self._beliefs.values()):
            self._beliefs = {}
        for family in view.families:
            if (number := view.number(family)) is not None:
                low, high = self._ranges.get(family, (number, number))
                if family not in self._ranges or not low <= number <= high:
                    self._ranges[family], self._beliefs = (min(low, number), max(high, number)), {}
        if self.successes:
            self._always &= view.atoms
        else:
            self._always = frozenset(a for a in view.atoms if not mentions(a, felt))
        self._ever |= view.atoms
        self.successes += 1

    def expect(self, priors: Mapping[Literal, float]) -> None:
        """These take the place of the usual priors."""
        if priors != self._expected:
            self._expected, self._beliefs = priors, {}

    def decay(self, keep: float, most: int) -> None:
        """Failures fade, so that nothing is ruled out for good."""
        for failure in self.failures.values():
            failure.weight *= keep
            failure.unexplained *= keep
        kept = [item for item in self.failures.items() if item[1].weight > _FORGOTTEN]
        self.failures, self._beliefs = dict(kept[-most:]), {}

    def has_had(self, atom: Atom) -> bool:
        """At some success."""
        return atom in self._ever

    def is_familiar(self, view: View) -> bool:
        """It has all that every success had."""
        return bool(self.successes) and not any(
            not is_measure(atom) for atom in self._always - view.atoms
        )

    def forget_sums(self) -> None:
        """After `failures` has been edited."""
        self._beliefs = {}

    def belief(self, slip: float, *, direct: bool = False) -> "Conjunctions":
        """With `direct`, conditions on things that are not arguments are left out."""
        if (direct, slip) not in self._beliefs:
            literals = [item for item in self._candidates() if not (direct and item[0][0] == SOME)]
            weights = {view: failure.weight for view, failure in self.failures.items()}
            priors, untested = self._priors(literals), not self.successes
            self._beliefs = {key: old for key, old in self._beliefs.items() if key[1] == slip}
            self._beliefs[direct, slip] = Conjunctions(literals, priors, weights, slip, untested)
        return self._beliefs[direct, slip]

    def _candidates(self) -> list[Literal]:
        tried: frozenset[Atom] = frozenset().union(*(view.atoms for view in self.failures))
        needed = self._always if self.successes else tried
        literals = [(atom, True) for atom in needed] + [(a, False) for a in tried - self._ever]
        exact = [item for item in literals if not is_measure(item[0])]
        return sorted(exact + self._thresholds())

    def _thresholds(self) -> list[Literal]:
        """Between the numbers at which it has worked and those at which it has failed."""
        literals: list[Literal] = []
        for family, (low, high) in self._ranges.items():
            failed = sorted({n for view in self.failures if (n := view.number(family)) is not None})
            over = [high, *(number for number in failed if number > high)]
            under = [low, *(number for number in reversed(failed) if number < low)]
            for side, holds in ((over, False), (under, True)):
                gaps = list(pairwise(side))[:_MOST_THRESHOLDS]
                literals += [(threshold(family, *gap), holds) for gap in gaps]
        return literals

    def _priors(self, literals: Sequence[Literal]) -> Array:
        described = {atom[:2] for atom, _ in literals if kind_of(atom) == "attribute"}
        attributes = Counter(term for predicate, term in described if predicate != ABOVE)
        crowd = max(1.0, max(attributes.values(), default=0) / _FEW_ATTRIBUTES)
        kinds = [kind_of(atom) for atom, _ in literals]
        priors = np.array(
            [self._kinds[k][not holds] for k, (_, holds) in zip(kinds, literals, strict=True)]
        )
        priors[np.isin(kinds, ("attribute", "alike", "ordered"))] /= crowd
        # A rich world says hundreds of things of bystanders, and one of them fits any failure.
        afar, beside = np.isin(kinds, _ABOUT_OTHERS), np.isin(kinds, "neighbour")
        priors[afar] /= max(self._least_crowd, priors[afar].sum() / self._most_afar)
        priors[beside] /= max(1.0, priors[beside].sum() / _MOST_NEIGHBOURS)
        for number, literal in enumerate(literals):
            priors[number] = self._expected.get(literal, priors[number])
        return priors

    def state(self, packer: Packer) -> State:
        return {
            "successes": self.successes,
            "always": packer.atoms(self._always),
            "ever": packer.atoms(self._ever),
            "ranges": sorted([list(family), *bounds] for family, bounds in self._ranges.items()),
            "failures": [
                [packer.view(v), f.weight, f.unexplained] for v, f in self.failures.items()
            ],
        }

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.successes = int(state["successes"])
        self._always, self._ever = unpacker.atoms(state["always"]), unpacker.atoms(state["ever"])
        self._ranges = {tuple(f): (float(low), float(high)) for f, low, high in state["ranges"]}
        self.failures = {
            unpacker.view(view): Failure(float(weight), float(unexplained))
            for view, weight, unexplained in state["failures"]
        }
        self._beliefs = {}


class Causes(Preconditions):
    """When a change is set off. Only what is so can be a cause, not what is missing."""

    _most_afar = _least_crowd = 1.0

    def __init__(self) -> None:
        super().__init__((0.0, 0.0))
        self._kinds = self._kinds | {kind: (prior, 0.0) for kind, prior in _CAUSES.items()}

    def _candidates(self) -> list[Literal]:
        telling = (atom for atom in self._always if atom[0] != TYPE and not is_measure(atom))
        return sorted((atom, True) for atom in telling)


class Conjunctions:
    """The posterior over which literals are needed, by assumed-density filtering."""

    def __init__(
        self,
        literals: list[Literal],
        priors: Array,
        failures: dict[View, float],
        slip: float,
        untested: bool,
    ) -> None:
        self.literals, self._priors, self.untested = literals, priors, untested
        self._holds = np.array([holds for _, holds in literals], dtype=bool)
        self._columns: dict[Atom, list[int]] = {}
        for column, (atom, _) in enumerate(literals):
            self._columns.setdefault(atom, []).append(column)
        self._thresholds = [atom for atom in self._columns if atom[0] == ABOVE]
        self._failed, self._weights = self.unmet(failures), np.array(list(failures.values()))
        clauses: dict[bytes, float] = defaultdict(float)
        for row, weight in zip(self._failed, failures.values(), strict=True):
            clauses[row.tobytes()] += weight
        rows = [(np.frombuffer(key, dtype=bool), slip**weight) for key, weight in clauses.items()]
        rows.sort(key=lambda item: priors[item[0]].sum())
        # The last column is for atoms that no failure had, which any of them may have lacked.
        self._clauses = [(np.flatnonzero(np.append(row, True)), luck) for row, luck in rows]
        chances = np.append(priors, 0.0)[None]
        self._evidence = float(self._filter(chances)[0])
        self.needed: Array = chances[0, :-1]  # the chance of each literal
        self._judged: dict[View, tuple[float, float]] = {}

    def unmet(self, views: Iterable[View]) -> Mask:
        """(views, literals)."""
        views = list(views)
        true = np.zeros((len(views), len(self.literals)), dtype=bool)
        for row, view in enumerate(views):
            atoms = [*(self._columns.keys() & view.atoms), *filter(view.holds, self._thresholds)]
            true[row, [column for atom in atoms for column in self._columns[atom]]] = True
        return np.asarray(true != self._holds)

    def judge(self, views: Sequence[View]) -> list[tuple[float, float]]:
        """For each view, the chance that it meets all that is needed, and its hope.

        Hope is how likely the failures were if all that holds in the view is needed. It is near 1
        until the skill has failed in a view that had everything which this one has.
        """
        if new := [view for view in dict.fromkeys(views) if view not in self._judged]:
            unmet = self.unmet(new)
            fresh = np.array([[1 - 1 / self.richness(view)] for view in new])
            usual = np.hstack([np.where(unmet, 0.0, self._priors), fresh])
            utmost = np.where(np.append(self._holds, True) & (usual > 0), 1.0, usual)
            evidence = self._filter(np.vstack([usual, utmost]))
            log_chance = unmet @ np.log1p(-self._priors) + evidence[: len(new)] - self._evidence
            chances, hopes = np.exp(np.minimum(log_chance, 0.0)), np.exp(evidence[len(new) :])
            self._judged.update(
                zip(new, zip(chances.tolist(), hopes.tolist(), strict=True), strict=True)
            )
        return [self._judged[view] for view in views]

    def cost(self, views: Iterable[View]) -> int:
        """Of judging them, in the planner's units."""
        new = sum(view not in self._judged for view in views)
        return new and len(self._clauses) * (15 + new * len(self.literals) // 150) + 20 * new

    def likely(self, least: float, draw: int = 0) -> list[tuple[Literal, float]]:
        """The literals of at least that chance, and enough others to account for the failures.

        Those others are the likeliest, or with a `draw` are drawn by their chances. A negative
        draw trusts no blame, and spares what no action could mend.
        """
        # That a thing has always been absent means less than that it has always been there.
        chosen = self.needed >= np.where(self._holds, least, max(least, _ABSENT))
        merit = self.needed
        if draw:
            merit = merit / np.random.default_rng(abs(draw)).exponential(size=len(merit))
        if draw < 0:
            fixed = np.isin([kind_of(atom) for atom, _ in self.literals], _UNCHANGING)
            chosen, merit = self._priors > 0.8, merit**0.5 * np.where(fixed, 0.01, 1.0)
        for columns, luck in self._clauses:
            unmet = columns[:-1]
            if len(unmet) and not chosen[unmet].any():
                # Each literal's own chance understates that one of them must be to blame.
                blameless = np.prod(1 - self._priors[unmet])
                slipped = luck * blameless / (1 - (1 - luck) * blameless + 1e-300)
                blamed = 1 - min(slipped, np.prod(1 - self.needed[unmet]))
                if blamed > max(least, 0.5) and luck < 1:
                    chosen[unmet[merit[unmet].argmax()]] = True
        return [(self.literals[n], float(self.needed[n])) for n in np.flatnonzero(chosen)]

    def blamed(self, literals: Sequence[Literal]) -> dict[Literal | None, float]:
        """The weight of the failures that did not meet each; under None, that missed any."""
        unmet = self._failed[:, [self.literals.index(literal) for literal in literals]]
        each: dict[Literal | None, float] = dict(zip(literals, self._weights @ unmet, strict=True))
        return {k: float(v) for k, v in (each | {None: self._weights @ unmet.any(axis=1)}).items()}

    def slipped(self) -> Array:
        """For each failure, the chance that it lacked nothing."""
        return np.asarray(np.exp(self._failed @ np.log1p(-np.minimum(self.needed, 1 - 1e-12))))

    def richness(self, view: View) -> float:
        """By how much the atoms that this view is the first to have raise its odds of working."""
        new = view.atoms - self._columns.keys() if self.untested else ()
        return 1 / prod(
            sorted(1 - _PRIORS[kind_of(atom)][0] for atom in new if not is_measure(atom))
        )

    def _filter(self, chances: Array) -> Array:
        """Condition each row on the failures, in place; returns their log probability."""
        evidence = np.ones((len(self._clauses), len(chances)))
        for row, (columns, luck) in enumerate(self._clauses):
            blamed = chances[:, columns]
            evidence[row] = 1 - (1 - luck) * (1 - blamed).prod(axis=1) + 1e-300
            chances[:, columns] = np.minimum(blamed / evidence[row][:, None], 1.0)
        return np.asarray(np.log(evidence).sum(axis=0))
