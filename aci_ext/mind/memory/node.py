"""One memory, and its row in the brain."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from aci_ext.mind.brain.codec import expect, to_json
from aci_ext.mind.brain.store import NodeRow
from aci_ext.mind.memory.embedding import cue_text
from aci_ext.mind.modulation import RELATIONS
from aci_ext.mind.thought import Source

ACTION, CONCEPT, ROUTINE, CHAPTER = "action", "concept", "routine", "chapter"
EPISODE = "episode"
INSTANCE_OF = "instance_of"

# The other end's number, the relation and the weight, 0 to 1.
Edge = tuple[int, str, float]

# The kinds that memory makes itself, and what it relies on in their data.
OWN_KINDS: dict[str, dict[str, Any]] = {
    ACTION: {
        "skill": str,
        "attributes": {str: str},
        "place": str | None,
        "place_attributes": {str: str},
        "succeeded": bool,
        "accepted": bool | None,
        "findings": {str: str},
        "surprise": float,
    },
    CONCEPT: {
        "skill": str,
        "attributes": {str: str},
        "cases": int,
        "succeeded": (float, float),
        "accepted": {str: (float, float)},
        "summary": str | None,
    },
    ROUTINE: {"steps": [str], "cases": int},
    CHAPTER: {
        **dict.fromkeys(("first", "last", "accepted", "rejected", "failed"), int),
        "title": str,
        "belief": str,
    },
}
_LAYERS = {CONCEPT: "semantic", ROUTINE: "semantic"} | dict.fromkeys(
    (EPISODE, CHAPTER, "narrative"), "autobiographical"
)
_RELATIONS = frozenset((*RELATIONS, INSTANCE_OF))
_BODY = {"text": str, "source": str, "data": dict, "worth": float, "repeats": [int], "edges": list}
_ID = re.compile(r"m([1-9][0-9]{0,14})")


@dataclass(slots=True)
class Node:
    """A memory. Outside this package, treat it as read-only."""

    number: int  # rises with time
    kind: str
    text: str
    life_episode: int
    source: Source
    data: dict[str, Any]
    strength: float = 1.0  # 0 to 1; only observed outcomes change it, never recall
    worth: float = 1.0  # the probability with which it was retained
    repeats: list[int] = field(default_factory=list)  # life episodes of duplicates merged into it

    @property
    def id(self) -> str:
        return f"m{self.number}"

    @property
    def count(self) -> int:
        return 1 + len(self.repeats)

    @property
    def layer(self) -> str:
        return _LAYERS.get(self.kind, "episodic")


def number_of(node_id: str) -> int | None:
    """None for the ids of other things, such as beliefs and decisions."""
    match = _ID.fullmatch(node_id)
    return int(match[1]) if match else None


def to_row(node: Node, edges: list[Edge]) -> NodeRow:
    data = node.data
    cue = cue_text(data["skill"], data["attributes"]) if node.kind in (ACTION, CONCEPT) else ""
    body = {
        "text": node.text,
        "source": node.source,
        "data": data,
        "worth": node.worth,
        "repeats": node.repeats,
        "edges": edges,
    }
    return node.number, node.kind, node.life_episode, float(node.strength), cue, to_json(body)


def from_row(row: NodeRow) -> tuple[Node, list[Edge]]:
    number, kind, life_episode, strength, _, text = row
    body = expect(json.loads(text), _BODY)
    edges = [(other, relation, weight) for other, relation, weight in body["edges"]]
    for other, relation, weight in edges:
        if type(other) is not int or not 0 < other < 1e15 or other == number:
            raise ValueError(f"an edge to {other!r}")
        if relation not in _RELATIONS or not 0 <= weight <= 1:
            raise ValueError(f"an edge of kind {relation!r} and weight {weight}")
    if not 0 <= strength <= 1:
        raise ValueError(f"a strength of {strength}")
    node = Node(
        number,
        expect(kind, str),
        body["text"],
        expect(life_episode, int),
        Source(body["source"]),
        expect(body["data"], OWN_KINDS.get(kind, dict)),
        strength,
        body["worth"],
        body["repeats"],
    )
    if (
        kind == CONCEPT
        and min(map(min, (node.data["succeeded"], *node.data["accepted"].values()))) < 0
    ):
        raise ValueError("a negative tally")
    return node, edges
