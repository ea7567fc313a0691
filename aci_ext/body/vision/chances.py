"""What an attribute's value may be, and how two looks at it combine."""

from collections.abc import Mapping
from typing import Any, Protocol

from aci_ext.interfaces.attributes import Attributes, measures

Chances = Mapping[Any, float]  # by value; what they leave of 1 may be any value
Described = tuple[dict[str, Any], dict[str, float], dict[str, dict[Any, float]]]

_NEGLIGIBLE = 1e-6
_BETTER = 0.05  # the gain in confidence for which a number is replaced


class Seen(Protocol):
    @property
    def attributes(self) -> Attributes: ...
    @property
    def confidence(self) -> Mapping[str, float]: ...
    @property
    def alternatives(self) -> Mapping[str, Mapping[Any, float]]: ...


def chances_of(seen: Seen, name: str) -> Chances:
    """None stands for having no value."""
    value, confidence = seen.attributes.get(name), seen.confidence.get(name, 1.0)
    return {value: confidence} | {
        v: p for v, p in seen.alternatives.get(name, {}).items() if v != value
    }


def likeliest(chances: Mapping[str, Chances]) -> Described:
    """Attributes, confidence and alternatives, as in `Entity`."""
    attributes, confidence, alternatives = {}, {}, {}
    for name, own in chances.items():
        best = max(own, key=own.__getitem__)
        others = {v: p for v, p in own.items() if v not in (best, None) and p > _NEGLIGIBLE}
        if best is not None:
            attributes[name] = best
        if own[best] < 1:
            confidence[name] = own[best]
        if others:
            alternatives[name] = others
    return attributes, confidence, alternatives


def fused(old: Seen, new: Seen) -> Described:
    """What two looks at one thing show. A vision that states no confidence is held to its first."""
    numbers, chances = measures(old.attributes) | measures(new.attributes), {}
    for name in {**old.attributes, **old.confidence, **new.confidence}:
        before, now = chances_of(old, name), chances_of(new, name)
        if name in numbers or name not in {**old.confidence, **new.confidence}:
            chances[name] = now if max(now.values()) > max(before.values()) + _BETTER else before
        else:
            chances[name] = _pooled(before, now)
    return likeliest(chances)


def _pooled(old: Chances, new: Chances) -> Chances:
    """A mean that leans to the clearer look.

    Errors of light and occlusion repeat, so looks are never multiplied: the same look twice is no
    surer than once, and two clear looks that differ leave doubt.
    """
    old_doubt, new_doubt = (max(1 - max(own.values()), 1e-4) ** 2 for own in (old, new))
    share = old_doubt / (old_doubt + new_doubt)
    return {
        value: old.get(value, 0.0) + share * (new.get(value, 0.0) - old.get(value, 0.0))
        for value in {**old, **new}
    }


def agreement(one: Seen, other: Seen, name: str) -> float:
    """The chance that two looks saw the same value, at the most."""
    old, new = chances_of(one, name), chances_of(other, name)
    unknown = sum(max(1 - sum(own.values()), 0.0) for own in (old, new))
    return min(sum(p * new.get(value, 0.0) for value, p in old.items()) + unknown, 1.0)
