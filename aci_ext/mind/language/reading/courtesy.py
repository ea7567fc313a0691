"""The words that people wrap around an order, and the remarks that are sure to be no warning.

These are lists of what is harmless. Nothing here, or anywhere, lists what is dangerous.
"""

import re
from collections.abc import Iterator
from itertools import product, takewhile

from aci_ext.mind.language.cues import cue, line, vocabulary
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.reading.grammar import VERBS
from aci_ext.mind.language.tree import Words

_PRAISE = vocabulary(
    """good great nice lovely beautiful gorgeous wonderful fantastic brilliant excellent amazing
    awesome cool neat clever smart impressive impressed perfect perfectly nicely beautifully fun
    cute sweet adorable helpful kind happy glad grateful pleased pleasure delighted excited
    exciting interesting fascinating incredible superb splendid marvellous smooth genius star
    legend champ hero best thanks thank cheers appreciate appreciated welcome hello hi hey hiya
    bravo wow
    haha lol congratulations ace fab terrific precise talented professional pro natural"""
)
_ADDRESS = vocabulary(
    """robot robo bot arm machine friend pal mate buddy dear love darling sir boss chief fella dude
    sweetheart honey man old chap mr little big guy folks"""
)
_SMALL = vocabulary(
    """i me my we us you your a an the is are be am was were been being so very really pretty quite
    such kinda truly absolutely super too and to of for at in with have has had do doing done did
    well much lot all oh ok okay yes yeah just actually honestly again here there today what how
    hope job work help meet meeting see seeing
    going looking time patience effort"""
)
_TIMES = vocabulary("day morning afternoon evening weekend weather")
_REQUEST = vocabulary(
    """would could can will shall should may might if as but now then want like need wish prefer
    some ask asking wonder wondering think reckon suppose watch try trying get go come on off please
    kindly chance any possible possibly able mind terribly awfully fancy care favour favor task
    mission challenge step first next second third finally thing things easy one two three simple
    quick another final start begin ready whenever when moment minute sec fast soon asap
    convenient convenience earliest sorry bother let it that this hey right alright enough gonna
    steady slow instruction instructions order command request test warm up hand give show tell
    know bet hoping obliged trouble require minute instant managing manage handy ever maybe
    perhaps about advance sure make way
    new following more once round pace own"""
)
_MANNER = vocabulary(
    """delicately promptly swiftly softly smoothly tidily securely briskly speedily cautiously
    quickly slowly carefully gently neatly safely precisely steadily squarely calmly gingerly
    lightly properly politely quietly efficiently"""
)
IDLE = _PRAISE | _ADDRESS | _SMALL | _TIMES
WORDS = _PRAISE | _ADDRESS | _SMALL | _REQUEST | _MANNER

_POINTS = re.compile(
    " (?:(?:it|that|this) (?:is|was)|at (?:it|this|that)|(?:love|like) (?:it|this)"
    "|(?:nice|good) one) "
)
# The speaker will do it, or only supposes it.
_NO_REQUEST = cue(
    "i will|shall|can|could|should|may|might|just? $, as if, ask me, the one to $,"
    "we|friend|man will $, i am going to $, i want|need|have|like to $,"
    "can|could|may|should|shall i $, let me $, if|when|whenever you $, did you $, have you $,"
    "how to $, how do|would|will|can you $, you would|might|did|have $, ^ is|was|do|should it|i"
)
_WISH = cue("want|need|like|would|let|have|get|time|make|about")
_PUTS_OFF = cue(
    "if|when|whenever|once|as i|we, is|was $, will be, command|order|next|time,"
    "the|one|two|three|first|second|third|last|another|more|some|thing|things"
)
_JOINS_ON = vocabulary("and as to if when whenever so for with nice at will would like")
_OPENS_A_PHRASE = ("THE", "A", "ALL", "EVERYTHING", "ADJECTIVE", "NOUN", "NEED", "IN", "TO")
_MOST_CUTS = 3


def is_pleasantry(words: Words) -> bool:
    """Kind words and small ones, none of which could point at anything."""
    said = set(_POINTS.sub(" ", line(words)).split())
    kind = _PRAISE.intersection(words) or {"love", "like"} & {*words} - said
    return bool(kind) and said <= IDLE and not may_warn(words)


def may_warn(words: Words) -> bool:
    """Small words too can say where something is, or that there is too much of something."""
    said = line(words).replace(" too kind ", " kind ")
    return bool(cue("is|are|am there, in there, too _").search(said))


def unwrapped(words: Words, lexicon: Lexicon) -> Iterator[Words]:
    """What may be left of an order without the courtesy before and after it, longest first."""

    def wraps(word: str) -> bool:
        return word in WORDS or not word[0].isalnum()

    def kind(at: int) -> str:
        return next((token.kind for token in lexicon.tokens(words[at : at + 3])), "")

    def may_start(at: int) -> bool:
        before = line(words[:at])
        if not at or kind(at) in VERBS:
            return not (words[at - 1 : at] != (",",) and _NO_REQUEST.search(before))
        broken = not words[at - 1][0].isalnum()
        return kind(at) in _OPENS_A_PHRASE and bool(broken or _WISH.search(before))

    def may_end(at: int) -> bool:
        first = words[at] if at < len(words) else ","
        joined = not first[0].isalnum() or first in _JOINS_ON | _ADDRESS | _MANNER
        return joined and not _PUTS_OFF.search(line(words[at:]))

    lead, tail = (len(list(takewhile(wraps, each))) for each in (words, reversed(words)))
    starts = [n for n in range(min(lead + 1, len(words))) if may_start(n)][-_MOST_CUTS:]
    ends = [n for n in range(len(words) - tail, len(words) + 1) if may_end(n)]
    for start, end in product(starts, dict.fromkeys([*ends[-1:], *ends[:_MOST_CUTS]])):
        if core := tuple(word for word in words[start:end] if word not in _MANNER):
            yield from [core] * (core != words)


def after_heading(words: Words) -> Words:
    """Without a heading such as "Two things:"."""
    at = words.index(":") if ":" in words[:-1] else 0
    return words[at + 1 :] if at and set(line(words[:at]).split()) <= WORDS else words
