"""Stage 5: expand the candidates with what memory holds, and with open what-ifs."""

from collections.abc import Mapping, Sequence

import numpy as np

from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.thought import Candidate
from aci_ext.mind.world_model.forecast import Forecast, SkillForecast

_CITED = 3  # memories for each candidate
_PRIOR_CASES = 0.5
_USUAL_SUCCESS = 0.85


def expand(
    deliveries: Sequence[Candidate],
    recalled: Recollection,
    what_ifs: Mapping[str, float],
    attention: Mapping[str, float],
    config: CycleConfig,
) -> None:
    """Add the terms `recall` and `what_if`. Memories in `attention` weigh more."""
    for candidate in deliveries:
        place = candidate.place or ""
        cases = [case for case in recalled.cases if case.place == place]
        mean, weight = recalled.accepted.get(place, (0.5, 0.0))
        lean = (2 * mean - 1) * weight / (weight + 1)
        cited = tuple(case.id for case in cases[:_CITED])
        dwelt_on = sum(
            attention.get(case.id, 0.0) * (1 if case.accepted else -1)
            for case in cases
            if case.accepted is not None
        )
        candidate.terms["recall"] = config.recall_value * max(-1.0, min(1.0, lean + dwelt_on / 2))
        candidate.evidence += cited
        candidate.familiarity = min(1.0, max((case.relevance for case in cases), default=0.0))
        if place in what_ifs:
            candidate.terms["what_if"] = config.what_if_value * what_ifs[place]
            candidate.origin = "what_if"


def forecast_from_cases(recalled: Recollection, places: Sequence[str]) -> Forecast:
    """What stands in for beliefs when `causal` is off: how similar things fared."""
    chance = 1 / max(len(places), 2)
    accepted = np.array([_shrunk(*recalled.accepted.get(name, (0, 0)), chance) for name in places])
    odds = accepted / (1 - accepted)
    return Forecast(np.append(odds / odds.sum(), 0.0), accepted, ((),) * len(places), {})


def skill_from_cases(recalled: Recollection) -> SkillForecast:
    return SkillForecast(_shrunk(*recalled.succeeded, _USUAL_SUCCESS))


def _shrunk(mean: float, weight: float, prior: float) -> float:
    return (mean * weight + prior * _PRIOR_CASES) / (weight + _PRIOR_CASES)
