"""The data behind the page's timeline, pictures and memory graph."""

import base64
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from aci_ext.interfaces.geometry import Array
from aci_ext.report.choices import Record

MAX_PHOTOS = 6
MAX_NODES = 250
_ROUNDS = 60


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def photos(paths: Sequence[Path], damaged: set[Path]) -> list[tuple[str, str]]:
    """Each picture, and a caption from its file's name."""
    return [
        (picture, re.sub(r"episode-0*(\d+)-\d+-", r"Episode \1, ", path.stem).replace("-", " "))
        for path in paths[:: 1 + (len(paths) - 1) // MAX_PHOTOS or 1]
        if (picture := _picture(path, damaged))
    ]


def frames(folder: Path, choices: Sequence[Record], damaged: set[Path]) -> dict[str, str]:
    """Choices name their pictures, which are stored once each."""
    return {
        name: picture
        for name in sorted({choice["frame"] for choice in choices if choice["frame"]})
        # A report that gets passed around must hold nothing from outside the run's folder.
        if (path := (folder / name).resolve()).is_relative_to(folder.resolve())
        if path.is_file() and (picture := _picture(path, damaged))
    }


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


def _picture(path: Path, damaged: set[Path]) -> str:
    try:
        with Image.open(path, formats=["JPEG"]) as image:
            image.draft("L", (1, 1))  # reads it all, at an eighth of the size
            image.load()
        return data_uri(path.read_bytes(), "image/jpeg")
    except OSError:
        damaged.add(path)
        return ""
