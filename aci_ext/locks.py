"""One process at a time, for a brain or a run's folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from aci_ext.errors import InputError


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
