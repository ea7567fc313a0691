"""What the worlds in a Gymnasium environment share: its steps, its end and its verdict."""

import math
from typing import Any

import numpy as np

from aci_ext.errors import AciError
from aci_ext.world.outside.config import GymnasiumConfig
from aci_ext.world.outside.turns import TurnWorld


class EnvWorld(TurnWorld):
    """An episode is won if it terminates on a positive reward."""

    def __init__(self, name: str, env: Any, config: GymnasiumConfig) -> None:
        self._name, self._env, self.max_ticks = name, env, config.max_ticks

    @property
    def ended(self) -> bool:
        return self._ended

    def score(self) -> float:
        return float(self._won)

    def close(self) -> None:
        self._env.close()

    def _reset_env(self, rng: np.random.Generator) -> Any:
        """Returns the first observation."""
        self._ended = self._won = False
        self.seed, self.steps = int(rng.integers(2**31)), 0
        return self._env.reset(seed=self.seed)[0]

    def _step_env(self, action: int) -> Any:
        """Returns the next observation."""
        observation, earned, terminated, truncated, _ = self._env.step(action)
        if not math.isfinite(reward := float(earned)):
            raise AciError(f"{self._name} gave a reward of {reward}.")
        self.steps += 1
        self._reward += reward
        self._ended, self._won = bool(terminated or truncated), bool(terminated and reward > 0)
        return observation
