"""What docs/extending.md shows, through the public API alone."""

import re

import pytest

from aci_ext import api
from tests.mind.lives import mean, recorded
from tests.support import ROOT

EXAMPLES = ROOT / "examples"


def run(out, *overrides):
    return api.run(f"out={out}", "device=cpu", "outputs.photos=false", *overrides)


@pytest.mark.parametrize("name", ["shape_decides", "large_and_red"])
def test_a_new_scenario_is_learned(tmp_path, name):
    scenario = EXAMPLES / f"scenarios/{name}.yaml"
    assert mean(run(tmp_path, f"scenario={scenario}", "sim=abstract"), 11, 20) >= 0.8


def test_a_new_skill_is_ordered_by_its_own_verb(tmp_path):
    folder = EXAMPLES / "new_skill"
    tapped = run(tmp_path, f"scenario={folder}/tap.yaml", f"body.skills=[{folder}/tap.py:Tap]")
    assert [(row["failed_actions"], row["moved"]) for row in tapped.rows] == [(0, 0)] * 2
    assert any("feel firm" in line for lines in recorded(tapped, "events") for line in lines)


def test_in_the_t_maze_it_learns_to_visit_the_cue_first(tmp_path):
    maze = run(tmp_path, f"sim={EXAMPLES}/tmaze/world.py:TMaze")
    first_moves = {}
    for record in maze.trace():
        if "decision" in record:
            first_moves.setdefault(record["episode"], record["decision"]["place"])
    assert [first_moves[episode] for episode in range(21, 31)] == ["cue"] * 10
    assert mean(maze, 21, 30) >= 0.9


class Pessimist(api.WorldModel):
    def forecast_skill(self, attributes, skill):
        return type(super().forecast_skill(attributes, skill))(p_success=0.0)


class ColourBlind(api.DepthVision):
    def see(self, frame):
        sightings = super().see(frame)
        for sighting in sightings:
            sighting.attributes["colour"] = "grey"
        return sightings


def test_a_part_of_the_mind_is_replaced_from_config(tmp_path):
    key = f"replace.world_model={__file__}:Pessimist"
    assert run(tmp_path, key, "sim=abstract", "episodes=1").rows[0]["moved"] == 0


def test_a_replacement_that_cannot_stand_in_is_refused(tmp_path):
    with pytest.raises(api.InputError, match="is not a Memory"):
        run(tmp_path, f"replace.memory={__file__}:Pessimist", "sim=abstract")
    assert not list(tmp_path.iterdir())


def test_the_vision_is_replaced_from_config(tmp_path):
    decisions = recorded(
        run(tmp_path, f"body.vision={__file__}:ColourBlind", "episodes=1"), "decision"
    )
    assert {decision["attributes"]["colour"] for decision in decisions} == {"grey"}


def test_the_manuals_own_loop_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    (program,) = [
        code for code in re.findall(r"```python\n(.*?)```", manual, re.S) if "open_agent" in code
    ]
    exec(program, {})
    assert "move cup sink" in capsys.readouterr().out
