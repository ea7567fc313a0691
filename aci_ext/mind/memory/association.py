"""Free association: a random walk over the graph, steered by the neuromodulators."""

import numpy as np

from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import ACTION, INSTANCE_OF, Node
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.thought import Source

_OPENINGS = 12  # a walk starts among this many of the newest numbers


def pull(relation: str, modulation: Modulation) -> float:
    """How strongly edges of this kind draw recall now."""
    return modulation.relations["similarity" if relation == INSTANCE_OF else relation]


def appeal(node: Node, modulation: Modulation) -> float:
    """Oxytocin favours what others said, and serotonin what went well."""
    if node.source is Source.TOLD:
        return modulation.relations["social"]
    if node.kind == ACTION and node.data["accepted"]:
        return modulation.relations["positive"]
    return 1.0


def step(
    graph: MemoryGraph, start: Node | None, modulation: Modulation, rng: np.random.Generator
) -> Node | None:
    """A neighbour of `start`, or None at a dead end. With no start, a recent memory."""
    if start is None:
        newest = range(graph.last_number, max(graph.last_number - _OPENINGS, 0), -1)
        ways = [(number, 1.0) for number in newest]
    else:
        ways = [
            (other, w * pull(relation, modulation)) for other, relation, w in graph.edges(start)
        ]
    nodes = {node.number: node for node in graph.present(number for number, _ in ways)}
    options = [
        (node, weight * node.strength * appeal(node, modulation))
        for number, weight in ways
        if (node := nodes.get(number))
    ]
    left = rng.random() * sum(weight for _, weight in options)
    for node, weight in options:
        left -= weight
        if left < 0:
            return node
    return None
