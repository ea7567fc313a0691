"""Putting a thing where it belongs: look ahead over beliefs about which place that is.

A probe leads to one belief for each thing that it may show, so it is worth exactly what it adds
to the best delivery after it. That is the value of its information.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.planning.lookahead import BRANCHES, Edge, Lookahead
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.forecast import Forecast, Probe, SkillForecast

TERMS = ("utility", "information", "discovery", "social", "risk", "delay")
Readings = tuple[tuple[Probe, int], ...]  # what the probes so far have shown
_DEPTH = 2  # probes


@dataclass(frozen=True)
class Placing:
    """All that is expected of one thing."""

    forecast: Forecast
    advice: Array  # (places,) log odds from what was told
    barred: Mask  # (places,)
    skill: SkillForecast
    seconds: Mapping[Probe | None, float]  # None is the delivery
    trust: float
    curiosity: float  # above 1 while a surprise about such a thing is unexplained
    detour: float = 0.0  # what each second of a probe costs the other tasks

    @property
    def belief(self) -> Array:
        """(places + 1,) which place is right, with the advice."""
        weights = self.forecast.right * np.exp(np.append(self.advice, 0.0) - self.advice.max())
        return np.asarray(weights / weights.sum())


@dataclass(frozen=True)
class Values:
    deliveries: list[dict[str, float]]  # by place
    leaving: float
    probes: dict[Probe, dict[str, float]]


def weigh(
    placing: Placing, config: CycleConfig, horizon: float, weights: Mapping[str, float]
) -> Thinking[Values]:
    graph, places = Lookahead[Readings](len(TERMS), 1.0), len(placing.advice)
    forecast, skill = placing.forecast, placing.skill
    keen = config.information_value * placing.curiosity
    taught = np.zeros(places) if forecast.information is None else forecast.information

    def expand(shown: Readings, belief: Array, unadvised: Array) -> None:
        # Whatever a probe could handle can be delivered too.
        works, doubt = (1.0, 0.0) if shown else (skill.p_success, skill.information)
        risk, about_skill = -config.failure_cost * (1 - works), config.information_value * doubt
        edges = [
            Edge(
                (
                    works * unadvised[n],
                    works * keen * taught[n] + about_skill,
                    0.0,
                    works * (belief[n] - unadvised[n] + config.service_value * placing.trust),
                    risk,
                    -config.second_cost * placing.seconds[None],
                )
            )
            for n in range(places)
            if not (shown and placing.barred[n])
        ]
        elsewhere = float(belief @ np.append(placing.barred, True))
        edges.append(Edge((config.leave_value * elsewhere, 0, 0, 0, 0, 0)))
        later = []
        for probe, expected in forecast.probes.items():
            telling = len(expected.likelihood) > 1
            if shown and (len(shown) == _DEPTH or not telling or probe in dict(shown)):
                continue
            chances = expected.likelihood @ belief
            results = [
                (works * chances[n], (*shown, (probe, n))) for n in np.argsort(-chances)[:BRANCHES]
            ]
            promise = 0.0 if shown else works * keen * horizon * expected.promise
            delay = -(config.second_cost + placing.detour) * placing.seconds[probe]
            edges.append(Edge((0.0, about_skill, promise, 0.0, risk, delay), results))
            later += [(node, expected.likelihood[node[-1][1]]) for _, node in results]
        graph.expand(shown, edges)
        for node, likelihood in later:
            expand(node, _normal(belief * likelihood), _normal(unadvised * likelihood))

    expand((), placing.belief, forecast.right)
    yield from graph.solve(np.array([weights.get(name, 1.0) for name in TERMS]))
    rows = [dict(zip(TERMS, row, strict=True)) for row in graph.worths(()).tolist()]
    probes = dict(zip(forecast.probes, rows[places + 1 :], strict=True))
    return Values(rows[:places], rows[places]["utility"], probes)


def _normal(weights: Array) -> Array:
    return np.asarray(weights / (weights.sum() + 1e-300))
