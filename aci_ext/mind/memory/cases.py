"""The remembered actions: the graph's nodes and their index, kept in step."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.index import CaseIndex
from aci_ext.mind.memory.node import ACTION, Node
from aci_ext.mind.memory.relevance import Relevance
from aci_ext.mind.thought import Source


class CaseBase:
    def __init__(
        self, config: MemoryConfig, context: Context, store: BrainStore, graph: MemoryGraph
    ) -> None:
        self._config = config
        self._context = context
        self._store = store
        self._graph = graph
        self.relevance = Relevance()

    @cached_property
    def _index(self) -> CaseIndex:
        saved = self._store.cues(ACTION)
        with self._store.decoding("the cue of a memory"):
            return CaseIndex(self._config, saved)

    def prepare(self) -> None:
        """Build the index now, so that no tick has to."""
        _ = self._index

    def add(self, text: str, action: dict[str, Any], strength: float) -> Node:
        node = self._graph.add(ACTION, text, self._context.life_episode, Source.OBSERVED, action)
        node.strength = strength
        self._index.add(node)
        return node

    def forget(self, node: Node) -> None:
        """Remove a memory of any kind."""
        if node.kind == ACTION:
            self._index.remove(node)
        self._graph.remove(node)

    def reweigh(self, node: Node, strength: float) -> None:
        strength = round(strength, 3)
        if strength != node.strength:
            node.strength = strength
            self._index.reweigh(node)
            self._graph.touch(node)

    def search(
        self, skill: str, attributes: Attributes, costs: Mapping[str, float], limit: int
    ) -> list[tuple[Node, float]]:
        """The best cases with their scores, 0 to 1, best first."""
        found = self._index.search(skill, attributes, costs, self._context.life_episode, limit)
        return [(node, found[node.number]) for node in self._graph.present(found)]

    def latest(self, skill: str, limit: int) -> list[Node]:
        """The newest cases of that skill, newest first."""
        return self._graph.present(self._index.latest(skill, limit))


def mismatch(attributes: Attributes, case: Node, costs: Mapping[str, float]) -> float:
    """The summed cost of the attributes that the case does not share."""
    held = case.data["attributes"]
    return sum(costs[name] for name in sorted(attributes) if held.get(name) != attributes[name])
