"""The graph for other eyes: plain data for reports, and GraphML or CSV for other tools."""

import re
from pathlib import Path
from typing import Any

import networkx as nx

from aci_ext.errors import InputError, suggest
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import CHAPTER, CONCEPT, INSTANCE_OF, ROUTINE
from aci_ext.spreadsheet import write_csv

Listing = dict[str, list[dict[str, Any]]]

_NODE_COLUMNS = ("id", "kind", "layer", "text", "life_episode", "source", "strength", "count")
_EDGE_COLUMNS = ("source", "target", "relation", "weight")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def listing(graph: MemoryGraph, limit: int | None) -> Listing:
    """The newest nodes, a fifth of them concepts if there are as many, and the edges among them."""
    found = graph.newest(None, limit)
    if limit is not None:
        older = [n for n in graph.newest(CONCEPT, limit // 5) if n.number < found[0].number]
        found = older + found[len(older) :]
    nodes = {node.number: node for node in found}
    edges = []
    for node in found:
        for number, relation, weight in graph.edges(node):
            if number > node.number and number in nodes:
                pair = [node, nodes[number]]
                if relation == INSTANCE_OF and node.kind in (CONCEPT, ROUTINE, CHAPTER):
                    pair.reverse()
                edge = (pair[0].id, pair[1].id, relation, weight)
                edges.append(dict(zip(_EDGE_COLUMNS, edge, strict=True)))
    rows = [
        {name: getattr(node, name) for name in _NODE_COLUMNS} | {"source": node.source.value}
        for node in nodes.values()
    ]
    return {"nodes": rows, "edges": edges}


def format_of(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in (".graphml", ".csv"):
        raise InputError(
            f"Cannot export to {path}. {suggest(suffix, ('.graphml', '.csv', '.pddl'))}"
        )
    return suffix


def write(graph: MemoryGraph, path: Path) -> None:
    """GraphML; or CSV, with the nodes at `path` and the edges in `<stem>-edges.csv`."""
    suffix = format_of(path)
    whole = listing(graph, None)
    try:
        if suffix == ".graphml":
            _write_graphml(whole, path)
        else:
            write_csv(path, whole["nodes"], _NODE_COLUMNS)
            write_csv(path.with_stem(f"{path.stem}-edges"), whole["edges"], _EDGE_COLUMNS)
    except OSError as error:
        raise InputError(f"Cannot export to {path}: {error.strerror}.") from error


def _write_graphml(whole: Listing, path: Path) -> None:
    graph = nx.MultiDiGraph()
    for node in whole["nodes"]:
        fields = {name: node[name] for name in _NODE_COLUMNS[1:]}
        graph.add_node(node["id"], **fields | {"text": _NOT_XML.sub("\ufffd", node["text"])})
    for key, edge in enumerate(whole["edges"]):
        source, target, relation, weight = edge.values()
        graph.add_edge(source, target, key, relation=relation, weight=weight)
    nx.write_graphml(graph, path)
