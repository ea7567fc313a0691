"""Which files in a folder a run wrote. Nothing else is ever deleted or replaced.

The files that every run writes are known by their exact names, in a folder that has held a run.
The others, whose names anybody might use, are entered in a list before they are written.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from aci_ext.errors import InputError
from aci_ext.report.folder import (
    AUDIT,
    COLUMNS,
    EPISODES,
    FRAMES,
    PHOTOS,
    REPORT,
    SPEECH,
    SUMMARY,
    TRACE,
    RunFolder,
    episode_files,
)
from aci_ext.run.files import DRAFT, append

EVALUATION, VIDEO, TENSORBOARD, DATASET = "evaluation.jsonl", "video.mp4", "tensorboard", "dataset"
_LIST = ".aci-written"
_FILES = (EPISODES, SPEECH, AUDIT, REPORT, EVALUATION, _LIST, SUMMARY)
_FOLDERS = (TRACE, FRAMES, PHOTOS)
RESERVED = (*_FILES, *_FOLDERS, VIDEO, TENSORBOARD, DATASET)


def has_held_a_run(out: Path) -> bool:
    if "run_id" in _summary(out):
        return True
    with suppress(OSError), (out / EPISODES).open("rb") as table:
        return table.readline().startswith(",".join(list(COLUMNS)[:5]).encode())
    return False


def results_in(out: Path) -> list[Path]:
    """The brain aside. The summary is last, so that a clearing that is cut short can go on."""
    named = [path for name in _FILES if (path := out / name).is_file()]
    return [*files_after(out, 0), *claimed(out), *named]


def files_after(out: Path, episode: int) -> list[Path]:
    """The traces and pictures of later episodes."""
    listed = (pair for name in _FOLDERS for pair in episode_files(out / name))
    return [path for number, path in listed if number > episode]


def claim(out: Path, name: str) -> Path:
    """The path of a file that the run is about to write, in a folder that exists."""
    path = out / name
    if os.path.lexists(path):
        refuse_if_foreign(out, name)
    else:
        append(out / _LIST, f"{name}\n".encode())
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def claimed(out: Path) -> list[Path]:
    names = (out / _LIST).read_text(errors="replace").split() if (out / _LIST).is_file() else []
    if not names and _summary(out).get("config", {}).get("video"):  # release 0.1.0 kept no list
        names = [p.name for p in out.iterdir() if re.fullmatch(r"video(-from-\d+)?\.mp4", p.name)]
    paths = (out / name for name in dict.fromkeys(names))
    return [p for p in paths if p.is_file() and p.resolve().is_relative_to(out.resolve())]


def refuse_if_foreign(out: Path, name: str) -> None:
    """Of a file, or of each file in a folder."""
    ours, target = set(claimed(out)), out / name
    for path in (target, *target.rglob("*")):
        if os.path.lexists(path) and not (path.is_dir() or path in ours or path.suffix == DRAFT):
            raise foreign(path)


def foreign(path: Path) -> InputError:
    return InputError(
        f"out: {path} is not from a run in this folder, and would be replaced. "
        "Move it, or choose another folder."
    )


def clear(out: Path) -> None:
    """Delete a run's results, and the subfolders that this leaves empty."""
    for path in results_in(out):
        path.unlink()
        with suppress(OSError):
            for folder in path.relative_to(out).parents[:-1]:
                (out / folder).rmdir()


def _summary(out: Path) -> dict[str, Any]:
    try:
        return RunFolder(out).summary
    except InputError:
        return {}
