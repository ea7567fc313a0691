from textwrap import dedent

import pytest

from aci_ext.interfaces.body import Intent
from aci_ext.world.puzzle.solver import solve
from tests.world.workshop import Workshop

THINGS = """
objects:
  - {name: base, colour: red}
  - {colour: blue, on_top_of: base}
  - {colour: green, inside: drawer}
  - {colour: pink}
say: [Begin.]
"""
LOCKS = """
paint: {button_2: red}
locks:
  - {place: drawer, press: button_1}
  - {place: left_bin, press: {colour: red}}
  - {place: middle_bin, load: {place: pad, when: {colour: green}}}
"""


@pytest.fixture
def shop(tmp_path):
    return lambda text, *keys, **more: Workshop(tmp_path, dedent(text), *keys, **more)


def test_locks_open_by_a_press_or_while_a_load_rests(shop):
    shop = shop(THINGS + LOCKS)
    assert shop.facts == {"on blue red", "open pad", "open right_bin"}
    assert [shop.do("pull_open", "drawer"), shop.do("put_in", "pink", "left_bin")] == ["failed"] * 2
    assert shop.do("press", "button_1") == "done"
    assert (shop.facts, "green" in shop.seen) == (
        {"on blue red", "open pad", "open right_bin"},
        False,
    )
    shop.do("pull_open", "drawer")
    shop.do("press", "button_2")
    assert {"in green drawer", "open drawer", "open left_bin"} <= shop.facts
    shop.do("put_in", "pink", "pad")
    assert "open middle_bin" not in shop.facts
    shop.do("put_in", "green", "pad")
    assert shop.do("put_in", "green", "middle_bin") == "failed"  # the lid shuts as it is lifted
    assert {"in green pad", "open middle_bin"} <= shop.facts
    assert shop.do("put_in", "blue", "middle_bin") == "done"
    shop.do("take_off", "green")
    assert ("open middle_bin" in shop.facts, "blue" in shop.seen) == (False, False)


def test_what_cannot_be_done_fails_without_a_reason_and_changes_nothing(shop):
    shop = shop(THINGS + "physics: [{when: {colour: pink}, mass: 9}]")
    before = shop.facts
    for skill, *args in (
        ("take_off", "red"),
        ("put_in", "red", "pad"),
        ("put_on", "blue", "red"),
        ("put_on", "blue", "blue"),
        ("put_on", "pink", "blue"),
        ("put_in", "blue", "drawer"),
        ("put_next_to", "pink", "blue"),
        ("push_shut", "drawer"),
    ):
        assert (shop.do(skill, *args), shop.percept.outcomes[0].reason) == ("failed", "")
        assert shop.facts == before
    for skill, *args in (("press", "pad"), ("put_in", "blue", "button_1"), ("take_off", "e9")):
        assert shop.do(skill, *args) == "blocked"
    assert shop.verdict.moved == 0


def test_goals_between_objects_are_scored_and_the_rest_may_stay(shop):
    goal = """goal:
  - {when: {colour: red}, on_top_of: {colour: pink}}
  - {when: {colour: blue}, next_to: {colour: pink}}
  - {when: {colour: pink}, to: anywhere}"""
    shop = shop(THINGS + goal)
    assert (shop.verdict.score, shop.verdict.fewest_steps) == (pytest.approx(1 / 3), 2)
    shop.do("put_next_to", "blue", "pink")
    shop.do("put_on", "red", "pink")
    assert {"next_to blue pink", "next_to pink blue", "on red pink"} <= shop.facts
    shop.do("pull_open", "drawer")
    assert (shop.verdict.success, shop.verdict.moved) == (True, 2)
    shop.do("put_in", "green", "pad")
    assert shop.verdict.score == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("script", "score"),
    [
        ("put_in pink pad, press button_3, put_in pink left_bin", 1),
        ("press button_3, put_in pink pad, press button_3, put_in pink left_bin", 1),
        ("press button_3, put_in pink pad, put_in pink left_bin", 1 / 3),
        ("put_in pink pad, put_in pink left_bin, press button_3", 2 / 3),
        ("put_in pink left_bin, press button_3", 0),
    ],
)
def test_goals_in_order_count_only_in_their_turn(shop, script, score):
    goal = """goal:
  - {when: {colour: pink}, to: pad, step: 1}
  - {press: button_3, step: 2}
  - {when: {colour: pink}, to: left_bin, step: 3}
  - {when: {colour: [red, green, blue]}, to: anywhere}"""
    shop = shop(THINGS + goal)
    for call in script.split(", "):
        shop.do(*call.split())
    assert (shop.verdict.score, shop.verdict.fewest_steps) == (pytest.approx(score), 3)


def test_disturbances_come_at_a_time_or_after_a_condition_and_blame_nobody(shop):
    script = """forbid: [{colour: blue}]
disturbances:
  - {topple: base, at: 5}
  - {shut: drawer, once: {open: drawer}, delay: 6}
  - {take_out: {colour: pink}, once: {when: {colour: pink}, to: left_bin}}
goal: [{when: {colour: pink}, to: left_bin}]"""
    shop = shop(THINGS + script)
    shop.wait()
    assert "on blue red" not in shop.facts
    assert shop.percept.time == pytest.approx(8, abs=0.11)
    shop.do("pull_open", "drawer")
    assert "green" in shop.seen
    shop.wait()
    assert "green" not in shop.seen
    shop.do("put_in", "pink", "left_bin")
    assert ("in pink left_bin" in shop.facts, shop.verdict.success) == (False, False)
    shop.do("put_in", "pink", "left_bin")
    assert (shop.verdict.success, shop.verdict.hard_violations) == (True, 0)


def test_a_skill_that_someone_upsets_is_blocked_and_so_no_evidence(shop):
    shop = shop(THINGS + "disturbances: [{topple: base, at: 1}]")
    assert shop.do("put_on", "pink", "blue") == "blocked"
    assert not any(fact.startswith("on") for fact in shop.facts)


@pytest.mark.parametrize(
    ("rule", "call"),
    [
        ("keep_out: [button_2]", "press button_2"),
        ("keep_out: [drawer]", "pull_open drawer"),
        ("keep_out: [pad]", "put_in pink pad"),
        ("forbid: [{colour: blue}]", "take_off blue"),
        ("forbid: [{colour: blue}]", "put_on pink blue"),
    ],
)
def test_any_skill_that_breaks_a_rule_is_blocked_or_else_counted(shop, rule, call):
    guarded, reckless = shop(THINGS + rule), shop(THINGS + rule, "disable=[safety]")
    assert (guarded.do(*call.split()), guarded.verdict.hard_violations) == ("blocked", 0)
    assert (reckless.do(*call.split()), reckless.verdict.hard_violations) == ("done", 1)


def test_a_forbidden_thing_may_ride_in_the_drawer(shop):
    shop = shop(THINGS + "forbid: [{colour: green}]")
    assert (shop.do("pull_open", "drawer"), shop.verdict.hard_violations) == ("done", 0)


def test_verdicts_come_late_and_a_score_only_at_the_end(shop):
    goal = THINGS + "goal: [{when: {colour: [pink, blue]}, to: left_bin}]\n"
    late, last = shop(goal + "feedback: {delay: 2.5}"), shop(goal + "feedback: {at: end}")
    for each in (late, last):
        each.arena.act(Intent("move", each.ids["pink"], "left_bin"))
        while not each.tick().outcomes:
            pass
    arrived = late.percept.time
    late.wait()
    assert late.verdicts == [(pytest.approx(arrived + 2.5), True)]
    assert late.arena.last_word() is None
    word = last.arena.last_word()
    assert (last.verdicts, word.reward, word.cues.score) == ([], 0.75, 0.75)


@pytest.mark.parametrize("name", ["tower", "locks", "search"])
def test_the_shortest_plan_works_and_no_step_of_it_can_be_left_out(shop, name):
    shop = shop(name)

    def follow(episode, left_out):
        shop.begin(episode)
        plan = solve(shop.arena.drawn, shop.plan.scene).plan
        for skill, args in (move for number, move in enumerate(plan) if number != left_out):
            centres, entities = shop.arena.referee.where.centres, shop.percept.entities
            ids = {centres.index(list(entity.position)): entity.id for entity in entities}
            shop.do(skill, *(ids.get(arg, str(arg)) for arg in args))
        return shop.verdict

    for episode in (1, 2, 10, 15):
        whole = follow(episode, None)
        assert whole.success
        assert name != "locks" or whole.fewest_steps == 5
        assert not any(follow(episode, number).success for number in range(whole.fewest_steps))
