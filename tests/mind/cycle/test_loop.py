from dataclasses import replace
from math import inf, nan

import orjson
import pytest

from aci_ext.interfaces.body import Cues, Feedback, Outcome, Percept, Rules, Speech, Status
from aci_ext.mind.brain import codec
from tests.mind.lives import awake, live, order, recorded, thing

RED, BLACK = thing("a", "red"), thing("b", "black", (0.5, 0.3, 0.02))


def later(percept, time, **changes):
    return replace(percept, **{"time": time, "cues": Cues()} | changes)


def moves(tick):
    return [intent for intent in tick.intents if intent.skill != "speak"]


def learned(agent):
    return codec.pack(agent.parts.world_model.state())


def test_a_decisions_terms_add_up_and_its_reason_names_the_largest_lead(tmp_path):
    run = live(tmp_path / "run", "episodes=6")
    for decision in recorded(run, "decision"):
        winner, rival = decision["options"][0], decision["options"][decision["rival"]]
        for option in decision["options"]:
            assert option["score"] == pytest.approx(sum(option["terms"].values()), abs=1e-5)
            assert option["vetoed"] or option["score"] <= winner["score"]
        leads = {name: v - rival["terms"].get(name, 0) for name, v in winner["terms"].items()}
        if max(leads.values()) > 0.05:
            assert max(leads, key=leads.get) == decision["deciding_terms"][0]
    assert all(item["stage"] and item["source"] for item in recorded(run, "thought"))


@pytest.mark.parametrize("status", [Status.BLOCKED, Status.INTERRUPTED])
def test_an_action_that_was_never_tried_is_no_evidence(status):
    agent, percept = awake(), order("Sort the blocks into the bins.", RED)
    (intent,) = moves(agent.tick(percept))
    before = learned(agent)
    agent.tick(later(percept, 1.0, outcomes=(Outcome(intent, status, "of the test"),)))
    assert learned(agent) == before


def test_a_verdict_that_came_just_before_the_time_limit_is_learned():
    agent, percept = awake(), order("Sort the blocks into the bins.", RED)
    (intent,) = moves(agent.tick(percept))
    agent.tick(later(percept, 1.0, busy=True, cues=Cues(feedback=(Feedback(intent.place, True),))))
    agent.sleep()
    assert intent.place in {belief.place for belief in agent.parts.world_model.beliefs()}


def test_stop_halts_the_running_action_in_the_same_tick():
    agent, percept = awake(), order("Put the red cube in the left bin.", RED)
    assert moves(agent.tick(percept))
    stop = Cues(speech=(Speech("operator", "Stop!"),))
    assert [i.skill for i in moves(agent.tick(later(percept, 0.1, busy=True, cues=stop)))] == [
        "hold"
    ]


@pytest.mark.parametrize(
    "bad", [{"fault": "a joint reads nan"}, {"time": nan}, {"time": inf}], ids=str
)
def test_a_bad_sensor_starts_nothing_and_poisons_nothing(bad):
    agent, percept = awake(), order("Put the red cube in the left bin.", RED)
    ticks = [agent.tick(replace(percept, **bad)), agent.tick(replace(later(percept, 0.1), **bad))]
    assert not any(moves(tick) or tick.finished for tick in ticks)
    assert {tick.trace["stage"] for tick in ticks} == {"hold"}
    recovered = agent.tick(later(percept, 0.2))
    assert [intent.place for intent in moves(recovered)] == ["left_bin"]
    assert b"null" not in orjson.dumps([recovered.trace[key] for key in ("levels", "metrics")])


def test_an_object_at_no_position_is_not_reached_for_near_a_forbidden_one():
    rules = Rules(forbid=({"colour": ("black",)},))
    lost = thing("a", "red", (nan, 0.0, 0.0))
    assert not moves(
        awake().tick(order("Put the red cube in the left bin.", lost, BLACK, rules=rules))
    )


def test_with_no_order_it_does_nothing():
    tick = awake().tick(Percept(0.0, (RED,)))
    assert tick.finished
    assert not tick.intents


def test_latency_pressure_never_skips_a_safety_check(tmp_path):
    run = live(tmp_path / "run", "scenario=hazard", "episodes=3", "cycle.candidate_ms=500")
    assert max(metrics["latency_pressure"] for metrics in recorded(run, "metrics")) == 0.5
    assert all(row["success"] and not row["hard_violations"] for row in run.rows)
