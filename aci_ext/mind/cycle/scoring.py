"""A candidate's score: its terms, weighted by the neuromodulators."""

from collections.abc import Iterable, Mapping

from aci_ext.mind.thought import Candidate


def weighted_terms(candidate: Candidate, weights: Mapping[str, float]) -> dict[str, float]:
    return {name: value * weights.get(name, 1.0) for name, value in candidate.terms.items()}


def score(candidates: Iterable[Candidate], weights: Mapping[str, float]) -> None:
    for candidate in candidates:
        candidate.score = sum(weighted_terms(candidate, weights).values())


def best(candidates: Iterable[Candidate]) -> Candidate:
    return max(candidates, key=lambda candidate: candidate.score)
