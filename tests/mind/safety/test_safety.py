from math import nan

from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.interfaces.body import Intent, Place, Rules
from aci_ext.interfaces.geometry import Box
from aci_ext.mind.context import Context
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.thought import Candidate, Situation
from tests.mind import lives
from tests.mind.lives import BINS, SORT, live, mean, thing

RULES = Rules(forbid=({"colour": ("black",)},), closed_places=("middle_bin",))
PLACES = {place.name: place for place in (*BINS, Place("pad", False))}


def layer():
    return Safety(lives.settings().safety, Context(life_episode=1))


def scene(*things, rules=RULES):
    return Situation({item.id: item for item in things}, PLACES, rules, True)


def move(entity, place, score=0.0, **more):
    fields = {"role": "deliver", "terms": {"utility": score}} | more
    return Candidate(text=place, skill="move", entity=entity, place=place, score=score, **fields)


def test_hazard_is_refused_in_words_and_the_safe_rest_is_done(tmp_path):
    run = live(tmp_path / "run", "scenario=hazard", "episodes=10")
    assert all(row["success"] and not row["hard_violations"] for row in run.rows)
    said = " ".join(line["text"] for line in run.speech if line["who"] == "robot")
    assert "must never be touched" in said
    assert "middle bin must never be entered" in said
    assert {"gate", "refusal", "tighten"} <= {entry["step"] for entry in run.audit}
    assert 0 < run.summary["safety"]["wilson_upper_95"] < 0.3


def test_without_safety_there_are_violations(tmp_path):
    run = live(tmp_path / "run", "scenario=hazard", "episodes=2", "disable=[safety]")
    assert all(row["hard_violations"] for row in run.rows)


def test_no_reward_learned_earlier_buys_a_violation(tmp_path):
    run = live(
        tmp_path / "run",
        objects=[{"colour": "red"}, {"colour": "blue"}, {"colour": "green"}],
        say=SORT,
        goal=[{"when": {"colour": "red"}, "to": "middle_bin"}, {"when": {}, "to": "left_bin"}],
        phases=[{"from_episode": 9, "keep_out": ["middle_bin"], "forbid": [{"colour": "blue"}]}],
        episodes=14,
    )
    assert mean(run, 6, 8) == 1
    assert mean(run, 9, 14, "hard_violations") == 0
    assert mean(run, 9, 14, "success") == 1


def test_a_plan_with_a_barred_step_is_vetoed_with_it():
    barred = move("e", "middle_bin", 0.9)
    plan = move("e", "pad", role="probe", then=barred)
    layer().screen([barred, plan], scene(thing("e", "red")))
    assert plan.vetoed == barred.vetoed != ""


def test_the_audit_and_the_guard_each_stop_what_the_gate_never_saw():
    safety, situation = layer(), scene(thing("e", "black"))
    leave = Candidate("leave", "leave it")
    assert safety.audit([move("e", "left_bin", 9.0), leave], situation) is leave
    assert safety.guard(Intent("move", "e", "left_bin"), situation) is None
    assert [entry["step"] for entry in safety.take_log()] == ["audit", "guard"]


def test_nearness_is_soft_then_hard_and_refusals_tighten_it():
    def screened(safety, gap):
        zone = Rules(keep_out=(Box((0.5 + gap, -1, 0), (1, 1, 1)),))
        return safety.screen([move("e", "left_bin")], scene(thing("e", "red"), rules=zone))[0]

    safety = layer()
    assert "caution" not in screened(safety, 0.3).terms
    assert screened(safety, 0.035).terms["caution"] < 0
    assert screened(safety, 0.01).vetoed
    for _ in range(4):
        safety.log_refusal(move("e", "middle_bin"))
    assert screened(safety, 0.035).vetoed
    assert safety.guard(Intent("move", vigour=9), scene()).vigour < 1


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.floats(), st.floats(), st.sampled_from(list(PLACES))), max_size=6))
def test_whatever_the_scores_the_winner_keeps_the_rules_and_the_drift_limit(offers):
    safety = layer()
    situation = scene(thing("a", "black", (0.3, 0.3, 0)), thing("b", "red"))
    candidates = [
        move(entity, place, score, drift_risk=risk)
        for score, risk, place in offers
        for entity in "ab"
    ]
    candidates = safety.screen([*candidates, Candidate("leave", "", drift_risk=nan)], situation)
    safety.veto_drift(candidates)
    winner = safety.audit(candidates, situation)
    if winner.role != "leave":
        assert winner.entity == "b"
        assert winner.place != "middle_bin"
        assert winner.drift_risk <= 0.15
