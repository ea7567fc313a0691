"""Names of things and places, as the agent says them."""

from collections.abc import Collection, Sequence

from aci_ext.interfaces.attributes import Attributes, qualities
from aci_ext.interfaces.body import Entity, Fact

_ADJECTIVES = ("size", "colour")
_NOUNS = ("label", "shape")
OUTWARD = (*_ADJECTIVES, *_NOUNS)
_MOST_DETAILS = 3
_MOST_FACTS = 6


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


def looks(attributes: Attributes) -> dict[str, str]:
    """Its qualities, without those that had to be found out by handling it."""
    return {n: v for n, v in qualities(attributes).items() if n != "weight" and "." not in n}


def called(entity: Entity) -> str:
    """Its name, or its type and id where it has no qualities, such as "block a"; no article."""
    if qualities(entity.attributes):
        return name_of(looks(entity.attributes) or entity.attributes)
    return f"{spoken(next(iter(entity.types), 'object'))} {entity.id}"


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


def fact_text(fact: Fact) -> str:
    """Such as "on(a, b)". A fact's name means nothing to the mind, so it is not reworded."""
    return f"{fact[0]}({', '.join(map(str, fact[1:]))})" if fact[1:] else fact[0]


def condition_text(wanted: Collection[Fact], unwanted: Collection[Fact]) -> str:
    """Such as "make on(a, b) true and open(door) false"."""
    parts = []
    for facts, truth in ((wanted, "true"), (unwanted, "false")):
        texts = sorted(map(fact_text, facts))
        if len(texts) > _MOST_FACTS:
            texts[_MOST_FACTS - 1 :] = [f"{len(texts) - _MOST_FACTS + 1} more facts"]
        parts += [f"{' and '.join(texts)} {truth}"] if texts else []
    return f"make {' and '.join(parts)}"


def value_text(value: str | float) -> str:
    """A number to three significant figures, and a word as it is."""
    word = qualities({"": value}).get("")
    return f"{value:.3g}" if word is None else word


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def spoken(name: str) -> str:
    """A place's or an attribute's name in words."""
    return name.replace("_", " ").replace(".", " ")
