"""Each transmitter, clamped low and then high, in the whole agent."""

import pytest

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import MODULES
from benchmarks.language_study.bench import Table
from tests.mind.language.test_orders import SCENE
from tests.mind.lives import SORT, awake, live, order, recorded, thing

LOW, HIGH = 0.05, 0.95
HEAVY = {"objects": [{"colour": "blue"}], "physics": [{"when": {}, "mass": 8}], "say": SORT}
NO_SECOND_CHANCES = ("episodes=6", "world_model.retry_gap=100")  # so that only the weights decide


def clamped(name, level):
    return f"neuromod.clamp.{name}={level}"


def chosen(run, role):
    return sum(each["options"][0]["role"] == role for each in recorded(run, "decision"))


def gives_up(run):
    """The first episode, from 0, in which it does not try."""
    return [row["failed_actions"] for row in run.rows].index(0)


@pytest.fixture
def lives(tmp_path):
    def low_and_high(name, *overrides, **scenario):
        return [
            live(tmp_path / str(level), clamped(name, level), *overrides, **scenario)
            for level in (LOW, HIGH)
        ]

    return low_and_high


def test_dopamine_explores(lives):
    low, high = lives("dopamine", "episodes=6")
    assert chosen(high, "probe") > chosen(low, "probe")


def test_serotonin_gives_up_a_risky_lift_sooner(lives):
    low, high = map(gives_up, lives("serotonin", *NO_SECOND_CHANCES, **HEAVY))
    assert 0 < high < low


def test_norepinephrine_narrows_the_search(lives):
    table = {"objects": [{"count": 4, "colour": ["red", "green", "blue"]}], "say": SORT}
    low, high = lives("norepinephrine", "episodes=3", **table)
    assert sum(recorded(high, "paths")) < sum(recorded(low, "paths"))


def test_oxytocin_takes_advice_over_finding_out():
    def first_choice(level):
        agent = awake(clamped("oxytocin", level))
        advice = [Speech(who, "The red cube belongs in the right bin.") for who in "abcd"]
        Table(SCENE).talk(agent, [*advice, "Sort the red cube."])
        options = agent.parts.knowledge.decisions[0].options
        advised, other = (
            next(o.score for o in options if o.role == "deliver" and o.detail["place"] == place)
            for place in ("right_bin", "left_bin")
        )
        return advised - other

    assert first_choice(HIGH) > 2 * first_choice(LOW) > 0


def test_testosterone_skips_slow_tests_on_the_way_to_the_goal(lives):
    low, high = lives("testosterone", "episodes=6", "cycle.second_cost=0.04")
    assert chosen(high, "probe") < chosen(low, "probe")


def test_low_histamine_naps(lives):
    low, high = lives("histamine", "episodes=2")
    assert recorded(low, "stage").count("nap") > recorded(high, "stage").count("nap") == 0


def test_orexin_moves_with_vigour():
    def vigour(level):
        tick = awake(clamped("orexin", level)).tick(
            order("Put the red cube in the left bin.", thing("a", "red"))
        )
        return next(intent.vigour for intent in tick.intents if intent.skill == "move")

    assert vigour(HIGH) > 1 > vigour(LOW)


def test_the_bold_temperament_keeps_at_a_failing_lift_for_longer(tmp_path):
    bold, cautious = (
        gives_up(live(tmp_path / name, f"temperament={name}", *NO_SECOND_CHANCES, **HEAVY))
        for name in ("bold", "cautious")
    )
    assert bold > cautious


def test_every_module_works_in_an_ordinary_run_and_can_be_switched_off(tmp_path):
    with_no_llm = set(MODULES) - {"monologue", "thought_buffer"}
    work = live(tmp_path / "on").summary["modules"]
    assert {name for name, count in work.items() if count} == with_no_llm
    bare = live(tmp_path / "off", f"disable=[{','.join(MODULES)}]", "episodes=2")
    assert bare.summary["modules"] == {}
    assert [row["moved"] for row in bare.rows] == [3, 3]
