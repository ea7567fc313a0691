"""Counterfactual self-simulation: what each candidate would make of the self."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.facets import COHERENCE, FACETS, coherence_of
from aci_ext.mind.self_model.saved import Saved
from aci_ext.mind.thought import Candidate

ROLES = ("deliver", "probe", "perform", "look", "leave")
VALUES = ("utility", "information", "discovery", "social")
_SETTLING_TICKS = 3  # an outcome's jolt is measured over this long
_JOLT_RATE = 0.2
_VALUE_RATE = 0.02


def role_index(candidate: Candidate) -> int:
    """A role of a user's own counts as "perform"."""
    return ROLES.index(candidate.role if candidate.role in ROLES else "perform")


def expected_reward(candidate: Candidate) -> float:
    if candidate.p_accepted is None:
        return 0.0
    return bounded(candidate.p_success) * (2.0 * bounded(candidate.p_accepted, absent=0.5) - 1.0)


@dataclass(frozen=True)
class Impact:
    coherence_change: float
    drift_risk: float  # the drift that it is expected to add, in the window where its outcome falls
    alignment: float  # cosine between what the candidate serves and what the agent has valued


class SelfSimulator(Saved):
    SAVED = ("jolts", "seen", "values")

    def __init__(self, drift_ticks: int) -> None:
        self._drift_ticks = drift_ticks
        self.jolts = np.zeros((len(ROLES), 2, len(FACETS)))  # by role, and bad or good outcome
        self.seen = np.zeros((len(ROLES), 2))
        self.values = np.full(len(VALUES), 1.0 / len(VALUES))
        self._settling: list[tuple[int, int, int, Array]] = []

    def impact(self, candidate: Candidate, coherence: float, course: Array) -> Impact:
        """`course` is the displacement that the self would make anyway, (facets,)."""
        change = coherence_of(candidate.propositions) - coherence
        branches = self.jolts[role_index(candidate)] + course
        branches[:, COHERENCE] += min(change, 0.0) / 2.0  # regaining coherence is no risk
        bad, good = np.sqrt(np.einsum("ij,ij->i", branches, branches)).tolist()
        chance = bounded(candidate.p_success) * bounded(candidate.p_accepted, absent=1.0)
        added = chance * good + (1.0 - chance) * bad - sqrt(course.dot(course))
        return Impact(change, max(0.0, added) / self._drift_ticks, self.alignment(candidate))

    def alignment(self, candidate: Candidate) -> float:
        served = _served(candidate)
        size = sqrt(served.dot(served) * self.values.dot(self.values))
        return float(served.dot(self.values)) / size if size else 0.0

    def adopt(self, chosen: Candidate) -> None:
        """What the agent chooses slowly becomes what it values."""
        served = _served(chosen)
        if (total := served.sum()) > 0.0:
            self.values += _VALUE_RATE * (served / total - self.values)

    def watch(self, candidate: Candidate, reward: float, before: Array, tick: int) -> None:
        """An action has just ended, with the self at `before`."""
        due = tick + _SETTLING_TICKS
        self._settling.append((due, role_index(candidate), int(reward >= 0.0), before))

    def settle(self, state: Array, tick: float) -> None:
        """Learn the jolt of each outcome that has had time to show by `tick`."""
        while self._settling and self._settling[0][0] <= tick:
            _, role, good, before = self._settling.pop(0)
            self.seen[role, good] += 1.0
            rate = max(_JOLT_RATE, 1.0 / self.seen[role, good])
            # The later facets move with the next choice, and not with this outcome.
            jolt = self.jolts[role, good, :COHERENCE]
            jolt += rate * ((state - before)[:COHERENCE] - jolt)


def _served(candidate: Candidate) -> Array:
    return np.array([bounded(candidate.terms.get(name), 0.0, 10.0) for name in VALUES])
