"""Questions about what it sees and what it has done."""

import pytest

from benchmarks.language_study.bench import Table
from benchmarks.talk_study import life
from tests.mind.lives import awake

SCENE = {
    "places": {"left_bin": {"final": True}, "right_bin": {"final": True}, "pad": {}},
    "objects": {
        "a": {"size": "small", "colour": "red", "shape": "cube"},
        "b": {"size": "large", "colour": "blue", "shape": "cube", "weight": "heavy"},
        "c": {"size": "small", "colour": "green", "shape": "cylinder"},
    },
}


@pytest.fixture(scope="module")
def agent():
    agent = awake("language.embedding_model=null")
    Table(SCENE).talk(agent, ["Weigh the blue cube, then put the red cube in the left bin."])
    return agent


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What colour is the cylinder?", "The small green cylinder is green."),
        ("Which one is the biggest?", "The large blue cube."),
        ("Is the left bin empty?", "No: the left bin holds the small red cube."),
        ("Is the right bin empty?", "Yes"),
        ("Which bin is the red cube in?", "The small red cube is in the left bin."),
        ("Is the green one a cube?", "No."),
        ("Is the blue cube bigger than the green cylinder?", "Yes"),
        ("How heavy is the blue cube?", "The large blue cube is heavy."),
        ("How heavy is the cylinder?", "I do not know"),
        ("Which things are not cubes?", "The small green cylinder is on the table"),
        ("Are the cubes the same size?", "No."),
        ("Are the cylinders the same weight?", "I do not know"),
        ("Is the table empty?", "No."),
        ("Is the blue cube hot?", "I do not know"),
        ("Can you weigh things?", "Yes. I can put things in places, weigh them"),
        ("How many cubes are there?", "I see 2"),
        ("What is to the left of the cylinder?", "I see the large blue cube left of"),
        ("What was the first thing you ever moved?", "The small red cube. I moved"),
        ("What did you just do?", "I moved the small red cube to the left bin in episode 1"),
        ("Have you ever seen a pink cylinder?", "No."),
        ("Have you ever moved the blue cube?", "No."),
        ("Have you ever weighed the blue cube?", "Yes, once."),
        ("Did the rule ever change?", "No."),
    ],
)
def test_an_answer_begins_with_what_was_asked(agent, question, answer):
    assert agent.answer(question).startswith(answer)


def test_with_a_gap_in_the_record_it_does_not_say_never():
    agent = awake()
    agent.wake(5)
    assert agent.answer("Have you ever seen a pink cube?").startswith("I do not know")


def test_answers_about_a_life_agree_with_its_trace():
    results = list(life.questions(12, 64, 1, []))
    assert [result for result in results if not result.passed] == []
