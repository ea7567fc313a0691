"""What a sentence speaks of, read from its words alone, where there is no full parse."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading.phrases import content
from aci_ext.mind.language.tree import Mention, Things
from aci_ext.mind.language.words import SIDES

PERSONS = """i|you|we|he|she|me|was|were|has|have|had|am|what|who|how|why|without|like|such,
    even|quite|mind|beware|careful|watch|here|can|could|will|would|may|might"""
SPEAKERS = "i|my|we|our|you|your|it|this|that|there|he|she|they|the|everyone|people"
_HEADS = ("NOUN", "THING", "ONE", "PLACE", "EITHER")
_ON_A_SIDE = ["IN", "THE", "SIDE"]
_MODIFIERS = ("ADJECTIVE", "SIDE", "RANK")
_PRONOUNS = ("IT", "THEM", "THAT", "THERE", "EVERYTHING", "REST", "OTHER", "TABLE", "ALL")
# With one of these, a sentence may be about other things than those that it names.
_WIDENING = (
    "EXCEPT", "BUT", "RATHER", "REST", "OTHER", "EVERYTHING", "NON", "LINK", "RANK", "SAME",
    "MATCHING", "ATTRIBUTE", "BEFORE", "AFTER", "IF", "NUMBER", "SIDE",
)  # fmt: skip
_WIDENING_WORDS = frozenset(
    ("only", "just", "nothing", "none", "something", "unless", "than", "like", "too", "also", "so")
)
_NEGATIVES = frozenset(("not", "no", "never", "nobody", "nothing", "none", "neither", "nor"))
_OWNS = re.compile(r"\w['’]s (?!not|an? |the |my )\w+(?: is| are|\W*$)")  # as in "the cube's twin"
_ASKS_OF = ("is", "are", "what", "how", "why", "does", "who", "whose", "where")
_PREDICATES = ("IS", "SHOULD", "GO", "NOT", "DO", "WORD")


def mentions(tokens: Sequence[Token]) -> tuple[Mention, ...]:
    found, start = [], 0
    while start < len(tokens):
        end = start
        for kinds in (_MODIFIERS, _HEADS):
            while end < len(tokens) and tokens[end].kind in kinds:
                end += 1
        sited = [token.kind for token in tokens[max(0, start - 2) : start + 1]] == _ON_A_SIDE
        if sited and tokens[end - 1].kind not in _HEADS:  # "is the cube on the left green?"
            end = start + 1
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


def spoken_of(tokens: Sequence[Token]) -> tuple[Mention, ...]:
    """Those that describe something, each with the side that it is said to be on."""
    result: list[Mention] = []
    kinds = [token.kind for token in tokens] + [""]
    for each in mentions(tokens):
        things, before = each.things, tokens[max(0, each.start - 4) : each.start]
        gap = [token.kind for token in tokens[result[-1].end : each.start]] if result else [""]
        texts, alone = [token.text for token in before], each.end - each.start == 1
        if alone and kinds[each.start] == "SIDE":
            pointed = "THE" in kinds[each.start - 1 : each.start] or " " in tokens[each.start].text
            if not (pointed or tokens[each.start].text.endswith("most")) or kinds[each.end] == "OF":
                continue  # "what is left", "is that right?"
            if gap in (["IN", "THE"], ["TO", "THE"], ["THAT", "IS", "IN", "THE"]):
                last, side = result.pop(), things.rank
                sided = {"words": (side, *last.things.words)} if last.is_place else {"rank": side}
                result.append(replace(last, things=replace(last.things, **sided), end=each.end))
                continue
        if (alone and texts[-1:] == ["how"]) or not (things.words or things.rank):
            continue
        between = tokens[result[-1].end if result else 0 : each.start]
        said = {t.text if t.kind == "WORD" else t.kind.lower() for t in between}
        joint = next((word for word in ("not", "than", "or") if word in said), "")
        joint = joint or "and" * (gap[:1] == ["AND"])
        headless = kinds[each.end - 1] not in _HEADS or "a" in said
        subject = bool(result) or (headless and bool(said & {"it", "that", "them"}))
        said_of = subject and not (said & {"the", "link", "in", "than", "and", "of", "as", "from"})
        said_of &= "or" not in said or all(each.said_of for each in result[-1:])
        result.append(replace(each, joint=joint, said_of=said_of and "more" not in said))
    return tuple(result)


def refers(tokens: Sequence[Token]) -> bool:
    """Whether it may speak of anything in the scene."""
    return any(
        token.text == "this" or token.kind in (*_HEADS, *_MODIFIERS, *_PRONOUNS, "NAME")
        for token in tokens
    )


def denies(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "SKIP" or _NEGATIVES & set(token.text.split()) for token in tokens)


def concern(said: Sequence[Token], text: str = "", *, plain: bool = False) -> tuple[Mention, ...]:
    """All that words which were not understood may be about; none if that may be anything.

    The words are taken at their face only where they deny something of what they name, or say
    something of it. "Stick to the red one" names the one thing that is free to move.
    `plain`: they are known to be about no more than they name.
    """
    if any(token.text in _WIDENING_WORDS for token in said) or _OWNS.search(text):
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
    asked = text.endswith("?") and any(token.text in _ASKS_OF for token in tokens[:1])
    return found if subject or asked or plain or denies(tokens) else ()
