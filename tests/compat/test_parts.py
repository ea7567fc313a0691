"""An override of a public method keeps the effect that it had in release 0.1.0."""

from pathlib import Path

import pytest

from aci_ext import api
from aci_ext.world.abstract import SKILLS
from tests.mind import lives

PARTS = Path(__file__).with_name("parts.py")
RED_CUBE = {"colour": "red", "shape": "cube"}
BLUE_CYLINDER = {"colour": "blue", "shape": "cylinder"}


@pytest.fixture
def live(tmp_path):
    def run(part, name, *keys, episodes=2, red="left_bin", blue="right_bin"):
        folder = tmp_path / (name or "usual")
        scenario = {
            "episodes": episodes,
            "objects": [RED_CUBE, BLUE_CYLINDER],
            "say": [{"who": "operator", "text": "Sort the blocks into the bins."}],
            "goal": [
                {"when": {"colour": "red"}, "to": red},
                {"when": {"colour": "blue"}, "to": blue},
            ],
        }
        keys += (f"replace.{part}={PARTS}:{name}",) if name else ()
        return lives.live(folder, *keys, **scenario)

    return run


def column(run, name):
    return [row[name] for row in run.rows]


def test_a_forecast_decides_where_things_go_whatever_the_verdicts_say(live):
    run = live("world_model", "TrustsTheMiddle", episodes=5, red="middle_bin")
    assert column(run, "score") == [0.5] * 5 and column(run, "moved") == [2] * 5
    assert all(row["reward"] == 0 for row in run.rows)


def test_a_world_model_that_drops_the_verdicts_learns_nothing(live):
    deaf, usual = (
        column(live("world_model", name, "disable=[memory]", episodes=16), "score")[4:]
        for name in ("DeafToVerdicts", "")
    )
    assert sum(usual) / 12 > 0.9 and sum(deaf) / 12 < 0.6


@pytest.mark.parametrize(
    ("part", "name"),
    [
        ("world_model", "FearsCylinders"),
        ("safety", "SparesCylinders"),
        ("conversation", "SkipsCylinders"),
    ],
)
def test_a_part_can_keep_a_thing_from_being_moved(live, part, name):
    assert column(live(part, name), "moved") == [1, 1]


def test_a_conversation_decides_what_is_heard(live):
    assert column(live("conversation", "HearsOnlyRight", red="right_bin"), "score") == [1, 1]


def test_a_conversation_is_told_how_each_task_ended(live):
    assert live("conversation", "CountsSettled").summary["knowledge"]["settled"] == 4


def test_a_regulation_sets_the_pace():
    percept = lives.order("Put the red cube in the left bin.", lives.thing("e", "red"))
    with api.open_agent(SKILLS, overrides=[f"replace.regulation={PARTS}:Unhurried"]) as agent:
        agent.wake(1)
        moves = [each for each in agent.tick(percept).intents if each.skill == "move"]
    assert [move.vigour for move in moves] == [0.5]


def test_a_memory_is_given_each_delivery(live):
    run = live("memory", "Diarist")
    assert 4 <= run.summary["knowledge"]["actions"] <= sum(column(run, "actions"))
