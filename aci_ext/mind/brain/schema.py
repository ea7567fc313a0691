"""The tables of a brain, the steps between format versions, and the check for damage."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any
from zlib import crc32

from aci_ext.errors import InputError
from aci_ext.mind.brain import codec, format_2

APPLICATION_ID = int.from_bytes(b"ACIb")


def _format_1(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE states (name TEXT PRIMARY KEY, body TEXT NOT NULL, arrays BLOB NOT NULL,"
        " checksum INTEGER NOT NULL)"
    )
    db.execute(
        "CREATE TABLE episodes (life_episode INTEGER PRIMARY KEY, body TEXT NOT NULL,"
        " checksum INTEGER NOT NULL)"
    )
    db.execute(
        "CREATE TABLE nodes (id INTEGER PRIMARY KEY, kind TEXT NOT NULL,"
        " life_episode INTEGER NOT NULL, strength REAL NOT NULL, cue TEXT NOT NULL,"
        " body TEXT NOT NULL, checksum INTEGER NOT NULL)"
    )
    db.execute("CREATE INDEX nodes_by_kind ON nodes (kind)")
    db.execute("CREATE INDEX nodes_by_episode ON nodes (life_episode)")


def _format_2(db: sqlite3.Connection) -> None:
    query = "SELECT body, arrays FROM states WHERE name = 'world_model'"
    for body, arrays in db.execute(query).fetchall():
        with codec.decoding("of format 1", "its world_model"):
            row = ("world_model", *codec.pack(format_2.world_model(codec.unpack(body, arrays))))
        db.execute("INSERT OR REPLACE INTO states VALUES (?, ?, ?, ?)", (*row, checksum(*row)))


# Step n takes a brain from format n to n + 1, and a new brain takes them all. Only ever append.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_format_1, _format_2]


def checksum(*columns: Any) -> int:
    """CRC-32 of a row's other columns in order: blobs as they are, the rest as UTF-8 text."""
    if isinstance(columns[-1], bytes):
        return crc32(columns[-1], checksum(*columns[:-1]))
    return crc32("".join(map(str, columns)).encode())


def version_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def migrate(db: sqlite3.Connection, target: int | None = None) -> None:
    """Bring the brain to that format, by default the present one, in one transaction."""
    steps = range(version_of(db), len(MIGRATIONS) if target is None else target)
    if not steps:
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        for version in steps:
            MIGRATIONS[version](db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {steps.stop}")


def refuse_newer(version: int, name: str) -> None:
    if version > len(MIGRATIONS):
        raise InputError(
            f"The brain {name} is from a newer version of ACI: it has format {version}, and this"
            f" version reads up to {len(MIGRATIONS)}. Upgrade aci-ext. The file is untouched."
        )


def damaged(name: str, how: object) -> InputError:
    return InputError(
        f"The brain {name} is damaged: {how}. The file is untouched. Restore a copy of it, or"
        " start a new brain at another path."
    )


def verify(db: sqlite3.Connection, name: str) -> None:
    """Refuse a brain unless its tables are exactly those of its format, and every row is whole."""
    version = version_of(db)
    refuse_newer(version, name)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model, max(version, 1))
        layout = _layout(model)
    # First of all, so that no trigger, view or virtual table of a stranger's is ever evaluated.
    if version < 1 or _layout(db) != layout:
        raise damaged(name, f"its tables are not those of format {version}")
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(name, verdict.splitlines()[-1])
    for table in (entry[1] for entry in layout if entry[0] == "table"):
        for *columns, stored in db.execute(f"SELECT * FROM {table}"):
            if checksum(*columns) != stored:
                raise damaged(name, f"row {columns[0]!r:.40} of `{table}` fails its checksum")


def _layout(db: sqlite3.Connection) -> list[tuple[str, str, str | None]]:
    return db.execute("SELECT type, name, sql FROM sqlite_master ORDER BY name").fetchall()
