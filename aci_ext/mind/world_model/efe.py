"""Expected free energy of two-step policies, in a small POMDP about one thing.

The hidden state is which place is right, or that none is. A policy is "deliver to a place",
with or without a probe first. A delivery shows a noisy verdict, and a probe shows a reading.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from aci_ext.errors import InputError, suggest
from aci_ext.interfaces.geometry import Array


@dataclass(frozen=True)
class Pomdp:
    belief: Array  # (places + 1,)
    probes: tuple[Array, ...]  # each (readings, places + 1): P(reading | state)
    reliability: float

    @property
    def verdicts(self) -> Array:
        """(places, 2, states): P(accepted or rejected | state), for a delivery to each place."""
        right = np.eye(len(self.belief) - 1, len(self.belief))
        accepted = np.where(right == 1, self.reliability, 1 - self.reliability)
        return np.stack([accepted, 1 - accepted], axis=1)

    @property
    def preferences(self) -> Array:
        """Log preferences for the verdicts, scaled so that the right place is worth 1."""
        return np.array([self.reliability, self.reliability - 1]) / (2 * self.reliability - 1)


@dataclass(frozen=True)
class PolicyValues:
    """(1 + probes, places): row 0 delivers at once, and row n runs probe n first."""

    pragmatic: Array
    epistemic: Array  # nats


Planner = Callable[[Pomdp], PolicyValues]


def choose_planner(name: str) -> Planner:
    if name == "fast":
        return evaluate
    if name != "pymdp":
        raise InputError(f"planner: '{name}' is unknown. {suggest(name, ('fast', 'pymdp'))}")
    try:
        from aci_ext.mind.world_model import efe_pymdp
    except ModuleNotFoundError as error:
        raise InputError(
            f"planner=pymdp needs the pymdp extra: pip install '.[pymdp]' ({error})."
        ) from error
    return efe_pymdp.evaluate


def evaluate(pomdp: Pomdp) -> PolicyValues:
    """The same sums as pymdp's, for all policies at once."""
    verdicts = pomdp.verdicts
    pragmatic = verdicts @ pomdp.belief @ pomdp.preferences
    from_probes = [0.0, *(_information(probe, pomdp.belief) for probe in pomdp.probes)]
    epistemic = np.array(from_probes)[:, None] + _information(verdicts, pomdp.belief)
    return PolicyValues(np.broadcast_to(pragmatic, epistemic.shape), epistemic)


def _information(likelihood: Array, belief: Array) -> Array:
    """Mutual information of observation and state, for (..., observations, states)."""
    return np.asarray(entr(likelihood @ belief).sum(-1) - entr(likelihood).sum(-2) @ belief)
