import math
from itertools import product

import numpy as np
import pytest

from aci_ext.lab.bench.memory_rig import BINS, MemoryRig, delivery
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.thought import Source
from tests.mind.lives import settings

COLOURS = ("red", "green", "blue")
KINDS = [
    {"colour": colour, "shape": shape, "size": size}
    for colour, shape, size in product(COLOURS, ("cube", "cylinder"), ("small", "large"))
]
RED = KINDS[0]


def new_rig(store=None, **options):
    return MemoryRig(settings().memory, store or BrainStore.in_memory(), **options)


def sort(rig, episodes, shift=0):
    """Colour decides, and the agent is right four times in five."""
    for _ in range(episodes):
        rig.wake()
        rng = np.random.default_rng(rig.context.life_episode)
        for kind in rng.choice(KINDS, 3):
            right = (COLOURS.index(kind["colour"]) + shift) % 3
            tried = right if rng.random() < 0.8 else int(rng.integers(3))
            rig.act(delivery(kind, BINS[tried].name, tried == right))
        rig.sleep()
    return rig


def favoured(rig, kind):
    accepted = rig.recall(kind).accepted
    return max(accepted, key=lambda place: accepted[place][0])


@pytest.fixture(scope="module")
def old():
    return sort(new_rig(), 150)


def test_sleep_finds_the_concepts_and_recall_tries_them_first(old):
    concepts = [node.data["attributes"] for node in old.memory.nodes("concept")]
    assert all({"colour": colour} in concepts for colour in COLOURS)
    unseen = {"colour": "green", "shape": "cone", "size": "huge"}
    assert old.recall(unseen).cases[0].relation == "concept"
    assert favoured(old, unseen) == "middle_bin"


def test_the_graph_has_every_layer_and_relation_within_its_bounds(old):
    graph, config = old.memory.graph, settings().memory
    nodes = old.memory.nodes()
    edges = [edge for node in nodes for edge in graph.edges(node)]
    assert {node.layer for node in nodes} == {"episodic", "semantic", "autobiographical"}
    assert {edge[1] for edge in edges} == {
        "temporal", "causal", "similarity", "relevance", "instance_of",
    }  # fmt: skip
    assert len(edges) == 2 * graph.edge_count
    assert graph.edge_count <= config.kappa * len(nodes) * math.log(len(nodes))
    assert max(len(graph.edges(node)) for node in nodes) <= config.max_degree


def test_about_three_fifths_are_retained_and_old_cases_collapse_into_concepts(old):
    assert old.memory.describe()["retention_rate"] == pytest.approx(0.6, abs=0.08)
    episodes = [node.life_episode for node in old.memory.nodes("action")]
    assert sum(n <= 40 for n in episodes) < 0.7 * sum(100 < n <= 140 for n in episodes)


def test_the_chapters_cover_the_whole_life_with_no_gap(old):
    spans = [(node.data["first"], node.data["last"]) for node in old.memory.narrative()]
    assert [n for first, last in spans for n in range(first, last + 1)] == list(range(1, 151))


def test_a_contradicted_memory_loses_however_often_it_was_recalled():
    rig = sort(new_rig(), 20)
    for _ in range(200):
        assert favoured(rig, RED) == "left_bin"
    assert favoured(sort(rig, 20, shift=1), RED) == "middle_bin"


def test_a_repeated_action_is_merged_and_a_different_outcome_is_not():
    rig = new_rig()
    rig.wake()
    first, again, other = (rig.act(delivery(RED, "left_bin", ok)) for ok in (True, True, False))
    assert first == again != other
    assert rig.memory.get(first).count == 2


def test_what_must_be_kept_outlives_the_cache_and_the_pruning():
    rig = new_rig()
    rig.wake()
    kept = rig.memory.note("safety", "I refused.", {}, source=Source.TOLD, keep=True)
    rig.sleep()
    assert sort(rig, 70).memory.get(kept).text == "I refused."


@pytest.mark.parametrize("module", ["sleep", "concepts"])
def test_switched_off_there_are_no_concepts(module):
    assert not sort(new_rig(off=[module]), 25).memory.nodes("concept")


def test_a_reopened_brain_goes_on_like_one_never_closed(tmp_path):
    for _ in range(3):
        with BrainStore.open(tmp_path / "brain.db", write=True) as store:
            reopened = sort(new_rig(store), 8).memory.sample(10_000)
    assert reopened == sort(new_rig(), 24).memory.sample(10_000)
