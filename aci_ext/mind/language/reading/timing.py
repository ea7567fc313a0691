"""Puts the clauses around "before" and "after" in the order in which they are to be done."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading.grammar import VERBS
from aci_ext.mind.language.tree import Fragment, Node, Order

WORDS = ("BEFORE", "AFTER")
_DONE = {"PLACED": "PUT", "SORTED": "SORT"}  # as in "after you have moved it"
_MOST_CUTS = 3


def in_turn(tokens: list[Token], read: Callable[[list[Token]], list[Node]]) -> list[Node]:
    """Nothing, unless both sides are orders to do something."""
    at = next(n for n, token in enumerate(tokens) if token.kind in WORDS)
    rest = tokens[at + 1 :]
    if rest and rest[0].kind in _DONE:
        rest[0] = replace(rest[0], kind=_DONE[rest[0].kind])
    leads = all(token.kind in ("MARK", "COMMA", "BUT", "AND") for token in tokens[:at])
    for main, side in _cuts(rest) if leads else [(tokens[:at], rest)]:
        mains, sides = read(main), read(side)
        match mains, sides:
            case [*_, Order(links=()) as last], [Fragment(where=None, mode="") as other]:
                sides = [replace(last, things=other.things)]
        one, two = _orders(mains), _orders(sides)
        if not (one and two):
            continue
        first, second = (one, two) if tokens[at].kind == "BEFORE" else (two, one)
        said_later = (first is one) == leads
        if said_later and [each.refers for each in first[0].things] in (["it"], ["them"]):
            first[0] = replace(first[0], things=second[-1].things[:1])
        return [*first, replace(second[0], then=True), *second[1:]]
    return []


def _cuts(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Where the main clause may begin: at a verb, and likeliest after a comma."""
    verbs = [n for n, token in enumerate(tokens) if n and token.kind in VERBS]
    verbs.sort(key=lambda n: tokens[n - 1].kind not in ("COMMA", "MARK"))
    return ((tokens[n:], tokens[:n]) for n in verbs[:_MOST_CUTS])


def _orders(nodes: list[Node]) -> list[Order]:
    orders = [node for node in nodes if isinstance(node, Order) and not node.negated]
    return orders if len(orders) == len(nodes) else []
