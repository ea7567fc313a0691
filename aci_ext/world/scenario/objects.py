"""Reads `objects`, and the conditions that pick objects out."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from aci_ext.errors import suggest
from aci_ext.interfaces.appearance import COLOURS, SHAPES, SIZES
from aci_ext.paths import user_path
from aci_ext.world.scenario.model import VISIBLE, Condition, Group
from aci_ext.world.scenario.node import Node, as_number, as_word
from aci_ext.world.simulator import ObjectKind

MAX_OBJECTS = 50
MAX_OPTIONS = 100  # in a list of colours, shapes, sizes, files or labels
MAX_PATH = 1_000
_KEYS = ("count", "colour", "shape", "size", "hidden", "usd", "label")
_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def read_groups(node: Node) -> tuple[Group, ...]:
    if len(node.items()) > MAX_OBJECTS:
        raise node.error(f"too many groups of objects: the limit is {MAX_OBJECTS}.")
    if node.value is None:
        raise node.error("`objects` is empty. List some, such as `- {count: 3, colour: red}`.")
    groups = tuple(_group(item) for item in node.items())
    most = sum(max(group.counts) for group in groups)
    if most > MAX_OBJECTS:
        raise node.error(f"{most} objects are too many: the limit is {MAX_OBJECTS}. Lower `count`.")
    return groups


def relative_path(node: Node, what: str) -> Path:
    """A path as written in the file, on any system; not yet joined to the file's folder."""
    return Path(node.text(what, MAX_PATH).replace("\\", "/"))


def _group(node: Node) -> Group:
    fields = node.fields("a group of objects", _KEYS)

    def options(key: str) -> list[Node]:
        listed = fields[key].options(key) if key in fields else []
        if len(listed) > MAX_OPTIONS:
            raise fields[key].error(f"`{key}` lists too many values: the limit is {MAX_OPTIONS}.")
        return listed

    counts = tuple(item.whole_number("count", 0, MAX_OBJECTS) for item in options("count"))
    colours: tuple[str | None, ...] = tuple(c.choice("colour", COLOURS) for c in options("colour"))
    if "usd" in fields:
        for key in ("shape", "size"):
            if key in fields:
                raise fields[key].error(f"an object from `usd` has its own {key}. Remove `{key}`.")
        kinds, colours = _own_kinds(options("usd"), options("label")), colours or (None,)
    elif "label" in fields:
        raise fields["label"].error("`label` names your own object. Add `usd`, or remove it.")
    else:
        shapes = [item.choice("shape", SHAPES) for item in options("shape")] or ["cube"]
        sizes = [item.choice("size", SIZES) for item in options("size")] or ["small"]
        kinds = tuple(ObjectKind(shape, size) for shape, size in product(shapes, sizes))
        colours = colours or tuple(COLOURS)
    if len(kinds) * len(colours) > 10 * MAX_OPTIONS:
        raise node.error(f"too many combinations in one group: the limit is {10 * MAX_OPTIONS:,}.")
    return Group(counts or (1,), kinds, colours, _hidden(fields.get("hidden", node.holding(None))))


def _own_kinds(files: list[Node], labels: list[Node]) -> tuple[ObjectKind, ...]:
    paths = []
    for file in files:
        path = user_path(file.locate("usd"), relative_path(file, "usd"), file.path.parent).resolve()
        if not path.is_file():
            nearby = [other.name for other in path.parent.glob("*.usd*")]
            hint = suggest(path.name, nearby) if nearby else "It is looked for beside this file."
            raise file.error(f"there is no file {path}. {hint}")
        paths.append(path)
    names = [_label(label.text("label")) for label in labels] or [_label(p.stem) for p in paths]
    if len(names) != len(paths) and 1 not in (len(names), len(paths)):
        raise labels[0].error("give one label, or one for each file in `usd`.")
    pairs = zip(paths, names, strict=True) if len(paths) == len(names) else product(paths, names)
    return tuple(ObjectKind(usd=path, label=name) for path, name in pairs)


def _label(text: str) -> str:
    return " ".join(text.lower().split())


def _hidden(node: Node) -> dict[str, tuple[str, ...]]:
    hidden = {}
    for name, (key, values) in node.entries("hidden").items():
        if name in VISIBLE:
            raise key.error(f"'{name}' is a visible attribute. Give the hidden one another name.")
        hidden[name] = tuple(_hidden_value(item, name) for item in values.options(name))
    return hidden


def _hidden_value(node: Node, name: str) -> str:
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
        for group in groups:
            self._visible["label"].update(kind.label for kind in group.kinds if kind.label)
            for name, values in group.hidden.items():
                self._hidden.setdefault(name, set()).update(values)

    def condition(self, node: Node, what: str, *, visible_only: bool = False) -> Condition:
        condition = {}
        for name, values in node.fields(what, [*self._visible, *self._hidden]).items():
            if name in self._visible:
                read = [item.choice(name, self._visible[name]) for item in values.options(name)]
            elif visible_only:
                raise values.error(
                    f"{what} takes visible attributes only, and '{name}' is hidden. "
                    f"Use {', '.join(VISIBLE)}."
                )
            else:
                read = [self._known(item, name) for item in values.options(name)]
            condition[name] = tuple(read)
        return condition

    def _known(self, node: Node, name: str) -> str:
        value, known = _hidden_value(node, name), self._hidden[name]
        spelled_out = value not in ("true", "false") and as_number(value) is None
        hint = suggest(value, known)
        # A rule for a value that is not drawn is harmless, unless it is a slip for one that is.
        if value not in known and spelled_out and hint.startswith("Did you mean"):
            raise node.error(f"no object has the {name} '{node.value}'. {hint}")
        return value
