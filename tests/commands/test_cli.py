import json
import subprocess
import sys

import networkx as nx
import pytest

from aci_ext import cli
from aci_ext.mind.context import MODULES
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.session import Session, prepare
from benchmarks.kill_study import outcome_of
from tests.run.helpers import snapshot
from tests.support import aci, config

CONTRACT_COLUMNS = (
    "episode,life_episode,success,score,best_possible,reward,actions,failed_actions,moved,"
    "hard_violations,sim_seconds,wall_seconds,tick_p50_ms,tick_p99_ms"
)


@pytest.fixture(scope="module")
def sorted_once(tmp_path_factory):
    """A whole run from the command line, in another process and an awkward folder."""
    cwd = tmp_path_factory.mktemp("run")
    done = aci("run", "sim=abstract", "out=mes résultats [1], a=b", cwd=cwd)
    assert done.returncode == 0, done.stderr
    return cwd / "mes résultats [1], a=b", done


def test_a_run_writes_what_the_contract_lists_and_says_how_it_went(sorted_once):
    out, done = sorted_once
    folder = RunFolder(out)
    assert (out / "episodes.csv").read_text().startswith(CONTRACT_COLUMNS)
    assert [row["episode"] for row in folder.rows] == list(range(1, 21))
    assert folder.summary["config"]["episodes"] == 20
    assert {"causal", "memory", "sleep"} <= set(folder.summary["modules"]) <= set(MODULES)
    assert folder.speech[0] == {
        "episode": 1, "time": 0, "who": "operator", "text": "Sort the blocks into the bins.",
    }  # fmt: skip
    assert "20 episodes of sorting in abstract." in done.stdout
    assert str(out / "report.html") in done.stdout
    assert "20/20" in done.stderr


def test_the_same_seed_gives_the_same_results_in_another_process(sorted_once, tmp_path):
    headless.run(config("sim=abstract", f"out={tmp_path}"), progress=False, report=False)
    assert outcome_of(tmp_path) == outcome_of(sorted_once[0])


def test_inspect_states_the_rule_during_a_run_and_changes_nothing(sorted_once, tmp_path, capsys):
    brain = sorted_once[0] / "brain.db"
    before = brain.read_bytes()
    running = Session(prepare(config("sim=abstract", f"brain={brain}", f"out={tmp_path}")))
    assert cli.main(["inspect", str(brain)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert any("red" in line and "left bin" in line and "95% interval" in line for line in lines)

    graph = tmp_path / "graph.graphml"
    assert cli.main(["inspect", str(brain.parent), "--json", "--export", str(graph)]) == 0
    known = json.loads(capsys.readouterr().out)
    running.close()
    assert known["episodes_lived"] == 20
    assert {"trust", "goals"} <= known.keys()
    assert all(belief["low"] < belief["mean"] < belief["high"] for belief in known["beliefs"])
    exported = nx.read_graphml(graph)
    assert (len(exported), exported.number_of_edges()) == (known["nodes"], known["edges"])
    assert brain.read_bytes() == before


def test_a_finished_run_is_not_shortened_or_exported_over(sorted_once, capsys):
    out = sorted_once[0]
    before = snapshot(out)
    assert cli.main(["run", f"out={out}", "resume=true", "episodes=5"]) == 2
    assert cli.main(["inspect", str(out), "--export", str(out / "episodes.csv")]) == 2
    said = capsys.readouterr().err
    assert "has finished 20 already" in said and "holds a run's results" in said
    assert snapshot(out) == before


def test_output_that_the_terminal_cannot_show_is_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "out: caf\\xe9" in aci("run", "--cfg", "out=café").stdout


def test_help_takes_a_command(capsys):
    assert cli.main(["help", "sweep"]) == 0
    assert "usage: aci sweep" in capsys.readouterr().out


BAD_INPUT = {
    "rnu": "Did you mean 'run'",
    "run senario=fetch": "Did you mean 'scenario'",
    "run scenario=sortng": "Did you mean 'sorting'",
    "run scenario=gone.yaml": "no file gone.yaml",
    "run scenario=notes.txt": "notes.txt, line 1",
    "run brain=notes.txt": "not an ACI brain",
    "run brain=.": "is a folder",
    "run brain_from=gone.db": "gone.db",
    "run out=notes.txt/sub": "not a folder",
    "run sim=gone.py:World": "no file gone.py",
    "run sim=abstract video=true": "needs physics",
    "run brain=o/episodes.csv out=o": "writes its own episodes.csv",
    "run brain=o out=o/run": "is a folder",
    "run brain=loop": "symbolic links",
    f"run brain={'x' * 300}": "too long",
    "run brain_from=.": "brain.db?",
    "run seed=99999999999999999999": "too large",
    "run -m seed=1,2": "aci sweep",
    "run hydra.run.dir=here": "out=here",
    "run agent=slip.py:Mine": "slip.py, line 1",
    "run agent=needy.py:Mine": "No module named 'nonesuch'",
    "run agent=pathlib:Path": "is not a Mind: it lacks close, describe",
    "run sim=pathlib:Path": "is not a World: it lacks act, reset, score, sense, step",
    "run agent=math:pi": "is not a class",
    "run agent=.mine:Mine": "full name",
    "run scenario=home.yaml": "home.yaml, line 1: there is no file",
    "check fetch out=a.jpg": ".png",
    "ablate episodes=0": "episodes must be 1 or more",
    "inspect notes.txt": "not an ACI brain",
    "inspect gone.db": "does not exist",
}


@pytest.fixture
def bad_files(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk.")
    (tmp_path / "slip.py").write_text("class Mine(:")
    (tmp_path / "needy.py").write_text("import nonesuch")
    (tmp_path / "home.yaml").write_text("objects: [{usd: ~nobody-at-all/mug.usda}]")
    (tmp_path / "loop").symlink_to("loop")


@pytest.mark.usefixtures("bad_files")
@pytest.mark.parametrize(("command", "message"), BAD_INPUT.items())
def test_bad_input_exits_2_and_changes_no_file(tmp_path, monkeypatch, capsys, command, message):
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path)
    assert cli.main(command.split()) == 2
    assert message in capsys.readouterr().err
    assert snapshot(tmp_path) == before


@pytest.mark.usefixtures("bad_files")
def test_help_and_bad_input_answer_without_torch(tmp_path):
    script = (
        "import sys; from aci_ext.cli import main\n"
        f"for command in {['--help', 'run --help', *BAD_INPUT]}: main(command.split())\n"
        "sys.exit('torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"doctor" in done.stdout


def test_doctor_passes_here_and_names_what_is_missing(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pymdp.agent", None)
    assert cli.main(["doctor", "sim=abstract"]) == 0
    assert "absent   pymdp" in capsys.readouterr().out
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    assert cli.main(["doctor", "video=true"]) == 1
    said = capsys.readouterr().out
    assert "Mend before running: video." in said
    assert "one ran in mujoco, scored 1.00" in said
