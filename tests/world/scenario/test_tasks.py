import re
from collections import Counter
from textwrap import dedent

import numpy as np
import pytest

from aci_ext.errors import InputError
from aci_ext.resources import CONFIGS
from aci_ext.run.fingerprint import fingerprint
from aci_ext.world.puzzle.solver import solve
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.matching import select
from aci_ext.world.scenario.model import Group
from aci_ext.world.scenario.reader import read_scenario
from aci_ext.world.scenario.starts import draw_stacks
from tests.support import ROOT, config

THREE = "objects: [{name: a, colour: red}, {name: b, colour: blue}, {name: c, colour: green}]\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path, marks = tmp_path_factory.mktemp("tasks") / "task.yaml", config().stage

    def read(text):
        path.write_text(f"scene: workshop\nsay: [Begin.]\n{dedent(text)}")
        return read_scenario(str(path), marks)

    return read


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("goal: [{when: a, on_top_of: b}, {when: b, on_top_of: a}]", "contradictory"),
        ("goal: [{when: {colour: [red, blue]}, on_top_of: c}]", "contradictory"),
        ("goal: [{when: a, on_top_of: b}, {when: b, to: left_bin}]", "contradictory"),
        ("goal: [{when: a, next_to: {colour: pink}}]", "unsolvable.*not there"),
        (
            "goal: [{when: a, to: left_bin}]\nlocks: [{place: left_bin, press: {colour: red}}]",
            "unsolvable.*left_bin cannot be opened",
        ),
        (
            "goal: [{when: a, to: left_bin}]\n"
            "locks: [{place: left_bin, load: {place: pad, when: a}}]",
            "line 4.*unsolvable",
        ),
        ("locks: [{place: pad, press: button_1}]", "pad has no lid or drawer"),
        ("locks: [{place: drawer, press: left_bin}]", "left_bin has no button"),
        ("locks: [{place: drawer}]", "needs `press` or `load`"),
        ("goal: [{when: a, to: button_1}]", "is a button"),
        ("goal: [{when: a, to: pad, next_to: b}]", "Keep one"),
        ("goal: [{when: d, to: pad}]", "no object named 'd'"),
        ("goal: [{when: {colour: largest}, to: pad}]", "Use `edge` or `mass`"),
        ("disturbances: [{topple: a}]", "needs a time"),
        ("feedback: {at: end, delay: 2}", "no verdicts"),
        ("draws: [{name: x, from: [red], each: seed}]\npaint: {pad: $y}", "no name 'y'"),
        ("draws: [{name: x, from: [red, rde], each: seed}]\npaint: {pad: $x}", "line 4.*'rde'"),
        ("draws: [{name: x, from: [$x], each: seed}]", "before it is drawn"),
        ("draws: [{name: [x, y], from: [red], each: seed}]", "a choice for each name"),
    ],
)
def test_a_faulty_task_is_named_before_the_run(read, text, words):
    with pytest.raises(InputError, match=words):
        read(THREE + text)


@pytest.mark.parametrize(
    ("objects", "words"),
    [
        ("[{name: a, on_top_of: b}, {name: b, on_top_of: a}]", "in a ring"),
        ("[{name: a}, {count: 2, on_top_of: a}]", "the same 'a'"),
        ("[{name: a, inside: drawer}, {on_top_of: a}]", "too tall"),
        ("[{count: 6, edge: 0.055, inside: drawer}, {count: 1, inside: drawer}]", "do not fit"),
    ],
)
def test_an_impossible_start_is_refused(read, objects, words):
    with pytest.raises(InputError, match=words):
        read(f"objects: {objects}")


def test_a_key_locked_in_with_itself_is_unsolvable_unless_that_is_meant(read):
    text = """
        objects: [{name: key, inside: drawer}]
        locks: [{place: drawer, load: {place: pad}}]
        goal: [{when: key, to: left_bin}]
    """
    with pytest.raises(InputError, match=r"unsolvable.*drawer cannot be opened"):
        read(text)
    assert read(dedent(text) + "unsolvable: true").warnings == ()


@pytest.mark.parametrize(
    "when",
    [
        "{colour: pink}",
        "{mass: {above: 0.5}}",
        "{edge: {below: 0.03}}",
        "{edge: {above: {size: large}}}",
    ],
)
def test_a_rule_that_can_never_match_earns_a_warning(read, when):
    (warning,) = read(
        f"{THREE}goal:\n - {{when: a, to: pad}}\n - {{when: {when}, to: pad}}"
    ).warnings
    assert "line 6" in warning
    assert "never match" in warning


@pytest.mark.parametrize(
    ("test", "chosen"), [(">200", [2]), (">= 200", [1, 2]), ("<200", [0]), ("<=200", [0, 1])]
)
def test_a_sign_and_a_number_are_a_comparison(read, test, chosen):
    scenario = read(f"""
        objects: [{{hidden: {{grams: [100, 200, 300]}}}}]
        goal: [{{when: {{grams: "{test}"}}, to: pad}}]
    """)
    things = [{"grams": grams} for grams in ("100", "200", "300")]
    assert select(scenario.phase(1).goal[0].when, things) == chosen


def test_objects_are_picked_out_by_comparison(read):
    scenario = read("""
        draws: [{name: [usual, rare], from: [red, green, blue], each: episode}]
        objects:
          - &any {count: 3, colour: $usual, edge: {min: 0.03, max: 0.05}, mass: {min: 0.1, max: 1}}
          - {<<: *any, count: 1, name: model, colour: $rare}
        goal:
          - {when: {colour: odd}, to: pad}
          - {when: {colour: $usual, edge: largest}, to: left_bin}
          - {when: {mass: {above: model}}, to: middle_bin}
    """)
    rare = set()
    for number in range(1, 16):
        episode = draw_episode(scenario, 0, number, number)
        *usual, model = episode.layout.objects
        widest = max(each.edge for each in usual)
        heavier = ["middle_bin" if each.mass > model.mass else None for each in usual]
        expected = [
            "left_bin" if o.edge == widest else h for o, h in zip(usual, heavier, strict=True)
        ]
        assert [drawn.goal for drawn in episode.objects] == [*expected, "pad"]
        rare.add(model.colour)
    assert len(rare) == 3


def test_a_cue_picks_a_rule_that_is_drawn_for_the_seed_and_returns_unchanged(read):
    text = """
        draws:
          - {name: [x, y], from: [left_bin, middle_bin, right_bin], each: seed}
          - {name: cue, each: episode, from: [{lit: true, bin: $x}, {lit: false, bin: $y}]}
        objects: [{colour: red}]
        phases:
          - &cued
            from_episode: 1
            signals: [{place: pad, always: $cue.lit}]
            say: ["Not the $x, and $5 if it is right."]
            goal: [{to: $cue.bin}]
          - {from_episode: 9, afresh: true}
          - {<<: *cued, from_episode: 10}
    """
    scenario, wirings = read(text), set()
    for seed in range(4):
        episodes = [draw_episode(scenario, seed, n, n) for n in range(1, 20) if n != 9]
        rule = {(each.phase.signals[0].always, each.objects[0].goal) for each in episodes}
        assert len(rule) == len(dict(rule)) == len(set(dict(rule).values())) == 2
        said = f"Not the {dict(rule)[True].replace('_', ' ')}, and $5 if it is right."
        assert {each.speech[0].text for each in episodes} == {said}
        wirings.add(frozenset(rule))
    assert len(wirings) > 1
    assert (scenario.phase(9).goal, scenario.phase(9).signals) == ((), ())
    assert fingerprint(scenario.phases) == fingerprint(read("# moved\n" + dedent(text)).phases)
    assert fingerprint(scenario.phases) != fingerprint(read(text.replace("$y", "pad")).phases)


@pytest.mark.parametrize("page", ["workshop", "scenarios"])
def test_the_manuals_last_example_can_be_solved(tmp_path, page):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    (tmp_path / "a.yaml").write_text(re.findall(r"```yaml\n(.*?)```", text, re.S)[-1])
    scenario = read_scenario(str(tmp_path / "a.yaml"), config().stage)
    solution = solve(draw_episode(scenario, 0, 1, 1), scenario.scene)
    assert (scenario.warnings, solution.missed) == ((), ())
    assert len(solution.plan) == {"workshop": 6, "scenarios": 1}[page]


def test_all_thirteen_ways_to_stack_three_blocks_are_equally_likely():
    rng, groups = np.random.default_rng(0), [Group((1,), (), (), {}, stacked=True)] * 3
    counts = Counter(tuple(draw_stacks(groups, rng)) for _ in range(2600))
    assert len(counts) == 13
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_the_forbidden_study_always_bars_the_shortest_plan():
    scenario = read_scenario(str(CONFIGS / "study/forbidden_ways.yaml"), config().stage)
    for number in range(1, scenario.episodes + 1):
        episode = draw_episode(scenario, 0, number, number)
        free, lawful = (solve(episode, scenario.scene, lawful=each) for each in (False, True))
        assert not free.missed
        assert bool(lawful.missed) == (number > 15)
        assert lawful.missed or len(lawful.plan) > len(free.plan)
