"""Percepts to intents. Knows no simulator, no robot and no scenario."""
