"""Reads `objects`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from aci_ext.errors import suggest
from aci_ext.interfaces.appearance import COLOURS, SHAPES, SIZES
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.handling import BUTTON
from aci_ext.paths import user_path
from aci_ext.world.scenario.conditions import hidden_value
from aci_ext.world.scenario.model import NUMBERS, PER_OBJECT, VISIBLE, Group, Span
from aci_ext.world.scenario.node import Node, as_number, as_word
from aci_ext.world.scenario.variables import Variables
from aci_ext.world.simulator import ObjectKind

MAX_OBJECTS = 50
MAX_OPTIONS = 100  # in a list of colours, shapes, sizes, files or labels
MAX_PATH = 1_000
_STARTS = ("inside", "on_top_of", "stacks")
_KEYS = (
    "count",
    "colour",
    "shape",
    "size",
    "hidden",
    "usd",
    "mesh",
    "label",
    "scale",
    "up",
    *NUMBERS,
    "name",
    *_STARTS,
)
_FILES = {"usd": "*.usd*", "mesh": "*.[oOsSgG][bBtTlL][jJlLbB]"}
_MESHES = (".obj", ".stl", ".glb")
_EDGES, _MASSES = (0.005, 0.5), (0.001, 10_000)


def read_groups(node: Node, places: Sequence[Place], variables: Variables) -> tuple[Group, ...]:
    """A group that uses `draws` is widened to all that it may be."""
    if any(isinstance(item.value, str) and "$" in item.value for item in node.items()):
        raise node.error("a draw cannot stand for whole objects. Use it in a group's keys.")
    if len(node.items()) > MAX_OBJECTS:
        raise node.error(f"too many groups of objects: the limit is {MAX_OBJECTS}.")
    if node.value is None:
        raise node.error("`objects` is empty. List some, such as `- {count: 3, colour: red}`.")
    groups = tuple(
        _widened([_started(form, places) for form in variables.every_form(item)])
        for item in node.items()
    )
    _check_stacks(groups, node.items())
    most = sum(max(group.counts) for group in groups)
    if most > MAX_OBJECTS:
        raise node.error(f"{most} objects are too many: the limit is {MAX_OBJECTS}. Lower `count`.")
    return groups


def relative_path(node: Node, what: str) -> Path:
    """A path as written in the file, on any system; not yet joined to the file's folder."""
    return Path(node.text(what, MAX_PATH).replace("\\", "/"))


def _widened(forms: list[Group]) -> Group:
    if len(forms) == 1:
        return forms[0]
    lists = {
        key: tuple(dict.fromkeys(value for form in forms for value in getattr(form, key)))
        for key in ("counts", "kinds", "colours", "inside")
    }
    hidden: dict[str, tuple[str, ...]] = {}
    for name, values in (entry for form in forms for entry in form.hidden.items()):
        hidden[name] = tuple(dict.fromkeys((*hidden.get(name, ()), *values)))
    return replace(forms[0], hidden=hidden, **lists)


def _started(node: Node, places: Sequence[Place]) -> Group:
    """A group, with its name and where it starts."""
    group, fields = _group(node), node.fields("a group of objects", _KEYS)
    if len(given := [key for key in _STARTS if key in fields]) > 1:
        raise node.error(f"an object starts in one way. Remove `{given[0]}` or `{given[1]}`.")
    names = {key: as_word(fields[key].text(key)) for key in ("name", "on_top_of") if key in fields}
    if (name := names.get("name")) and (name in PER_OBJECT or as_number(name) is not None):
        raise fields["name"].error(f"'{name}' has another meaning here. Choose another name.")
    known = [*(place.name for place in places if BUTTON not in place.types), "table"]
    options = fields["inside"].options("inside") if "inside" in fields else []
    inside = [option.choice("place", known) for option in options] or ["table"]
    return replace(
        group,
        name=names.get("name", ""),
        on_top_of=names.get("on_top_of", ""),
        inside=tuple(None if place == "table" else place for place in inside),
        stacked="stacks" in fields and bool(fields["stacks"].choice("`stacks`", ["random"])),
    )


def _check_stacks(groups: Sequence[Group], nodes: Sequence[Node]) -> None:
    names = {group.name for group in groups if group.name}
    for group, node in zip(groups, nodes, strict=True):
        if not (below := group.on_top_of):
            continue
        if below not in names:
            raise node.error(f"there is no object named '{below}'. {suggest(below, names)}")
        bases = [other for other in groups if other.name == below]
        riders = sum(max(other.counts) for other in groups if other.on_top_of == below)
        if riders > sum(min(base.counts) for base in bases):
            raise node.error(f"this is contradictory: two objects start on the same '{below}'.")
        if any(base.stacked for base in bases):
            raise node.error(f"'{below}' is in a random stack, so nothing else can start on it.")
        level = {below}
        for _ in groups:
            level = {other.on_top_of for other in groups if other.name in level} - {""}
        if level:
            raise node.error("this is contradictory: objects start on top of each other in a ring.")


def _group(node: Node) -> Group:
    fields = node.fields("a group of objects", _KEYS)

    def options(key: str) -> list[Node]:
        listed = fields[key].options(key) if key in fields else []
        if len(listed) > MAX_OPTIONS:
            raise fields[key].error(f"`{key}` lists too many values: the limit is {MAX_OPTIONS}.")
        return listed

    counts = tuple(item.whole_number("count", 0, MAX_OBJECTS) for item in options("count"))
    colours: tuple[str | None, ...] = tuple(c.choice("colour", COLOURS) for c in options("colour"))
    edge = read_span(fields["edge"], "edge", *_EDGES) if "edge" in fields else None
    mass = read_span(fields["mass"], "mass", *_MASSES) if "mass" in fields else None
    if source := next((key for key in _FILES if key in fields), None):
        for key in ("shape", "size", "edge", *(other for other in _FILES if other != source)):
            if key in fields:
                raise fields[key].error(
                    f"an object from `{source}` has its own shape and size. Remove `{key}`."
                )
        paths = [_file(item, source) for item in options(source)]
        kinds, colours = _own_kinds(paths, options("label"), fields), colours or (None,)
    elif stray := next((key for key in ("label", "scale", "up") if key in fields), None):
        raise fields[stray].error(
            f"`{stray}` is for your own object. Add `usd` or `mesh`, or remove it."
        )
    elif edge and "size" in fields:
        raise fields["size"].error("`size` follows from `edge`. Give only one of them.")
    else:
        shapes = [item.choice("shape", SHAPES) for item in options("shape")] or ["cube"]
        sizes = [item.choice("size", SIZES) for item in options("size")] or ["small"]
        kinds = tuple(
            ObjectKind(shape, edge=edge[1]) if edge else ObjectKind(shape, size)
            for shape, size in product(shapes, sizes)
        )
        colours = colours or tuple(COLOURS)
    if len(kinds) * len(colours) > 10 * MAX_OPTIONS:
        raise node.error(f"too many combinations in one group: the limit is {10 * MAX_OPTIONS:,}.")
    hidden = _hidden(fields.get("hidden", node.holding(None)))
    return Group(counts or (1,), kinds, colours, hidden, edge, mass)


def read_span(node: Node, what: str, low: float, high: float) -> Span:
    if isinstance(node.value, list):
        raise node.error(f"{what} should be a number, or a range such as {{min: 0.03, max: 0.05}}.")
    if not isinstance(node.value, dict):
        return node.number(what, low, high), node.number(what, low, high)
    ends = node.fields(what, ("min", "max"), required=("min", "max"))
    least, most = (ends[end].number(what, low, high) for end in ("min", "max"))
    if least > most:
        raise node.error(f"{what} has min {least:g} above max {most:g}. Swap them.")
    return least, most


def _file(node: Node, key: str) -> Path:
    path = user_path(node.locate(key), relative_path(node, key), node.path.parent).resolve()
    if not path.is_file():
        nearby = [other.name for other in path.parent.glob(_FILES[key])]
        hint = suggest(path.name, nearby) if nearby else "It is looked for beside this file."
        raise node.error(f"there is no file {path}. {hint}")
    if not path.suffix.lower().startswith((*_MESHES, ".usd")):
        raise node.error(f"{path} is not USD, OBJ, STL or GLB. Export it as one of those.")
    return path


def _own_kinds(
    paths: list[Path], labels: list[Node], fields: dict[str, Node]
) -> tuple[ObjectKind, ...]:
    scale = fields["scale"].number("scale", 1e-6, 1e3) if "scale" in fields else None
    up = fields["up"].choice("up axis", ("X", "Y", "Z")) if "up" in fields else None
    names = [_label(label.text("label")) for label in labels] or [_label(p.stem) for p in paths]
    if len(names) != len(paths) and 1 not in (len(names), len(paths)):
        raise labels[0].error("give one label, or one for each file.")
    pairs = zip(paths, names, strict=True) if len(paths) == len(names) else product(paths, names)
    return tuple(ObjectKind(usd=path, label=name, scale=scale, up=up) for path, name in pairs)


def _label(text: str) -> str:
    return " ".join(text.lower().split())


def _hidden(node: Node) -> dict[str, tuple[str, ...]]:
    hidden = {}
    for name, (key, values) in node.entries("hidden").items():
        if name in VISIBLE:
            raise key.error(f"'{name}' is a visible attribute. Give the hidden one another name.")
        hidden[name] = tuple(hidden_value(item, name) for item in values.options(name))
    return hidden
