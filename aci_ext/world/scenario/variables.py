"""`draws`: values that are drawn for each seed or episode, and put in wherever `$name` stands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from aci_ext.errors import suggest
from aci_ext.seeding import stream
from aci_ext.world.scenario.node import Node, as_word

MAX_DRAWS = 200
MAX_CHOICES = 100
MAX_COMBINATIONS = 1_000  # of the draws that one group of objects uses
MAX_VALUES = 100_000  # in one key, once the draws are put in
_USE = re.compile(r"\$([a-z_]\w*(?:\.[a-z_]\w*)*)", re.IGNORECASE | re.ASCII)

Picks = Mapping[str, int]  # a name -> which of its draw's choices it has


@dataclass(frozen=True)
class Draw:
    names: tuple[str, ...]  # each gets another of the choices
    each_episode: bool  # or else once for the seed
    written: str  # the choices, for the run's fingerprint
    choices: tuple[Node, ...] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Variables:
    draws: Mapping[str, Draw]  # by name

    def pick(self, seed: int, life_episode: int, names: Sequence[str]) -> Picks:
        picks: dict[str, int] = {}
        for draw in dict.fromkeys(self.draws[name] for name in names):
            rng = stream(seed, life_episode * draw.each_episode, f"draw {draw.names[0]}")
            picks.update(zip(draw.names, rng.permutation(len(draw.choices)).tolist(), strict=False))
        return {name: picks[name] for name in names}

    def rotations(self, names: Sequence[str]) -> Iterator[Picks]:
        """A few picks, among which each name has each of its choices."""
        draws = {name: self.draws[name] for name in names}
        for turn in range(max((len(draw.choices) for draw in draws.values()), default=1)):
            yield {n: (d.names.index(n) + turn) % len(d.choices) for n, d in draws.items()}

    def every_form(self, node: Node) -> list[Node]:
        """The node with every combination of the choices that it uses."""
        names = self.used_by(node)
        every = product(*(range(len(self.draws[name].choices)) for name in names))
        combinations = list(islice(every, MAX_COMBINATIONS + 1))
        if len(combinations) > MAX_COMBINATIONS:
            raise node.error(f"its draws combine in too many ways: over {MAX_COMBINATIONS:,}.")
        return [self.fill(node, dict(zip(names, each, strict=True))) for each in combinations]

    def used_by(self, *nodes: Node) -> list[str]:
        """The names in them, and in those names' own choices."""
        found: set[str] = set()
        waiting = list(nodes) if self.draws else []
        while waiting:
            for name in _mentions(waiting.pop()) & self.draws.keys() - found:
                found.add(name)
                waiting += self.draws[name].choices
        return sorted(found)

    def fill(self, node: Node, picks: Picks) -> Node:
        return self._fill(node, picks, iter(range(MAX_VALUES))) if self.draws else node

    def _fill(self, node: Node, picks: Picks, budget: Iterator[int]) -> Node:
        value = node.value
        if next(budget, None) is None:
            raise node.error(f"too many values, draws included: the limit is {MAX_VALUES:,}.")
        if isinstance(value, list):
            return node.holding([self._fill(item, picks, budget) for item in value])
        if isinstance(value, dict):
            pairs = [[self._fill(part, picks, budget) for part in pair] for pair in value.values()]
            return node.holding({as_word(key.text("a key")): (key, entry) for key, entry in pairs})
        if value is None or "$" not in value:
            return node
        if whole := _USE.fullmatch(value.strip()):
            return self._fill(self._value(whole[1], node, picks), picks, budget)

        def words(use: re.Match[str]) -> str:
            if use[1].split(".")[0].lower() not in self.draws:
                return use[0]
            text = self._fill(self._value(use[1], node, picks), picks, budget).text(use[0], 2_000)
            return text if " " in text or "{" in text else text.replace("_", " ")

        return node.holding(_USE.sub(words, value))

    def _value(self, path: str, user: Node, picks: Picks) -> Node:
        name, *keys = path.lower().split(".")
        if name not in self.draws:
            raise user.error(f"`draws` has no name '{name}'. {suggest(name, self.draws)}")
        node = self.draws[name].choices[picks[name]]
        for key in keys:
            entries = node.entries(f"a choice for ${name}")
            if key not in entries:
                raise node.error(f"this choice has no `{key}`, which line {user.line} asks for.")
            node = entries[key][1]
        return node


def read_variables(node: Node) -> Variables:
    if len(node.items()) > MAX_DRAWS:
        raise node.error(f"too many draws: the limit is {MAX_DRAWS}.")
    draws: dict[str, Draw] = {}
    depths: dict[str, int] = {}
    for item in node.items():
        fields = item.fields("a draw", ("name", "from", "each"), ("name", "from", "each"))
        names = tuple(as_word(name.text("name")) for name in fields["name"].options("name"))
        choices = tuple(fields["from"].options("from"))
        if not len(names) <= len(choices) <= MAX_CHOICES:
            raise item.error(f"`from` needs a choice for each name, and at most {MAX_CHOICES}.")
        used = _mentions(fields["from"])
        depth = 1 + max((depths.get(name, 0) for name in used), default=0)
        if depth > 5:
            raise item.error("draws refer to draws too deeply: the limit is 5 levels.")
        each = fields["each"].choice("value of `each`", ("seed", "episode"))
        draw = Draw(names, each == "episode", plain(fields["from"]), choices)
        for name in names:
            if name in draws or not _USE.fullmatch(f"${name}") or "." in name:
                raise item.error(f"'{name}' is drawn twice, or is not a plain word. Rename it.")
            draws[name], depths[name] = draw, depth
            if any(name in _mentions(choice) for d in draws.values() for choice in d.choices):
                raise item.error(f"${name} is used before it is drawn. Move its draw up.")
    return Variables(draws)


def plain(node: Node) -> str:
    """What it says, wherever and however it was written."""
    if isinstance(node.value, dict):
        return f"{{{', '.join(f'{key}: {plain(v)}' for key, (_, v) in node.value.items())}}}"
    if isinstance(node.value, list):
        return f"[{', '.join(map(plain, node.value))}]"
    return repr(node.value)


def _mentions(node: Node) -> set[str]:
    if isinstance(node.value, dict):
        return {name for pair in node.value.values() for part in pair for name in _mentions(part)}
    if isinstance(node.value, list):
        return {name for item in node.value for name in _mentions(item)}
    return {use.split(".")[0].lower() for use in _USE.findall(node.value or "")}
