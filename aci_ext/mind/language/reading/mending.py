"""Lets the grammar choose among the repairs of typos, a little at a time."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from aci_ext.mind.language.lexicon import Lexicon, Token
from aci_ext.mind.language.reading import macros, mdn
from aci_ext.mind.language.reading.speller import Repair, Speller, is_common, is_english
from aci_ext.mind.language.text import split
from aci_ext.mind.language.tree import Claim, Node, Order, Question, Unparsed, Words

_MOST_READINGS = 48
_MOST_WORK = 9000  # for a sentence: the readings tried, times the square of its words
_STRAIN = 2.0  # the cost of a word out of place, in edits
_CLOSE = 0.15  # two readings whose costs differ by less are equally likely
# Work is counted and not timed, so that runs repeat. The unit is one word parsed.
_A_TICK = 180
_A_PARSE = 4
_A_SEARCH = 8


class Spent(Exception):
    """This tick's share of reading is used up. What was worked out is kept for the next try."""


class Said(NamedTuple):
    """One sentence."""

    text: str
    words: Words  # as repaired
    parse: mdn.Parse
    guessed: bool = False  # the speaker must confirm it before anything moves
    repairs: tuple[tuple[str, str], ...] = ()
    loose: bool = False  # an order, once some harmless words were passed over


class Mender:
    """Lives for one utterance. With no speller, words are taken as they stand."""

    def __init__(self, lexicon: Lexicon, speller: Speller | None, sentences: int) -> None:
        self.lexicon, self._speller, self._sentences = lexicon, speller, sentences
        self._parses: dict[tuple[Words, str], mdn.Parse] = {}
        self._tokens: dict[Words, tuple[Token, ...]] = {}
        self._searched: set[str] = set()
        self._best: dict[tuple[Words, str], Said] = {}
        self.refill()

    def refill(self) -> None:
        self._left = _A_TICK

    def tokens(self, words: Words) -> tuple[Token, ...]:
        if words not in self._tokens:
            self._tokens[words] = tuple(self.lexicon.tokens(words))
        return self._tokens[words]

    def part(self, words: Words) -> tuple[Node, ...]:
        """Of a part of a lesson."""
        found = self.best(words, "")
        return () if found.guessed else found.parse.nodes

    def best(self, words: Words, text: str) -> Said:
        if (words, text) not in self._best:
            said = self._mended(words, text)
            repairs = tuple(p for p in zip(words, said.words, strict=True) if p[0] != p[1])
            mended = split(" ".join(said.words))
            self._best[words, text] = said._replace(words=mended, repairs=repairs)
        return self._best[words, text]

    def _mended(self, words: Words, text: str) -> Said:
        """The reading with the least repair and strain. A close rival makes it only a guess."""
        options = list(map(self._readings, words))
        # A long sentence is slow to parse, so it gets fewer tries.
        among = self._sentences * (1 if text else 4)
        most = max(2, min(_MOST_READINGS, _MOST_WORK // (among * max(1, len(words)) ** 2)))
        attempts: list[tuple[float, Said]] = []
        for cost, choice in islice(_cheapest_first(options), most):
            if attempts and cost > min(each for each, _ in attempts) + _CLOSE:
                break
            chosen = tuple(repair.word for repair in choice)
            parse, doubtful = self._parse(chosen, text), any(repair.doubtful for repair in choice)
            if not doubtful or (parse.strain == 0 and _acts(parse)):
                attempts.append(
                    (cost + _STRAIN * parse.strain, Said(text, chosen, parse, doubtful))
                )
        if not attempts:
            return Said(text, words, self._parse(words, text))
        (least, best), *others = sorted(attempts, key=lambda each: each[0])
        rivals = [each.parse for cost, each in others if cost < least + _CLOSE]
        contested = any(_acts(rival) and rival.nodes != best.parse.nodes for rival in rivals)
        if best.parse.nodes and not _acts(
            best.parse
        ):  # only an order is evidence enough to mend a real word
            pairs = zip(words, best.words, strict=True)
            real = is_english if isinstance(best.parse.nodes[0], Unparsed) else is_common
            kept = tuple(old if real(old) else new for old, new in pairs)
            return Said(text, kept, self._parse(kept, text), best.guessed)
        strange = {token.text for token in best.parse.tokens if token.kind == "WORD"}
        kept = tuple(
            old if new in strange else new for old, new in zip(words, best.words, strict=True)
        )
        if kept != best.words:  # a repair that explains nothing is none
            return Said(text, kept, self._parse(kept, text), best.guessed)
        return best._replace(guessed=best.guessed or contested)

    def _readings(self, word: str) -> list[Repair]:
        if self._speller is None or self._speller.knows(word):
            return [Repair(0.0, word)]
        if word not in self._searched:
            self._spend(_A_SEARCH)
            self._searched.add(word)
        return self._speller.readings(word)

    def _parse(self, chosen: Words, text: str) -> mdn.Parse:
        if (chosen, text) in self._parses:
            return self._parses[chosen, text]
        self._spend(_A_PARSE + len(chosen))
        words, lexicon = split(" ".join(chosen)), self.lexicon
        parse = mdn.parse(words, text, lexicon)
        if lexicon.macros and not any(isinstance(node, Question) for node in parse.nodes):
            spelt_out = mdn.parse(macros.expanded(words, lexicon), text, lexicon)
            parse = parse if _acts(parse) and not (_acts(spelt_out) or parse.strain) else spelt_out
        self._parses[chosen, text] = parse
        return parse

    def _spend(self, work: int) -> None:
        if work > self._left < _A_TICK:
            raise Spent
        self._left -= work


def _cheapest_first(options: list[list[Repair]]) -> Iterator[tuple[float, list[Repair]]]:
    """Every choice of one reading for each word, by rising cost."""
    first = (0,) * len(options)
    heap, seen = [(0.0, first)], {first}
    while heap:
        cost, picks = heappop(heap)
        yield cost, [each[pick] for each, pick in zip(options, picks, strict=True)]
        for n, (each, pick) in enumerate(zip(options, picks, strict=True)):
            if pick + 1 < len(each) and (on := (*picks[:n], pick + 1, *picks[n + 1 :])) not in seen:
                seen.add(on)
                heappush(heap, (cost + each[pick + 1].cost - each[pick].cost, on))


def _acts(parse: mdn.Parse) -> bool:
    return any(isinstance(node, Order | Claim) for node in parse.nodes)
