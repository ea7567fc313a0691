"""Keeping numbers in range: settings are refused, and signals are tamed."""

from aci_ext.errors import InputError


def require(section: str, settings: object, low: float, high: float, *names: str) -> None:
    """Refuse any of the named settings that lies outside [low, high], NaN included."""
    for name in names:
        value = getattr(settings, name)
        if value is not None and not low <= value <= high:
            raise InputError(f"{section}.{name} must be from {low:g} to {high:g}, not {value}.")


def bounded(value: float | None, low: float = 0.0, high: float = 1.0, absent: float = 0.0) -> float:
    """`value` held within [low, high]; `absent` where it is missing or NaN."""
    if value is None or value != value:
        return absent
    return low if value < low else high if value > high else value
