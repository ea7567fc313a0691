"""An order in a shape that the grammar lacks, but in which every word is known to be harmless."""

from collections.abc import Sequence

from aci_ext.mind.language.cues import cue, line, vocabulary
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading import courtesy, mentions
from aci_ext.mind.language.tree import Words

_CARRYING = ("PUT", "PLACED", "GO", "NEED", "SHOULD")
_AROUND_THEM = (*_CARRYING, "LIFT", "TAKE", "IN", "TO", "IS", "IT", "THEM", "UP", "DOWN", "COMMA")
_OF_THINGS = ("THE", "ALL", "THAT", "THEM", "NUMBER", "OF", "AND", "COMMA")
_PLAIN_MARKS = ("please", "thanks", "request", "hello", "praise", "okay", "filler")
_MOVES = "went|going|deposited|dropped|insert|stuff|wants|require|prefer|try|better"
_WORDS = vocabulary(f"{_MOVES} over across where both reach arrange proceed straight were")
# It tells, asks or supposes.
_NO_ORDER = (
    "^ what|which|where|who|why|when|how|did|was|were|has|do|does|should|are, ^ have you|i,"
    "^ is the|it|that|this, ^ can|will|would the, ^ if the|it|you _, you have|had|just _ the,"
    "i will|shall|can|could|should|may|might|have|had|just? put|move~|place~|drop~|take|do,"
    "i am going to put|move|place|drop|take|do, let me, thanks|you|job|good for|at _ the,"
    "i want|like|need|have to, we|friend|man will, as if, ask me, will be, too, on my, need * for,"
    "if you put|move|place|drop, if|when i, last|next, was|were in|on the _? _ $"
)


def order(words: Words, tokens: Sequence[Token]) -> Words:
    """As "put ... in ...", if it names some things, then or before them one place, and no more."""
    found = mentions.spoken_of(tokens)
    things = [each for each in found if not each.is_place]
    places = [each for each in found if each.is_place]
    if not things or len(places) != 1 or cue(_NO_ORDER).search(line(words)):
        return ()
    start, end, place = things[0].start, things[-1].end, places[0]
    while start and tokens[start - 1].kind in _OF_THINGS[:-2]:
        start -= 1
    named = {n for each in things for n in range(each.start, each.end)}
    if any(tokens[n].kind not in _OF_THINGS for n in set(range(start, end)) - named):
        return ()
    outside = (
        n for n in range(len(tokens)) if not (start <= n < end or place.start <= n < place.end)
    )
    rest = [tokens[n] for n in outside]
    moves = any(token.kind in _CARRYING or cue(_MOVES).search(f" {token.text} ") for token in rest)
    terse = all(token.kind in ("THE", "COMMA", "MARK") for token in rest)
    if not (all(map(_is_harmless, rest)) and (moves or terse)):
        return ()
    spans = (tokens[start:end], tokens[place.start : place.end])
    thing, where = (" ".join(token.text for token in span) for span in spans)
    return tuple(f"put {thing} into the {where}".split())


def _is_harmless(token: Token) -> bool:
    if token.kind == "MARK":
        return token.value in _PLAIN_MARKS
    if token.text == "both":
        return True
    if token.kind in ("THING", "ONE", "NUMBER", "ALL", "BUT") or token.value == "belong":
        return False  # it may speak of further things, or be only advice
    return token.kind in _AROUND_THEM or {*token.text.split()} <= courtesy.WORDS | _WORDS
