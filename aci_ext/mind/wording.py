"""Names of things and places, as the agent says them."""

from collections.abc import Sequence

from aci_ext.interfaces.attributes import Attributes, qualities

_ADJECTIVES = ("size", "colour")
_NOUNS = ("label", "shape")
_MOST_DETAILS = 3


def name_of(attributes: Attributes, most: int | None = _MOST_DETAILS) -> str:
    """Such as "small red cube" or "blue object with weight heavy"; no article, and no numbers.

    At most `most` other qualities are spelt out; with None, the name tells all kinds apart.
    """
    known = qualities(attributes)
    words = [known[name] for name in _ADJECTIVES if name in known]
    words.append(next((known[name] for name in _NOUNS if name in known), "object"))
    names = sorted(known.keys() - _ADJECTIVES - set(_NOUNS))
    details = [f"{spoken(name)} {known[name]}" for name in names[:most]]
    if unsaid := len(names) - len(details):
        details.append(f"{unsaid} more {'trait' if unsaid == 1 else 'traits'}")
    return " ".join(words) + (f" with {' and '.join(details)}" if details else "")


def names_apart(things: Sequence[Attributes]) -> list[str]:
    """A name for each. Where one has to be cut short, what they all share goes first."""
    known = [qualities(each) for each in things]
    if all(name_of(each) == name_of(each, None) for each in known):
        return [name_of(each) for each in known]
    shared = {
        name
        for name, value in known[0].items()
        if name not in _ADJECTIVES + _NOUNS and all(each.get(name) == value for each in known)
    }
    return [name_of({n: v for n, v in each.items() if n not in shared}) for each in known]


def value_text(value: str | float) -> str:
    """A number to three significant figures, and a word as it is."""
    word = qualities({"": value}).get("")
    return f"{value:.3g}" if word is None else word


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def spoken(name: str) -> str:
    """A place's or an attribute's name in words."""
    return name.replace("_", " ").replace(".", " ")
