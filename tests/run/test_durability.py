import multiprocessing
import os
import resource
import signal
import subprocess
import sys

import pytest

from aci_ext import cli
from aci_ext.errors import InputError
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.resume import compose_run
from aci_ext.run.session import Session, prepare
from benchmarks.kill_study import outcome_of, study
from tests.mind import lives
from tests.run.helpers import live, overrides, snapshot
from tests.support import config

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")


def forked(arguments, prepare_child):
    """The exit code of `aci run` in a child process."""

    def child():
        prepare_child()
        sys.exit(cli.main(["run", *arguments]))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(120)
    process.kill()
    return process.exitcode


@pytest.mark.parametrize(
    ("doom", "code", "rows"),
    [
        ("tick SIGKILL", -signal.SIGKILL, 2),
        ("before-commit SIGKILL", -signal.SIGKILL, 2),
        ("after-commit SIGKILL", -signal.SIGKILL, 2),
        ("tick SIGINT", 130, 2),
        ("before-commit SIGTERM", 143, 3),
    ],
)
def test_a_stopped_run_resumes_as_if_unbroken(tmp_path, monkeypatch, doom, code, rows):
    monkeypatch.setattr(
        "aci_ext.report.page.write_run_report", lambda out: (out / "report.html").touch()
    )
    live(tmp_path / "whole", mind="Doomed")
    out = tmp_path / "broken"
    assert forked(overrides(out, mind="Doomed"), lambda: os.environ.update(DOOM=doom)) == code
    assert len(RunFolder(out).rows) == rows
    assert RunFolder(out).summary["status"] == ("stopped" if code > 0 else "running")
    assert (out / "report.html").exists() == (code > 0)

    headless.run(compose_run([f"out={out}", "resume=true"]), progress=False, report=False)
    assert outcome_of(out) == outcome_of(tmp_path / "whole")
    assert (out / "speech.jsonl").read_bytes() == (tmp_path / "whole/speech.jsonl").read_bytes()


def test_a_disk_that_fills_is_a_clear_error_and_loses_no_finished_episode(tmp_path, capfd):
    def limit_file_sizes():
        sys.stderr = sys.__stderr__
        sys.dont_write_bytecode = True  # Python would leave a cut .pyc for others to read
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    live(tmp_path / "whole", "episodes=150")
    out = tmp_path / "full"
    assert forked(overrides(out, "episodes=150"), limit_file_sizes) == 1
    message = capfd.readouterr().err
    assert "disk" in message
    assert "Traceback" not in message
    assert 0 < len(RunFolder(out).rows) < 150
    live(out, "episodes=150", "resume=true")
    assert outcome_of(out) == outcome_of(tmp_path / "whole")


def test_the_real_mind_survives_random_kills(tmp_path):
    result = study(["sim=abstract", "episodes=3", "device=cpu"], 3, tmp_path)
    assert result["brains_with_every_finished_episode"] == 3
    assert set(result["resumed_runs_equal_to_the_unbroken_one"]) == {True}


def test_a_finished_run_that_is_resumed_knows_what_it_knew(tmp_path):
    known = lives.live(tmp_path, "episodes=2").summary["knowledge"]
    assert lives.live(tmp_path, "episodes=2", "resume=true").summary["knowledge"] == known


FORKING_PROGRAM = """
import multiprocessing, torch
from aci_ext import api

def scores(out):
    run = api.run("sim=abstract", "episodes=2", "outputs.trace=false", f"out={out}")
    return [row["score"] for row in run.rows]

def in_a_child(work, *arguments):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(work, arguments).get(timeout=100)

def use_threads():
    return float(torch.ones(1 << 22).mul_(2).sum())

torch.set_num_threads(2)
expected = scores("parent")
assert torch.get_num_threads() == 2
assert in_a_child(use_threads) == 1 << 23  # ACI has left no threads for it to wait on
use_threads()
assert in_a_child(scores, "child") == expected  # and waits on none of the user's
"""


def test_a_users_forked_pool_can_run_aci_after_the_parent_has(tmp_path):
    free = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [sys.executable, "-c", FORKING_PROGRAM]
    done = subprocess.run(command, cwd=tmp_path, env=free, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("learn", ["learn=true", "learn=false"])
def test_a_run_can_be_lengthened(tmp_path, learn):
    live(tmp_path / "whole", learn)
    live(tmp_path / "parts", learn, "episodes=2", "resume=true")
    assert len(live(tmp_path / "parts", learn, "resume=true")) == 5
    assert outcome_of(tmp_path / "parts") == outcome_of(tmp_path / "whole")


def test_a_second_writer_is_refused_and_leaves_nothing(tmp_path):
    first = Session(prepare(config(*overrides(tmp_path / "a"))), report=False)
    before = snapshot(tmp_path)
    brain = f"brain={tmp_path / 'a/brain.db'}"
    for out, more in (("b", brain), ("a", "resume=true"), ("a", "overwrite=true")):
        with pytest.raises(InputError, match="in use by another run"):
            live(tmp_path / out, more)
    assert snapshot(tmp_path) == before
    first.close()


def test_a_brain_lives_on_in_a_new_run_and_a_copy_leaves_it_alone(tmp_path):
    live(tmp_path / "a")
    brain = tmp_path / "a/brain.db"
    before = brain.read_bytes()
    copied = live(tmp_path / "b", f"brain_from={brain}")
    live(tmp_path / "c", f"brain={brain}", "learn=false")
    assert brain.read_bytes() == before
    said = [line["text"] for line in RunFolder(tmp_path / "c").speech if line["who"] == "robot"]
    assert said == ["So far: 5."] * 5
    again = live(tmp_path / "d", f"brain={brain}")
    for rows in (copied, again):
        assert [(row["episode"], row["life_episode"]) for row in rows[:2]] == [(1, 6), (2, 7)]
    with pytest.raises(InputError, match="has lived other episodes"):
        live(tmp_path / "a", "resume=true")


def test_overwrite_removes_only_the_runs_own_files(tmp_path):
    live(tmp_path)
    mine = [tmp_path / "notes.txt", tmp_path / "trace/keep.txt", tmp_path / "video-of-mine.mp4"]
    for path in mine:
        path.write_text("mine")
    assert live(tmp_path, "overwrite=true", "episodes=2")[0]["life_episode"] == 1
    assert len(list((tmp_path / "trace").glob("*.gz"))) == 2
    assert all(path.exists() for path in mine)
    named = f"brain={tmp_path / 'brain.db'}"
    assert live(tmp_path, "overwrite=true", named)[0]["life_episode"] == 3


@pytest.mark.parametrize(
    ("more", "mind", "message"),
    [
        ([], "Obedient", "already holds results"),
        (["resume=true", "seed=1"], "Obedient", "seed=0, not 1"),
        (["resume=true", "scenario=sorting"], "Obedient", "began with 'fetch'"),
        (["overwrite=true", "brain_from={out}/brain.db"], "Obedient", "this run's own brain"),
        (["overwrite=true", "brain={out}/episodes.csv"], "Obedient", "not an ACI brain"),
        (["overwrite=true"], "Fussy", "none of its settings"),
    ],
)
def test_a_refusal_changes_no_file(tmp_path, more, mind, message):
    live(tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=message):
        live(tmp_path, *(text.format(out=tmp_path) for text in more), mind=mind)
    assert snapshot(tmp_path) == before
