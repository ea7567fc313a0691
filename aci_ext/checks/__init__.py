"""Checks of a simulator (`aci doctor`) and of a scenario (`aci check`)."""
