"""What a run needs of your own world, named in config as `sim=file.py:Class`."""

from typing import Protocol

import numpy as np

from aci_ext.interfaces.body import Body


class World(Body, Protocol):
    """A body together with its task. It is built with no arguments.

    Optional attributes: `episodes`, the default length of a run (20), and `time_limit`, in
    simulated seconds an episode (60).
    """

    def reset(self, rng: np.random.Generator) -> None:
        """Begin an episode. Draw from `rng` alone, so that runs repeat and can be resumed."""
        ...

    def step(self, seconds: float) -> bool:
        """Let one tick pass. False ends the episode, after the mind has had a last percept."""
        ...

    def score(self) -> float:
        """How well the episode went, from 0 to 1, where 1 is success. The mind never sees it."""
        ...
