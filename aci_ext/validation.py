"""Range checks for config dataclasses."""

from aci_ext.errors import InputError


def require_between(section: str, config: object, low: float, high: float, *names: str) -> None:
    """Refuse the config unless each named field is within [low, high]."""
    for name in names:
        value = getattr(config, name)
        if not low <= value <= high:
            raise InputError(f"{section}.{name} is {value}; it must be from {low:g} to {high:g}.")
