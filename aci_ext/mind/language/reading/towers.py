"""Reads "build a tower of ..." into one token, since a long list is slow for the grammar."""

from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading import grammar, phrases
from aci_ext.mind.language.reading.phrases import Phrase, Senseless
from aci_ext.mind.language.tree import Order, Things, Where

_BETWEEN = ("COMMA", "AND", "WITH", "FROM", "WAY", "IN", "TO", "LINK", "END", "EXCEPT", "BUT")
_ENDS_IT = (*grammar.VERBS, "BEFORE", "AFTER")
_HEADS = ("NOUN", "THING", "ONE", "EITHER")


def folded(tokens: list[Token]) -> list[Token]:
    """Elsewhere, "the tower" is its top, and "stack a on b" is "put a on b"."""
    result: list[Token] = []
    start = 0
    while start < len(tokens):
        token, end = tokens[start], start + 1
        if token.kind in ("BUILD", "STACK"):
            end = _end(tokens, start)
            try:
                token = Token("TOWER", order=_order(token, tokens[start + 1 : end]))
            except Senseless:
                kind = "PUT" if token.kind == "STACK" and _is_onto(tokens[start:end]) else "UNABLE"
                token, end = Token(kind, text=token.text), start + 1
        elif token.kind == "TOWER":
            token = Token("RANK", "top", token.text)
        result.append(token)
        start = end
    return result


def _end(tokens: list[Token], start: int) -> int:
    verbs = (
        n
        for n in range(start + 1, len(tokens))
        if tokens[n].kind in _ENDS_IT and not _is_noun(tokens[n - 1], tokens[n])
    )
    end = next(verbs, len(tokens))
    while end > start + 1 and tokens[end - 1].kind in ("COMMA", "AND", "BUT", "MARK"):
        end -= 1
    return end


def _is_noun(before: Token, token: Token) -> bool:
    return token.kind == "TOWER" or (token.kind == "STACK" and before.kind in ("A", "THE", "ONE"))


def _is_onto(tokens: Sequence[Token]) -> bool:
    return any(token.kind in ("IN", "TO", "LINK") for token in tokens)


def _order(verb: Token, tokens: list[Token]) -> Order:
    if verb.kind == "BUILD":  # "me a little tower" is a tower
        at = next((n for n, token in enumerate(tokens[:5]) if token.kind in ("TOWER", "STACK")), 0)
        if at and all(t.kind in ("A", "THE", "ADJECTIVE", "WORD", "MARK") for t in tokens[:at]):
            tokens = [Token("A"), *tokens[at:]]
    noun = next((n for n, t in enumerate(tokens) if n and _is_noun(tokens[n - 1], t)), None)
    if noun is not None:  # "a tower of ...", or "... into a tower"
        before = tokens[: noun - 1]
        before = before[:-1] if before and before[-1].kind in ("IN", "TO") else before
        after = tokens[noun + 1 :]
        after = after[1:] if after and after[0].kind in ("OF", "TOUCH") else after
        tokens = [*before, Token("COMMA"), *after]
    elif verb.kind == "BUILD":
        raise Senseless
    levels, ends, spared, where = _levels(tokens)
    if noun is None and where is None and len(levels) == 2 and _is_onto(tokens):
        raise Senseless
    if len(levels) + len(ends) < 2 and not any(t.number == "all" or t.count > 1 for t in levels):
        if levels:
            raise Senseless
        levels = [Things()]
    if any(token.kind == "WAY" and token.value == "down" for token in tokens) or list(ends) == [
        "top",
        "bottom",
    ]:
        levels.reverse()
    levels = [*filter(None, [ends.get("bottom")]), *levels, *filter(None, [ends.get("top")])]
    return Order("tower", phrases.excepting(tuple(levels), spared), where)


def _levels(
    tokens: list[Token],
) -> tuple[list[Things], dict[str, Things], tuple[Things, ...], Where | None]:
    """Those with no end named, those at an end, those left out, and where to build."""
    runs: list[tuple[Token, list[Token]]] = [(Token("COMMA"), [])]
    for token in tokens:
        if token.kind in _BETWEEN or (token.kind == "MARK" and token.value == "then"):
            runs.append((token, []))
        elif token.kind not in ("MARK", "UP"):
            runs[-1][1].append(token)
    levels: list[Things] = []
    ends: dict[str, Things] = {}
    spared: list[Things] = []
    where, held_up = None, 0  # `held_up`: how many of the last levels rest on the next
    for n, (joint, words) in enumerate(runs):
        if joint.kind == "END" and levels:
            ends[joint.value] = levels.pop()
        if not words:
            continue
        onto = joint.kind in ("IN", "TO")
        if onto and words[-1].kind in ("PLACE", "TABLE"):
            where = phrases.place(_phrase(words, "place"))
        elif joint.kind == "LINK":
            raise Senseless
        elif spared or joint.kind in ("EXCEPT", "BUT"):
            spared.append(_thing(words, []))
        else:
            held_up = held_up + 1 if onto else 0
            level = _thing(words, [run for _, run in runs[n + 1 :] if run])
            levels.insert(len(levels) - held_up, level)
    if len(ends) == 1 and any(each.words == end.words for end in ends.values() for each in levels):
        levels = [each for each in levels if each.words not in [e.words for e in ends.values()]]
    return levels, ends, tuple(spared), where


def _thing(words: list[Token], later: Sequence[list[Token]]) -> Things:
    """In "the red and blue cubes", the noun is said once for all."""
    head = next((run[-1] for run in later if run[-1].kind != "ADJECTIVE"), Token(""))
    if words[-1].kind == "ADJECTIVE":
        words = [*words, head if head.kind in _HEADS and head.plural else Token("ONE")]
    (things, *others) = phrases.things(_phrase(words, "things"))
    if others:
        raise Senseless
    return replace(things, hints=())


def _phrase(words: list[Token], rule: str) -> Phrase:
    tree = grammar.parse(tuple(token.kind for token in words), rule)
    if tree is None:
        raise Senseless
    return Phrase(tree, words)
