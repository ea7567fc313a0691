"""Names of things and places, as the agent says them."""

from aci_ext.interfaces.body import Attributes

_ADJECTIVES = ("size", "colour")
_NOUNS = ("label", "shape")


def name_of(attributes: Attributes) -> str:
    """Such as "small red cube" or "blue object with weight heavy"; no article."""
    words = [attributes[name] for name in _ADJECTIVES if name in attributes]
    words.append(next((attributes[name] for name in _NOUNS if name in attributes), "object"))
    others = [
        f"{spoken(name)} {value}"
        for name, value in sorted(attributes.items())
        if name not in _ADJECTIVES + _NOUNS
    ]
    return " ".join(words) + (f" with {' and '.join(others)}" if others else "")


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def spoken(name: str) -> str:
    """A place's or an attribute's name in words."""
    return name.replace("_", " ").replace(".", " ")
