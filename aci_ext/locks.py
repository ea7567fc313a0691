"""One process at a time, for a brain or a run's folder."""

import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from aci_ext.errors import InputError

_FAR_BYTE = 1 << 30 | 1 << 20  # clear of the bytes that SQLite locks


@contextmanager
def exclusive(file: Path, refusal: str) -> Iterator[None]:
    """The system's lock, which a kill releases. A lock file left by one blocks nobody."""
    lock = FileLock(file, timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(refusal) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot unlink an open file; filelock does on release
            file.unlink()
        lock.release()


@contextmanager
def exclusive_content(file: Path, refusal: str) -> Iterator[None]:
    """A lock on the file itself, under whatever name.

    Only Linux has the kind that belongs to one open file, and so leaves SQLite's own locks alone.
    """
    with file.open("r+b") as held:
        if sys.platform == "linux":
            import fcntl

            request = struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, _FAR_BYTE, 1, 0)
            try:
                fcntl.fcntl(held, getattr(fcntl, "F_OFD_SETLK", 37), request)
            except (BlockingIOError, PermissionError):
                raise InputError(refusal) from None
        yield
