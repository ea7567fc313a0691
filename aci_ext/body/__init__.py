"""Sensors to percepts, and intents to joint targets, for a Franka Panda."""
