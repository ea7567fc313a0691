"""What a sentence speaks of, read from its words alone, where there is no full parse."""

from collections.abc import Sequence

from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.phrases import content
from aci_ext.mind.language.tree import Mention, Things
from aci_ext.mind.language.words import SIDES

_HEADS = ("NOUN", "THING", "ONE", "PLACE", "EITHER")
_MODIFIERS = ("ADJECTIVE", "SIDE", "RANK")
_PRONOUNS = ("IT", "THEM", "THAT", "THERE", "EVERYTHING", "REST", "OTHER", "TABLE", "THE", "ALL")
# With one of these, a sentence may be about other things than those that it names.
_WIDENING = (
    "EXCEPT", "BUT", "RATHER", "REST", "OTHER", "EVERYTHING", "NON", "LINK", "RANK", "SAME",
    "MATCHING", "ATTRIBUTE", "BEFORE", "AFTER", "IF", "NUMBER", "SIDE",
)  # fmt: skip
_WIDENING_WORDS = frozenset(
    ("only", "just", "nothing", "none", "something", "unless", "than", "like", "too", "also", "so")
)
_NEGATIVES = frozenset(("not", "no", "never", "nobody", "nothing", "none", "neither", "nor"))
_PREDICATES = ("IS", "SHOULD", "GO", "NOT", "DO", "WORD")


def mentions(tokens: Sequence[Token]) -> tuple[Mention, ...]:
    found, start = [], 0
    while start < len(tokens):
        end = start
        for kinds in (_MODIFIERS, _HEADS):
            while end < len(tokens) and tokens[end].kind in kinds:
                end += 1
        if end > start:
            is_place = tokens[end - 1].kind in ("PLACE", "EITHER")
            end += is_place and end < len(tokens) and tokens[end].kind == "NUMBER"
            found.append(Mention(_described(tokens[start:end], is_place), is_place, start, end))
        start = max(end, start + 1)
    return tuple(found)


def _described(run: Sequence[Token], is_place: bool) -> Things:
    number = "all" if run[-1].plural else "one"
    if is_place:
        return Things(content(run, "ADJECTIVE", "SIDE", "PLACE", "EITHER", "NUMBER"), number)
    ranks = [t.value for t in run if t.kind == "RANK" or (t.kind == "SIDE" and t.value in SIDES)]
    return Things(content(run, "ADJECTIVE", "NOUN"), number, rank=next(iter(ranks), ""))


def refers(tokens: Sequence[Token]) -> bool:
    """Whether it may speak of anything in the scene."""
    return any(token.kind in (*_HEADS, *_MODIFIERS, *_PRONOUNS, "NAME") for token in tokens)


def denies(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "SKIP" or _NEGATIVES & set(token.text.split()) for token in tokens)


def concern(said: Sequence[Token]) -> tuple[Mention, ...]:
    """All that words which were not understood may be about; none if that may be anything.

    The words are taken at their face only where they deny something of what they name, or say
    something of it. "Stick to the red one" names the one thing that is free to move.
    """
    if any(token.text in _WIDENING_WORDS for token in said):
        return ()
    tokens = [token for token in said if token.kind != "MARK"]
    kinds, found = [token.kind for token in tokens] + [""], mentions(tokens)
    placed = {n for each in found if each.is_place for n in range(each.start, each.end)}
    starts = {each.start for each in found}
    for n, kind in enumerate(kinds[:-1]):
        unnamed = kind in ("THE", "A", "ALL") and kinds[n + 1] not in ("THE", "TABLE", "OF")
        unknown_subject = kind == "WORD" and kinds[n + 1] in ("IS", "SHOULD")
        if (kind in _WIDENING and n not in placed) or unknown_subject:
            return ()
        if unnamed and n + 1 not in starts:
            return ()
    leads = bool(found) and set(kinds[: found[0].start]) <= {"THE", "A", "ALL", "THAT", "THEM"}
    subject = leads and any(kinds[each.end] in _PREDICATES for each in found)
    return found if subject or denies(tokens) else ()
