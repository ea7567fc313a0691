import math
from collections import Counter
from itertools import combinations

import pytest

from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import read_scenario
from aci_ext.world.scene.objects import footprint
from tests.support import config


@pytest.fixture
def draws(tmp_path):
    def draws(text, count=100):
        (tmp_path / "s.yaml").write_text(text)
        scenario = read_scenario(str(tmp_path / "s.yaml"), config().stage)
        return [draw_episode(scenario, 0, n, n) for n in range(1, count + 1)]

    return draws


def test_a_draw_depends_on_the_seed_and_the_life_episode_alone():
    scenario = read_scenario("sorting", config().stage)
    drawn = draw_episode(scenario, 1, 2, 7)
    assert drawn == draw_episode(scenario, 1, 5, 7)
    assert drawn != draw_episode(scenario, 2, 2, 7)
    assert drawn != draw_episode(scenario, 1, 2, 8)


@pytest.mark.parametrize("count", [3, 6, 8])
def test_objects_stand_apart_inside_the_spawn_area(draws, count):
    area = read_scenario("sorting", config().stage).scene.spawn_area
    for episode in draws(f"objects: [{{count: {count}, size: large}}]", 10):
        objects = episode.layout.objects
        radius = footprint(objects[0].kind)
        assert len(objects) == count
        for thing in objects:
            x, y, z = thing.position
            assert area.contains((x - radius, y - radius, z), 1e-6)
            assert area.contains((x + radius, y + radius, z), 1e-6)
        for one, other in combinations(objects, 2):
            assert math.dist(one.position, other.position) >= 2 * radius + 0.0299


def test_objects_are_put_down_clear_of_a_keep_out_box(draws):
    for episode in draws(
        "objects: [{count: 3}]\nkeep_out: [{min: [0,0.05,0], max: [1,0.2,1]}]", 20
    ):
        assert all(thing.position[1] < 0 for thing in episode.layout.objects)


def test_named_objects_look_different_even_when_only_one_draw_allows_it(draws):
    text = """
        objects:
          - {colour: [red, green, blue]}
          - {colour: [red, green]}
          - {colour: red}
          - {colour: black, count: 2}
        goal: [{when: {colour: [red, green, blue]}, to: pad}]
        say: ["{object} goes on {place}."]
    """
    for episode in draws(text, 20):
        assert [line.text for line in episode.speech] == [
            f"The small {colour} cube goes on the pad." for colour in ("blue", "green", "red")
        ]


def test_draws_feedback_and_advice_have_the_stated_rates(draws):
    text = """
        objects: [{count: 3, colour: [red, green, blue], shape: [cube, cylinder]}]
        goal: [{to: [left_bin, left_bin, right_bin]}]
        feedback: {accuracy: 0.8}
        advisers: [{name: a, reliability: 0.3}]
    """
    seen = Counter()
    for episode in draws(text, 2000):
        for drawn, line in zip(episode.objects, episode.speech, strict=True):
            assert line.text.startswith(f"The {drawn.look.name} belongs in the ")
            assert line.text.endswith(" bin.")
            seen["advised rightly"] += drawn.goal.replace("_", " ") in line.text
            seen["misreported"] += drawn.misreported
            seen["left"] += drawn.goal == "left_bin"
            seen["red"] += drawn.look.colour == "red"
    expected = {"advised rightly": 0.3, "misreported": 0.2, "left": 2 / 3, "red": 1 / 3}
    assert {name: n / 6000 for name, n in seen.items()} == pytest.approx(expected, abs=0.025)


def test_reversal_changes_every_colours_bin_at_21():
    scenario = read_scenario("reversal", config().stage)
    for life in range(1, 10):
        before, after = (draw_episode(scenario, 0, episode, life).objects for episode in (20, 21))
        assert all(
            a.look == b.look and a.goal != b.goal for a, b in zip(before, after, strict=True)
        )


def test_edges_and_masses_are_drawn_evenly_and_rules_compare_them(tmp_path):
    (tmp_path / "task.yaml").write_text("""
objects: [{count: 3, edge: {min: 0.03, max: 0.055}, mass: {min: 0.05, max: 0.6}}]
goal: [{when: {mass: {above: 0.2}}, to: left_bin}, {when: {size: large}, to: right_bin}]""")
    scenario = read_scenario(str(tmp_path / "task.yaml"), config().stage)
    edges = []
    for episode in (draw_episode(scenario, 0, 1, number) for number in range(100)):
        for thing, drawn in zip(episode.layout.objects, episode.objects, strict=True):
            light = "right_bin" if thing.edge > 0.0425 else None
            assert drawn.goal == ("left_bin" if thing.mass > 0.2 else light)
            assert 0.05 <= thing.mass <= 0.6
            edges.append(thing.edge)
    assert sorted(edges)[::75] == pytest.approx([0.03, 0.03625, 0.0425, 0.04875], abs=0.002)
