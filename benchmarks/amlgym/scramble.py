"""PDDL with meaningless names, and with its declarations and facts in a random order."""

import random
import re
from string import ascii_lowercase
from typing import Any

Tree = list[Any]  # an s-expression: words, and trees

_KEYWORDS = {"define", "domain", "problem", "and", "not", "=", "-", "object"}


class Scrambler:
    """For typed STRIPS. Each problem's objects are named afresh, so no name carries over."""

    def __init__(self, seed: str) -> None:
        self._rng = random.Random(seed)
        self._lasting: dict[str, str] = {}

    def domain(self, text: str) -> str:
        tree = _read(text)
        self._name = tree[1][1]
        sections = [self._shuffled(section) for section in tree[2:] if section[0] != ":action"]
        actions = self._mixed([section for section in tree[2:] if section[0] == ":action"])
        return self._write([*tree[:2], *sections, *actions], self._lasting)

    def problem(self, text: str) -> str:
        tree = _read(text)
        # pyperplan cannot read a problem that repeats the requirements.
        sections = [self._shuffled(each) for each in tree[2:] if each[0] != ":requirements"]
        return self._write([*tree[:2], *sections], dict(self._lasting))

    def _mixed(self, items: Tree) -> Tree:
        return self._rng.sample(items, len(items))

    def _shuffled(self, section: Tree) -> Tree:
        head, *items = section
        if head in (":predicates", ":init", "and"):
            return [head, *self._mixed(items)]
        if head == ":types":  # pyperplan wants each supertype declared
            names, _, parents = zip(*_declared(items), strict=True)
            return [*section, *sorted({*parents} - {*names, "object"})]
        if head == ":domain":  # visitall's problems misspell it
            return [head, self._name]
        if head == ":goal":
            return [head, self._shuffled(items[0])]
        if head in (":objects", ":constants"):
            return [head, *(word for each in self._mixed(_declared(items)) for word in each)]
        return section

    def _write(self, tree: Tree | str, names: dict[str, str]) -> str:
        if isinstance(tree, list):
            text = "(" + " ".join(self._write(item, names) for item in tree) + ")"
            return f"\n{text}" if text.startswith("(:") else text
        if tree in _KEYWORDS or tree.startswith(":"):
            return tree
        if tree not in names:
            names[tree] = "".join(self._rng.choices(ascii_lowercase, k=8))
        return "?" * tree.startswith("?") + names[tree]


def _declared(words: Tree) -> Tree:
    """`a b - t` as `[a - t]` and `[b - t]`."""
    found: Tree = []
    waiting: list[str] = []
    stream = iter(words)
    for word in stream:
        if word == "-":
            kind = next(stream)
            found += [[name, "-", kind] for name in waiting]
            waiting = []
        else:
            waiting.append(word)
    return found + [[name, "-", "object"] for name in waiting]


def _read(text: str) -> Tree:
    stack: list[Tree] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text.lower())):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    tree: Tree = stack[0][0]
    return tree
