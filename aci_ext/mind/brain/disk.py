"""The brain on disk: recognising it, locking it, reading a snapshot, and writing a whole one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from aci_ext.errors import AciError, InputError
from aci_ext.locks import exclusive, exclusive_content
from aci_ext.mind.brain import schema

_MAGIC = b"SQLite format 3\0"
_SIDE_FILES = ("-journal", "-wal", "-shm")
_PATIENCE = 60.0  # seconds that a reader waits out a save, or a save a reader


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """A connection that trusts nothing in the file. No path gives an empty database in RAM."""
    address = f"{path.resolve().as_uri()}?mode={mode}" if path else ":memory:"
    db = sqlite3.connect(
        address, _PATIENCE, uri=True, isolation_level=None, check_same_thread=False
    )
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("PRAGMA cell_size_check = ON")
    return db


def recognise(path: Path) -> bytes:
    """The header of a brain. Other files are refused before SQLite can touch them."""
    if not path.is_file():
        what = "is not a file" if path.exists() else "does not exist"
        raise InputError(f"The brain {path} {what}. A run writes its brain to <out>/brain.db.")
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise InputError(f"{path} is empty, so it is not an ACI brain. Delete it to start one.")
    if header.startswith(_MAGIC) and len(header) < 100:
        raise schema.damaged(str(path), "it is cut short")
    if int.from_bytes(header[68:72]) != schema.APPLICATION_ID:
        what = "another program's database" if header.startswith(_MAGIC) else "another kind of file"
        raise InputError(f"{path} is not an ACI brain: it is {what}, or its header is damaged.")
    schema.refuse_newer(int.from_bytes(header[60:64]), str(path))
    return header


def snapshot(path: Path) -> sqlite3.Connection:
    """A copy in RAM of the last finished save. It holds up no writer and writes nothing."""
    write_ahead = recognise(path)[18] == 2  # reading such a file in place would make side files
    if not write_ahead:
        try:
            return _load(path, "ro")
        except sqlite3.OperationalError:
            if not _beside(path, "-journal").exists():
                raise
    # A killed save has to be rolled back, which a reader may do only to a copy.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "brain.db")
        for suffix in ("-journal", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(_beside(path, suffix), _beside(copy, suffix))
        shutil.copyfile(path, copy)
        return _load(copy, "rw")


def _load(path: Path, mode: str) -> sqlite3.Connection:
    with closing(connect(path, mode)) as source:
        # Read first: `backup` would wait for ever on a lock, where this gives up in time.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        copy = connect(None)
        source.backup(copy)
        return copy


def publish(db: sqlite3.Connection, path: Path) -> None:
    """Put the whole database at `path`, or nothing. The caller holds the lock."""
    draft = _beside(path, ".aci-draft")
    try:
        draft.unlink(missing_ok=True)
        with closing(connect(draft, "rwc")) as target:
            target.execute("PRAGMA journal_mode = OFF")
            db.backup(target)
        for suffix in _SIDE_FILES:  # SQLite would apply an earlier brain's journal to this one
            _beside(path, suffix).unlink(missing_ok=True)
        os.replace(draft, path.resolve())
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    if path.exists():
        recognise(path)
        if not os.access(path, os.W_OK):
            raise InputError(f"The brain {path} is read-only. Use brain_from= or learn=false.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with exclusive(_beside(path, ".aci-lock"), _in_use(path)):
        yield


def sole_name(path: Path) -> AbstractContextManager[None]:
    """Also keeps out a writer that reaches the file by another name, such as a hard link."""
    return exclusive_content(path, _in_use(path))


def _in_use(path: Path) -> str:
    return (
        f"The brain {path} is in use by another run. Wait for it to end, or start from a copy"
        " with brain_from=."
    )


@contextmanager
def explained(name: object, doing: str) -> Iterator[None]:
    """Turns the failures of SQLite and of the disk into errors for the user."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise
    except UnicodeDecodeError as error:
        raise schema.damaged(str(name), "it holds unreadable text") from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise schema.damaged(str(name), f"{error!s:.80}") from error
        full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        raise AciError(
            f"Could not {doing} the brain {name}: {error}."
            + (" Check that the disk is not full." if full else "")
            + " Every episode saved before is intact."
        ) from error
    except (PermissionError, FileExistsError, NotADirectoryError) as error:
        raise InputError(f"Could not {doing} the brain {name}: {error}.") from error
    except OSError as error:
        raise AciError(f"Could not {doing} the brain {name}: {error}.") from error


def _beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")
