"""A softmax over the places, linear in the attributes, and refitted before each choice."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.lab.baselines.cases import Case, CaseMind, Features

_TRUE = 0.95  # the share of verdicts that it takes to be true


class LinearMind(CaseMind):
    """It has a weight for each feature and place, and one for being like a place in an attribute.

    So it shares what it learns between kinds of thing. Older verdicts count for less.
    """

    most_cases = 120

    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        cases = self.cases
        known = sorted({*places, *self.final_places, *(case["place"] for case in cases)})
        design = _design([*cases, self.case(attributes)], known)
        went = np.array([known.index(case["place"]) for case in cases], dtype=int)
        accepted = np.array([case["accepted"] for case in cases], dtype=float)
        counts = np.array([self.settings.linear_retention**age for age in range(len(cases))])[::-1]
        weights = _fit(design[:-1], went, accepted, counts, self.settings.linear_penalty)
        logits = design[-1] @ weights
        return self.best(places, logits[[known.index(place) for place in places]])


def _design(cases: Sequence[Case], places: Sequence[str]) -> Array:
    """(cases, places, weights)"""
    features, columns = Features(cases), dict[tuple[str, int], int]()
    cells, values = [], []
    for row, case in enumerate(cases):
        own = features.of(case).items()
        for at, place in enumerate(places):
            alike = [((name, -1), 1.0) for name in case["alike"].get(place, ())]
            for key, value in [((name, at), value) for name, value in own] + alike:
                cells.append((row, at, columns.setdefault(key, len(columns))))
                values.append(value)
    design = np.zeros((len(cases), len(places), len(columns)))
    design[tuple(np.array(cells).T)] = values
    return design


def _fit(design: Array, went: Array, accepted: Array, counts: Array, penalty: float) -> Array:
    """The likeliest weights, if one place is right and a verdict says whether it was that one."""
    rows = np.arange(len(went))

    def loss(weights: Array) -> tuple[float, Array]:
        logits = design @ weights
        right = np.exp(logits - logits.max(axis=1, keepdims=True))
        right /= right.sum(axis=1, keepdims=True)
        chosen = right[rows, went]
        yes = 1 - _TRUE + (2 * _TRUE - 1) * chosen
        fit = counts @ (accepted * np.log(yes) + (1 - accepted) * np.log(1 - yes))
        pull = counts * (accepted - yes) / (yes * (1 - yes)) * (2 * _TRUE - 1) * chosen
        right[rows, went] -= 1
        slope = np.tensordot(pull[:, None] * right, design, 2)
        return penalty * weights @ weights / 2 - fit, penalty * weights + slope

    start = np.zeros(design.shape[2])
    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-4).x)
