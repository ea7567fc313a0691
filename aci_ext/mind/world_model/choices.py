"""The prior for verdicts: one place is right, and feedback is mostly true.

A pattern names what makes a place right: being that place, or standing in some relation to the
thing. Others say that no place is, or that each has a rate of its own. So experience can
overrule both beliefs. How true feedback is, is one more unknown, which all cells share.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from scipy.special import betainc, betaln, entr

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.world_model.cases import Counts, Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.eras import Cell
from aci_ext.mind.world_model.hypotheses import ALIKE, HIDDEN, Bias, Hypothesis

_MIXED_RATES = 0.8  # that things of an unknown kind are accepted at a rate for each place
LEVELS = np.array([0.5, 0.65, 0.8, 0.9, 0.96, 0.998])  # of the share of verdicts that are true
_EDGES = (0.0, 0.575, 0.725, 0.85, 0.93, 0.98, 1.0)
_OPEN_MIND = np.array([0.02, 0.0, 0.0, 0.0, 0.0, 0.13])  # that they are a coin's, or never false
_TRUE, _FALSE = np.log(LEVELS)[:, None, None], np.log1p(-LEVELS)[:, None, None]
TOLD = "told"  # among an option's relations: the verdict was only a person's word
_CREDIBLE = 0.85
_ABSENT = 1e-6  # the prior of a relation in which no place stands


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
    relations: dict[str, float] = field(default_factory=dict)  # with the prior that each now earns

    def hits(self, options: Sequence[Option]) -> Array:
        """(options, patterns): whether each calls the option right; the last is "none is"."""
        return _hits(tuple(self.places), tuple(self.relations), tuple(options))


class Expectation(NamedTuple):
    accepted: Array  # (options,)
    right: Array  # (options + 1,), the last for none of them
    information: Array  # (options,) nats that a verdict would tell about the rule


class OneIsRight:
    seeds: tuple[Hypothesis, ...] = (ALIKE, HIDDEN)
    by_likeness = True

    def __init__(self, config: WorldModelConfig, patterns: Patterns) -> None:
        self._config, self._patterns = config, patterns
        self.usual_trust = _first_trust(config.reliability, config.reliability_weight)
        self.lean(Bias())

    @property
    def reliability(self) -> float:
        return float(self.trust @ LEVELS)

    def lean(self, bias: Bias) -> None:
        self.trust = self._first_trust = np.array(bias.trust or self.usual_trust)  # by level
        self._relations, self._priors = bias.relations, np.zeros((2, 0))

    def note(self, label: Label) -> None:
        pass

    def evidence(self, counts: Counts, labels: Sequence[Label]) -> Array:
        return _log_sum(self._by_level(counts, labels).T)

    def adapt(self, counts: Counts, labels: Sequence[Label], log_priors: Array) -> Array:
        scores = self._by_level(counts, labels) + log_priors
        joint = np.exp(scores - scores.max())
        self.trust = joint.sum(axis=1) / joint.sum()
        return np.asarray(joint.sum(axis=0) / joint.sum())

    def chances(self, cells: Sequence[Cell], label: Label) -> list[float]:
        option, accepted = cast(Verdict, label)
        rates = self._accepted(self.summaries(cells), [option])[:, 0]
        return list((rates if accepted else 1 - rates).tolist())

    def summaries(self, cells: Sequence[Cell]) -> Array:
        """(cells, features). They are linear in the cells' weights, so they can be averaged."""
        if new := [cell for cell in cells if cell.summary is None]:
            labels = list(dict.fromkeys(label for cell in new for label in cell.counts))
            table = np.array([[cell.counts.get(k, 0.0) for k in labels] for cell in new])
            scores, rates = self._weigh(table, labels, np.array([cell.mixed for cell in new]))
            weights = np.exp(scores - scores.max(axis=2, keepdims=True))
            weights /= weights.sum(axis=2, keepdims=True)
            moments = self.trust * np.array([np.ones(len(LEVELS)), LEVELS, _NOISE])
            ruled, true, noise = (moments @ weights.reshape(len(LEVELS), -1)).reshape(
                3, len(new), -1
            )
            free = ruled[:, -1:]
            parts = [ruled[:, :-1], true[:, :-1], noise[:, :-1]]
            parts += [free * rates, free * _entropy(rates), free * rates / rates.sum(1)[:, None]]
            for cell, summary in zip(new, np.hstack(parts), strict=True):
                cell.summary = summary
        return np.array([cell.summary for cell in cells])

    def apart(self, cell: Cell, others: Sequence[Cell], firmness: float) -> Array:
        """Its summary, if a place that is right for another cell is seldom right for this one."""
        summaries, places = self.summaries([cell, *others]), len(self._patterns.places)
        count, own = places + len(self._patterns.relations) + 1, summaries[0]
        free = (1 - firmness * summaries[1:, :places]).prod(axis=0)
        free *= own[:places].sum() / (free @ own[:places] + 1e-300)
        for start in (0, count, 2 * count):
            own[start : start + places] *= free
        return np.asarray(own)

    def read(self, summaries: Array, options: Sequence[Option]) -> Expectation:
        """What each summary, (n, features), expects of the options."""
        hits, accepted = self._patterns.hits(options).T, self._accepted(summaries, options)
        count, columns = len(hits), [self._patterns.places.index(each.place) for each in options]
        ruled, noise = summaries[:, :count], summaries[:, 2 * count : 3 * count]
        free = summaries[:, 3 * count :].reshape(len(summaries), 3, -1)[:, :, columns]
        doubt = _entropy(accepted) - noise.sum(axis=1, keepdims=True) - free[:, 1]
        right = ruled @ (hits / np.maximum(hits.sum(axis=1, keepdims=True), 1)) + free[:, 2]
        # Another place's being right says nothing of these, but a relation that none meets does.
        named = len(self._patterns.places)
        none = ruled[:, named:] @ (1 - hits[named:].max(axis=1, keepdims=True))
        return Expectation(accepted, np.hstack([right, none]), np.maximum(doubt, 0.0))

    def _accepted(self, summaries: Array, options: Sequence[Option]) -> Array:
        hits = self._patterns.hits(options).T
        count = len(hits)
        ruled, true = summaries[:, :count], summaries[:, count : 2 * count]
        columns = [3 * count + self._patterns.places.index(place) for place, _ in options]
        return np.asarray(true @ hits + (ruled - true) @ (1 - hits) + summaries[:, columns])

    def _by_level(self, counts: Counts, labels: Sequence[Label]) -> Array:
        """(levels, hypotheses): the log of the level's prior times the likelihood."""
        table = np.zeros((len(counts.owner), len(labels)))
        table[counts.cell, counts.label] = counts.weight
        by_cell = _log_sum(self._weigh(table, labels, counts.mixed)[0])
        starts = np.searchsorted(counts.owner, np.arange(counts.owner[-1] + 1))
        by_owner = np.add.reduceat(by_cell, starts, axis=1)
        return np.asarray(by_owner + np.log(self._first_trust)[:, None])

    def _weigh(self, table: Array, labels: Sequence[Label], mixed: Mask) -> tuple[Array, Array]:
        """(levels, cells, patterns and "free") log weights; and the places' own rates."""
        patterns, places = self._patterns, len(self._patterns.places)
        tallies = table @ _tallying(
            tuple(patterns.places), tuple(patterns.relations), tuple(labels)
        )
        taken, refused = tallies[:, :places] + 1, tallies[:, places : 2 * places] + 1
        true = tallies[:, 2 * places :]
        scores = np.empty((len(LEVELS), len(table), true.shape[1] + 1))
        scores[:, :, :-1] = true * (_TRUE - _FALSE) + table.sum(axis=1, keepdims=True) * _FALSE
        scores[:, :, -1] = betaln(taken, refused).sum(axis=1)
        return scores + self._log_priors()[:, mixed.astype(int)], taken / (taken + refused)

    def _log_priors(self) -> Array:
        """(levels, 2, patterns and "free"): for a plain cell, and for a mixed one."""
        config, places, names = self._config, len(self._patterns.places), self._patterns.relations
        if self._priors.shape[-1] != places + len(names) + 2:
            related = np.array([self._relations.get(name, _ABSENT) for name in names])
            related = related / max(1.0, related.sum() / 0.9)
            rest = 1 - config.no_place_prior - config.no_pattern_prior
            each = rest * (1 - related.sum()) / max(places, 1)
            usual = np.array([*[each] * places, *rest * related, config.no_place_prior, 0.0])
            shares = np.array([[config.no_pattern_prior], [_MIXED_RATES]])
            priors = usual / usual.sum() * (1 - shares)
            priors[:, -1:] = shares
            self._priors = np.log(priors) + np.zeros((len(LEVELS), 1, 1))
            # With poor feedback, "none is right" would fit any rule that is yet to be found.
            self._priors[LEVELS < _CREDIBLE, :, -2] = np.log(_ABSENT)
        return self._priors


@lru_cache(maxsize=16)
def _first_trust(reliability: float, weight: float) -> tuple[float, ...]:
    """The chance of each level, before any verdict."""
    shares = np.diff(betainc(reliability * weight, (1 - reliability) * weight, _EDGES))
    return tuple((shares * (1 - _OPEN_MIND.sum()) + _OPEN_MIND + 1e-12).tolist())


@lru_cache(maxsize=1024)
def _hits(places: tuple[str, ...], relations: tuple[str, ...], options: Sequence[Option]) -> Array:
    rows = [
        [*(each == place for each in places), *(each in related for each in relations), False]
        for place, related in options
    ]
    return np.array(rows, dtype=float).reshape(len(options), len(places) + len(relations) + 1)


@lru_cache(maxsize=4096)
def _tallying(
    places: tuple[str, ...], relations: tuple[str, ...], verdicts: Sequence[Verdict]
) -> Array:
    """For each verdict: the place that took it, that which refused it, and the patterns it fits."""
    hits = _hits(places, relations, tuple(option for option, _ in verdicts))
    yes = np.array([accepted for _, accepted in verdicts], dtype=float)[:, None]
    named = hits[:, : len(places)]
    return np.hstack([named * yes, named * (1 - yes), hits == yes])


def _log_sum(scores: Array) -> Array:
    top = scores.max(axis=-1)
    return np.asarray(np.log(np.exp(scores - top[..., None]).sum(axis=-1)) + top)


def _entropy(rates: Array) -> Array:
    rates = np.minimum(np.maximum(rates, 0.0), 1.0)
    return np.asarray(entr(rates) + entr(1 - rates))


_NOISE = _entropy(LEVELS)
