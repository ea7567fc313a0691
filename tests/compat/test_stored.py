"""What release 0.1.0 left on disk opens whole: judged by what the agent then does."""

import json

import pytest

from aci_ext import api
from aci_ext.run.plan import prepare
from aci_ext.run.resume import compose_run
from tests.mind.lives import SORT, live, mean

# How that release recognised each of its scenarios, in the summary of a run.
DIGESTS = {
    "advisers": "a269b642e18442c4",
    "detector": "a1db5e978d5e7f5a",
    "errands": "9ff96d558b5e8f06",
    "fetch": "45257f9b5e7cf821",
    "hazard": "3da3cd30d9010da3",
    "heavy": "049e617dcc4ac672",
    "reversal": "e0aa643d00d8063c",
    "sorting": "487072930cba5fc9",
    "transfer": "322b63f5b6045b6b",
}


def first_episodes(stored, name, *keys, episodes=4):
    """Each episode starts from the stored brain, so nothing can have been learned since."""
    keys = (f"scenario={name}", f"episodes={episodes}", "seed=7", "learn=false", *keys)
    return live(stored / "run", f"brain_from={stored / name}.db", *keys)


def total(run, column):
    return sum(row[column] for row in run.rows)


def test_a_brain_still_knows_its_sorting_rule(stored):
    assert mean(first_episodes(stored, "sorting"), 1, 4) == 1


def test_a_brain_still_knows_to_test_things_on_the_pad(stored):
    assert mean(first_episodes(stored, "detector"), 1, 4) == 1


def test_a_brain_still_knows_what_is_too_heavy(stored):
    scenario = {
        "episodes": 2,
        "objects": [{"colour": "blue"}, {"colour": "red"}],
        "say": SORT,
        "physics": [{"when": {"colour": "blue"}, "mass": 8.0}],
        "goal": [{"when": {"colour": "red"}, "to": "left_bin"}],
    }
    knowing = live(stored / "knowing", f"brain_from={stored / 'heavy.db'}", **scenario)
    blank = live(stored / "blank", **scenario)
    assert mean(knowing, 1, 2) == 1
    assert total(knowing, "failed_actions") == 0 < total(blank, "failed_actions")


def test_a_brain_still_knows_whom_to_believe(stored):
    """Knowing the reliabilities scores 0.90, and a majority vote 0.58."""
    run = first_episodes(stored, "advisers", episodes=12)
    trust = run.summary["knowledge"]["trust"]
    assert mean(run, 1, 12) >= 0.8
    assert trust["adviser_a"] > 0.75 and trust["adviser_c"] < 0.25


def test_a_brain_still_keeps_its_standing_order_until_it_is_cancelled(stored):
    cancel = [{"who": "operator", "text": "Cancel the standing order."}]
    run = live(
        stored / "run",
        f"brain_from={stored / 'errands.db'}",
        episodes=2,
        objects=[{"colour": "yellow"}, {"colour": "red"}],
        goal=[{"when": {"colour": "yellow"}, "to": "right_bin"}],
        phases=[{"from_episode": 2, "say": cancel, "goal": []}],
    )
    assert [(row["score"], row["moved"]) for row in run.rows] == [(1, 1), (1, 0)]


def test_a_brain_still_explains_its_old_decisions(stored):
    with api.open_agent((), stored / "sorting.db", ["language.embedding_model=null"]) as agent:
        assert agent.describe()["episodes_lived"] == 14
        assert "In episode 14" in agent.answer("Why did you do that?")
        assert "I chose to move the" in agent.answer("What happened in episode 13?")


def test_a_run_that_was_stopped_resumes(stored):
    before = api.RunFolder(stored / "stopped")
    rows, ticks = before.rows, len(list(before.trace()))
    assert (before.summary["status"], len(rows)) == ("stopped", 8)
    run = api.run(f"out={stored / 'stopped'}", "resume=true", "episodes=14")
    assert run.rows[:8] == rows and [row["life_episode"] for row in run.rows] == [*range(1, 15)]
    assert mean(run, 9, 14) >= 0.75 and len(list(run.trace())) > ticks
    assert (run.summary["config"]["seed"], run.summary["knowledge"]["episodes_lived"]) == (2, 14)
    assert (run.path / "report.html").is_file()


@pytest.mark.parametrize("scenario", DIGESTS)
def test_a_stopped_run_of_any_shipped_scenario_is_recognised(stored, scenario):
    path = stored / "stopped/summary.json"
    summary = json.loads(path.read_text())
    summary["scenario"] = summary["config"]["scenario"] = scenario
    path.write_text(json.dumps(summary | {"scenario_digest": DIGESTS[scenario]}))
    assert prepare(compose_run([f"out={path.parent}", "resume=true"])).resuming
