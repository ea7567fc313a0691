import numpy as np
import pytest
from scipy.stats import beta

from aci_ext.interfaces.body import Place
from aci_ext.mind.brain import codec
from aci_ext.mind.thought import Experience
from aci_ext.mind.world_model.forecast import Probe
from tests.mind.world_model.lessons import BINS, VALUES, Pupil

SEEDS = range(3)


def by_finish(thing):
    return BINS[VALUES["finish"].index(thing["finish"])]


def moved_on(thing):
    return BINS[VALUES["finish"].index(thing["finish"]) - 1]


RULES = {
    "one attribute": by_finish,
    "a conjunction": lambda t: "a" if (t["maker"], t["age"]) == ("x", "old") else "c",
    "a decision list": lambda t: "a" if t["maker"] == "x" else "bc"[t["age"] == "old"],
    "exclusive or": lambda t: "ab"[(t["maker"] == "x") == (t["age"] == "old")],
}


@pytest.mark.parametrize("rule", RULES)
def test_it_learns_rules_over_attributes_that_it_has_never_met(rule):
    late = [np.mean(Pupil(seed=seed).practise(RULES[rule], 20)[10:]) for seed in SEEDS]
    assert np.mean(late) > 0.85


def test_it_states_the_simplest_rule_that_fits():
    pupil = Pupil()
    pupil.practise(by_finish, 20)
    firm = [b for b in pupil.model.beliefs() if b.place and b.low > 0.5]
    assert {(*b.conditions.items(), b.place) for b in firm} == {
        (("finish", finish), place) for finish, place in zip(VALUES["finish"], BINS, strict=True)
    }


def test_an_interval_is_that_of_the_beta_of_its_counts():
    pupil, thing = Pupil(), {"finish": "matt"}
    for accepted in (True,) * 7 + (False,):
        pupil.tell(thing, "a", accepted)
    (belief,) = [item for item in pupil.model.beliefs() if item.place == "a"]
    assert (belief.low, belief.high) == pytest.approx(beta(8, 2).interval(0.95))
    assert belief.mean == pytest.approx(0.8)


def test_only_a_contradicted_rule_fades():
    def counts():
        return {b.place: b.observations for b in pupil.model.beliefs() if b.place}

    pupil = Pupil(off=["surprise"])
    for _ in range(20):
        pupil.tell({"finish": "matt"}, "a", True)
        pupil.tell({"finish": "gloss"}, "b", True)
    pupil.model.sleep(good=0, bad=0)
    before = counts()
    for _ in range(20):
        pupil.model.sleep(good=0, bad=0)
    assert counts() == before
    pupil.tell({"finish": "matt"}, "a", False)
    pupil.model.sleep(good=0, bad=0)
    assert counts() == pytest.approx({"a": (before["a"] + 1) * 0.5 ** (1 / 20), "b": before["b"]})


def test_pure_noise_gives_no_confident_rule():
    for seed in SEEDS:
        pupil = Pupil(seed=seed)
        pupil.practise(by_finish, 40, accuracy=0.5)
        assert not [b.text for b in pupil.model.beliefs() if b.confident and b.place]


def test_a_cause_that_it_has_never_seen_is_not_stated_as_a_condition():
    pupil = Pupil()
    for place in "ab" * 15:
        pupil.tell({"finish": "matt"}, place, True)
    assert {belief.text for belief in pupil.model.beliefs() if belief.place} == {
        "Any object is accepted in the a.",
        "Any object is accepted in the b.",
    }
    assert pupil.model.verdicts.relevance()[""] > 0.3


def test_surprise_lets_it_unlearn_a_rule():
    def after_the_change(off, seed):
        pupil = Pupil(off, seed)
        pupil.practise(by_finish, 20)
        return np.mean(pupil.practise(moved_on, 10)[5:])

    surprised, unmoved = ([after_the_change(off, s) for s in SEEDS] for off in ((), ["surprise"]))
    assert np.mean(surprised) > 0.75 > np.mean(unmoved)


@pytest.mark.parametrize(("off", "transfers"), [((), True), (["schemas"], False)])
def test_a_relation_carries_over_to_values_never_seen(off, transfers):
    def paint(finishes):
        pairs = zip(BINS, finishes, strict=True)
        pupil.model.see([Place(name, True, attributes={"finish": value}) for name, value in pairs])

    pupil = Pupil(off)
    paint(VALUES["finish"])
    pupil.practise(by_finish, 12)
    paint(("silk", "fur", "wax"))
    fur = {"finish": "fur", "maker": "x", "age": "old"}
    assert (pupil.model.forecast(fur, BINS).right[1] > 0.8) == transfers


def test_a_counterfactual_is_scored_later_and_is_never_evidence():
    pupil, thing = Pupil(), {"finish": "matt"}
    imagined = pupil.tell(thing, "a", False).imagined
    assert {item.place for item in imagined} == {"b", "c"}
    assert {belief.place for belief in pupil.model.beliefs()} == {"a", None}
    (scored,) = [p for p in pupil.tell(thing, "b", True).predictions if p["kind"] != "transition"]
    assert scored["kind"] == "counterfactual"
    assert scored["correct"]
    assert scored["p"] == imagined[0].p > 1 / 3


def test_a_restored_model_goes_on_exactly_as_the_first():
    first, second = Pupil(), Pupil()
    first.practise(by_finish, 8)
    first.practise(moved_on, 2)
    second.model.restore(codec.unpack(*codec.pack(first.model.state())))
    second.context.life_episode = first.context.life_episode
    first.rng, second.rng = np.random.default_rng(1), np.random.default_rng(1)
    assert first.practise(moved_on, 4) == second.practise(moved_on, 4)
    assert first.model.beliefs() == second.model.beliefs()


def test_a_probe_with_many_readings_offers_one_for_each_place_and_loses_none():
    pupil, probe = Pupil(), Probe("lift")
    for number in range(24):
        found = {"load": number + 1.5, "ring": "xyz"[number % 3]}
        pupil.model.learn(Experience("lift", {}, None, {}, True, None, found, 1.0), probe)
        pupil.tell(found, "ab"[number > 11 or number % 3 == 0], True)
    likelihood = pupil.model.forecast({}, BINS, [probe]).probes[probe].likelihood
    assert len(likelihood) == 2
    assert likelihood.sum(axis=0) == pytest.approx(1)
