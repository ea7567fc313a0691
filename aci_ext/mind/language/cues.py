"""A short notation for the runs of words that give away what a sentence is about."""

import re
from collections.abc import Iterable
from functools import cache

_SLOTS = {"*": r"(?:\S+ )*?", "$": "$", "^": ""}


class Cue:
    """Any of some comma-separated phrases.

    `a|b` is either word, `a?` may be left out, `lift~` has any ending, `_` is one word, `*` is any
    number of them, and `^` and `$` are the ends.
    """

    def __init__(self, phrases: str) -> None:
        self._phrases = [
            (slots, [frozenset(s.split("|")) for s in slots if s.replace("|", "").isalpha()])
            for slots in (tuple(each.split()) for each in phrases.split(","))
        ]

    def search(self, said: str, around: str | None = None) -> str:
        """The first words of a `line` that fit. With `around`, all others must fit that pattern."""
        words = set(said.split())
        # Compiling every phrase would hold up a tick, and few have all their words there.
        likely = (s for s, needed in self._phrases if not any(map(words.isdisjoint, needed)))
        found = filter(None, (_pattern(slots, around).search(said) for slots in likely))
        first = min(found, key=lambda match: match.start(), default=None)
        return first[0].strip() if first else ""


cue = cache(Cue)


@cache
def _pattern(slots: tuple[str, ...], around: str | None) -> re.Pattern[str]:
    pattern = ""
    for slot in slots:
        words = slot.rstrip("?").replace("~", r"\w*").replace("_", r"\S+")
        pattern += _SLOTS.get(slot, f"(?:(?:{words}) ){'?' * slot.endswith('?')}")
    if around is not None:
        return re.compile(f"^ {around}{pattern}{around}$")
    return re.compile(f"{'^' * (slots[0] == '^')} {pattern}")


def line(words: Iterable[str]) -> str:
    """Without punctuation, and with a space at each end."""
    return f" {' '.join(word for word in words if word[0].isalnum())} "


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+", text))
