"""The input/language optimiser: cleans speech, and marks what is doubtful or unsafe in it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import Context
from aci_ext.mind.language import arithmetic, macros, mdn, questions, small_talk
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.speller import Repair, Speller, english
from aci_ext.mind.language.teaching import Teacher
from aci_ext.mind.language.text import sentences, spelling, split
from aci_ext.mind.language.tree import (
    Claim,
    Control,
    Definition,
    Fragment,
    Node,
    Order,
    Question,
    Tag,
    Unparsed,
    Words,
)

_MOST_READINGS = 48
_MOST_WORK = 9000  # for an utterance: the readings tried, times the square of its words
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
# "Why did you stop?" and "don't stop" ask for no halt.
_STOP = re.compile(
    r"(?<!\byou )(?<!\bnot )(?<!n't )(?<!\bdont )(?<!\bto )(?<!\bnever )(?<!\bsay )(?<!\bdoes )"
    r"\b(?:s+t+o+p+|halt|freeze|whoa)\b",
    re.IGNORECASE,
)


class Said(NamedTuple):
    """One sentence."""

    text: str
    parse: mdn.Parse
    guessed: bool = False  # a doubtful repair: the speaker must confirm it before anything moves
    repairs: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Reading:
    """An utterance as it was understood."""

    sentences: tuple[Said, ...]
    text: str  # as repaired
    certainty: float = 1.0  # lowered by the channel's confidence and by the speaker's hedging
    unsafe: bool = False
    polite: bool = False

    @property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(node for said in self.sentences for node in said.parse.nodes)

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


def unread(text: str, limit: int) -> Reading:
    """Of an utterance that is too long, it takes in only a call to stop."""
    declined = Unparsed("", unable=f"take in more than {limit} characters at once")
    stops = [Control("stop")] * bool(re.search(r"(?i)\b(?:s+t+o+p+|halt|freeze|whoa)\b", text))
    return Reading((Said(text[:40] + "...", mdn.Parse((*stops, declined), frozenset(), 0)),), "")


class Ilo:
    """Reads speech through the MDN, whose grammar chooses among the repairs of a typo."""

    def __init__(self, context: Context, lexicon: Lexicon) -> None:
        self._context, self._lexicon = context, lexicon
        self._built: tuple[int, tuple[str, ...]] | None = None
        self._cache: dict[str, Reading] = {}
        if context.enabled("ilo"):
            english()  # read now, so that no tick pays for it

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
            self._cache[speech.text] = self._reading(speech.text)
        return self._cache[speech.text]

    def _reading(self, text: str) -> Reading:
        if cleans := self._context.enabled("ilo"):
            text = unicodedata.normalize("NFKC", re.sub("[’‘`´]", "'", text).replace("²", "^2"))
            text = "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] != "C")
        heard: list[Said] = []
        repaired, unsafe, parts = [], False, sentences(text)
        for sentence in parts:
            words = split(sentence)
            words = split(" ".join(_SHORTHAND.get(w, w) for w in words)) if cleans else words
            _, chosen, parse, doubtful = self._sentence(words, sentence, len(parts))
            repairs = tuple(p for p in zip(words, chosen, strict=True) if p[0] != p[1])
            line = " ".join(chosen)
            repaired.append(line.replace(" ,", ","))
            obeyed = any(isinstance(node, Control | Order | Definition) for node in parse.nodes)
            if not obeyed and _STOP.search(sentence):
                parse = replace(parse, nodes=(Control("stop"), *parse.nodes))
            heard.append(Said(sentence, parse, doubtful, repairs))
            asks = all(isinstance(node, Question) for node in parse.nodes)
            forbids = line.startswith(("do not", "never")) or not cleans
            unsafe |= not (asks or forbids) and bool(_UNSAFE.search(line))
        marks = {mark for said in heard for mark in said.parse.marks}
        return Reading(
            tuple(heard),
            ". ".join(repaired),
            certainty=0.5 if "hedge" in marks and cleans else 1.0,
            unsafe=unsafe,
            polite=cleans and bool(marks & {"please", "thanks", "request", "hello"}),
        )

    def _sentence(self, words: Words, sentence: str, among: int) -> "_Attempt":
        def part(words: Words) -> tuple[Node, ...]:
            found = self._best(words, "", 4 * among)
            return () if found.guessed else found.parse.nodes

        nodes: tuple[Node, ...] = ()
        if reply := small_talk.reply(words):
            nodes = (Question(Tag.SOCIAL, "small talk", reply),)
        if nodes := nodes or Teacher(self._lexicon, part).lesson(words, sentence):
            tokens = tuple(self._lexicon.tokens(words))
            return _Attempt(0.0, words, mdn.Parse(nodes, frozenset(), 0, tokens), False)
        return self._best(words, sentence, among)

    def _parse(self, words: Words, sentence: str) -> mdn.Parse:
        parse = mdn.parse(words, sentence, self._lexicon)
        if self._lexicon.macros and not any(isinstance(node, Question) for node in parse.nodes):
            spelt_out = mdn.parse(macros.expanded(words, self._lexicon), sentence, self._lexicon)
            return parse if _acts(parse) and not (_acts(spelt_out) or parse.strain) else spelt_out
        return parse

    def _best(self, words: Words, sentence: str, among: int) -> "_Attempt":
        """The reading with the least repair and strain. A close rival makes it only a guess."""
        if not self._context.enabled("ilo"):
            return _Attempt(0.0, words, self._parse(words, sentence), False)
        options = [self._speller.readings(word) for word in words]
        # A long sentence is slow to parse, so it gets fewer tries.
        most = max(2, min(_MOST_READINGS, _MOST_WORK // (among * max(1, len(words)) ** 2)))
        attempts: list[_Attempt] = []
        for cost, choice in islice(_cheapest_first(options), most):
            if attempts and cost > min(each.cost for each in attempts) + _CLOSE:
                break
            chosen = tuple(repair.word for repair in choice)
            parse = self._parse(split(" ".join(chosen)), sentence)
            doubtful = any(repair.doubtful for repair in choice)
            if not doubtful or (parse.strain == 0 and _acts(parse)):
                attempts.append(_Attempt(cost + _STRAIN * parse.strain, chosen, parse, doubtful))
        if not attempts:
            return _Attempt(0.0, words, self._parse(words, sentence), False)
        best, *others = sorted(attempts, key=lambda each: each.cost)
        rivals = [each for each in others if each.cost < best.cost + _CLOSE and _acts(each.parse)]
        contested = any(rival.parse.nodes != best.parse.nodes for rival in rivals)
        strange = {token.text for token in best.parse.tokens if token.kind == "WORD"}
        kept = tuple(
            old if new in strange else new for old, new in zip(words, best.words, strict=True)
        )
        if kept != best.words and _acts(best.parse):  # a repair that explains nothing is none
            return _Attempt(
                best.cost, kept, self._parse(split(" ".join(kept)), sentence), best.guessed
            )
        return best._replace(guessed=best.guessed or contested)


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
