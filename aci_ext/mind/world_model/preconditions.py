"""When a skill works: a belief over conjunctions of literals, from successes and failures.

A success rules out every literal that it did not meet. A failure says that some literal which it
did not meet is needed, or that the skill slipped.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aci_ext.interfaces.geometry import Array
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
from aci_ext.mind.world_model.conjunctions import PRIORS, Conjunctions
from aci_ext.mind.world_model.packing import Packer, Unpacker

_FEW_ATTRIBUTES = 3  # more than these share their prior
_ABOUT_OTHERS = ("qualified neighbour", "other", "qualified other")
# What sets something off elsewhere is mostly a particular thing in a particular place.
_CAUSES = {"attribute": 0.25, "identity": 0.6, "deed": 0.15, "other": 0.15, "qualified other": 0.1}
_MOST_NEIGHBOURS = 0.35
_MOST_THRESHOLDS = 6
_FORGOTTEN = 0.05
_NO_LEAST = -1e300  # JSON has no infinity


@dataclass
class Failure:
    weight: float = 0.0
    unexplained: float = 0.0  # how much of it has been handed on as no fault of any literal


class Preconditions:
    _most_afar = 0.15  # conditions on other things that it is expected to have
    _least_crowd = 0.2  # with few to choose from, each is up to five times as likely

    def __init__(self, by_kind: tuple[float, float]) -> None:
        """`by_kind` has the priors that it needs, and that it shuns, a value of an attribute."""
        self._kinds = PRIORS | {"attribute": by_kind}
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
                least = _NO_LEAST if mentions(family, felt) else number
                if family not in self._ranges or least < low or number > high:
                    self._ranges[family], self._beliefs = (min(low, least), max(high, number)), {}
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

    def withdraw(self, views: Collection[View]) -> float:
        """Drop the failures there. Returns how many of them had been taken for slips."""
        dropped = [self.failures.pop(view, None) for view in views]
        self._beliefs = {}
        return sum(failure.unexplained for failure in dropped if failure)

    def belief(self, slip: float, *, direct: bool = False) -> Conjunctions:
        """With `direct`, conditions on things that are not arguments are left out."""
        if (direct, slip) not in self._beliefs:
            literals = [item for item in self._candidates() if not (direct and item[0][0] == SOME)]
            weights = {view: failure.weight for view, failure in self.failures.items()}
            priors, untested = self._priors(literals), not self.successes
            self._beliefs = {key: old for key, old in self._beliefs.items() if key[1] == slip}
            self._beliefs[direct, slip] = Conjunctions(literals, priors, weights, slip, untested)
        return self._beliefs[direct, slip]

    def evidence(self, failures: dict[View, float], slip: float) -> float:
        """The log probability of just those failures, given its successes."""
        other = copy(self)
        other.failures, other._beliefs = {v: Failure(w) for v, w in failures.items()}, {}
        return other.belief(slip).evidence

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
