"""Files that are slow to make and can be made again, kept under the user's cache folder."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock

_log = logging.getLogger(__name__)


def digest(*parts: bytes | str) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:32]


def cached(name: str, write: Callable[[Path], object], *, afresh: bool = False) -> Path:
    """The file of this name, which `write` makes if need be. Name it after all that it rests on.

    Runs side by side make it once. It appears whole or not at all, so a kill leaves no harm.
    """
    folder = _folder(os.environ.get("ACI_CACHE"), os.environ.get("XDG_CACHE_HOME"))
    path = folder / name
    if afresh or not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f"{name}.lock"):
            if afresh or not path.exists():
                draft = folder / f"draft-{name}"
                write(draft)
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                draft.replace(path)
    return path


@cache
def _folder(own: str | None, shared: str | None) -> Path:
    folder = Path(own or Path(shared or os.path.expanduser("~/.cache"), "aci")).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        _log.warning("Cannot write to %s (%s). Set ACI_CACHE.", folder, error.strerror)
        return Path(_scratch().name)
    return folder


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Held here, so that it lasts until the process ends."""
    return tempfile.TemporaryDirectory(prefix="aci-")
