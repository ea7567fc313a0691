"""The input/language optimiser: cleans speech, and marks what is doubtful or unsafe in it."""

import re
import unicodedata
from collections.abc import Generator
from dataclasses import dataclass, replace

from aci_ext.mind.context import Context
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.reading import (
    arithmetic,
    chat,
    courtesy,
    grammar,
    mdn,
    questions,
    rewording,
    sentence,
)
from aci_ext.mind.language.reading.mending import Mender, Said, Spent
from aci_ext.mind.language.reading.speller import Speller, english
from aci_ext.mind.language.text import sentences, spelling, split
from aci_ext.mind.language.tree import (
    Chat,
    Control,
    Definition,
    Fragment,
    Node,
    Order,
    Question,
    Unparsed,
)

_MOST_KEPT = 1024
_SHORTHAND = {
    "pls": "please", "plz": "please", "thx": "thanks", "ty": "thanks", "u": "you", "ur": "your",
    "em": "them", "asap": "immediately", "wanna": "want to", "gotta": "have to",
    "nvm": "never mind", "r": "are", "wat": "what", "wut": "what", "wot": "what",
    "wich": "which", "hwo": "how", "da": "the",
    "ya": "you", "gimme": "give me", "lemme": "let me", "gonna": "going to", "cuz": "because",
    "idk": "i do not know", "btw": "by the way", "k": "ok", "kk": "ok", "cya": "bye",
    "👍": "great", "👏": "bravo", "👋": "hello", "🙂": "nice", "😊": "nice",
    "😂": "haha", "🙏": "please",
    "❌": "not", "🚫": "not", "⛔": "not", "✋": "stop", "🛑": "stop",
}  # fmt: skip
_HESITATION = re.compile("u+[hm]+|h+m+|er+m*")
_NUMBERING = re.compile(r"(?:^|(?<=[.!;:\n] ))\d[.)] (?=[A-Za-z])")  # of the items of a list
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


def calls_a_halt(text: str) -> bool:
    """Known before anything is parsed."""
    return _STOP.search(text) is not None


class Ilo:
    """Reads speech through the MDN, whose grammar chooses among the repairs of a typo."""

    def __init__(self, context: Context, lexicon: Lexicon, limit: int) -> None:
        self._lexicon, self._limit, self._cleans = lexicon, limit, context.enabled("ilo")
        self._built: tuple[int, tuple[str, ...]] | None = None
        self._speller: Speller | None = None
        self._read: dict[str, tuple[Reading, int]] = {}  # and the pauses that it took
        # All are built now, so that no tick pays for them.
        grammar.parser()
        chat.entries()
        rewording.table()
        english()

    @property
    def version(self) -> int:
        """While this stays the same, so does the reading of any words."""
        return self._lexicon.version

    def read(self, text: str, speakers: tuple[str, ...] = ()) -> Generator[None, None, Reading]:
        """Pauses whenever it has done a tick's share. `speakers` are names, and so no typos."""
        if len(text) > self._limit:
            return _unread(text, self._limit)
        self._prepare(speakers)
        read = self._read  # replaced, if the words change meanwhile
        if text in read:
            yield from [None] * read[text][1]  # as long as at first, so that a resumed run repeats
            return read[text][0]
        parts = sentences(self._cleaned(text))
        mender, heard, pauses = Mender(self._lexicon, self._speller, len(parts)), list[Said](), 0
        while len(heard) < len(parts):
            try:
                heard.append(self._sentence(parts[len(heard)], mender))
            except Spent:
                yield
                pauses += 1
                mender.refill()
        read[text] = self._reading(heard), pauses
        return read[text][0]

    def _prepare(self, speakers: tuple[str, ...]) -> None:
        lexicon = self._lexicon
        if self._built != (lexicon.version, speakers) or len(self._read) >= _MOST_KEPT:
            self._built, self._read = (lexicon.version, speakers), {}
            names = {word for name in speakers for word in spelling(name)}
            known = lexicon.spellings | questions.CUE_WORDS | arithmetic.SPOKEN_WORDS | names
            if self._cleans:
                self._speller = Speller(known, lexicon.verbs, lexicon.seen_words, courtesy.WORDS)

    def _cleaned(self, text: str) -> str:
        if not self._cleans:
            return text
        text = unicodedata.normalize("NFKC", re.sub("[’‘`´]", "'", text).replace("²", "^2"))
        text = _NUMBERING.sub("", text)
        return "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] != "C")

    def _sentence(self, text: str, mender: Mender) -> Said:
        words = split(text)
        if self._cleans:
            spelt = (w if self._lexicon.has_id(w) else _SHORTHAND.get(w, w) for w in words)
            spelt = ("um" if _HESITATION.fullmatch(word) else word for word in spelt)
            words = split(" ".join(spelt))
        said = sentence.read(words, text, mender)._replace(text=text)
        nodes = said.parse.nodes
        if calls_a_halt(text) and not any(
            isinstance(n, Control | Order | Definition) for n in nodes
        ):
            return said._replace(parse=replace(said.parse, nodes=(Control("stop"), *nodes)))
        return said

    def _reading(self, heard: list[Said]) -> Reading:
        marks = {mark for said in heard for mark in said.parse.marks}
        return Reading(
            tuple(heard),
            ". ".join(" ".join(said.words).replace(" ,", ",") for said in heard),
            certainty=0.5 if "hedge" in marks and self._cleans else 1.0,
            unsafe=self._cleans and any(map(_is_unsafe, heard)),
            polite=self._cleans and bool(marks & {"please", "thanks", "request", "hello"}),
        )


def _is_unsafe(said: Said) -> bool:
    line = " ".join(said.words)
    asks = all(
        isinstance(n, Question) or (isinstance(n, Chat) and n.asked) for n in said.parse.nodes
    )
    return not (asks or line.startswith(("do not", "never"))) and bool(_UNSAFE.search(line))


def _unread(text: str, limit: int) -> Reading:
    """Of an utterance that is too long, it takes in only a call to stop."""
    declined = Unparsed("", unable=f"take in more than {limit} characters at once")
    stops = [Control("stop")] * bool(re.search(r"(?i)\b(?:s+t+o+p+|halt|freeze|whoa)\b", text))
    parse = mdn.Parse((*stops, declined), frozenset(), 0)
    return Reading((Said(text[:40] + "...", (), parse),), "")
