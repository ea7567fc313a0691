"""The true rules of an episode, as symbols: what is met, what is locked, and the shortest way."""
