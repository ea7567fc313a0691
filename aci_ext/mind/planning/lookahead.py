"""Looking ahead over states or beliefs: a growing graph of chances, solved by policy iteration.

An edge's worth is a row of terms, so that each first step's value can be told term by term.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix, identity
from scipy.sparse.linalg import splu

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.thinking import Thinking

BRANCHES = 8  # results of one edge
_DENSE = 200  # nodes up to which a dense solver is the quicker
_ROUNDS = 50
Node = TypeVar("Node", bound=Hashable)


class Edge(NamedTuple):
    terms: Sequence[float]
    results: Sequence[tuple[float, Any]] = ()  # what is missing from 1 ends there


class Lookahead(Generic[Node]):
    """A node with no edges, or none yet, is worth nothing."""

    def __init__(self, terms: int, discount: float) -> None:
        self._discount = discount
        self.nodes: dict[Node, int] = {}
        self.spans: dict[Node, range] = {}  # each expanded node's edges
        self.size = 0
        self._listed: list[Node] = []
        self._terms = np.zeros((16, terms))
        self._chances = np.zeros((16, BRANCHES))
        self._targets = np.zeros((16, BRANCHES), dtype=int)
        self._policy = np.zeros(0, dtype=int)
        self.values = np.zeros((0, terms))  # of each node, when last solved

    def expand(self, node: Node, edges: Sequence[Edge]) -> None:
        self._number(node)
        span = self.spans[node] = range(self.size, self.size + len(edges))
        self.size = span.stop
        while self.size > len(self._terms):
            self._terms, self._chances, self._targets = (
                np.concatenate([table, np.zeros_like(table)])
                for table in (self._terms, self._chances, self._targets)
            )
        for index, edge in zip(span, edges, strict=True):
            self.replace(index, edge)

    def replace(self, index: int, edge: Edge) -> None:
        padding = [0] * (BRANCHES - len(edge.results))
        self._terms[index] = edge.terms
        self._chances[index] = [chance for chance, _ in edge.results] + padding
        self._targets[index] = [self._number(node) for _, node in edge.results] + padding

    def solve(self, weights: Array) -> Thinking[None]:
        """Find the best policy for those weights, starting from the last one."""
        spans = [(self.nodes[node], span.start) for node, span in self.spans.items() if span]
        deciders, starts = np.array(spans, dtype=int).reshape(-1, 2).T
        self.values = np.zeros((len(self.nodes), self._terms.shape[1]))
        if not spans:
            return
        own = self._terms[: self.size] @ weights
        chances, targets = self._discount * self._chances[: self.size], self._targets[: self.size]
        owner = np.repeat(np.arange(len(starts)), np.diff(starts, append=self.size))
        policy = np.concatenate([self._policy, starts[len(self._policy) :]])
        for _ in range(_ROUNDS):
            self._evaluate(deciders, policy)
            worth = own + (chances * (self.values @ weights)[targets]).sum(axis=1)
            best = np.maximum.reduceat(worth, starts)
            better = best > worth[policy] + 1e-9 * (1 + np.abs(best))
            yield 100 + self.size // 6 + 4 * len(self.nodes)
            if not better.any():
                break
            firsts = np.where(worth >= best[owner], np.arange(self.size), self.size)
            policy = np.where(better, np.minimum.reduceat(firsts, starts), policy)
        self._policy = policy

    def worths(self, node: Node) -> Array:
        """(edges, terms): each edge of the node, followed by the best policy."""
        span = slice(self.spans[node].start, self.spans[node].stop)
        later = np.einsum("eb,ebt->et", self._chances[span], self.values[self._targets[span]])
        return np.asarray(self._terms[span] + self._discount * later)

    def likeliest(self, index: int) -> Node | None:
        """Where the edge most likely leads; None if it mostly ends."""
        branch = self._chances[index].argmax()
        return (
            self._listed[self._targets[index, branch]] if self._chances[index].sum() > 0.5 else None
        )

    def _evaluate(self, deciders: NDArray[np.int_], policy: NDArray[np.int_]) -> None:
        count = len(self.nodes)
        rows, columns = np.repeat(deciders, BRANCHES), self._targets[policy].ravel()
        chances = self._discount * self._chances[policy].ravel()
        own = np.zeros_like(self.values)
        own[deciders] = self._terms[policy]
        if count <= _DENSE:
            moves = np.bincount(rows * count + columns, chances, count * count).reshape(
                count, count
            )
            self.values = np.asarray(np.linalg.solve(np.eye(count) - moves, own), dtype=float)
        else:
            real = chances > 0
            moves = csc_matrix((chances[real], (rows[real], columns[real])), (count, count))
            self.values = splu(identity(count, format="csc") - moves).solve(own)

    def _number(self, node: Node) -> int:
        if node not in self.nodes:
            self.nodes[node] = len(self._listed)
            self._listed.append(node)
        return self.nodes[node]
