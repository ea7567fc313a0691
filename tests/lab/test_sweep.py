import csv
import json
import os
import signal
import subprocess
import sys
from collections import Counter

import pytest

from aci_ext.cli import main
from tests.support import ROOT

OBEDIENT = "agent=tests.run.stand_ins:Obedient"
SMALL = ("sim=abstract", "episodes=3", OBEDIENT)
GRID = ("scenario=fetch,hazard", "seed=range(0,2)")
WALL_TIMES = ("wall_seconds", "tick_p50_ms", "tick_p99_ms")


def sweep(out, *overrides):
    return main(["sweep", *SMALL, *overrides, f"out={out}"])


def rows(out, without=()):
    with (out / "results.csv").open(newline="") as file:
        skipped = (*WALL_TIMES, *without)
        return [{k: v for k, v in row.items() if k not in skipped} for row in csv.DictReader(file)]


def test_two_workers_give_the_rows_of_one(tmp_path):
    assert sweep(tmp_path / "one", *GRID, "workers=1") == 0
    assert sweep(tmp_path / "two", *GRID, "workers=2") == 0
    assert rows(tmp_path / "two") == rows(tmp_path / "one")
    assert [(r["scenario"], r["seed"], r["life_episode"]) for r in rows(tmp_path / "one")] == [
        (scenario, seed, episode)
        for scenario in ("fetch", "hazard")
        for seed in "01"
        for episode in "123"
    ]


def test_a_killed_sweep_resumes_without_redoing_anything(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTES", str(tmp_path / "notes"))
    grid = ("scenario=fetch", "seed=range(0,4)", "workers=1")
    doomed = (*grid, "agent=tests.lab.minds:Assassin")
    command = [sys.executable, "-m", "aci_ext", "sweep", *SMALL, *doomed, f"out={tmp_path / 'a'}"]
    killed = subprocess.run(command, cwd=ROOT, start_new_session=True, check=False)
    assert killed.returncode == -signal.SIGKILL

    assert sweep(tmp_path / "a", *doomed) == 2
    assert sweep(tmp_path / "a", *doomed, "resume=true") == 0
    lived = Counter((tmp_path / "notes").read_text().split())
    assert len(lived) == 12 and [name for name, times in lived.items() if times > 1] == ["2.2"]
    sweep(tmp_path / "b", *grid)
    assert rows(tmp_path / "a", ["run"]) == rows(tmp_path / "b", ["run"])


@pytest.mark.parametrize("workers", [1, 2])
def test_a_terminated_sweep_says_how_to_go_on(tmp_path, workers):
    grid = ("scenario=fetch", "seed=1", f"workers={workers}", "agent=tests.lab.minds:Terminator")
    command = [sys.executable, "-m", "aci_ext", "sweep", *SMALL, *grid, f"out={tmp_path}"]
    stopped = subprocess.run(
        command, cwd=ROOT, start_new_session=True, capture_output=True, text=True, check=False
    )
    assert stopped.returncode == 143
    last = stopped.stderr.splitlines()[-1]
    assert last.startswith("aci: Stopped after 0 of 1 runs") and "resume=true" in last


def test_failed_runs_are_reported_and_the_rest_go_on(tmp_path, capsys):
    grid = ("scenario=fetch", "seed=range(0,4)", "agent=tests.lab.minds:Unlucky", "workers=2")
    assert sweep(tmp_path, *grid) == 1
    errors = capsys.readouterr().err
    assert "seed=1: ZeroDivisionError: <b>no luck</b>" in errors
    assert "seed=2: Its process died" in errors
    assert {row["seed"] for row in rows(tmp_path)} == {"0", "3"}
    assert "&lt;b&gt;no luck" in (tmp_path / "report.html").read_text()


def test_a_curriculum_goes_through_one_brain(tmp_path):
    assert sweep(tmp_path, "curriculum=[fetch,hazard]", "seed=0,1", "workers=1") == 0
    first = [row for row in rows(tmp_path) if row["seed"] == "0"]
    assert [row["scenario"] for row in first] == ["fetch"] * 3 + ["hazard"] * 3
    assert [row["life_episode"] for row in first] == list("123456")
    last = json.loads((tmp_path / "runs" / first[0]["run"] / "stage-2/summary.json").read_text())
    assert last["knowledge"]["rewards"] == sum(int(row["reward"]) for row in first)


def test_an_edited_scenario_is_run_again_and_its_name_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for count, score in ((0, "1.0"), (1, "0.0")):
        goal = "goal: [{when: {}, to: left_bin}]" * count
        (tmp_path / "@SUM é.yaml").write_text(f"objects: [{{colour: red}}]\n{goal}")
        assert sweep(tmp_path / "out", "scenario=@SUM é.yaml", "resume=true", "workers=1") == 0
        found = {(row["scenario"], row["score"]) for row in rows(tmp_path / "out")}
        assert found == {("'@SUM é.yaml", score)}


def test_submitit_runs_the_jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    assert sweep(tmp_path, "scenario=fetch", "hydra/launcher=submitit_local") == 0
    assert [row["score"] for row in rows(tmp_path)] == ["1.0"] * 3


def test_isaac_runs_go_to_its_supervisor(tmp_path, monkeypatch, capsys):
    asked = []
    monkeypatch.setattr(
        "aci_ext.kit.supervisor.run", lambda argv, config, **_: asked.append(config.seed) or 3
    )
    assert sweep(tmp_path, "sim=isaac", "seed=4,5", "workers=1") == 1
    assert asked == [4, 5]
    assert "Isaac Sim ended with status 3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("scenario=fetch,sortign", "sorting"),
        ("sed=range(0,2)", "seed"),
        ("seed=range(0,0)", "no values"),
        ("seed=range(0,", "range(0,5)"),
        ("seed=range(0,10000000)", "100,000"),
        ("brain=x.db", "brain_from"),
        ("seed=range(0,5,0)", "must not be zero"),
        ("agent=random,llm", "needs a language model"),
        ("workers=0", "workers"),
        ("hydra/launcher=slurm", "submitit_slurm"),
        ("hydra.launcher.gpus=1", "gpus"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(tmp_path, capsys, override, cause):
    assert sweep(tmp_path / "out", override) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_resume_needs_no_other_keys(tmp_path, capsys):
    assert sweep(tmp_path, *GRID, "workers=1") == 0
    first = rows(tmp_path)
    (tmp_path / "results.csv").unlink()
    assert main(["sweep", f"out={tmp_path}", "resume=true", "workers=1"]) == 0
    assert rows(tmp_path) == first
    assert main(["ablate", f"out={tmp_path}", "resume=true"]) == 2
    assert "not written by `aci ablate`" in capsys.readouterr().err


def test_a_sweep_writes_only_in_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    out = tmp_path / "l'été, (a=b) ${x}"
    assert sweep(out, "scenario=fetch", "workers=1") == 0
    assert [path.name for path in tmp_path.iterdir()] == ["l'été, (a=b) ${x}"]


def test_overwrite_leaves_other_files_alone(tmp_path):
    sweep(tmp_path, "scenario=fetch", "workers=1")
    (home,) = (tmp_path / "runs").iterdir()
    (home / "notes.txt").write_text("mine")
    assert sweep(tmp_path, "scenario=hazard", "workers=1", "overwrite=true") == 0
    assert {row["scenario"] for row in rows(tmp_path)} == {"hazard"}
    assert [path.name for path in home.iterdir()] == ["notes.txt"]

    (home / "results.csv").write_text("mine")
    assert sweep(home, "scenario=fetch", "overwrite=true") == 2
