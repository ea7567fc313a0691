"""Small environments with the spaces that Gymnasium's own do not have."""

import gymnasium
import numpy as np
from gymnasium import spaces


class Dial(gymnasium.Env):
    """Turned to 2, it pays 0.75 and ends. Each turn before that costs 0.25."""

    action_space = spaces.Discrete(3, start=-1)
    observation_space = spaces.Dict(
        dial=spaces.Discrete(5, start=-2),
        rest=spaces.Tuple((spaces.MultiBinary(2), spaces.MultiDiscrete([[2], [9]]))),
    )

    def __init__(self, prize=0.75):
        self.prize = float(prize)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.dial = 0
        return self.observe(), {}

    def step(self, action):
        self.dial = max(-2, self.dial + action)
        won = self.dial == 2
        return self.observe(), self.prize if won else -0.25, won, False, {}

    def observe(self):
        return {"dial": self.dial, "rest": (np.array([0, 1], np.int8), np.array([[1], [7]]))}


gymnasium.register("Dial-v0", Dial, disable_env_checker=True)
