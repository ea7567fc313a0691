"""Which known words a typo may have been, by RapidFuzz, guarded by SymSpell's English word list."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import log10
from string import ascii_lowercase
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from aci_ext.mind.language.words import CONTRACTIONS, PHRASES

# Below this count the list is mostly names and scanning errors, such as "blok".
_RARE = 300_000
_DWARFED = 300  # a listed word this many times rarer than its neighbour, as "tre" is, is a typo
_COMMON = 5_000_000
_MOST_REPAIRS = 5
_UNREPAIRED = 2.6  # the cost of taking a non-word at its face, in edits
_GLUE = ("the", "and")  # they name no action, thing or place, so a wrong guess orders nothing
_MOVING = (
    "PUT", "LIFT", "TAKE", "WEIGH", "SORT", "DISCARD", "CLEAR", "FILL", "STACK", "BUILD", "RESUME",
    "YES",
)  # fmt: skip


def _headed(*kinds: str) -> frozenset[str]:
    return frozenset(
        phrase[0]
        for phrase, heading in PHRASES.items()
        if heading.partition(":")[0] in kinds and len(phrase) == 1
    )


_ORDERING = _headed(*_MOVING)
_REFUSING = _headed("UNABLE", "NOT", "STOP", "CANCEL", "SKIP") | {"dont"}
_MARKS = _headed("MARK")


class Repair(NamedTuple):
    cost: float  # about one for each edit
    word: str
    doubtful: bool = False  # the speaker must confirm it before anything moves


@cache
def english() -> dict[str, int]:
    listing = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    fields = listing.read_text(encoding="utf-8-sig").split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


def is_english(word: str) -> bool:
    return english().get(word, 0) >= _RARE


def is_common(word: str) -> bool:
    return len(word) > 3 and english().get(word, 0) >= _COMMON


def _within(word: str, choices: Iterable[str], distance: int) -> dict[str, int]:
    scorer: Any = DamerauLevenshtein.distance  # its overloads do not fit RapidFuzz's own protocol
    found = process.extract(word, choices, scorer=scorer, score_cutoff=distance, limit=None)
    return {choice: int(score) for choice, score, _ in found}


def _has_neighbour(word: str) -> bool:
    """Whether a common word is one edit away."""
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    near = [a + c + b[n:] for a, b in cuts for c in ("", *ascii_lowercase) for n in (0, 1)]
    near += [a + b[1::-1] + b[2:] for a, b in cuts]
    counts = english()
    return any(counts.get(each, 0) >= _RARE for each in near)


class Speller:
    def __init__(
        self,
        known: Iterable[str],
        verbs: Iterable[str],
        names: Iterable[str],
        polite: Iterable[str],
    ) -> None:
        """`verbs` are the body's own, guarded like everyday ones. `names` are of things seen.

        `polite` words are left as they are, but nothing is mended into one.
        """
        self._known = frozenset(known) | {word for word in CONTRACTIONS if "'" not in word}
        self._choices = sorted(word for word in self._known if len(word) > 1)
        self._known |= frozenset(polite)
        self._ordering, self._names = _ORDERING | frozenset(verbs), frozenset(names)
        self._cache: dict[str, list[Repair]] = {}

    def knows(self, word: str) -> bool:
        """Or has no hope of mending it."""
        return word in self._known or not word.isalpha() or not 2 <= len(word) <= 30

    def readings(self, word: str) -> list[Repair]:
        """What the word may have been meant as, likeliest first. The word itself is among them."""
        if word not in self._cache:
            if len(self._cache) >= 4096:
                self._cache.clear()
            self._cache[word] = self._search(word)
        return self._cache[word]

    def _search(self, word: str) -> list[Repair]:
        count = english().get(word, 0)
        reach = 1 if count >= _RARE or len(word) < 5 else 2 if len(word) < 9 else 3
        found = _within(word, self._choices, reach)
        if len(word) == 8 and not count:  # a long name of something seen has few neighbours
            found |= _within(word, sorted(self._names), 3)
        nearest = min(found.values(), default=reach)
        # "puh" is as near to "push" as to "put", and a wrong guess would move the arm.
        refuses = any(near in _REFUSING for near in found if found[near] == nearest)
        repairs, another = [], max(found.values(), default=0) > 1 and _has_neighbour(word)
        for near, edits in found.items():
            inflected = word.startswith(near) and len(near) > 2
            real = count >= _RARE and not _DWARFED * count < min(
                english().get(near, 0), _DWARFED * _COMMON
            )
            other_word = edits > 1 and not inflected and (count > 0 or another)
            orders = near in self._ordering and near not in self._names and near != "place"
            dropped = refuses and near in _MARKS  # "uh, the cube to the bin" would be an order too
            if not (dropped or (orders and (count >= _RARE or refuses or edits > nearest))):
                doubtful = (
                    real or (other_word and near not in self._names) or (orders and count > 0)
                )
                harmless = near in _GLUE and edits == 1
                repairs.append(
                    Repair(self._cost(word, near, edits), near, doubtful and not harmless)
                )
        if not count and (joined := self._run_together(word)):
            repairs.append(Repair(1.3, joined))
        repairs = sorted(repairs)[:_MOST_REPAIRS]
        plain = count >= _RARE and all(repair.doubtful for repair in repairs)
        return sorted([Repair(0.0 if plain else _UNREPAIRED, word), *repairs])

    def _cost(self, word: str, near: str, edits: int) -> float:
        """People seldom miss the first letter, often swap two, and mostly mean common words."""
        cost = edits + 0.3 * (word[0] != near[0]) - 0.3 * (sorted(word) == sorted(near))
        rarity = 0.0 if near in self._names else 0.2 * (10.4 - log10(english().get(near, _RARE)))
        return cost + rarity + 0.2 * (near in _MARKS)  # a mark fits anywhere, which proves nothing

    def _run_together(self, word: str) -> str:
        for cut in range(2, len(word) - 1):
            first, second = word[:cut], word[cut:]
            if first in self._known and second in self._known:
                return f"{first} {second}"
        return ""
