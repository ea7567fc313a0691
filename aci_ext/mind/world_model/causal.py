"""The causal table: Beta beliefs about one outcome, averaged over hypotheses by their evidence.

Counts are kept for each kind of thing and each option (a place, or a skill). A hypothesis pools
the kinds that meet each of its conditions. Within a condition, the prior is a mixture of
patterns, such as "this option works and the others do not", each a Beta for every option, so all
the evidence is in closed form and simpler hypotheses win by themselves.

An era is an account of when the world last changed: it holds the counts since then.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaln, entr

from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import State
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import Condition, HypothesisSpace
from aci_ext.mind.world_model.patterns import Patterns

_FORGOTTEN = 0.01  # observations
_DEAD_ERA = 1e-4  # of the belief


@dataclass(frozen=True)
class Prediction:
    rate: Array  # (options,) probability of the outcome
    right: Array  # (options + 1,) that this is the option that works; last, that none does
    information: Array  # (options,) nats that one trial would tell about the hypotheses


@dataclass(frozen=True)
class Posterior:
    hypotheses: Array  # (eras, hypotheses), each era's summing to 1
    conditions: Array  # (eras, conditions), the weight of the hypotheses that use each
    counts: Array  # (eras, conditions, options, 2)
    summary: Array  # (eras, conditions, 3 * options + 1): rate, entropy and right, side by side


class CausalTable:
    def __init__(self, config: WorldModelConfig, patterns: Callable[[int], Patterns]) -> None:
        self._config = config
        self._make_patterns = patterns
        self.kinds: list[dict[str, str]] = []
        self.options: list[str] = []
        self.era_weights = np.ones(1)
        self._counts = np.zeros((1, 0, 0, 2))
        self._era_boosts: list[dict[str, float]] = [{}]
        self._leanings: dict[str, float] = {}
        self._patterns: Patterns | None = None
        self._space: HypothesisSpace | None = None
        self._posterior: Posterior | None = None

    @property
    def space(self) -> HypothesisSpace:
        if self._space is None:
            self._space = HypothesisSpace(self.kinds, self._config.forms)
        return self._space

    @property
    def posterior(self) -> Posterior:
        if self._posterior is None:
            self._posterior = self._infer()
        return self._posterior

    @property
    def patterns(self) -> Patterns:
        if self._patterns is None:
            self._patterns = self._make_patterns(len(self.options))
        return self._patterns

    def offer(self, options: Sequence[str]) -> None:
        """Make room for options that have not been seen before."""
        new = [option for option in options if option not in self.options]
        if new:
            self.options += new
            self._counts = np.pad(self._counts, ((0, 0), (0, 0), (0, len(new)), (0, 0)))
            self._patterns = self._posterior = None

    def lean(self, leanings: Mapping[str, float]) -> None:
        """For attributes whose value names an option: how far to expect that one to work."""
        if leanings != self._leanings:
            self._leanings, self._posterior = dict(leanings), None

    def predict(self, kinds: Sequence[Attributes]) -> list[Prediction]:
        count = len(self.options)
        mixed = np.einsum("e,ekd->kd", self.era_weights, self._by_era(kinds))
        rate, entropy, right = mixed[:, :count], mixed[:, count : 2 * count], mixed[:, 2 * count :]
        information = np.maximum(entr(rate) + entr(1 - rate) - entropy, 0.0)
        return [Prediction(*parts) for parts in zip(rate, right, information, strict=True)]

    def rate_by_attribute(self, kind: Attributes, option: str) -> dict[str, float]:
        """What each attribute would predict if it alone decided, where it has any evidence."""
        columns = {condition: index for index, condition in enumerate(self.space.conditions)}
        rates = self.era_weights @ self.posterior.summary[:, :, self.options.index(option)]
        found = {name: columns.get(Condition(((name, value),))) for name, value in kind.items()}
        return {name: float(rates[index]) for name, index in found.items() if index is not None}

    def relevance(self) -> tuple[dict[str, float], float]:
        """The belief that each attribute matters, and that none does."""
        weights = self.era_weights @ self.posterior.hypotheses
        shares = (weights @ self.space.involves).tolist()
        return dict(zip(self.space.names, shares, strict=True)), float(weights[0])

    def suspect_change(self, boosts: Mapping[str, float]) -> None:
        """Open an era that starts now, with these prior boosts for attributes."""
        keep = np.sort(np.argsort(-self.era_weights, kind="stable")[: self._config.max_eras - 1])
        self._keep_eras(keep.tolist())
        prior = self._config.change_prior
        self.era_weights = np.append(self.era_weights * (1 - prior), prior)
        self._counts = np.concatenate([self._counts, np.zeros_like(self._counts[:1])])
        self._era_boosts.append(dict(boosts))

    def observe(self, kind: Attributes, option: str, happened: bool) -> None:
        self.offer([option])
        column = self.options.index(option)
        if len(self.era_weights) > 1:
            rates = self._by_era([kind])[:, 0, column]
            self.era_weights = self.era_weights * (rates if happened else 1 - rates)
            alive = self.era_weights > _DEAD_ERA * self.era_weights.sum()
            self._keep_eras(np.flatnonzero(alive).tolist())
        if kind not in self.kinds:
            self.kinds.append(dict(kind))
            self._counts = np.pad(self._counts, ((0, 0), (0, 1), (0, 0), (0, 0)))
            self._space = None
        self._counts[:, self.kinds.index(dict(kind)), column, 0 if happened else 1] += 1.0
        self._posterior = None

    def decay(self) -> None:
        """One episode's forgetting."""
        self._counts = self._counts * 0.5 ** (1 / self._config.half_life)
        seen = self._counts.sum(axis=(2, 3)).max(axis=0)
        most_seen = np.argsort(-seen, kind="stable")[: self._config.max_kinds]
        keep = sorted(index for index in most_seen.tolist() if seen[index] > _FORGOTTEN)
        if len(keep) < len(self.kinds):
            self.kinds = [self.kinds[index] for index in keep]
            self._counts, self._space = np.ascontiguousarray(self._counts[:, keep]), None
        self._posterior = None

    def state(self) -> State:
        return {
            "kinds": self.kinds,
            "options": self.options,
            "counts": self._counts,
            "era_weights": self.era_weights,
            "era_boosts": self._era_boosts,
            "leanings": self._leanings,
        }

    def restore(self, state: State) -> None:
        self.kinds, self.options = list(state["kinds"]), list(state["options"])
        self.era_weights = np.array(state["era_weights"], dtype=float)
        shape = (len(self.era_weights), len(self.kinds), len(self.options), 2)
        self._counts = np.array(state["counts"], dtype=float).reshape(shape)
        self._era_boosts, self._leanings = list(state["era_boosts"]), dict(state["leanings"])
        self._patterns = self._space = self._posterior = None

    def _keep_eras(self, keep: list[int]) -> None:
        self.era_weights = self.era_weights[keep] / self.era_weights[keep].sum()
        self._counts = self._counts[keep]
        self._era_boosts = [self._era_boosts[index] for index in keep]
        self._posterior = None

    def _by_era(self, kinds: Sequence[Attributes]) -> Array:
        """(eras, kinds, summary). A hypothesis with no condition for a kind gives the prior."""
        weights = self.posterior.conditions[:, None, :] * self.space.met_by(kinds).T
        unmet = np.maximum(1 - weights.sum(axis=2, keepdims=True), 0.0)
        return np.asarray(weights @ self.posterior.summary + unmet * self.patterns.prior_summary)

    def _infer(self) -> Posterior:
        space, patterns = self.space, self.patterns
        eras, kinds, options, _ = self._counts.shape
        pooled = space.members @ self._counts.reshape(eras, kinds, options * 2)
        counts = pooled.reshape(eras, len(space.conditions), options, 2)

        updated = counts[..., None, :] + patterns.betas  # (eras, conditions, options, level, 2)
        log_evidence = betaln(updated[..., 0], updated[..., 1]) - patterns.log_norms
        by_pattern = patterns.total(log_evidence) + np.log(self._pattern_priors())
        pattern_weights, by_condition = _normalise(by_pattern)

        boosts = [[era.get(name, 1.0) for name in space.names] for era in self._era_boosts]
        sizes = np.maximum(space.involves.sum(axis=1), 1)
        log_prior = space.log_prior + np.log(boosts) @ space.involves.T / sizes
        hypotheses, _ = _normalise(log_prior + by_condition @ space.uses.T)
        summary = patterns.summarise(pattern_weights, updated[..., 0] / updated.sum(axis=-1))
        return Posterior(hypotheses, hypotheses @ space.uses, counts, summary)

    def _pattern_priors(self) -> Array:
        priors = np.tile(self.patterns.priors, (len(self.space.conditions), 1))
        if self._leanings:
            for row, condition in enumerate(self.space.conditions):
                for name, value in condition.having:
                    if name in self._leanings and value in self.options:
                        priors[row] *= 1 - self._leanings[name]
                        priors[row, self.options.index(value)] += self._leanings[name]
        return priors


def _normalise(log_weights: Array) -> tuple[Array, Array]:
    """Probabilities along the last axis, and the log of what they summed to."""
    top = log_weights.max(axis=-1, keepdims=True)
    weights = np.exp(log_weights - top)
    total = weights.sum(axis=-1, keepdims=True)
    return weights / total, (np.log(total) + top)[..., 0]
