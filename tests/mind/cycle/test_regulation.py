from dataclasses import fields
from math import isfinite

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.mind.modulation import Stimulus
from aci_ext.mind.thought import Candidate, Proposition
from tests.mind.rig import Rig, delivery, leaves

wild = st.one_of(st.none(), st.floats(), st.sampled_from([-1.0, 0.0, 1.0, 1e308]))
stimuli = st.builds(Stimulus, **{field.name: wild for field in fields(Stimulus)})
candidates = st.builds(
    Candidate,
    role=st.sampled_from(["deliver", "probe", "leave", "a user's own"]),
    text=st.just(""),
    p_success=wild,
    familiarity=wild,
    p_accepted=wild,
    propositions=st.tuples(st.builds(Proposition, st.just("serves"), st.just("g"), st.floats())),
    terms=st.dictionaries(st.sampled_from(["utility", "novelty", "information"]), wild),
)
FACTS = [
    "open_goals",
    "safety_penalty",
    "latency_pressure",
    "trust_error",
    "epv",
    "narrative_integrity",
]
steps = st.tuples(stimuli, st.fixed_dictionaries(dict.fromkeys(FACTS, wild)), candidates, wild)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(steps, min_size=1, max_size=3),
    st.sampled_from(["balanced", "bold"]),
    st.sampled_from([(), ("homeostasis",), ("self_model",)]),
)
def test_wild_inputs_break_no_bound_and_poison_no_weight(script, temperament, off):
    rig = Rig(f"temperament={temperament}", off=off).wake()
    for stimulus, facts, candidate, reward in script:
        rig.regulation.appraise([candidate])
        assert 0 <= candidate.drift_risk < 1
        assert abs(candidate.terms["habit"]) <= 0.03 and abs(candidate.terms["identity"]) < 0.5
        for tick in range(12):
            chosen = candidate if tick == 0 else None
            metrics = rig.tick(stimulus, chosen=chosen, candidates=[candidate], **facts)
            modulation = rig.modulation
            metrics.pop("updates", None)
            assert all(np.isfinite(values).all() for values in leaves(metrics).values())
            assert all(0 <= level <= 1 for level in modulation.levels.values())
            assert all(-(name == "valence") <= x <= 1 for name, x in modulation.affect.items())
            assert all(0.5 <= weight <= 2 for weight in modulation.weights.values())
            assert 0.5 <= modulation.vigour <= 2 and modulation.beam_width >= 1
        rig.regulation.close_action(candidate, reward)
    rig.regulation.sleep()
    assert all(isfinite(x) for values in leaves(rig.regulation.state()).values() for x in values)


def test_a_nan_stimulus_is_no_stimulus():
    poisoned, clean = Rig().wake(), Rig().wake()
    assert poisoned.hold(1, Stimulus(reward=np.nan, danger=None)) == clean.hold(1, Stimulus())


def test_the_total_reward_is_the_sum_of_its_published_terms():
    rig, choice, rival = Rig().wake(), delivery(0.9), delivery(0.3)
    rig.tick(chosen=choice, candidates=[choice, rival])
    rig.regulation.close_action(choice, 1.0)
    m = rig.tick(Stimulus(reward=1.0, danger=1.0), safety_penalty=0.25)
    assert m["cf_adv"] == pytest.approx(1.0 - (2 * 0.3 - 1)) and m["cf_applied"]
    calibration = m["calibration_loss"] + 0.1 * m["calibration_kl"]
    own = 0.8 * m["coherence_gain"] - 0.6 * m["drift"] - 0.4 * calibration
    own += -0.3 * m["volatility"] - 0.3 * m["band"] + 0.5 * m["cf_adv"]
    own *= rig.config.self_model.reward.scale
    assert m["r_self"] == pytest.approx(own, abs=1e-5)
    assert m["r_total"] == pytest.approx(1.0 + own - 0.25 - 0.2 * m["energy"], abs=1e-5)


@pytest.mark.parametrize("off", [(), ("self_model",), ("homeostasis",), ("neuromod",)])
def test_drift_and_volatility_are_what_the_published_levels_imply(off):
    rig = Rig(off=off).wake()
    states = []
    for tick in range(14):
        metrics = rig.tick(Stimulus(surprise=float(tick == 8)))
        affect = {**rig.modulation.affect, "valence": rig.modulation.affect["valence"] / 2}
        states.append(np.array([*rig.modulation.levels.values(), *affect.values()]))
    step = np.abs(states[-1] - states[-2])
    assert metrics["drift"] == pytest.approx(
        np.linalg.norm(states[-1] - states[-11]) / 10, abs=1e-6
    )
    assert metrics["volatility"] == pytest.approx(step[:7].sum(), abs=1e-6)
    assert metrics["spe_naive"] == pytest.approx(step.sum() / 15, abs=1e-6)
    assert (metrics["spe"] == metrics["spe_naive"]) or "self_model" not in off


def test_the_scoring_head_learns_which_choices_beat_their_forecast():
    rig = Rig().wake()
    familiar, novel = delivery(0.5), delivery(0.5, discovery=1.0)
    updates = []
    for candidate, reward in [(familiar, -1.0), (novel, 1.0)] * 40:
        updates += rig.tick(chosen=candidate).get("updates", [])
        rig.regulation.close_action(candidate, reward)
    assert updates.count("scoring_head") == 19
    rig.regulation.sleep()
    rig.wake().regulation.appraise([familiar, novel])
    assert familiar.terms["habit"] < 0 < novel.terms["habit"] <= 0.03
