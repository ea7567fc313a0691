"""The brain: one SQLite file with all that an agent has learned. See docs/brain-format.md."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Self

from aci_ext.mind.brain import codec, disk, schema
from aci_ext.mind.context import State

# id, kind, life_episode, strength, cue, body
NodeRow = tuple[int, str, int, float, str, str]
_NODES = (
    "SELECT nodes.id, kind, life_episode, strength, cue, body"
    " FROM json_each(?) AS wanted CROSS JOIN nodes ON nodes.id = wanted.value"
)


class BrainStore:
    """A writer works on the file, alone. A reader works on a snapshot of the last save."""

    def __init__(self, db: sqlite3.Connection, name: str, writable: bool, held: ExitStack) -> None:
        self.name = name
        self.writable = writable
        self._db = db
        self._held = held
        self._on_commit: list[Callable[[], None]] = []

    @classmethod
    def open(cls, path: str | PathLike[str], *, write: bool) -> Self:
        """Open a brain, or with `write` create one. A file that is refused is left as it was."""
        path = Path(path)
        with ExitStack() as held, disk.explained(path, "open"):
            if write:
                held.enter_context(disk.sole_writer(path))
                if not path.exists():
                    with cls.in_memory() as new:
                        disk.publish(new._db, path)
                held.enter_context(disk.sole_name(path))
            db = disk.connect(path) if write else disk.snapshot(path)
            held.callback(db.close)
            schema.verify(db, str(path))
            # A rollback journal, unlike a write-ahead log, leaves one whole file between saves.
            db.execute("PRAGMA journal_mode = DELETE")
            schema.migrate(db)
            return cls(db, str(path), write, held.pop_all())

    @classmethod
    def in_memory(cls) -> Self:
        held = ExitStack()
        db = held.enter_context(closing(disk.connect(None)))
        schema.migrate(db)
        return cls(db, "in memory", True, held)

    @classmethod
    def copy(cls, source: str | PathLike[str], target: str | PathLike[str]) -> None:
        """Copy the last save of `source`, even during a run. A brain at `target` is replaced."""
        with (
            cls.open(source, write=False) as original,
            disk.explained(target, "write"),
            disk.sole_writer(Path(target)),
        ):
            disk.publish(original._db, Path(target))

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def decoding(self, part: str) -> AbstractContextManager[None]:
        """Wrap the restoring of saved state in this, so that malformed state is an InputError."""
        return codec.decoding(self.name, part)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside is saved, or none of it."""
        if not self.writable:
            raise RuntimeError(f"The brain {self.name} was opened for reading.")
        self._on_commit = []
        with disk.explained(self.name, "save"), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield
        for callback in self._on_commit:
            callback()

    def on_commit(self, callback: Callable[[], None]) -> None:
        """Call back once the present transaction is safely on disk."""
        self._on_commit.append(callback)

    @property
    def episodes_lived(self) -> int:
        return self._read("SELECT max(life_episode) FROM episodes")[0][0] or 0

    def add_episode(self, record: Mapping[str, Any]) -> None:
        self._write("episodes", [(self.episodes_lived + 1, codec.to_json(dict(record)))])

    def episode_records(self, since: int = 0) -> list[dict[str, Any]]:
        """The records of the episodes lived after the first `since`, oldest first."""
        query = "SELECT body FROM episodes WHERE life_episode > ? ORDER BY life_episode"
        rows = self._read(query, since)
        with self.decoding("an episode's record"):
            return [codec.expect(json.loads(body), dict) for (body,) in rows]

    def read_state(self, name: str) -> State | None:
        """What `write_state` was given, with tuples as lists and NumPy scalars as Python's."""
        rows = self._read("SELECT body, arrays FROM states WHERE name = ?", name)
        with self.decoding(f"the state of {name}"):
            return codec.expect(codec.unpack(*rows[0]), dict) if rows else None

    def write_state(self, name: str, state: State) -> None:
        packed = codec.pack(state)
        if self._read("SELECT body, arrays FROM states WHERE name = ?", name) != [packed]:
            self._write("states", [(name, *packed)])

    def nodes(self, numbers: Sequence[int]) -> list[NodeRow]:
        return self._read(_NODES, codec.to_json(numbers))

    def newest_numbers(self, kind: str | None, limit: int | None) -> list[int]:
        where, values = ("", ()) if kind is None else ("WHERE kind = ?", (kind,))
        query = f"SELECT id FROM nodes {where} ORDER BY id DESC LIMIT ?"
        return [number for (number,) in self._read(query, *values, -1 if limit is None else limit)]

    def numbers_of_episodes(self, first: int, last: int) -> list[int]:
        query = "SELECT id FROM nodes WHERE life_episode BETWEEN ? AND ?"
        return [number for (number,) in self._read(query, first, last)]

    def cues(self, kind: str) -> list[tuple[int, int, float, str]]:
        """The id, life episode, strength and cue of each node of that kind, oldest first."""
        query = "SELECT id, life_episode, strength, cue FROM nodes WHERE kind = ? ORDER BY id"
        return self._read(query, kind)

    def write_nodes(self, rows: Iterable[NodeRow], removed: Iterable[int]) -> None:
        self._write("nodes", list(rows))
        self._db.executemany("DELETE FROM nodes WHERE id = ?", [(number,) for number in removed])

    def _read(self, query: str, *values: object) -> list[Any]:
        with disk.explained(self.name, "read"):
            return self._db.execute(query, values).fetchall()

    def _write(self, table: str, rows: list[tuple[Any, ...]]) -> None:
        if not self._db.in_transaction:
            raise RuntimeError("Write to a brain inside `with store.transaction():`.")
        if rows:
            statement = f"INSERT OR REPLACE INTO {table} VALUES ({'?, ' * len(rows[0])}?)"
            self._db.executemany(statement, [(*row, schema.checksum(*row)) for row in rows])
