"""The data behind the page's timeline, pictures and memory graph."""

import base64
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import networkx as nx
from PIL import Image

from aci_ext.report.digest import Record

MAX_OPTIONS = 12
MAX_PHOTOS = 6
MAX_NODES = 250


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def photos(paths: Sequence[Path]) -> list[tuple[str, str]]:
    """Each picture, and a caption from its file's name."""
    shown = paths[:: 1 + (len(paths) - 1) // MAX_PHOTOS or 1]
    captions = (re.sub(r"episode-0*(\d+)-\d+-", r"Episode \1, ", path.stem) for path in shown)
    return [
        (_picture(path, 640), caption.replace("-", " "))
        for path, caption in zip(shown, captions, strict=True)
    ]


def timeline(folder: Path, records: Sequence[Record]) -> dict[str, Any]:
    """Decisions name their frames and memories, which are stored once each."""
    names = sorted({record["frame"] for record in records if record.get("frame")})
    return {
        "decisions": [_decision(record) for record in records],
        "memories": {
            key: text for record in records for key, text in record.get("memories", {}).items()
        },
        "frames": {
            name: _picture(path, 360)
            for name in names
            # A report that gets passed around must hold nothing from outside the run's folder.
            if (path := (folder / name).resolve()).is_relative_to(folder.resolve())
            and path.is_file()
        },
    }


def memory_graph(sample: Mapping[str, Any]) -> dict[str, Any]:
    """The sample's nodes, each with a position from -1 to 1, and the edges between them."""
    nodes = {node["id"]: node for node in sample.get("nodes", [])[:MAX_NODES]}
    edges = [
        edge
        for edge in sample.get("edges", [])
        if edge["source"] in nodes and edge["target"] in nodes
    ]
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from((edge["source"], edge["target"]) for edge in edges)
    # A weak tie to one unseen node keeps unconnected memories from flying off the picture.
    graph.add_edges_from(((), key, {"weight": 0.25}) for key in nodes)
    positions = nx.spring_layout(graph, k=2 / max(1, len(nodes)) ** 0.5, seed=0)
    return {
        "nodes": [{**node, "at": positions[key].round(3).tolist()} for key, node in nodes.items()],
        "edges": [[edge["source"], edge["target"], edge["relation"]] for edge in edges],
    }


def _decision(record: Record) -> Record:
    decision = record["decision"]
    options = [
        {
            "text": option["text"],
            "score": option["score"],
            "vetoed": option["vetoed"],
            "evidence": option["evidence"],
            "terms": {name: round(value, 3) for name, value in option["terms"].items()},
        }
        for option in decision["options"][:MAX_OPTIONS]
    ]
    return {
        **{key: record.get(key) for key in ("episode", "time", "frame", "levels", "affect")},
        "sequel": record["sequel"],
        "id": decision["id"],
        "why": decision["why"],
        "role": decision["options"][0]["role"],
        "deciding": decision["deciding_terms"],
        "considered": len(decision["options"]),
        "options": options,
    }


def _picture(path: Path, width: int) -> str:
    buffer = io.BytesIO()
    with Image.open(path) as image:
        image.thumbnail((width, width))
        image.convert("RGB").save(buffer, "JPEG", quality=78)
    return data_uri(buffer.getvalue(), "image/jpeg")
