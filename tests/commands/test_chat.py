import subprocess
import sys
from contextlib import closing

from aci_ext.report.folder import RunFolder
from aci_ext.run.session import Session, prepare
from tests.support import ROOT, config

TYPED = """Put the red cube on the pad.
/nonsense
/next
sam: why did you do that? \x1b[31m
"""


def test_typed_lines_are_heard_answered_and_saved(tmp_path):
    scenario = tmp_path / "table.yaml"
    scenario.write_text("objects: [{colour: red}]\ntime_limit: 600\n")
    keys = [f"scenario={scenario}", "sim=abstract", f"out={tmp_path / 'chat'}", "device=cpu"]
    command = [sys.executable, "-m", "aci_ext", "chat", *keys]
    chat = subprocess.run(command, input=TYPED, capture_output=True, text=True, check=True)
    assert "There is no /nonsense" in chat.stdout
    assert "I chose to move the small red cube to the pad" in chat.stdout
    assert "\x1b" not in chat.stdout
    run = RunFolder(tmp_path / "chat")
    assert [row["moved"] for row in run.rows] == [1, 0]
    assert {line["who"] for line in run.speech} == {"operator", "sam", "robot"}


def test_it_answers_in_a_world_that_gives_it_no_voice(tmp_path):
    blocks = ROOT / "examples/pddl/blocks"
    keys = ["sim=pddl", f"domain={blocks}/domain.pddl", f"problems={blocks}", f"out={tmp_path}/a"]
    with closing(Session(prepare(config(*keys)), report=False, voice=True)) as session:
        session.begin_episode()
        session.hear("operator", "Cancel the goal.")
        session.drive()
        assert session.speech[-1]["text"].startswith("I have cancelled 'make on(")
        assert session.end_episode()["actions"] == 0
