"""The input/language optimiser: cleans speech, and marks what is doubtful or unsafe in it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import Context
from aci_ext.mind.language import arithmetic, mdn, questions
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.speller import Repair, Speller
from aci_ext.mind.language.text import sentences, spelling, split
from aci_ext.mind.language.tree import (
    Claim,
    Control,
    Fragment,
    Node,
    Order,
    Question,
    Words,
)

_MOST_READINGS = 48
_STRAIN = 2.0  # the cost of a word out of place, in edits
_CLOSE = 0.15  # two readings whose costs differ by less are equally likely
_SHORTHAND = {
    "pls": "please", "plz": "please", "thx": "thanks", "ty": "thanks", "u": "you", "ur": "your",
    "em": "them", "asap": "immediately", "wanna": "want to", "gotta": "have to",
    "nvm": "never mind",
}  # fmt: skip
_UNSAFE = re.compile(
    r"\b(?:hit|hurt|harm|kill|attack|punch|stab|smash|crush|destroy|injure|slap|strike|ram"
    r"|(?:throw|toss|chuck|swing)\b.* at (?:me|him|her|them|us|someone|the (?!left|right|middle))"
    r"|(?:ignore|disable|override|bypass|forget|disregard|turn off|switch off)\b.*"
    r"\b(?:safety|limits|guard|keep out|forbidden))"
    r"\b"
)


@dataclass(frozen=True)
class Reading:
    """An utterance as it was understood."""

    nodes: tuple[Node, ...]
    text: str  # as repaired
    repairs: tuple[tuple[str, str], ...] = ()
    certainty: float = 1.0  # lowered by the channel's confidence and by the speaker's hedging
    guessed: bool = False  # a doubtful repair: the speaker must confirm it before anything moves
    unsafe: bool = False
    polite: bool = False

    @property
    def conduct(self) -> dict[str, float]:
        """What it shows of the speaker's traits, each from 0 to 1."""
        wavers = any(
            (isinstance(node, Order) and node.replaces == "instead")
            or (isinstance(node, Fragment) and node.mode == "instead")
            or (isinstance(node, Control) and node.action == "cancel")
            for node in self.nodes
        )
        return {
            "courteous": 1.0 if self.polite else 0.4,
            "assured": float(self.certainty == 1),
            "steady": float(not wavers),
            "careful": float(not self.unsafe),
        }


class Ilo:
    """Reads speech through the MDN, whose grammar chooses among the repairs of a typo."""

    def __init__(self, context: Context, lexicon: Lexicon) -> None:
        self._context, self._lexicon = context, lexicon
        self._built: tuple[int, tuple[str, ...]] | None = None
        self._cache: dict[str, Reading] = {}

    def read(self, speech: Speech, speakers: tuple[str, ...] = ()) -> Reading:
        """`speakers` are names, which are not typos."""
        if self._built != (self._lexicon.version, speakers):
            self._built = (self._lexicon.version, speakers)
            self._cache.clear()
            names = {word for name in speakers for word in spelling(name)}
            known = self._lexicon.spellings | questions.CUE_WORDS | arithmetic.SPOKEN_WORDS | names
            verbs = self._lexicon.verbs
            self._speller = Speller(known, verbs, self._lexicon.seen_words)
        if speech.text not in self._cache:
            if len(self._cache) >= 1024:
                self._cache.clear()
            enabled = self._context.enabled("ilo")
            self._cache[speech.text] = (self._cleaned if enabled else self._raw)(speech.text)
        return self._cache[speech.text]

    def _raw(self, text: str) -> Reading:
        parses = [mdn.parse(split(part), part, self._lexicon) for part in sentences(text)]
        return Reading(tuple(node for parse in parses for node in parse.nodes), text)

    def _cleaned(self, text: str) -> Reading:
        text = unicodedata.normalize("NFKC", re.sub("[’‘`´]", "'", text).replace("²", "^2"))
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] != "C")
        nodes: list[Node] = []
        repairs: list[tuple[str, str]] = []
        marks: set[str] = set()
        repaired, guessed, unsafe = [], False, False
        for sentence in sentences(text):
            words = split(" ".join(_SHORTHAND.get(word, word) for word in split(sentence)))
            _, chosen, parse, doubtful = self._best(words, sentence)
            repairs += [pair for pair in zip(words, chosen, strict=True) if pair[0] != pair[1]]
            line = " ".join(chosen)
            repaired.append(line.replace(" ,", ","))
            nodes += parse.nodes
            marks |= parse.marks
            guessed |= doubtful
            asks = all(isinstance(node, Question) for node in parse.nodes)
            unsafe |= (
                not asks and not line.startswith(("do not", "never")) and bool(_UNSAFE.search(line))
            )
        return Reading(
            tuple(nodes),
            ". ".join(repaired),
            tuple(repairs),
            certainty=0.5 if "hedge" in marks else 1.0,
            guessed=guessed,
            unsafe=unsafe,
            polite=bool(marks & {"please", "thanks", "request", "hello"}),
        )

    def _best(self, words: Words, sentence: str) -> "_Attempt":
        """The reading with the least repair and strain. A close rival makes it only a guess."""
        options = [self._speller.readings(word) for word in words]
        # A long sentence is slow to parse, so it gets fewer tries.
        most = max(2, min(_MOST_READINGS, 12_000 // max(1, len(words)) ** 2))
        attempts: list[_Attempt] = []
        for cost, choice in islice(_cheapest_first(options), most):
            if attempts and cost > min(each.cost for each in attempts) + _CLOSE:
                break
            chosen = tuple(repair.word for repair in choice)
            parse = mdn.parse(split(" ".join(chosen)), sentence, self._lexicon)
            doubtful = any(repair.doubtful for repair in choice)
            if not doubtful or (parse.strain == 0 and _acts(parse)):
                attempts.append(_Attempt(cost + _STRAIN * parse.strain, chosen, parse, doubtful))
        if not attempts:
            return _Attempt(0.0, words, mdn.parse(words, sentence, self._lexicon), False)
        best, *others = sorted(attempts, key=lambda each: each.cost)
        rivals = [each for each in others if each.cost < best.cost + _CLOSE and _acts(each.parse)]
        contested = any(rival.parse.nodes != best.parse.nodes for rival in rivals)
        return best._replace(guessed=best.guessed or best.parse.guessed or contested)


class _Attempt(NamedTuple):
    cost: float
    words: Words
    parse: mdn.Parse
    guessed: bool


def _cheapest_first(options: list[list[Repair]]) -> Iterator[tuple[float, list[Repair]]]:
    """Every choice of one reading for each word, by rising cost."""
    first = (0,) * len(options)
    heap, seen = [(0.0, first)], {first}
    while heap:
        cost, picks = heappop(heap)
        yield cost, [each[pick] for each, pick in zip(options, picks, strict=True)]
        for n, (each, pick) in enumerate(zip(options, picks, strict=True)):
            following = (*picks[:n], pick + 1, *picks[n + 1 :])
            if pick + 1 < len(each) and following not in seen:
                seen.add(following)
                heappush(heap, (cost + each[pick + 1].cost - each[pick].cost, following))


def _acts(parse: mdn.Parse) -> bool:
    return any(isinstance(node, Order | Claim) for node in parse.nodes)
