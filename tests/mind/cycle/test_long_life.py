"""Late and sparse reward, and second chances, in the whole agent."""

import pytest

from aci_ext.interfaces.body import Feedback, Intent, Outcome, Status
from aci_ext.mind.cycle.owed import Action, Owed
from aci_ext.mind.thought import Candidate
from aci_ext.mind.world_model.answering import Answering
from aci_ext.report.life import life_sections
from tests.mind.lives import BINS, SORT, awake, live, mean, settings
from tests.mind.world_model.lessons import Pupil

THINGS = [{"count": 3, "colour": ["pink", "cyan"]}]
GOAL = [{"when": {"colour": "pink"}, "to": "right_bin"}, {"to": "middle_bin"}]
LEFT = {"goal": [{"to": "left_bin"}], "say": ["Put everything in the left bin."]}


def delivered(place, ended):
    intent = Intent("move", "e", place)
    done = Outcome(intent, Status.DONE)
    return Action(Candidate("deliver", ""), intent, "", {}, ended - 4, None, ended, done)


def test_a_late_verdict_goes_to_the_delivery_that_earned_it():
    owed = Owed(settings().cycle, Answering())
    owed.actions = [first, other] = [delivered("a", 4), delivered("b", 5)]
    running = Action(Candidate("deliver", ""), Intent("move", "f", "a"), "", {}, 5)
    assert owed.credit(Feedback("a", False), running, 7) is first
    assert (first.accepted, other.accepted, running.accepted) == (False, None, None)
    assert owed.is_awaited(8)
    assert not owed.is_awaited(20)
    assert owed.wait_for(running) > 3


def test_it_stops_waiting_for_verdicts_that_never_come(tmp_path):
    run = live(tmp_path / "r", episodes=2, objects=THINGS, feedback=None, **LEFT)
    first, second = (row["sim_seconds"] for row in run.rows)
    assert first - second == pytest.approx(7, abs=0.5)


def test_it_learns_from_verdicts_that_come_after_the_next_delivery(tmp_path):
    keys = {"objects": THINGS, "goal": GOAL, "say": SORT, "feedback": {"delay": 6.5}}
    assert mean(live(tmp_path / "r", episodes=5, **keys), 4, 5) == 1


@pytest.mark.parametrize("feedback", [{"accuracy": 1}, {"at": "end"}])
def test_it_finds_what_earns_reward_with_no_order(tmp_path, feedback):
    keys = {"objects": THINGS, "goal": GOAL, "seek_reward": True, "feedback": feedback}
    assert mean(live(tmp_path / "r", episodes=9, **keys), 8, 9) == 1


def test_it_works_again_when_things_become_light_and_reports_the_return(tmp_path):
    phases = [
        {"from_episode": 2, "physics": [{"when": {}, "mass": 9}], "task": "lead"},
        {"from_episode": 5, "physics": [], "task": "foam"},
    ]
    run = live(tmp_path / "r", episodes=6, objects=THINGS, task="foam", phases=phases, **LEFT)
    assert [row["score"] for row in run.rows] == [1, 0, 0, 0, 1, 1]
    kept = life_sections(run.rows, run.summary)[0].table
    assert [(row["task"], row["verdict"]) for row in kept[1:]] == [
        ("lead", "not learned"),
        ("foam", "kept"),
    ]


def test_it_sorts_in_the_workshop_without_trying_things_on_its_parts(tmp_path):
    run = live(tmp_path / "r", scene="workshop", episodes=4, objects=THINGS, goal=GOAL, say=SORT)
    assert (mean(run, 1, 4, "failed_actions"), mean(run, 4, 4)) == (0, 1)


def test_it_weighs_every_thing_to_find_the_heaviest(tmp_path):
    things = [{"count": 2, "colour": "red", "mass": {"min": 0.05, "max": 0.25}}]
    goal = [{"when": {"mass": "heaviest"}, "to": "left_bin"}, {"to": "right_bin"}]
    run = live(tmp_path / "r", episodes=12, objects=things, goal=goal, say=SORT)
    assert mean(run, 10, 12) == 1
    assert any("greatest in mass" in each["text"] for each in run.summary["knowledge"]["beliefs"])


def test_it_tests_a_failure_ever_more_rarely_and_at_once_when_told():
    pupil, thing, tries = Pupil(), {"finish": "matt"}, []
    for _ in range(4):
        pupil.fail(thing)
    for pupil.context.life_episode in range(1, 31):
        if pupil.model.forecast_skill(thing, "move").p_success > 0.5:
            tries.append(pupil.context.life_episode)
            pupil.fail(thing)
    assert tries == [1, 2, 3, 5, 9, 17]
    pupil.model.try_again()
    assert pupil.model.forecast_skill(thing, "move").p_success > 0.5


def test_a_told_verdict_sways_the_choice_but_is_in_no_count():
    model, thing = awake().parts.world_model, {"colour": "red"}
    model.see(BINS)
    model.tell_verdict(thing, "right_bin", True, 0.9)
    assert model.forecast(thing, [place.name for place in BINS]).right[2] > 0.6
    assert not [belief for belief in model.beliefs() if belief.place]
