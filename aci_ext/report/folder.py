"""The files of a run: their names, and a reader. docs/outputs.md describes them."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from aci_ext.errors import InputError

EPISODES = "episodes.csv"
SUMMARY = "summary.json"
SPEECH = "speech.jsonl"
AUDIT = "audit.jsonl"
REPORT = "report.html"
BRAIN = "brain.db"
TRACE = "trace"
FRAMES = "frames"
PHOTOS = "photos"
MOMENTS = ("1-at-work", "2-end")  # of the photos
# After `episode_stem`. A file with any other name is somebody else's.
_ENDINGS = {TRACE: r"\.jsonl\.gz", FRAMES: r"-\d{3,}\.jpg", PHOTOS: rf"-({'|'.join(MOMENTS)})\.jpg"}


def number(value: str | float) -> float:
    """An int where it is whole, as a sum of verdicts always is."""
    return int(float(value)) if float(value).is_integer() else float(value)


def _count(value: str) -> int | None:
    return int(value) if value else None


COLUMNS: dict[str, Callable[[str], Any]] = {
    "episode": int,
    "life_episode": int,
    "success": int,
    "score": float,
    "best_possible": float,
    "reward": number,
    "actions": int,
    "failed_actions": int,
    "moved": int,
    "hard_violations": int,
    "sim_seconds": float,
    "wall_seconds": float,
    "tick_p50_ms": float,
    "tick_p99_ms": float,
    "simulator": str,
    "steps": _count,
    "fewest_steps": _count,
}
_NEWER = {"steps": "", "fewest_steps": ""}  # blank in the runs of version 0.1

Row = dict[str, Any]


def episode_stem(episode: int) -> str:
    """How the name of each of an episode's own files begins."""
    return f"episode-{episode:05d}"


def episode_files(directory: Path) -> list[tuple[int, Path]]:
    """The files that a run put in one of its subfolders, each with its episode, oldest first."""
    name = re.compile(rf"episode-(\d{{5,}}){_ENDINGS[directory.name]}", re.ASCII)
    matches = ((name.fullmatch(path.name), path) for path in directory.glob("episode-*"))
    return sorted((int(match[1]), path) for match, path in matches if match and path.is_file())


def read_lines(path: Path, damaged: set[Path] | None = None) -> list[dict[str, Any]]:
    """A JSON Lines file, without a last line that is still being written."""
    lines = path.read_bytes().split(b"\n")[:-1] if path.is_file() else ()
    return list(_records(path, lines, damaged))


def _records(
    path: Path, lines: Iterable[bytes], damaged: set[Path] | None
) -> Iterator[dict[str, Any]]:
    try:
        for line in filter(bytes.strip, lines):
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError:
                record = None
            if isinstance(record, dict):
                yield record
            else:
                _note(path, "a line is not a record", damaged)
    except (OSError, EOFError, zlib.error) as error:
        _note(path, error, damaged)


def _unpacked(path: Path) -> Iterator[bytes]:
    if not path.stat().st_size:
        raise EOFError("it is empty")
    with gzip.open(path) as lines:
        yield from lines


def _note(path: Path, fault: object, damaged: set[Path] | None) -> None:
    if damaged is None:
        raise InputError(f"{path} is damaged: {fault}.")
    damaged.add(path)


class RunFolder:
    """The finished episodes of a run, which may still be going on.

    A damaged log or trace is refused. Given a set as `damaged`, it reads what it can of such a
    file instead, and adds its path to the set.
    """

    def __init__(self, path: Path | str, damaged: set[Path] | None = None) -> None:
        self.path = Path(path)
        self._damaged = damaged
        if not (self.path / SUMMARY).is_file():
            cause = f"it has no {SUMMARY}" if self.path.is_dir() else "there is no such folder"
            raise InputError(f"{self.path} is not the folder of a run: {cause}.")

    @cached_property
    def summary(self) -> dict[str, Any]:
        path = self.path / SUMMARY
        try:
            summary = orjson.loads(path.read_bytes())
        except (OSError, orjson.JSONDecodeError) as error:
            raise InputError(f"{path} cannot be read: {error}.") from error
        if not isinstance(summary, dict) or not isinstance(summary.get("config"), dict):
            raise InputError(f"{path} is not the summary of a run: it has no config.")
        return summary

    @cached_property
    def rows(self) -> list[Row]:
        path = self.path / EPISODES
        if not path.is_file():
            return []
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        lines = csv.DictReader(io.StringIO(text[: text.rfind("\n") + 1]))
        try:
            return [
                {name: kind((_NEWER | line)[name]) for name, kind in COLUMNS.items()}
                for line in lines
            ]
        except (KeyError, TypeError, ValueError, csv.Error) as error:
            raise InputError(f"{path}, line {lines.line_num}: not a run's row: {error}.") from error

    @cached_property
    def speech(self) -> list[dict[str, Any]]:
        return self._finished(SPEECH)

    @cached_property
    def audit(self) -> list[dict[str, Any]]:
        return self._finished(AUDIT)

    @property
    def photos(self) -> list[Path]:
        return [path for _, path in episode_files(self.path / PHOTOS)]

    def trace(self) -> Iterator[dict[str, Any]]:
        """Every tick's record that is still kept, in order."""
        for episode, path in episode_files(self.path / TRACE):
            if episode > len(self.rows):
                return
            yield from _records(path, _unpacked(path), self._damaged)

    def _finished(self, name: str) -> list[dict[str, Any]]:
        lines = read_lines(self.path / name, self._damaged)
        return [line for line in lines if line["episode"] <= len(self.rows)]
