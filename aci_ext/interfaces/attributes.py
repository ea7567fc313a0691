"""A thing's attributes: qualities, which sort things into kinds, and measures, which never do."""

import math
from collections.abc import Collection, Mapping

import numpy as np

# A value is a word or a number. True and False count as the words "true" and "false".
Attributes = Mapping[str, str | float]


def qualities(attributes: Attributes) -> dict[str, str]:
    """The attributes whose values are words."""
    return {
        name: value if isinstance(value, str) else str(value).lower()
        for name, value in attributes.items()
        if isinstance(value, str | bool | np.bool_)
    }


def measures(attributes: Attributes) -> dict[str, float]:
    """The attributes whose values are numbers. One that is not finite was not measured."""
    return {
        name: float(value)
        for name, value in attributes.items()
        if not isinstance(value, str | bool | np.bool_) and math.isfinite(value)
    }


def among(value: object, values: Collection[object]) -> bool:
    """Whether it is one of them, however each is spelt: 3 is "3.0", and True is "true"."""
    if value in values:
        return True
    if value is None or (isinstance(value, str) and all(isinstance(v, str) for v in values)):
        return False
    return _spelt(value) in map(_spelt, values)


def _spelt(value: object) -> object:
    try:
        return float(str(value))
    except ValueError:
        return str(value).lower()
