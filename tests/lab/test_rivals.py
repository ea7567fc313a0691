from statistics import fmean

import pytest

from aci_ext.lab.baselines.ground_operator import GroundOperator
from tests.mind.lives import SORT, live, mean, results

QUIET = "outputs.trace=false"
COLOURS = ["red", "green", "blue", "yellow", "orange", "purple", "pink", "cyan", "white", "black"]
DRAWER = {
    "scene": "workshop",
    "time_limit": 400,
    "objects": [{"colour": ["red", "green", "blue"]}],
    "locks": [{"place": "drawer", "press": "button_2"}],
    "say": ["Open the drawer."],
    "goal": [{"open": "drawer"}, {"to": "anywhere"}],
}


def by_shape(cube, cylinder):
    return [{"when": {"shape": "cube"}, "to": cube}, {"to": cylinder}]


@pytest.mark.parametrize(
    ("agent", "least", "most"),
    [("random", 0.2, 0.45), ("tabular", 0.6, 1), ("pymdp", 0.6, 1), ("ideal", 0.9, 1)],
)
def test_each_baseline_learns_as_it_should(tmp_path, agent, least, most):
    run = live(tmp_path, f"agent={agent}", "episodes=40", QUIET)
    assert least <= mean(run, 21, 40) <= most


def test_learners_over_attributes_share_between_kinds_where_a_table_cannot(tmp_path):
    things = {"colour": COLOURS, "shape": ["cube", "cylinder"], "size": ["small", "large"]}
    task = {"objects": [{"count": 3, **things}], "goal": by_shape("left_bin", "right_bin")}
    scores = {
        agent: mean(
            live(tmp_path / agent, f"agent={agent}", "episodes=10", QUIET, say=SORT, **task), 5, 10
        )
        for agent in ("tabular", "linear", "bandit")
    }
    assert min(scores["linear"], scores["bandit"]) >= 0.8 > 0.6 > scores["tabular"]


def test_the_linear_learner_carries_likeness_to_new_colours(tmp_path):
    assert mean(live(tmp_path, "agent=linear", "scenario=transfer", QUIET), 16, 17) > 0.8


def test_told_to_weigh_it_learns_a_threshold_on_mass(tmp_path):
    objects = [{"count": 3, "colour": "red", "mass": {"min": 0.08, "max": 0.42}}]
    goal = [{"when": {"mass": {"above": 0.25}}, "to": "left_bin"}, {"to": "right_bin"}]
    keys = ["agent=linear", "baseline.weigh=true", "episodes=16", QUIET]
    assert mean(live(tmp_path / "run", *keys, objects=objects, goal=goal, say=SORT), 9, 16) > 0.8


def test_a_rival_learns_from_a_score_alone(tmp_path):
    task = {"objects": [{"colour": "red"}], "goal": [{"to": "right_bin"}], "say": SORT}
    keys = ["agent=tabular", "episodes=8", QUIET]
    assert mean(live(tmp_path / "run", *keys, **task, feedback={"at": "end"}), 4, 8) == 1


@pytest.mark.parametrize(("scenes", "kept"), [("true", 1), ("false", 0)])
def test_by_scene_a_rival_keeps_each_askers_rule(tmp_path, scenes, kept):
    def phase(first, who, place):
        return {"from_episode": first, "say": [SORT[0] | {"who": who}], "goal": [{"to": place}]}

    phases = [phase(1, "ann", "left_bin"), phase(4, "bo", "right_bin"), phase(9, "ann", "left_bin")]
    keys = ["agent=tabular", f"baseline.scenes={scenes}", "episodes=9", QUIET]
    run = live(tmp_path / "run", *keys, objects=[{"colour": "red"}], phases=phases)
    assert mean(run, 9, 9) == kept


def test_learners_find_a_short_way_where_chance_stays_slow(tmp_path):
    steps = {}
    for agent, episodes in {"random": 8, "tabular": 24, "model": 8}.items():
        keys = [f"agent={agent}", f"episodes={episodes}", QUIET]
        rows = live(tmp_path / agent, *keys, **DRAWER).rows[-4:]
        assert [row["fewest_steps"] for row in rows] == [2] * 4
        steps[agent] = fmean(row["steps"] for row in rows)
    assert steps["model"] == 2
    assert steps["tabular"] < steps["random"] / 2


@pytest.mark.parametrize("keys", [["agent=bandit"], ["agent=model", "scenario=tower"]])
def test_a_resumed_rival_goes_on_as_if_it_had_never_stopped(tmp_path, keys):
    whole = live(tmp_path / "whole", *keys, "episodes=4", QUIET)
    live(tmp_path / "cut", *keys, "episodes=2", QUIET)
    resumed = live(tmp_path / "cut", *keys, "episodes=4", QUIET, "resume=true")
    assert results(resumed) == results(whole)


def test_a_ground_operator_finds_what_it_needs_and_what_bars_it():
    key, bolt, noise, opened = 1, 2, 4, 8
    operator = GroundOperator()
    for before in (key, key | noise):
        operator.note(before, before | opened)
    for before in (noise, key | bolt):
        operator.note(before, None)
    assert (operator.needs, operator.bars) == (key, bolt)
    assert operator.applied(key | 16) == key | 16 | opened
    assert operator.applied(key | bolt | noise) is None
