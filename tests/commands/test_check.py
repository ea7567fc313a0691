import re

import pytest
from PIL import Image

from aci_ext import cli
from aci_ext.checks.checkup import check
from aci_ext.run import headless
from aci_ext.world.scenario.reader import read_scenario
from tests.support import ROOT, config
from tests.world.stages import box, tabletop_with, usda

TASK = "scene: scene.usda\nsay: [Sort them.]\ngoal: [{to: left_bin}]\n"


def moved(name, position):
    return f'over "{name}" {{; double3 xformOp:translate = {position};}};'


def test_the_example_scene_is_ready_and_is_drawn(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["check", str(ROOT / "examples/mesh_scene/tidy.yaml")]) == 0
    said = capsys.readouterr().out
    assert said.count("reachable 100%  visible 100%") == 3
    assert "Warning" not in said
    with Image.open(tmp_path / "outputs/check/tidy.png") as picture:
        assert len(picture.getcolors(1_000_000)) > 500


@pytest.mark.parametrize("name", ["the example", "the manual"])
def test_the_agent_works_in_a_scene_of_ones_own(tmp_path, name):
    scenario = ROOT / "examples/mesh_scene/tidy.yaml"
    if name == "the manual":
        manual = (ROOT / "docs/scenes.md").read_text("utf-8")
        (tmp_path / "scene.usda").write_text(re.search(r"```usda\n(.*?)```", manual, re.S)[1])
        scenario = tmp_path / "s.yaml"
        scenario.write_text(
            "scene: scene.usda\nobjects: [{}]\ngoal: [{to: spare_bin}]\n"
            "say: ['Put {object} in {place}.']"
        )
    settings = config(f"scenario={scenario}", "episodes=1", f"out={tmp_path / 'out'}")
    (row,) = headless.run(settings, progress=False, report=False)
    assert (row["score"], row["failed_actions"]) == (1, 0)


def test_a_bin_out_of_reach_fails_the_check(tmp_path, capsys):
    tabletop_with(tmp_path, moved("left_bin", (0.9, 0.6, 0)))
    (tmp_path / "s.yaml").write_text(TASK + "objects: [{}]")
    assert cli.main(["check", str(tmp_path / "s.yaml"), f"out={tmp_path / 's.svg'}"]) == 1
    assert "Problem: all of left_bin is out of reach" in capsys.readouterr().out
    assert (tmp_path / "s.svg").exists()


SCREEN = box("screen", (0.7, 0, 0.5), (0.01, 0.5, 0.4), schemas="")
WIDE = box("b", (0, 0, 0), (0.1, 0.1, 0.03))
LEANING = f'def Xform "o" {{;{box("a", (0, 0, 0), (0.01, 0.03, 0.05))}'
LEANING += f"{box('b', (0.03, 0, 0.04), (0.06, 0.03, 0.03))}}}"


@pytest.mark.parametrize(
    ("changes", "thing", "finding", "serious"),
    [
        ("", None, None, False),
        (SCREEN, None, "of the spawn area is out of sight", True),
        (box("lid", (0.42, 0.35, 0.1), (0.3, 0.25, 0.01)), None, "left_bin is out of reach", True),
        (moved("right_bin", (0.9, -0.6, 0)), None, "all of right_bin is out of reach", False),
        ('over "camera" {; float focalLength = 8;}', None, "pixels wide", False),
        (box("post", (0.3, 0, 0.5), (0.05, 0.05, 0.2)), None, "not stay at its home", True),
        ("", WIDE, "is 10 cm across", False),
        ("", LEANING, "tips or rolls", False),
    ],
    ids=range(8),
)
def test_what_would_go_wrong_in_a_run_is_found(tmp_path, changes, thing, finding, serious):
    tabletop_with(tmp_path, changes)
    if thing:
        usda(tmp_path / "thing.usda", thing)
    (tmp_path / "s.yaml").write_text(TASK + f"objects: [{{{'usd: thing.usda' if thing else ''}}}]")
    findings = check(read_scenario(str(tmp_path / "s.yaml"), config().stage), seed=0).findings
    if finding is None:
        assert findings == []
    else:
        assert [each.serious for each in findings if finding in each.text] == [serious]
