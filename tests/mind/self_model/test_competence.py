"""Knowing which goals defeat it."""

from math import inf

from aci_ext.mind.self_model.competence import Competence
from aci_ext.mind.self_model.config import CompetenceConfig
from tests.mind.lives import live

JAMMED = {
    "scene": "workshop",
    "time_limit": 50,
    "unsolvable": True,
    "objects": [{"name": "a", "colour": "red"}, {"name": "b", "colour": "blue"}],
    "locks": [{"place": "left_bin", "load": {"place": "pad", "when": {"colour": "black"}}}],
    "say": ["Put {a} in the left bin.", "Put {b} in the right bin."],
    "goal": [{"when": "a", "to": "left_bin"}, {"when": "b", "to": "right_bin"}],
    "feedback": None,
}


def tries(competence, episodes, discovered=False):
    made = []
    for episode in range(1, episodes + 1):
        if allowed := competence.allowance("kind", episode):
            competence.fail("kind", episode, min(allowed, 90.0), discovered)
            made.append(episode)
    return made


def test_a_hopeless_goal_is_tried_ever_more_rarely_and_at_once_when_told():
    competence = Competence(CompetenceConfig())
    assert tries(competence, 25) == [1, 2, 5, 10, 19]
    again = Competence(CompetenceConfig())
    again.restore(competence.state())
    assert again.allowance("kind", 26) == 0 and again.allowance("other", 26) == inf
    again.take_heart()
    assert again.allowance("kind", 26) == inf


def test_it_keeps_on_while_it_discovers_things_or_has_needed_as_long_before():
    assert tries(Competence(CompetenceConfig()), 6, discovered=True) == [1, 2, 3, 4, 5, 6]
    seasoned = Competence(CompetenceConfig())
    seasoned.succeed("other", 200.0)
    assert tries(seasoned, 6) == [1, 2, 3, 4, 5]


def test_it_does_first_what_it_can_and_then_asks_for_help(tmp_path):
    run = live(tmp_path / "on", "episodes=6", "self_model.competence.hopeless_seconds=1", **JAMMED)
    quickest = min(run.rows, key=lambda row: row["sim_seconds"])
    assert quickest["sim_seconds"] < 10 and quickest["score"] == 0.5
    assert any("I need to be told how" in line["text"] for line in run.speech)
