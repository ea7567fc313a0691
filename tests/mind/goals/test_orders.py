"""Spoken orders: how each ends, which of two holds, and whose turn it is."""

import pytest

from aci_ext.mind.brain.store import BrainStore
from tests.mind.goals.desk import PLACES, Desk, cubes
from tests.mind.lives import live, recorded

BINS = ("left_bin", "middle_bin", "right_bin")
RED_LEFT = "Put the red cube in the left bin."


def told(*lines, **options):
    desk = Desk(cubes("red", "blue"), PLACES, **options)
    for line in lines:
        desk.say(line)
    return desk


@pytest.mark.parametrize(
    ("outcomes", "event"),
    [
        (("done", "done"), "fulfilled"),
        (("done", "rejected"), "failed: a delivery was rejected"),
        (("failed", "done"), "failed: what I tried did not work"),
        (("refused", "left"), "failed: I gave it up and it was not permitted"),
    ],
)
def test_an_order_is_fulfilled_only_if_all_of_it_was_done(outcomes, event):
    desk = told("Sort the cubes.")
    desk.settle(*outcomes)
    assert desk.events[1:] == [f"goal g1 {event}"] and not desk.tasks


@pytest.mark.parametrize(
    ("second", "first_is", "moves"),
    [
        ("Actually, put it in the middle bin.", "replaced", [("red", "middle_bin")]),
        ("No, the right bin.", "replaced", [("red", "right_bin")]),
        ("Put the blue cube there instead.", "replaced", [("blue", "left_bin")]),
        ("Never mind.", "cancelled", []),
        ("Stop.", "suspended", []),
        ("The blue one too.", "active", [("red", "left_bin"), ("blue", "left_bin")]),
    ],
)
def test_what_later_words_do_to_an_order(second, first_is, moves):
    desk = told(RED_LEFT, second)
    assert (desk.statuses()[0], desk.moves) == (first_is, moves)


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ((RED_LEFT, "Sort the cubes."), [("red", "left_bin"), ("blue", *BINS)]),
        (("Sort the cubes.", RED_LEFT), [("blue", *BINS), ("red", "left_bin")]),
        ((RED_LEFT, "Put the red cube in the right bin."), [("red", "right_bin")]),
        (("Sort the cubes.", "Don't touch the blue cube."), [("red", *BINS)]),
        (("Never put red cubes in the left bin.", "Sort the red cube."), [("red", *BINS[1:])]),
    ],
)
def test_the_more_specific_order_holds_and_then_the_later(lines, moves):
    assert told(*lines).moves == moves


def test_an_order_that_another_outranked_was_replaced():
    desk = told(RED_LEFT, "Put the red cube in the right bin.")
    desk.settle("done")
    assert desk.statuses() == ["replaced", "fulfilled"]


def test_then_waits_its_turn_and_an_urgent_order_goes_first():
    desk = told("Put the red cube on the pad, then put it in the left bin.")
    assert desk.moves == [("red", "pad")]
    desk.say("Put the blue cube in the right bin right now.")
    turns = []
    while desk.tasks:
        turns.append(desk.moves)
        desk.settle("done")
    assert turns == [[("blue", "right_bin")], [("red", "pad")], [("red", "left_bin")]]
    assert {"goal g1 interrupted", "goal g1 resumed"} <= set(desk.events)


def test_at_the_end_an_unfinished_order_has_failed_but_not_for_what_was_prohibited():
    unfinished, spared = told("Sort the cubes."), told("Sort the cubes. Leave the blue one alone.")
    for desk in (unfinished, spared):
        desk.settle("done")
    assert (unfinished.end(), spared.end()) == (["failed"], ["fulfilled", "expired"])


def test_standing_orders_outlive_restarts_until_replaced_or_cancelled(tmp_path):
    def day(*lines):
        with BrainStore.open(tmp_path / "brain.db", write=True) as store:
            desk = told(*lines, store=store)
            moves = desk.moves
            desk.settle(*["rejected"] * len(moves))
            return moves, desk.end()

    assert day("Always put red cubes in the left bin.") == ([("red", "left_bin")], ["active"])
    assert day() == ([("red", "left_bin")], ["active"])
    changed = ([("red", "right_bin")], ["replaced", "active"])
    assert day("From now on, put red cubes in the right bin.") == changed
    assert day() == changed
    assert day("Cancel the standing order.") == ([], ["replaced", "cancelled"])
    assert day()[0] == []


@pytest.mark.parametrize(
    ("outcome", "status"), [("done", "fulfilled"), ("rejected", "failed"), ("failed", "active")]
)
def test_an_order_for_next_time_lasts_until_it_has_been_carried_out(outcome, status):
    desk = told("Next time you see a red cube, put it in the left bin.")
    desk.settle(outcome)
    assert desk.end() == [status]


def test_the_trace_of_a_run_tells_each_end_truly(tmp_path):
    lines = [(0, RED_LEFT), (1.3, "Sorry, put it in the right bin instead.")]
    run = live(
        tmp_path / "run",
        episodes=1,
        objects=[{"colour": "red"}],
        say=[{"who": "operator", "text": text, "at": at} for at, text in lines],
        goal=[{"when": {"colour": "red"}, "to": "middle_bin"}],
        feedback={"accuracy": 1.0},
    )
    events = [event for tick in recorded(run, "events") for event in tick]
    ends = [event for event in events if event.startswith("goal") and "adopted" not in event]
    assert ends == ["goal g1 replaced", "goal g2 failed: a delivery was rejected"]
