"""Goals that a world hands over."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.interfaces.body import Entity
from tests.mind.goals.desk import PLACES, Desk, cubes

AB, BA, LIT = ("on", "a", "b"), ("on", "b", "a"), ("lit",)


def test_a_condition_is_a_task_until_the_facts_meet_it_and_again_once_they_do_not():
    desk = Desk(skills=(), goal={AB}, goal_not={LIT}, facts={LIT})
    (task,) = desk.tasks
    assert (task.skill, task.wanted, task.unwanted, task.seek_reward) == ("", {AB}, {LIT}, False)
    desk.show(facts={AB, LIT})
    assert desk.tasks
    desk.show(facts={AB})
    assert not desk.tasks
    desk.show(facts={BA})
    assert [each.goal for each in desk.tasks] == [task.goal]
    assert desk.events == [
        "goal g1 adopted: make on(a, b) true and lit false",
        "goal g1 fulfilled",
        "goal g1 reopened: it was undone",
    ]
    assert desk.end() == ["failed"]


@pytest.mark.parametrize(
    ("then", "statuses"),
    [
        ({"goal": {BA}}, ["replaced", "active"]),
        ({"goal": set()}, ["cancelled"]),
        ({"goal": {BA}, "facts": {AB}}, ["fulfilled", "active"]),
        ({"goal": set(), "facts": {AB}}, ["fulfilled"]),
    ],
)
def test_how_a_goal_ends_when_the_world_changes_it(then, statuses):
    desk = Desk(skills=(), goal={AB})
    desk.show(**then)
    assert desk.statuses() == statuses


@pytest.mark.parametrize("status", ["done", "failed", "refused", "left"])
def test_only_the_facts_fulfil_it(status):
    desk = Desk(skills=(), goal={AB})
    desk.settle(status)
    assert (desk.tasks, desk.statuses()) == ([], ["failed"])
    desk.show(facts={AB})
    assert desk.statuses() == ["fulfilled"]


def test_a_fact_about_a_thing_out_of_sight_neither_fulfils_nor_undoes_a_goal():
    both = [Entity("a", {}), Entity("b", {})]
    avoid, reach = (Desk(both, facts={AB}, **{key: {AB}}) for key in ("goal_not", "goal"))
    for desk in (avoid, reach):
        desk.show(both[1:], facts=set())
    assert (avoid.statuses(), reach.statuses()) == (["active"], ["fulfilled"])
    for desk in (avoid, reach):
        desk.show(both)
    assert (avoid.statuses(), reach.statuses()) == (["fulfilled"], ["active"])


def test_reward_is_sought_for_as_long_as_the_world_asks():
    desk = Desk(skills=(), seek_reward=True)
    desk.settle("done", "rejected")
    assert [(task.skill, task.seek_reward) for task in desk.tasks] == [("", True)]
    desk.show(seek_reward=False)
    assert (desk.tasks, desk.statuses()) == ([], ["cancelled"])
    desk.show(seek_reward=True)
    assert desk.end() == ["cancelled", "expired"]


def test_stop_holds_for_the_next_goal_too_until_told_to_carry_on():
    desk = Desk(goal={AB}, seek_reward=True)
    desk.say("Stop!")
    assert not desk.tasks
    desk.show(goal={BA})
    assert not desk.tasks
    desk.say("Carry on.")
    assert [task.wanted for task in desk.tasks] == [{BA}, set()]


@pytest.mark.parametrize("words", ["Cancel that.", "Forget the goal.", "Cancel everything."])
def test_a_cancelled_goal_stays_cancelled_though_the_world_still_shows_it(words):
    desk = Desk(goal={AB})
    assert desk.say(words) == "I have cancelled 'make on(a, b) true'."
    desk.show(facts={BA})
    assert (desk.tasks, desk.end()) == ([], ["cancelled"])


def test_a_persons_order_comes_first_and_is_the_one_that_never_mind_takes_back():
    desk = Desk(cubes("red"), PLACES, goal={AB})
    desk.say("Put the red cube in the left bin.")
    assert max(desk.tasks, key=lambda task: task.priority).entity == "red"
    desk.say("Never mind.")
    assert [task.wanted for task in desk.tasks] == [{AB}]


FACTS = st.frozensets(st.sampled_from([AB, BA, LIT]))


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(FACTS, FACTS, FACTS), max_size=30))
def test_there_is_a_task_exactly_while_the_condition_is_unmet(history):
    desk = Desk(skills=())
    for facts, goal, goal_not in history:
        desk.show(facts=facts, goal=goal, goal_not=goal_not)
        unmet = any(f not in facts for f in goal) or any(f in facts for f in goal_not)
        assert [(t.wanted, t.unwanted) for t in desk.tasks] == [(goal, goal_not)] * unmet
        assert desk.statuses().count("active") == unmet


def test_a_stream_of_goals_does_not_fill_the_book():
    desk = Desk(skills=())
    for n in range(1200):
        desk.show(goal={("at", str(n))})
    assert len(desk.statuses()) <= 500 and len(desk.tasks) == 1
