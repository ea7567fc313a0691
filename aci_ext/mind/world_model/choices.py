"""The prior for verdicts: one place is right, and feedback is mostly true.

A pattern names what makes a place right: being that place, or standing in some relation to the
thing. Others say that no place is, or that each has a rate of its own. So experience can
overrule both beliefs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

import numpy as np
from scipy.special import betaln, entr

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.world_model.cases import Counts, Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import EVERYTHING, HIDDEN, Hypothesis
from aci_ext.mind.world_model.rule_sets import Cell

_MIXED_RATES = 0.8  # that things of an unknown kind are accepted at a rate for each place


class Option(NamedTuple):
    place: str
    relations: tuple[str, ...] = ()  # in which it stands to the thing


class Verdict(NamedTuple):
    option: Option
    accepted: bool


@dataclass
class Patterns:
    """Shared by the eras."""

    places: list[str] = field(default_factory=list)
    relations: dict[str, float] = field(default_factory=dict)  # with each one's prior

    def hits(self, option: Option) -> list[bool]:
        """Whether each pattern calls the option right; the last is "none is"."""
        named = [place == option.place for place in self.places]
        return [*named, *(relation in option.relations for relation in self.relations), False]


class Expectation(NamedTuple):
    accepted: Array  # (options,)
    right: Array  # (options + 1,), the last for none of them
    information: Array  # (options,) nats that a verdict would tell about the rule


class OneIsRight:
    seeds: tuple[Hypothesis, ...] = (EVERYTHING, HIDDEN)
    by_likeness = True

    def __init__(self, config: WorldModelConfig, patterns: Patterns) -> None:
        self._config, self._patterns = config, patterns

    def note(self, label: Label) -> None:
        pass

    def adapt(self, counts: Counts, labels: Sequence[Label], best: int) -> None:
        pass

    def evidence(self, counts: Counts, labels: Sequence[Label]) -> Array:
        table = np.zeros((len(counts.owner), len(labels)))
        table[counts.cell, counts.label] = counts.weight
        scores = self._weigh(table, labels, counts.mixed)[0]
        return np.bincount(counts.owner, np.logaddexp.reduce(scores, axis=1)).astype(float)

    def chances(self, cells: Sequence[Cell], label: Label) -> list[float]:
        option, accepted = cast(Verdict, label)
        rates = self.read(self.summaries(cells), [Option(*option)]).accepted[:, 0]
        return list((rates if accepted else 1 - rates).tolist())

    def summaries(self, cells: Sequence[Cell]) -> Array:
        """(cells, features). They are linear in the cells' weights, so they can be averaged."""
        if new := [cell for cell in cells if cell.summary is None]:
            labels = list(dict.fromkeys(label for cell in new for label in cell.counts))
            table = np.array([[cell.counts.get(k, 0.0) for k in labels] for cell in new])
            scores, truth, rates = self._weigh(table, labels, np.array([c.mixed for c in new]))
            weights = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
            ruled, free = weights[:, :-1], weights[:, -1:]
            parts = [ruled, ruled * truth, ruled * _entropy(truth)]
            parts += [free * rates, free * _entropy(rates), free * rates / rates.sum(1)[:, None]]
            for cell, summary in zip(new, np.hstack(parts), strict=True):
                cell.summary = summary
        return np.array([cell.summary for cell in cells])

    def read(self, summaries: Array, options: Sequence[Option]) -> Expectation:
        """What each summary, (n, features), expects of the options."""
        hits = np.array([self._patterns.hits(option) for option in options], dtype=float).T
        count, columns = len(hits), [self._patterns.places.index(each.place) for each in options]
        ruled, true, noise = (summaries[:, n * count : (n + 1) * count] for n in range(3))
        free = summaries[:, 3 * count :].reshape(len(summaries), 3, -1)[:, :, columns]
        accepted = true @ hits + (ruled - true) @ (1 - hits) + free[:, 0]
        doubt = _entropy(accepted) - noise.sum(axis=1, keepdims=True) - free[:, 1]
        right = ruled @ (hits / np.maximum(hits.sum(axis=1, keepdims=True), 1)) + free[:, 2]
        # Another place's being right says nothing of these, but a relation that none meets does.
        named = len(self._patterns.places)
        none = ruled[:, named:] @ (1 - hits[named:].max(axis=1, keepdims=True))
        return Expectation(accepted, np.hstack([right, none]), np.maximum(doubt, 0.0))

    def _weigh(
        self, table: Array, labels: Sequence[Label], mixed: Mask
    ) -> tuple[Array, Array, Array]:
        """Each pattern's log weight, how true feedback is under it, and the places' own rates."""
        config, patterns = self._config, self._patterns
        verdicts = [(Option(*option), yes) for option, yes in cast(Sequence[Verdict], labels)]
        yes = np.array([accepted for _, accepted in verdicts], dtype=bool)[:, None]
        hits = np.array([patterns.hits(option) for option, _ in verdicts], dtype=bool)
        hits = hits.reshape(len(labels), len(patterns.places) + len(patterns.relations) + 1)
        prior = np.array([config.reliability, 1 - config.reliability]) * config.reliability_weight
        true, false = table @ (hits == yes) + prior[0], table @ (hits != yes) + prior[1]
        named = hits[:, : len(patterns.places)]
        taken, refused = table @ (named & yes) + 1, table @ (named & ~yes) + 1
        fits = [betaln(true, false) - betaln(*prior), betaln(taken, refused).sum(1, keepdims=True)]
        return (
            np.hstack(fits) + self._log_priors(mixed),
            true / (true + false),
            taken / (taken + refused),
        )

    def _log_priors(self, mixed: Mask) -> Array:
        config, places = self._config, len(self._patterns.places)
        related = np.array(list(self._patterns.relations.values()))
        related = related / max(1.0, related.sum() / 0.9)
        rest = 1 - config.no_place_prior - config.no_pattern_prior
        each = rest * (1 - related.sum()) / max(places, 1)
        usual = np.array([*[each] * places, *rest * related, config.no_place_prior, 0.0])
        shares = np.where(mixed, _MIXED_RATES, config.no_pattern_prior)[:, None]
        priors = usual / usual.sum() * (1 - shares)
        priors[:, -1:] = shares
        return np.asarray(np.log(priors))


def _entropy(rates: Array) -> Array:
    rates = np.clip(rates, 0.0, 1.0)
    return np.asarray(entr(rates) + entr(1 - rates))
