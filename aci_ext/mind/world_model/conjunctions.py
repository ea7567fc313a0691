"""The posterior over which literals a skill needs. docs/mathematics.md derives the sums."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod

import numpy as np

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.world_model.atoms import (
    ABOVE,
    Atom,
    Literal,
    View,
    is_measure,
    kind_of,
)

# The prior chance that a skill needs an atom of each kind to hold, and that it needs it not to.
PRIORS = {
    "relation": (0.25, 0.015),
    "named": (0.05, 0.008),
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
LIKELY = 0.5  # the least chance at which a literal is spoken of, and relied on, as needed
_COINCIDENCES = ("attribute", "alike", "ordered", "named", "surroundings", "deed")
_ABSENT = 0.25  # the least chance at which it is taken to need a thing not to be so


class Conjunctions:
    """By assumed-density filtering."""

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
        self.evidence = float(self._filter(chances)[0])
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
            log_chance = unmet @ np.log1p(-self._priors) + evidence[: len(new)] - self.evidence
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
        draw trusts no blame, and spares what is most often coincidence.
        """
        # That a thing has always been absent means less than that it has always been there.
        chosen = self.needed >= np.where(self._holds, least, max(least, _ABSENT))
        merit = self.needed
        if draw:
            merit = merit / np.random.default_rng(abs(draw)).exponential(size=len(merit))
        if draw < 0:
            fixed = np.isin([kind_of(atom) for atom, _ in self.literals], _COINCIDENCES)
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
            sorted(1 - PRIORS[kind_of(atom)][0] for atom in new if not is_measure(atom))
        )

    def _filter(self, chances: Array) -> Array:
        """Condition each row on the failures, in place; returns their log probability."""
        evidence = np.ones((len(self._clauses), len(chances)))
        for row, (columns, luck) in enumerate(self._clauses):
            blamed = chances[:, columns]
            evidence[row] = 1 - (1 - luck) * (1 - blamed).prod(axis=1) + 1e-300
            chances[:, columns] = np.minimum(blamed / evidence[row][:, None], 1.0)
        return np.asarray(np.log(evidence).sum(axis=0))
