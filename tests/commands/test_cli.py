import json
import subprocess
import sys

import networkx as nx
import pytest

from aci_ext import cli
from aci_ext.lab.kill_study import outcome_of
from aci_ext.mind.context import MODULES
from aci_ext.report.folder import RunFolder
from aci_ext.run.session import Session, prepare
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
    assert cli.main(["run", "sim=abstract", f"out={tmp_path}"]) == 0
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
    "inspect notes.txt": "not an ACI brain",
    "inspect gone.db": "does not exist",
}


@pytest.mark.parametrize(("command", "message"), BAD_INPUT.items())
def test_bad_input_exits_2_and_changes_no_file(tmp_path, monkeypatch, capsys, command, message):
    (tmp_path / "notes.txt").write_text("Buy milk.")
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path)
    assert cli.main(command.split()) == 2
    assert message in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_help_and_bad_input_answer_without_torch(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk.")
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
