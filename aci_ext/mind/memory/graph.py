"""The memory graph. NetworkX holds the part in use, and the rest is read from the brain on demand.

No answer depends on which part is in use, so a reopened brain behaves like one never closed.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import networkx as nx

from aci_ext.mind.context import State
from aci_ext.mind.memory.codec import expect
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.node import Edge, Node, from_row, to_row
from aci_ext.mind.memory.store import BrainStore, NodeRow
from aci_ext.mind.thought import Source

_ASSOCIATIVE = ("similarity", "relevance")


class MemoryGraph:
    """Edges are walked both ways. Time and cause run from the lower number to the higher."""

    def __init__(self, config: MemoryConfig, store: BrainStore) -> None:
        self._config = config
        self._store = store
        self._links = nx.MultiGraph()  # keyed by relation; complete only at the nodes in `_nodes`
        self._nodes: dict[int, Node] = {}
        self._changed: set[int] = set()
        self._removed: set[int] = set()
        self.last_number = 0
        self.edge_count = 0
        self.kinds: Counter[str] = Counter()

    @property
    def node_count(self) -> int:
        return self.kinds.total()

    @property
    def edge_bound(self) -> int:
        return int(self._config.kappa * self.node_count * math.log(max(self.node_count, 1)))

    def get(self, number: int) -> Node | None:
        if number in self._nodes or number in self._removed:
            return self._nodes.get(number)
        row = self._store.node(number)
        if row is None:
            return None
        node, edges = self._decode(row)
        self._nodes[number] = node
        self._links.add_node(number)
        for other, relation, weight in edges:
            if other not in self._nodes:
                self._links.add_edge(number, other, relation, weight=weight)
        return node

    def present(self, numbers: Iterable[int]) -> list[Node]:
        """Those of the nodes that have not been forgotten."""
        return [node for node in map(self.get, numbers) if node is not None]

    def edges(self, node: Node) -> list[Edge]:
        return sorted(
            (other, relation, edge["weight"])
            for other, parallel in self._links.adj[node.number].items()
            for relation, edge in parallel.items()
        )

    def add(self, kind: str, text: str, episode: int, source: Source, data: dict[str, Any]) -> Node:
        self.last_number += 1
        node = self._nodes[self.last_number] = Node(
            self.last_number, kind, text, episode, source, data
        )
        self._links.add_node(node.number)
        self.kinds[kind] += 1
        self.touch(node)
        return node

    def touch(self, node: Node) -> None:
        """Have the next save write this node."""
        self._changed.add(node.number)

    def remove(self, node: Node) -> None:
        for edge in self.edges(node):
            self._unlink(node, edge)
        self._links.remove_node(node.number)
        del self._nodes[node.number]
        self._changed.discard(node.number)
        self._removed.add(node.number)
        self.kinds[node.kind] -= 1
        self._keep_bound()

    def link(self, first: Node, second: Node, relation: str, weight: float) -> None:
        """Add or reweigh an edge. A full node gives up its weakest, which may be this one."""
        if first is second:
            return
        self.edge_count += not self._links.has_edge(first.number, second.number, relation)
        self._links.add_edge(first.number, second.number, relation, weight=round(weight, 3))
        for node in (first, second):
            self.touch(node)
            while self._links.degree(node.number) > self._config.max_degree:
                self._unlink(node, min(self.edges(node), key=_value))
        self._keep_bound()

    def _unlink(self, node: Node, edge: Edge) -> None:
        number, relation, _ = edge
        if other := self.get(number):
            self.touch(other)
        self._links.remove_edge(node.number, number, relation)
        self.edge_count -= 1
        self.touch(node)

    def _keep_bound(self) -> None:
        """Past the bound, the weakest edges among the newest memories go."""
        span = 16
        while self.edge_count > self.edge_bound:
            nodes = self.present(node.number for node in self.newest(None, span))
            edges = [(node, edge) for node in nodes for edge in self.edges(node)]
            if edges:
                self._unlink(*min(edges, key=lambda pair: _value(pair[1])))
            elif len(nodes) < span:
                self.edge_count = 0  # the saved count was wrong
            else:
                span *= 2

    def newest(self, kind: str | None, limit: int | None) -> list[Node]:
        """The latest `limit` nodes of a kind, oldest first. Listing keeps none of them in RAM."""
        return [node for node, _ in self.newest_with_edges(kind, limit)]

    def newest_with_edges(
        self, kind: str | None, limit: int | None
    ) -> list[tuple[Node, list[Edge]]]:
        spare = None if limit is None else limit + len(self._removed)
        found = self._current(
            self._store.newest_nodes(kind, spare), lambda node: kind in (None, node.kind)
        )
        return found if limit is None else found[max(len(found) - limit, 0) :]

    def of_episode(self, episode: int) -> list[Node]:
        if not 0 <= episode < 1e15:
            return []
        rows = self._store.nodes_of_episodes(episode - self._config.duplicate_episodes, episode)
        found = self._current(rows, lambda node: episode in (node.life_episode, *node.repeats))
        return [node for node, _ in found]

    def _current(
        self, rows: list[NodeRow], wanted: Callable[[Node], bool]
    ) -> list[tuple[Node, list[Edge]]]:
        """Those rows, overlaid with what has changed since the last save."""
        stale = self._changed | self._removed
        saved = (self._decode(row) for row in rows if row[0] not in stale)
        found = [(node, edges) for node, edges in saved if wanted(node)]
        found += [(node, self.edges(node)) for node in self.present(self._changed) if wanted(node)]
        return sorted(found, key=lambda pair: pair[0].number)

    def _decode(self, row: NodeRow) -> tuple[Node, list[Edge]]:
        with self._store.decoding(f"memory m{row[0]}"):
            return from_row(row)

    def save(self) -> None:
        nodes = (self._nodes[number] for number in sorted(self._changed))
        rows = (to_row(node, self.edges(node)) for node in nodes)
        self._store.write_nodes(rows, sorted(self._removed))
        self._store.on_commit(self._saved)

    def _saved(self) -> None:
        self._changed.clear()
        self._removed.clear()
        # Few objects in RAM keep Python's collector, which walks them all, from stalling a tick.
        if len(self._links) > self._config.resident_nodes:
            self._links.clear()
            self._nodes.clear()

    def state(self) -> State:
        kinds = dict(sorted((+self.kinds).items()))
        return {"last_number": self.last_number, "edges": self.edge_count, "kinds": kinds}

    def restore(self, state: State) -> None:
        expect(state, {"last_number": int, "edges": int, "kinds": {str: int}})
        self.last_number, self.edge_count = state["last_number"], state["edges"]
        self.kinds = Counter(state["kinds"])


def _value(edge: Edge) -> tuple[bool, float, int]:
    """Associative edges go first, then the light ones, then the old."""
    other, relation, weight = edge
    return relation not in _ASSOCIATIVE, weight, other
