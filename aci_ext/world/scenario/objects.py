"""Reads what the objects of one group are."""

from itertools import product
from pathlib import Path

from aci_ext.errors import suggest
from aci_ext.interfaces.appearance import COLOURS, SHAPES, SIZES
from aci_ext.paths import user_path
from aci_ext.world.scenario.conditions import hidden_value
from aci_ext.world.scenario.model import NUMBERS, VISIBLE, Group, Span
from aci_ext.world.scenario.node import Node
from aci_ext.world.simulator import ObjectKind

MAX_OBJECTS = 50
MAX_OPTIONS = 100  # in a list of colours, shapes, sizes, files or labels
MAX_PATH = 1_000
STARTS = ("inside", "on_top_of", "stacks")
KEYS = (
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
    *STARTS,
)
_FILES = {"usd": "*.usd*", "mesh": "*.[oOsSgG][bBtTlL][jJlLbB]"}
_MESHES = (".obj", ".stl", ".glb")
_EDGES, MASSES = (0.005, 0.5), (0.001, 10_000)


def relative_path(node: Node, what: str) -> Path:
    """A path as written in the file, on any system; not yet joined to the file's folder."""
    return Path(node.text(what, MAX_PATH).replace("\\", "/"))


def read_group(node: Node) -> Group:
    fields = node.fields("a group of objects", KEYS)

    def options(key: str) -> list[Node]:
        listed = fields[key].options(key) if key in fields else []
        if len(listed) > MAX_OPTIONS:
            raise fields[key].error(f"`{key}` lists too many values: the limit is {MAX_OPTIONS}.")
        return listed

    counts = tuple(item.whole_number("count", 0, MAX_OBJECTS) for item in options("count"))
    colours: tuple[str | None, ...] = tuple(c.choice("colour", COLOURS) for c in options("colour"))
    edge = read_span(fields["edge"], "edge", *_EDGES) if "edge" in fields else None
    mass = read_span(fields["mass"], "mass", *MASSES) if "mass" in fields else None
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
