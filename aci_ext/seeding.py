"""Every random draw comes from (seed, life episode, stream)."""

from zlib import crc32

import numpy as np


def stream(seed: int, life_episode: int, name: str) -> np.random.Generator:
    """A generator that no other stream's use can shift, so that ablations stay paired."""
    return np.random.default_rng([seed, life_episode, crc32(name.encode())])
