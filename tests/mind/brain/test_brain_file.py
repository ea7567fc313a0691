import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from aci_ext import cli
from aci_ext.errors import InputError
from aci_ext.mind.brain import schema
from aci_ext.mind.brain.store import BrainStore
from tests.mind.lives import SORT, live, mean

# Each is `aci run sim=abstract` as that format's release wrote it. They are never made anew.
STORED = sorted(Path(__file__).parent.glob("format_*.db.gz"))
RULE = {"red": "left_bin", "green": "middle_bin", "blue": "right_bin"}


@pytest.fixture
def brain(tmp_path):
    path = tmp_path / "brain.db"
    path.write_bytes(gzip.decompress(STORED[0].read_bytes()))
    return path


def edit(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(InputError) as caught:
        BrainStore.open(path, write=True)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    return str(caught.value)


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_stored_brain_of_each_format_still_knows_its_rule(tmp_path, capsys, version):
    brain = tmp_path / "stored.db"
    brain.write_bytes(gzip.decompress(STORED[version - 1].read_bytes()))
    assert cli.main(["inspect", str(brain), "--json"]) == 0
    known = json.loads(capsys.readouterr().out)
    assert known["episodes_lived"] == 20
    assert "Any red object is accepted in the left bin." in [b["text"] for b in known["beliefs"]]
    goal = [{"when": {"colour": colour}, "to": place} for colour, place in RULE.items()]
    table = {"objects": [{"count": 3, "colour": list(RULE)}], "say": SORT, "goal": goal}
    run = live(tmp_path / "on", f"brain={brain}", "episodes=3", **table)
    assert run.rows[0]["life_episode"] == 21
    assert mean(run, 1, 3) == 1


def test_a_migration_runs_whole_or_not_at_all_and_a_reader_changes_nothing(brain, monkeypatch):
    def add_table(db):
        db.execute("CREATE TABLE later (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL)")

    def break_down(db):
        raise ZeroDivisionError

    before, released = brain.read_bytes(), list(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, add_table, break_down])
    with pytest.raises(ZeroDivisionError):
        BrainStore.open(brain, write=True)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, add_table])
    BrainStore.open(brain, write=False).close()
    assert brain.read_bytes() == before
    with BrainStore.open(brain, write=True) as store:
        assert store.episodes_lived == 20
    with closing(sqlite3.connect(brain)) as db:
        assert schema.version_of(db) == len(released) + 1


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("PRAGMA application_id = 7", "not an ACI brain"),
        ("UPDATE nodes SET strength = 0.123", "fails its checksum"),
        ("DROP TABLE states", "damaged"),
        ("CREATE TRIGGER t AFTER INSERT ON nodes BEGIN DELETE FROM episodes; END", "damaged"),
    ],
)
def test_an_altered_brain_is_named_and_left_untouched(brain, statement, message):
    edit(brain, statement)
    assert message in refusal(brain)


def test_a_truncated_brain_is_named_and_left_untouched(brain):
    brain.write_bytes(brain.read_bytes()[:-9000])
    assert "damaged" in refusal(brain)


def test_a_flipped_byte_is_refused_or_harmless(brain, tmp_path, capsys):
    def inspected(path):
        return cli.main(["inspect", str(path), "--json"]), capsys.readouterr().out

    whole, codes = inspected(brain), []
    for position in np.random.default_rng(0).integers(brain.stat().st_size, size=25):
        copy = shutil.copy(brain, tmp_path / "copy.db")
        data = bytearray(copy.read_bytes())
        data[position] ^= 0x10
        copy.write_bytes(data)
        result = inspected(copy)
        assert result in (whole, (2, ""))
        codes.append(result[0])
    assert 2 in codes
