"""A weighted chart parser. Lark compiles the grammar, but its own Earley parser is too slow here.

Each rule is tried once at each position, and only the best parse of each span is kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lark import Lark

_MOST_WORK = 6000  # partial parses; no sentence that a person would say comes near


class Tree(NamedTuple):
    rule: str
    children: "tuple[Tree | int, ...]"  # a number is the index of a terminal


class _Match(NamedTuple):
    weight: int
    order: int  # of the rule's alternative; the first wins a tie
    children: "tuple[Tree | int, ...]"


@dataclass
class _Branch:
    """The alternatives of one rule, with what they begin with in common."""

    terminals: "dict[str, _Branch]" = field(default_factory=dict)
    rules: "dict[str, _Branch]" = field(default_factory=dict)
    ends: tuple[int, int] | None = None  # the weight and order of the alternative that ends here


class Parser:
    def __init__(self, grammar: str, starts: Sequence[str]) -> None:
        """In Lark's notation, with no empty rule and no left recursion but that of `*` and `+`."""
        self._rules: dict[str, _Branch] = {}
        for rule in Lark(grammar, start=list(starts), lexer="basic").rules:
            symbols = list(rule.expansion)
            if symbols[0] == rule.origin:
                symbols = symbols[1:] + symbols[:1]
            branch = self._rules.setdefault(str(rule.origin.name), _Branch())
            for symbol in symbols:
                following = branch.terminals if symbol.is_term else branch.rules
                branch = following.setdefault(str(symbol.name), _Branch())
            branch.ends = rule.options.priority or 0, rule.order
        self._first = {name: frozenset(self._openers(name)) for name in self._rules}

    def _openers(self, name: str) -> set[str]:
        branch = self._rules[name]
        return set(branch.terminals).union(*map(self._openers, branch.rules))

    def parse(self, kinds: Sequence[str], start: str) -> Tree | None:
        """The tree of the greatest weight; None too if it is too tangled to find quickly."""
        work = 0
        chart: dict[tuple[str, int], dict[int, _Match]] = {}

        def spans(name: str, at: int) -> dict[int, _Match]:
            if (name, at) not in chart:
                chart[name, at] = {}
                follow(self._rules[name], {at: _Match(0, 0, ())}, chart[name, at])
            return chart[name, at]

        def follow(branch: _Branch, so_far: dict[int, _Match], done: dict[int, _Match]) -> None:
            nonlocal work
            read: dict[tuple[bool, str], dict[int, _Match]] = {}
            for at, (weight, _, children) in so_far.items():
                if (work := work + 1) > _MOST_WORK:
                    return
                if branch.ends:
                    _offer(done, at, _Match(weight + branch.ends[0], branch.ends[1], children))
                kind = kinds[at] if at < len(kinds) else ""
                if kind in branch.terminals:
                    read.setdefault((True, kind), {})[at + 1] = _Match(weight, 0, (*children, at))
                for name in branch.rules:
                    for end, match in spans(name, at).items() if kind in self._first[name] else ():
                        work += 1
                        inner = match.children if name[0] == "_" else (Tree(name, match.children),)
                        longer = _Match(weight + match.weight, -at, children + inner)
                        _offer(read.setdefault((False, name), {}), end, longer)
            for (terminal, name), matches in read.items():
                follow((branch.terminals if terminal else branch.rules)[name], matches, done)

        whole = spans(start, 0).get(len(kinds))
        return Tree(start, whole.children) if whole and work <= _MOST_WORK else None


def _offer(best: dict[int, _Match], end: int, match: _Match) -> None:
    old = best.get(end)
    if old is None or (match.weight, -match.order) > (old.weight, -old.order):
        best[end] = match
