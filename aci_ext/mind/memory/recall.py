"""Hippocampal recall: the concept first, then like cases, then what their edges lead to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aci_ext.interfaces.body import Attributes, Place
from aci_ext.mind.memory.association import appeal, pull
from aci_ext.mind.memory.cases import CaseBase, mismatch
from aci_ext.mind.memory.concepts import Concepts, focus
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import ACTION, Node
from aci_ext.mind.modulation import Modulation

_SEEDS = 2  # best cases whose edges are followed
_ASSOCIATES = 3  # memories that edges may add, at baseline breadth
_SPREAD = 0.5  # share of a memory's relevance that crosses a full-weight edge


class Case(NamedTuple):
    """A recalled memory. The outcome is None unless it is of an action."""

    id: str
    text: str
    relevance: float
    place: str | None
    succeeded: bool | None
    accepted: bool | None
    relation: str  # "concept", "similarity" for a direct hit, or the edge that led to it


@dataclass(frozen=True)
class Recollection:
    """An estimate is (mean, weight), the weight being an effective number of observations."""

    cases: tuple[Case, ...] = ()  # the concept, if any, then by relevance
    accepted: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # for every place
    succeeded: tuple[float, float] = (0.5, 0.0)


class Hippocampus:
    def __init__(
        self, config: MemoryConfig, graph: MemoryGraph, cases: CaseBase, concepts: Concepts
    ) -> None:
        self._config = config
        self._graph = graph
        self._cases = cases
        self._concepts = concepts

    def recall(
        self, attributes: Attributes, skill: str, places: Sequence[Place], modulation: Modulation
    ) -> Recollection:
        concept = self._concepts.best(skill, attributes)
        costs = self._cases.relevance.costs(skill, attributes)
        if concept:
            costs = focus(costs, concept)
        limit = max(1, round(self._config.cases * modulation.recall_breadth))
        hits = self._cases.search(skill, attributes, costs, limit)
        direct = modulation.relations["similarity"]
        cases = [_case(n, s * direct * appeal(n, modulation), "similarity") for n, s in hits]
        evidence = [(node, score * node.count) for node, score in hits]

        seeds = [(concept, 1.0), *hits[:_SEEDS]] if concept else hits[:_SEEDS]
        known = {node.number for node, _ in (*hits, *seeds)}
        faintest = hits[-1][1] if hits else 0.0
        for node, activation, relation in self._spread(seeds, known, modulation):
            cases.append(_case(node, activation, relation))
            if node.kind == ACTION and node.data["skill"] == skill:
                # However it came to mind, it counts only as far as it is like this thing.
                likeness = math.exp(-mismatch(attributes, node, costs)) * node.strength
                evidence.append((node, min(likeness, faintest, activation) * node.count))
        cases.sort(key=lambda case: -case.relevance)
        if concept:
            cases.insert(0, _case(concept, 1.0, "concept"))

        verdicts = {place.name: [0.0, 0.0] for place in places}
        success = [0.0, 0.0]
        for node, weight in evidence:
            action = node.data
            success[not action["succeeded"]] += weight
            if action["accepted"] is not None and action["place"] in verdicts:
                verdicts[action["place"]][not action["accepted"]] += weight
        general = concept.data["accepted"] if concept else {}
        accepted = {name: _estimate(tally, general.get(name)) for name, tally in verdicts.items()}
        return Recollection(
            tuple(cases),
            accepted,
            _estimate(success, concept.data["succeeded"] if concept else None),
        )

    def _spread(
        self, seeds: Sequence[tuple[Node, float]], known: set[int], modulation: Modulation
    ) -> list[tuple[Node, float, str]]:
        reached: dict[int, tuple[float, str]] = {}
        for seed, score in seeds:
            for other, relation, weight in self._graph.edges(seed):
                if other not in known:
                    way = (_SPREAD * score * weight * pull(relation, modulation), relation)
                    reached[other] = max(way, reached.get(other, way))
        room = round(_ASSOCIATES * modulation.recall_breadth)
        likely = sorted(reached, key=lambda number: (reached[number], number), reverse=True)
        found = []
        for node in self._graph.present(likely[: room + 1]):
            activation, relation = reached[node.number]
            found.append((node, activation * node.strength * appeal(node, modulation), relation))
        return sorted(found, key=lambda entry: -entry[1])[:room]


def _case(node: Node, relevance: float, relation: str) -> Case:
    if node.kind != ACTION:
        return Case(node.id, node.text, relevance, None, None, None, relation)
    data = node.data
    return Case(
        node.id, node.text, relevance, data["place"], data["succeeded"], data["accepted"], relation
    )


def _estimate(cases: Sequence[float], concept: Sequence[float] | None) -> tuple[float, float]:
    """The concept has counted the cases too, so it adds only the weight that they lack."""
    yes, weight = cases[0], cases[0] + cases[1]
    if concept and (total := concept[0] + concept[1]) > weight:
        yes += (total - weight) * concept[0] / total
        weight = total
    return (min(yes / weight, 1.0) if weight else 0.5), weight
