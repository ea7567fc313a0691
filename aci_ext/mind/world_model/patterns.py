"""The priors of the causal table: patterns of which options work."""

import numpy as np
from scipy.special import betaln, entr

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.world_model.config import WorldModelConfig

HIGH, LOW, FLAT = range(3)

# A skill that works on a kind of thing is far steadier than a verdict.
_SKILL_BETA = (19.5, 0.5)


class Patterns:
    """Each pattern gives every option one of three Betas: high, low or flat."""

    def __init__(self, levels: list[list[int]], priors: list[float], high: tuple[float, float]):
        self.priors = np.array(priors)
        self.betas = np.array([high, high[::-1], (1.0, 1.0)])
        self.log_norms = betaln(self.betas[:, 0], self.betas[:, 1])
        self._options = len(levels[0])
        chosen = np.eye(3)[np.array(levels, dtype=int)]  # (patterns, options, level)
        self._chosen = chosen.reshape(len(levels), self._options * 3)
        self._winners = chosen[:, :, HIGH] / np.maximum(chosen[:, :, HIGH].sum(1, keepdims=True), 1)
        self._all_low = chosen[:, :, LOW].prod(axis=1)
        means = np.tile(self.betas[:, 0] / self.betas.sum(axis=1), (self._options, 1))
        self.prior_summary = self.summarise(self.priors, means)

    def total(self, by_level: Array) -> Array:
        """(..., options, level) to (..., patterns), summing what each pattern picks."""
        flat = by_level.reshape(*by_level.shape[:-2], self._options * 3)
        return np.asarray(flat @ self._chosen.T)

    def summarise(self, weights: Array, means: Array) -> Array:
        """Each option's rate, its expected entropy, and which option is right, side by side."""
        levels = (weights @ self._chosen).reshape(means.shape)
        rate = (levels * means).sum(axis=-1)
        entropy = (levels * (entr(means) + entr(1 - means))).sum(axis=-1)
        free = means[..., FLAT]
        right = weights @ self._winners + levels[..., FLAT] * free / free.sum(-1, keepdims=True)
        return np.concatenate([rate, entropy, right, (weights @ self._all_low)[..., None]], axis=-1)


def verdict_patterns(config: WorldModelConfig, places: int) -> Patterns:
    """One place is right (in the places' order), or none is, or each has a rate of its own."""
    one = [[HIGH if place == right else LOW for place in range(places)] for right in range(places)]
    each = (1 - config.no_place_prior - config.no_pattern_prior) / max(places, 1)
    weight = config.reliability_weight
    return Patterns(
        [*one, [LOW] * places, [FLAT] * places],
        [*[each] * places, config.no_place_prior, config.no_pattern_prior],
        (config.reliability * weight, (1 - config.reliability) * weight),
    )


def skill_patterns(config: WorldModelConfig, skills: int) -> Patterns:
    """Every skill works on it, or none does, or each has a rate of its own."""
    mixed = config.no_pattern_prior / 2
    return Patterns(
        [[level] * skills for level in (HIGH, LOW, FLAT)],
        [1 - config.failure_prior - mixed, config.failure_prior, mixed],
        _SKILL_BETA,
    )
