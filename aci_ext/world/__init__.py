"""Scenes, scenarios, simulators and the referee: the only room that knows the truth."""
