"""The memory graph. Nodes are read from the brain on demand; NetworkX holds the part in use.

No answer depends on which part is in RAM, so a reopened brain behaves like one never closed.
"""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

import networkx as nx

from aci_ext.mind.brain.codec import expect
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import State
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.node import Edge, Node, from_row, to_row
from aci_ext.mind.thought import Source

_ASSOCIATIVE = ("similarity", "relevance")


class MemoryGraph:
    """Edges are walked both ways. Time and cause run from the lower number to the higher."""

    def __init__(self, config: MemoryConfig, store: BrainStore) -> None:
        self._config = config
        self._store = store
        self._nodes: dict[int, Node] = {}
        # A node's edges stay as they were read until one changes. Then they move to `_links`.
        self._as_read: dict[int, list[Edge]] = {}
        self._links = nx.MultiGraph()  # keyed by relation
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
        return self._nodes.get(number) or next(iter(self.present([number])), None)

    def present(self, numbers: Iterable[int]) -> list[Node]:
        """Those of the nodes that have not been forgotten, in that order."""
        numbers, nodes = list(numbers), self._nodes
        if unread := [n for n in numbers if n not in nodes and n not in self._removed]:
            rows = self._store.nodes(unread)
            with self._store.decoding("a memory"):
                for row in rows:
                    nodes[row[0]], self._as_read[row[0]] = from_row(row)
        return [nodes[number] for number in numbers if number in nodes]

    def edges(self, node: Node) -> list[Edge]:
        if node.number in self._as_read:
            return self._as_read[node.number]
        return sorted(
            (other, relation, edge["weight"])
            for other, parallel in self._links.adj[node.number].items()
            for relation, edge in parallel.items()
        )

    def newest(self, kind: str | None, limit: int | None) -> list[Node]:
        """The latest `limit` nodes of a kind, oldest first."""
        spare = None if limit is None else limit + len(self._removed)
        unsaved = {number for number in self._changed if kind in (None, self._nodes[number].kind)}
        numbers = sorted(unsaved.union(self._store.newest_numbers(kind, spare)) - self._removed)
        return self.present(numbers if limit is None else numbers[max(len(numbers) - limit, 0) :])

    def of_episode(self, episode: int) -> list[Node]:
        if not 0 <= episode < 1e15:
            return []
        saved = self._store.numbers_of_episodes(episode - self._config.duplicate_episodes, episode)
        nodes = self.present(sorted(self._changed.union(saved)))
        return [node for node in nodes if episode in (node.life_episode, *node.repeats)]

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
        self._edit(node)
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
        self._edit(first)
        self._edit(second)
        self.edge_count += not self._links.has_edge(first.number, second.number, relation)
        self._links.add_edge(first.number, second.number, relation, weight=round(weight, 3))
        for node in (first, second):
            while self._links.degree(node.number) > self._config.max_degree:
                self._unlink(node, min(self.edges(node), key=_value))
        self._keep_bound()

    def _edit(self, node: Node) -> None:
        self.touch(node)
        if (edges := self._as_read.pop(node.number, None)) is not None:
            self._links.add_node(node.number)
            for other, relation, weight in edges:
                if not self._links.has_edge(node.number, other, relation):
                    self._links.add_edge(node.number, other, relation, weight=weight)

    def _unlink(self, node: Node, edge: Edge) -> None:
        number, relation, _ = edge
        for end in self.present([node.number, number]):
            self._edit(end)
        self._links.remove_edge(node.number, number, relation)
        self.edge_count -= 1

    def _keep_bound(self) -> None:
        """Past the bound, the weakest edges among the newest memories go."""
        span = 16
        while self.edge_count > self.edge_bound:
            nodes = self.newest(None, span)
            edges = [(node, edge) for node in nodes for edge in self.edges(node)]
            if edges:
                self._unlink(*min(edges, key=lambda pair: _value(pair[1])))
            elif len(nodes) < span:
                self.edge_count = 0  # the saved count was wrong
            else:
                span *= 2

    def save(self) -> None:
        nodes = (self._nodes[number] for number in sorted(self._changed))
        rows = (to_row(node, self.edges(node)) for node in nodes)
        self._store.write_nodes(rows, sorted(self._removed))
        self._store.on_commit(self._saved)

    def _saved(self) -> None:
        self._changed.clear()
        self._removed.clear()
        # Few objects in RAM keep Python's collector, which walks them all, from stalling a tick.
        if len(self._nodes) > self._config.resident_nodes:
            self._nodes.clear()
            self._as_read.clear()
            self._links.clear()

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
