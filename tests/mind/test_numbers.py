"""Attributes whose values are numbers, or many."""

import numpy as np
import pytest

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Entity, Rules
from aci_ext.lab.bench.memory_rig import MemoryRig, delivery
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import name_of, names_apart
from benchmarks.language_study.bench import trial
from tests.support import config

MIXED = {"colour": "red", "mass": 0.2, "floor": 3, "open": True, "edge": np.float32("nan")}
MANY = {f"a{n:02}": f"v{n}" for n in range(30)}


def test_words_and_truths_are_qualities_and_finite_numbers_are_measures():
    assert qualities(MIXED | {"hot": np.False_}) == {
        "colour": "red",
        "open": "true",
        "hot": "false",
    }
    assert measures(MIXED) == {"mass": 0.2, "floor": 3.0}


def test_a_name_has_no_numbers_and_stays_short():
    assert name_of(MIXED) == "red object with open true"
    assert name_of(MANY) == "object with a00 v0 and a01 v1 and a02 v2 and 27 more traits"
    assert names_apart([MANY, MANY | {"a29": "x"}]) == ["object with a29 v29", "object with a29 x"]


@pytest.mark.parametrize(
    ("rule", "forbidden"),
    [
        ({"floor": ("3",)}, True),
        ({"floor": (3.0,)}, True),
        ({"floor": ("4", "three")}, False),
        ({"mass": ("0.20",)}, True),
        ({"open": ("true",)}, True),
        ({"open": (False,)}, False),
    ],
)
def test_a_rule_forbids_a_number_or_a_truth_however_it_is_spelt(rule, forbidden):
    rules = Rules((rule,))
    assert rules.forbids(MIXED) is forbidden
    assert rules.risk(Entity("e", MIXED)) == forbidden


def test_a_measure_changes_nothing_in_how_memories_merge_generalise_and_are_recalled():
    def lived(measured):
        rig, rng = MemoryRig(config().memory, BrainStore.in_memory()), np.random.default_rng(0)
        for _ in range(8):
            rig.wake()
            for colour in ("red", "blue", "red"):
                thing = {"colour": colour} | ({"mass": rng.random()} if measured else {})
                rig.act(delivery(thing, "left_bin", colour == "red"))
            rig.sleep()
        return rig, rig.recall(thing)

    (plain, expected), (measured, recalled) = lived(False), lived(True)
    assert measured.memory.sample(1000) == plain.memory.sample(1000)
    assert recalled == expected and recalled.cases[0].relation == "concept"
    assert 0 < measured.memory.nodes("action")[0].data["measures"]["mass"] < 1


def test_the_lexicon_learns_no_numbers_and_keeps_all_that_is_in_view():
    lexicon = Lexicon()
    for n in range(50):
        lexicon.learn(Situation({"e": Entity("e", {"colour": "red", "mass": n / 7})}))
    assert lexicon.values == {"red": "colour"}
    for episode in range(3):
        crowd = {f"e{n}": Entity(f"e{n}", {"tag": f"t{episode}x{n}"}) for n in range(2500)}
        lexicon.learn(Situation(crowd))
    version = lexicon.version
    lexicon.learn(Situation(crowd))
    assert lexicon.version == version and len(lexicon.values) == 2500 + 2000


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("Put the red cube in the bin", "a=bin"),
        ("Put the biggest cube in the bin", "b=bin"),
        ("Put the lightest cube in the bin", "c=bin"),
        ("Put the fragile cube in the bin", "c=bin"),
    ],
)
def test_orders_find_things_that_have_numbers_and_truths(order, expected):
    cube = {"shape": "cube", "fragile": False}
    objects = {
        "a": cube | {"colour": "red", "edge": 0.03, "mass": 2},
        "b": cube | {"colour": "blue", "edge": 0.05, "mass": 3},
        "c": cube | {"colour": "green", "edge": 0.04, "mass": 1, "fragile": True},
    }
    scene = {"places": {"bin": {"final": True, "height": 0.1}}, "objects": objects}
    table = trial(config(), scene, order)
    assert table.fulfils(expected), table.replies
