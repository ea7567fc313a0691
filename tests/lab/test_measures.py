"""The study's measures themselves: each must show what its words say."""

import pytest

from aci_ext.lab.study.design import Arm
from aci_ext.lab.study.measures import MEASURES, measure, value_of
from aci_ext.mind.memory.recall import Case, Recollection
from aci_ext.mind.memory.system import Memory
from tests.mind.lives import live, recorded

NAMED = {name: each.module for name, each in MEASURES.items() if each.module}
RUNS = {
    "standing_kept": ("scenario=errands", "episodes=8"),
    "confident_rules": ("scenario=detector", "episodes=12"),
}
SORTING = ("scenario=sorting", "episodes=8", "seed=1")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    results = {}

    def read(name, *keys):
        if keys not in results:
            run = live(tmp_path_factory.mktemp("run"), *keys)
            results[keys] = measure([run.path], ["orders", "advisers"]), run
        return value_of(results[keys][0], Arm("").read(name)), results[keys][1]

    return read


@pytest.mark.parametrize("name", NAMED)
def test_a_measure_that_names_a_module_falls_to_nothing_when_it_is_off(read, name):
    keys = RUNS.get(name, SORTING)
    assert read(name, *keys)[0] > 0
    assert not read(name, *keys, f"disable=[{NAMED[name]}]")[0]


def test_trust_is_set_against_the_true_reliabilities(read):
    keys = ("scenario=advisers", "episodes=4")
    untaught, _ = read("trust_error", *keys, "disable=[identity]", "language.prior_trust=0.6")
    assert untaught == pytest.approx((0.3 + 0.1 + 0.5) / 3)  # from 0.9, 0.5 and 0.1
    assert read("trust_error", *keys)[0] < untaught


def test_a_concept_does_not_count_towards_the_relevance_of_recall(tmp_path, monkeypatch):

    def recall(self, attributes, skill, places, modulation):
        cases = [Case("c1", "", 1.0, None, None, None, "concept")]
        cases += [Case("m1", "", 0.2, None, None, None, "similarity")]
        return Recollection(tuple(cases))

    monkeypatch.setattr(Memory, "recall", recall)
    run = live(tmp_path, "episodes=1")
    assert {each["relevance"] for each in recorded(run, "recall")} == {0.2}
