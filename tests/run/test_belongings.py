"""A run deletes only what it wrote, and goes on whatever has become of its logs."""

import os
import sys

import pytest

from aci_ext import api
from aci_ext.errors import InputError
from aci_ext.run.belongings import claim
from aci_ext.run.session import Session, prepare
from tests.run.helpers import live, overrides, snapshot
from tests.support import config

LOOKALIKES = (
    "photos/episode-00002-beach.jpg",
    "frames/episode-00009-001-cropped.jpg",
    "trace/episode-7.jsonl.gz",
    "video.mp4",
    "dataset/meta/info.json",
    ".lock",
    "brain.db.new",
    "brain.db.lock",
)


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")
    return [folder / name for name in names]


def test_files_that_look_like_a_runs_outlive_every_way_to_start_one(tmp_path):
    mine = put(tmp_path, *LOOKALIKES)
    for key in ("overwrite=true", "overwrite=true", "resume=true"):
        live(tmp_path, key, "episodes=1")
        assert {path.read_text() for path in mine} == {"mine"}


@pytest.mark.parametrize("key", ["overwrite=true", "resume=true", "seed=0"])
@pytest.mark.parametrize(
    "name", ["report.html", "summary.json", "episodes.csv", "frames/episode-00001-001.jpg"]
)
def test_a_runs_name_in_a_folder_that_held_no_run_is_not_replaced(tmp_path, name, key):
    put(tmp_path, name)
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=f"{name} (is not from a run|cannot be read)"):
        live(tmp_path, key)
    assert snapshot(tmp_path) == before


def test_another_runs_brain_is_not_overwritten(tmp_path):
    live(tmp_path / "run", f"brain={tmp_path / 'brain.db'}", "episodes=1")
    with pytest.raises(InputError, match=r"brain\.db is not from a run"):
        live(tmp_path, "overwrite=true")


def test_what_a_run_claimed_goes_and_a_forged_claim_reaches_nothing_outside(tmp_path):
    out, (outside,) = tmp_path / "run", put(tmp_path, "thesis.tex")
    live(out, "episodes=1")
    claim(out, "deep/down/file").touch()
    with (out / ".aci-written").open("a") as forged:
        forged.write(f"../thesis.tex\n{outside}\n")
    (out / "summary.json").write_text("{")
    live(out, "overwrite=true", "episodes=1")
    assert outside.exists() and not (out / "deep").exists()


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-9], lambda data: b"", lambda data: data[:20] + b"?" + data[23:]]
)
def test_a_run_resumes_and_reports_whatever_has_become_of_its_logs(tmp_path, spoil):
    live(tmp_path, "episodes=2")
    for name in ("trace/episode-00001.jsonl.gz", "speech.jsonl", "audit.jsonl"):
        (tmp_path / name).write_bytes(spoil((tmp_path / name).read_bytes()))
    assert len(api.run(f"out={tmp_path}", "resume=true", "episodes=3").rows) == 3
    assert "episode-00001.jsonl.gz" in (tmp_path / "report.html").read_text()
    assert api.RunFolder(tmp_path, set()).speech[-1]["episode"] == 3
    with pytest.raises(InputError, match="is damaged"):
        list(api.RunFolder(tmp_path).trace())


@pytest.mark.parametrize(
    "link",
    [
        os.symlink,
        pytest.param(os.link, marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux's")),
    ],
)
def test_a_brain_in_use_is_refused_under_any_name(tmp_path, link):
    first = Session(prepare(config(*overrides(tmp_path / "a"))), report=False)
    link(tmp_path / "a/brain.db", tmp_path / "twin.db")
    with pytest.raises(InputError, match="in use by another run"):
        live(tmp_path / "b", f"brain={tmp_path / 'twin.db'}")
    first.close()
    assert len(live(tmp_path / "b", f"brain={tmp_path / 'twin.db'}")) == 5
