"""Paths that users name, and the folder that they get when they name none."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

from aci_ext.errors import InputError

_LONGEST_NAME = 240  # bytes: the usual 255, less the endings of locks, journals and drafts


def user_path(key: str, text: str | Path, folder: Path = Path()) -> Path:
    """The path, from `folder` and with `~` expanded, or a refusal if the system cannot look it up.

    It need not exist. `key` is what the user calls it.
    """
    path = folder / os.path.expanduser(text)
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in path.parts):
        raise InputError(f"{key}: a name in {path} is too long.")
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return path
    except OSError as error:
        raise InputError(f"{key}: cannot use {path}: {error.strerror}.") from error
    return path


def dated_folder(name: str) -> Path:
    """A folder under `outputs/` that does not exist yet."""
    stem = f"{datetime.now():%Y-%m-%d_%H-%M-%S}_{re.sub(r'[/:]', '-', name[:40])}"
    folders = (Path("outputs", f"{stem}_{n}" if n > 1 else stem) for n in count(1))
    return next(folder for folder in folders if not os.path.lexists(folder))
