"""YAML as people save it, read into plain nodes that know their line.

Nothing is ever constructed from a tag, so a stranger's file can run no code.
"""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from aci_ext.errors import InputError
from aci_ext.world.scenario.node import Node, as_word

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_ALIASES = 1_000
MAX_VALUES = 100_000  # with the aliases written out

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null")}
_PLAIN_TAGS |= {"tag:yaml.org,2002:map", "tag:yaml.org,2002:seq"}
_MARKS = (  # UTF-32's marks begin with UTF-16's, so they come first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACES = {0x00A0: " ", 0x2007: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None, 0x1A: None}
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


def read_document(path: Path) -> Node:
    text = _tidy(_decode(path))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{path}, line {line}: this is not a text file. Save it as plain YAML.")
    try:
        documents = _Composer(path, yaml.parse(text, _LOADER)).documents()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, text, error) from error
    if not documents:
        raise InputError(f"{path} is empty. A scenario needs at least `objects`.")
    if len(documents) > 1:
        raise documents[1].error("a second document begins here. Remove the '---' above it.")
    return documents[0]


def _decode(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is too large: the limit is {MAX_BYTES:,} bytes.")
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError(f"{path} is not a text file. Save it as YAML, in UTF-8.")


def _tidy(text: str) -> str:
    lines = re.split(r"\r+\n|\r|\n", text.translate(_ODD_SPACES))
    # A Markdown fence comes along when an example is pasted.
    return "\n".join("" if line.startswith("```") else line.rstrip(" \t") for line in lines)


def _syntax_error(path: Path, text: str, error: yaml.MarkedYAMLError) -> InputError:
    lines = text.split("\n")
    found, opened = (
        min(mark.line, len(lines) - 1) if mark else 0
        for mark in (error.problem_mark, error.context_mark or error.problem_mark)
    )
    context = error.context or ""
    if "nesting" in str(error.problem):  # the parser reads ahead, and has a limit of its own
        hint = f"The limit is {MAX_DEPTH} levels."
    elif re.match(r" *\t", lines[found]):
        hint = "Indent with spaces, not tabs."
    elif "quoted scalar" in context:
        found, hint = opened, "A quotation mark is not closed, or a \\ inside should be / or \\\\."
    elif re.search(r"text\s*:\s*[^\s\"'].*[{:?\[]", lines[found]):
        hint = "Put the text in double quotes."
    elif "flow" in context:
        found, hint = opened, "Look for a bracket that is not closed, or a missing comma."
    elif "simple key" in context:
        found, hint = opened, "Write it as `key: value`, with a space after the colon."
    else:
        hint = "Check the indentation here, and that a space follows each colon here and above."
    return InputError(f"{path}, line {found + 1}: not valid YAML ({error.problem}). {hint}")


class _Composer:
    """Builds nodes from the parser's events, and stops at the first limit that is passed."""

    def __init__(self, path: Path, events: Iterator[yaml.Event]) -> None:
        self._path = path
        self._events = events
        self._anchors: dict[str, tuple[Node, int]] = {}  # with how many values each holds
        self._aliases = 0
        self._values = 0

    def documents(self) -> list[Node]:
        roots = (self._node(e, 1) for e in self._events if isinstance(e, yaml.NodeEvent))
        return [root for root in roots if root.value is not None]

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent)
        here = Node(self._path, event.start_mark.line + 1 if event.start_mark else 1, None)
        if depth > MAX_DEPTH:
            raise here.error(f"nested too deeply: the limit is {MAX_DEPTH} levels.")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), here)
        tag = getattr(event, "tag", None)
        if tag and tag not in _PLAIN_TAGS:
            raise here.error(
                f"tags such as '{tag}' are not allowed. If it is text, put it in quotes."
            )
        before = self._values
        self._count(1, here)
        if isinstance(event, yaml.ScalarEvent):
            null = not event.style and event.value.lower() in _NULLS
            node = here.holding(None if null else event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = here.holding(self._children(depth))
        else:
            node = here.holding(_entries(self._children(depth)))
        if event.anchor:
            self._anchors[event.anchor] = (node, self._values - before)
        return node

    def _children(self, depth: int) -> list[Node]:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        return children

    def _alias(self, name: str, here: Node) -> Node:
        if name not in self._anchors:
            raise here.error(f"the alias *{name} needs a finished anchor &{name} above it.")
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise here.error(f"too many aliases: the limit is {MAX_ALIASES:,}.")
        node, values = self._anchors[name]
        self._count(values, here)
        return node

    def _count(self, values: int, here: Node) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise here.error(f"too many values, aliases included: the limit is {MAX_VALUES:,}.")


def _entries(children: list[Node]) -> dict[str, tuple[Node, Node]]:
    own: dict[str, tuple[Node, Node]] = {}
    merged: dict[str, tuple[Node, Node]] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise key.error("a key should be a word. Put text that has {braces} in quotes.")
        name = as_word(key.value)
        if name == "<<":
            for source in value.items():
                merged = source.entries("<<") | merged
        elif name in own:
            raise key.error(
                f"duplicate key '{key.value}': it is also on line {own[name][0].line}. "
                "Keep one, or merge the two."
            )
        else:
            own[name] = (key, value)
    return merged | own
