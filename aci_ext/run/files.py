"""Care for the files in a run's folder: which are ours, and how they are replaced."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from aci_ext.errors import AciError
from aci_ext.report.folder import (
    AUDIT,
    EPISODES,
    FRAMES,
    PHOTOS,
    REPORT,
    SPEECH,
    SUMMARY,
    TRACE,
    episode_files,
)

EVALUATION = "evaluation.jsonl"
_FILES = (EPISODES, SPEECH, AUDIT, REPORT, EVALUATION, SUMMARY)
_FOLDERS = (TRACE, FRAMES, PHOTOS)
RESERVED = _FILES + _FOLDERS
_JSON = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS


def results_in(out: Path) -> list[Path]:
    """The files that a run wrote there, the brain aside. Nothing else is ever deleted."""
    named = [out / name for name in _FILES]
    videos = [p for p in out.glob("video*.mp4") if re.fullmatch(r"video(-from-\d+)?", p.stem)]
    return [path for path in named if path.is_file()] + videos + files_after(out, 0)


def files_after(out: Path, episode: int) -> list[Path]:
    """The traces and pictures of later episodes."""
    listed = (pair for name in _FOLDERS for pair in episode_files(out / name))
    return [path for number, path in listed if number > episode]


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


def replace_file(path: Path, data: bytes) -> None:
    """A reader, or a kill, finds either the old file or the new one."""
    draft = path.with_name(f".{path.name}.draft")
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
