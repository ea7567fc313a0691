"""Sensors to percepts, and intents to joint targets, for an arm with two fingers."""
