"""How files are written, so that a kill or a full disk leaves none half done."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from aci_ext.errors import AciError

DRAFT = ".aci-draft"
_JSON = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS


def json_line(value: Mapping[str, Any]) -> bytes:
    return orjson.dumps(value, _plain, _JSON | orjson.OPT_APPEND_NEWLINE)


def json_text(value: Mapping[str, Any]) -> bytes:
    return orjson.dumps(value, _plain, _JSON | orjson.OPT_APPEND_NEWLINE | orjson.OPT_INDENT_2)


def append(path: Path, data: bytes) -> int:
    """Add to a file, all or nothing, and return its new size."""
    with writing(path), path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            view = memoryview(data)
            while view:
                view = view[file.write(view) :]
        except OSError:
            file.truncate(size)
            raise
        return size + len(data)


def cut_to_lines(path: Path, size: int | None = None) -> int:
    """Keep the whole lines among a file's first `size` bytes, and return their size."""
    with writing(path), path.open("a+b") as file:
        file.seek(0)
        return file.truncate(file.read(size).rfind(b"\n") + 1)


def replace_file(path: Path, data: bytes) -> None:
    """A reader, or a kill, finds either the old file or the new one."""
    draft = path.with_name(f".{path.name}{DRAFT}")
    with writing(path):
        try:
            draft.write_bytes(data)
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AciError(
            f"Cannot write {path}: {error.strerror or error}. The finished episodes are safe: "
            "once there is room, resume=true goes on from them."
        ) from error


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, tuple):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} is not JSON")
