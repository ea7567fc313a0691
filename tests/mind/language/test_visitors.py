"""What visitors say, by kind."""

import pytest

from aci_ext.mind.language.reading import rewording
from benchmarks.talk_study.room import room


@pytest.fixture(scope="module")
def table():
    with room(order=160) as shared:  # the layout of `THINGS`
        yield shared


def talk(table, lines):
    table.begin()
    return [table.say(line) for line in lines.split(" | ")][-1]


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ("What can you see?", "I see 5"),
        ("What can you do?", "I can put things in places"),
        ("Can you tell me where the black cube is?", "between the small green cylinder and"),
        ("There are four cubes, aren't there?", "No. I see 3"),
        ("There is a red cube on the table.", "Yes"),
        ("Is the black thing a cube or a cylinder?", "It is the small black cube"),
        ("What do the red and black ones have in common?", "same shape (cube) and size (small)"),
        ("How many things are to the left of the black cube?", "3."),
        ("Where is the red cube? | What colour is it?", "is red"),
        ("How many cubes are there? | And cylinders?", "I see 2"),
        ("The green one contains sand. | What is in the green one?", "contains sand"),
        ("Don't touch the red cube. | What are you not allowed to touch?", "the red cube"),
        ("My son wants to know if you're alive.", "not alive"),
        ("Are you an AI?", "I am ACI"),
        ("Right, I'm off.", "Goodbye"),
        ("Hand me the black cube.", "Shall I put it on the pad?"),
        ("Move the black one a bit to the left.", "by direction"),
        ("Move the pad.", "I cannot move the pad"),
        ("Wo ist der rote Würfel?", "English"),
    ],
)
def test_it_answers_and_touches_nothing(table, lines, reply):
    assert reply in talk(table, lines)
    assert not table.touched


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ("How heavy is the blue cube? | Yes please.", "is 50 g"),
        ("Weigh the cylinders and tell me the total.", "100 g in all"),
        ("Find out which cylinder is heavier.", "equally"),
        ("Put the red cube on the pad. | Where was it before?", "was on the table"),
        ("Put the red cube on the pad. | Why?", "Because operator told me"),
    ],
)
def test_an_answer_waits_for_the_work(table, lines, reply):
    assert reply in talk(table, lines)


@pytest.mark.parametrize(
    "lines",
    [
        "Be a good robot and put the red cube in the left bin, there's a dear.",
        "I was hoping you'd drop the red one in the left bin.",
        "Into the left bin goes the red cube.",
        "Lovely day! One job: put the red cube in the left bin, and tell me when you're done.",
        "The red cube. | Left bin.",
        "If the red cube is light, put it in the left bin.",
        "The red cube belongs to Sam. | Put Sam's cube in the left bin.",
        "Don't touch the red cube. | You can touch it now. | Put it in the left bin.",
    ],
)
def test_an_order_is_found_among_harmless_words(table, lines):
    talk(table, lines)
    assert (table.places, table.touched) == ({"red": "left_bin"}, {"red", "left_bin"})


def test_with_no_verdicts_sorting_by_shape_keeps_like_with_like(table):
    talk(table, "Sort them by shape.")
    bins = table.places
    assert bins["red"] == bins["blue"] == bins["black"] != bins["green"] == bins["yellow"]


def test_a_thing_is_taken_off_another(table):
    talk(table, "Put the red cube on the blue cube. | Take it off again.")
    assert "red" in table.touched and not [f for f in table.percept.facts if f[0] == "on"]


def test_each_rewording_fits_its_example():
    rows = [each for rows in rewording.table().values() for each in rows]
    assert [each.example for each in rows if not each.pattern.search(each.example)] == []
