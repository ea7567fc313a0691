"""The files of a run: their names, and a reader. docs/outputs.md describes them."""

import csv
import gzip
import io
from collections.abc import Callable, Iterator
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
    found = []
    for path in directory.glob("episode-*"):
        number = path.name.split(".")[0].split("-")[1]
        if number.isdecimal() and path.name.endswith((".jsonl.gz", ".jpg")):
            found.append((int(number), path))
    return sorted(found)


def read_lines(path: Path) -> list[dict[str, Any]]:
    """A JSON Lines file, without a last line that is still being written."""
    if not path.is_file():
        return []
    try:
        return [orjson.loads(line) for line in path.read_bytes().split(b"\n")[:-1] if line]
    except orjson.JSONDecodeError as error:
        raise InputError(f"{path} is damaged: {error}.") from error


class RunFolder:
    """The finished episodes of a run, which may still be going on."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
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
            try:
                with gzip.open(path) as lines:
                    yield from map(orjson.loads, lines)
            except (OSError, EOFError, orjson.JSONDecodeError) as error:
                raise InputError(f"{path} is damaged: {error}.") from error

    def _finished(self, name: str) -> list[dict[str, Any]]:
        return [line for line in read_lines(self.path / name) if line["episode"] <= len(self.rows)]
