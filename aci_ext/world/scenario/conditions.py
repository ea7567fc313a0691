"""Reads the conditions that pick objects out."""

import re
from collections.abc import Iterable
from math import inf, nextafter

from aci_ext.errors import suggest
from aci_ext.interfaces.appearance import COLOURS, SHAPES, SIZES
from aci_ext.world.scenario.matching import Between, Compared, Condition, Rank, Words
from aci_ext.world.scenario.model import NUMBERS, VISIBLE, Group
from aci_ext.world.scenario.node import Node, as_number, as_word

_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_SIGNED = re.compile(r"\s*([<>])(=?)\s*(\S+)\s*")
_RANKS = {rank.value: rank for rank in Rank} | {"heaviest": Rank.LARGEST, "lightest": Rank.SMALLEST}


def hidden_value(node: Node, name: str) -> str:
    """One spelling for each value, so that `True` matches `yes`, and `1.0` matches `"1"`."""
    text = "null" if node.value is None else node.text(name)
    number = as_number(text)
    return f"{number:.15g}" if number is not None else _TRUTH.get(as_word(text), as_word(text))


class Vocabulary:
    """The attributes and values that a scenario's objects can have, in any phase."""

    def __init__(self, groups: Iterable[Group]) -> None:
        self._visible = {"colour": set(COLOURS), "shape": set(SHAPES), "size": set(SIZES)}
        self._visible["label"] = set()
        self._hidden: dict[str, set[str]] = {}
        self.names: set[str] = set()
        for group in groups:
            self.names.update(filter(None, [group.name]))
            self._visible["label"].update(kind.label for kind in group.kinds if kind.label)
            if any(kind.usd for kind in group.kinds):
                self._visible["colour"] |= {"brown", "grey"}
            for name, values in group.hidden.items():
                self._hidden.setdefault(name, set()).update(values)

    def condition(self, node: Node, what: str) -> Condition:
        """A bare word is short for `{name: word}`."""
        if isinstance(node.value, str) and self.names:
            return {"name": (node.choice("object named", self.names),)}
        condition: dict[str, tuple[str, ...] | Between | Rank | Compared] = {}
        known = [*self._visible, *NUMBERS, *self._hidden, "name"]
        for name, values in node.fields(what, known).items():
            if name == "name" and name not in self._hidden:
                options = values.options(name)
                condition[name] = tuple(item.choice("object named", self.names) for item in options)
            elif rank := self._rank(values, name):
                condition[name] = rank
            elif name in self._visible:
                condition[name] = self._words(name, values)
            elif between := self._signed(values, name):
                condition[name] = between
            elif isinstance(values.value, dict) or name not in self._hidden:
                condition[name] = self._between(values, name)
            else:
                condition[name] = tuple(self._known(item, name) for item in values.options(name))
        return condition

    def visible(self, node: Node, what: str) -> Words:
        fields = node.fields(what, [*self._visible, *NUMBERS, *self._hidden])
        for name in fields.keys() - self._visible.keys():
            raise fields[name].error(
                f"{what} takes visible attributes only, and '{name}' is "
                f"{'hidden' if name in self._hidden else 'a number'}. Use {', '.join(VISIBLE)}."
            )
        return {name: self._words(name, values) for name, values in fields.items()}

    def _words(self, name: str, values: Node) -> tuple[str, ...]:
        return tuple(item.choice(name, self._visible[name]) for item in values.options(name))

    def _rank(self, node: Node, name: str) -> Rank | None:
        word = as_word(node.value) if isinstance(node.value, str) else ""
        if word not in _RANKS or word in (self._visible | self._hidden).get(name, ()):
            return None
        if name in self._visible and word != Rank.ODD:
            raise node.error(f"{name} is a word, so none is {word}. Use `edge` or `mass`.")
        return _RANKS[word]

    def _signed(self, node: Node, name: str) -> Between | None:
        """Such as ">200", unless that is a value which some object has."""
        found = _SIGNED.fullmatch(node.value) if isinstance(node.value, str) else None
        bound = as_number(found[3]) if found else None
        if not found or bound is None or hidden_value(node, name) in self._hidden.get(name, ()):
            return None
        if found[1] == ">":
            return Between(above=nextafter(bound, -inf) if found[2] else bound)
        return Between(below=nextafter(bound, inf) if found[2] else bound)

    def _between(self, node: Node, name: str) -> Between | Compared:
        if not isinstance(node.value, dict) or not node.value:
            raise node.error(f"{name} is a number. Compare it, as in {{above: 0.2}} or `below`.")
        if name in self._hidden and all(as_number(value) is None for value in self._hidden[name]):
            raise node.error(f"no object has a number for {name}, so it cannot be compared.")
        bounds = node.fields(name, ("above", "below")).items()
        things = {
            key: self.condition(bound, f"`{key}`")
            for key, bound in bounds
            if isinstance(bound.value, dict) or as_word(str(bound.value)) in self.names
        }
        if len(things) == len(bounds):
            return Compared(**things)
        if things:
            raise node.error(f"compare {name} with numbers or with objects, not with both.")
        between = Between(**{key: bound.number(key, -1e12, 1e12) for key, bound in bounds})
        if between.above >= between.below:
            raise node.error(f"nothing is above {between.above:g} and below {between.below:g}.")
        return between

    def _known(self, node: Node, name: str) -> str:
        value, known = hidden_value(node, name), self._hidden[name]
        if value not in known and value.startswith(("<", ">")):
            word, bound = "above" if value[0] == ">" else "below", value.lstrip("<>=_")
            raise node.error(f"to compare {name}, write {{{word}: {bound}}}.")
        spelled_out = value not in ("true", "false") and as_number(value) is None
        hint = suggest(value, known)
        # A rule for a value that is not drawn is harmless, unless it is a slip for one that is.
        if value not in known and spelled_out and hint.startswith("Did you mean"):
            raise node.error(f"no object has the {name} '{node.value}'. {hint}")
        return value
