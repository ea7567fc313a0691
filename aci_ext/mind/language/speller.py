"""Which known words a typo may have been, by RapidFuzz, guarded by SymSpell's English word list."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from aci_ext.mind.language.tree import Words
from aci_ext.mind.language.words import CONTRACTIONS, PHRASES

# Below this count the list is mostly names and scanning errors, such as "blok".
_RARE = 300_000
_MOVING = ("PUT", "LIFT", "TAKE", "WEIGH", "SORT", "DISCARD", "CLEAR", "FILL", "RESUME", "YES")


def _first_words(*kinds: str) -> frozenset[str]:
    return frozenset(
        phrase[0]
        for phrase, heading in PHRASES.items()
        if heading.partition(":")[0] in kinds and len(phrase) == 1
    )


_ORDERING = _first_words(*_MOVING)
_REFUSING = _first_words("UNABLE", "NOT", "STOP", "CANCEL", "SKIP") | {"dont"}


@cache
def _english() -> dict[str, int]:
    listing = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    fields = listing.read_text(encoding="utf-8-sig").split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


def _within(word: str, choices: Iterable[str], distance: int) -> list[tuple[str, int]]:
    found = process.extract(
        word, choices, scorer=DamerauLevenshtein.distance, score_cutoff=distance, limit=None
    )
    return [(choice, int(score)) for choice, score, _ in found]


class Speller:
    def __init__(self, known: Iterable[str], verbs: Iterable[str] = ()) -> None:
        """`verbs` are the body's own, guarded like the everyday verbs that order motion."""
        self._known = frozenset(known) | {word for word in CONTRACTIONS if "'" not in word}
        self._choices = sorted(word for word in self._known if len(word) > 1)
        self._ordering = _ORDERING | frozenset(verbs)
        self._cache: dict[str, Words] = {}

    def repairs(self, word: str) -> Words:
        """The equally near known words, commonest first. None for a real word."""
        if word in self._known or not word.isalpha() or not 2 <= len(word) <= 30:
            return ()
        if word not in self._cache:
            if len(self._cache) >= 4096:
                self._cache.clear()
            self._cache[word] = self._search(word)
        return self._cache[word]

    def suggestions(self, word: str) -> Words:
        """What a real word may have been meant as. Only for asking, and never an ordering verb."""
        if word in self._known or not word.isalpha() or len(word) < 3:
            return ()
        near = [choice for choice, _ in _within(word, self._choices, 1)]
        return tuple(choice for choice in near if choice not in self._ordering)

    def _search(self, word: str) -> Words:
        english = _english()
        count = english.get(word, 0)
        if count >= _RARE:
            return ()
        found = _within(word, self._choices, 1 if count or len(word) < 5 else 2)
        distance = min((score for _, score in found), default=3)
        nearest = [choice for choice, score in found if score == distance]
        if distance > 1 and not count:
            joined = self._run_together(word)
            if joined:
                return (joined,)
            if nearest and any(
                english[near] >= _RARE for near, _ in _within(word, english.keys(), 1)
            ):
                return ()  # it is nearer to some other word
        # "puh" is as near to "push" as to "put", and a wrong guess would move the arm.
        if count or any(near in _REFUSING and near not in self._ordering for near in nearest):
            nearest = [choice for choice in nearest if choice not in self._ordering]
        if len(word) == 2:
            nearest = [choice for choice in nearest if sorted(choice) == sorted(word)]
        return tuple(sorted(nearest, key=lambda choice: -english.get(choice, _RARE))[:4])

    def _run_together(self, word: str) -> str:
        for cut in range(2, len(word) - 1):
            first, second = word[:cut], word[cut:]
            if first in self._known and second in self._known and first not in self._ordering:
                return f"{first} {second}"
        return ""
