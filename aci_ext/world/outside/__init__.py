"""Worlds that others define, behind the Body interface: PDDL and Gymnasium."""
