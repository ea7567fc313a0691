"""The memory graph, laid out for the page."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array

MAX_NODES = 250
_ROUNDS = 60


def memory_graph(sample: Mapping[str, Any]) -> dict[str, Any]:
    """The sample's nodes, each with a position, and the edges between them."""
    nodes = sample.get("nodes", [])[:MAX_NODES]
    index = {node["id"]: number for number, node in enumerate(nodes)}
    edges = [
        [edge["source"], edge["target"], edge["relation"]]
        for edge in sample.get("edges", [])
        if edge["source"] in index and edge["target"] in index
    ]
    linked = np.zeros((len(nodes), len(nodes)), dtype=np.float32)
    for source, target, _ in edges:
        linked[index[source], index[target]] = linked[index[target], index[source]] = 1
    positions = _spread_out(linked).round(3).tolist()
    return {
        "nodes": [node | {"at": at} for node, at in zip(nodes, positions, strict=True)],
        "edges": edges,
    }


def _spread_out(linked: NDArray[np.float32]) -> Array:
    """Fruchterman and Reingold's layout, with a pull to the middle for unconnected nodes."""
    count = len(linked)
    at = (np.random.default_rng(0).normal(size=(count, 2)) @ (1, 1j)).astype(np.complex64) / 3
    spacing = 2 / max(1, count) ** 0.5
    for stride in np.linspace(0.2, 0.005, _ROUNDS).tolist():
        apart = at[:, None] - at
        distance = np.maximum(np.abs(apart), 0.01)
        push = (apart * (spacing**2 / distance**2 - linked * distance / spacing)).sum(axis=1)
        push -= at * np.abs(at) / (4 * spacing)
        at += stride * push / np.maximum(np.abs(push), 0.01)
    return np.column_stack([at.real, at.imag]).astype(float)
