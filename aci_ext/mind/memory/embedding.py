"""Structural embeddings: sparse vectors with one axis for each fact that a memory states.

There is no fixed vocabulary and no hashing, so any attribute and value gets its own axis.
"""

import json
import math
from collections.abc import Mapping
from typing import Any

from aci_ext.interfaces.attributes import Attributes, qualities
from aci_ext.mind.brain.codec import expect, to_json

Embedding = frozenset[tuple[Any, ...]]  # the axes whose coordinate is 1


def embed_action(action: Mapping[str, Any]) -> Embedding:
    """What was done to what, where, how thing and place were related, and what came of it."""
    return frozenset(
        (
            ("skill", action["skill"]),
            ("place", action["place"]),
            ("outcome", action["succeeded"], action["accepted"]),
            *(("has", *fact) for fact in action["attributes"].items()),
            *(("found", *fact) for fact in action["findings"].items()),
            *(("same", name) for name in shared(action["attributes"], action["place_attributes"])),
        )
    )


def embed_note(kind: str, text: str) -> Embedding:
    return frozenset((("kind", kind), *(("word", word) for word in text.lower().split())))


def cosine(first: Embedding, second: Embedding) -> float:
    return len(first & second) / math.sqrt(len(first) * len(second))


def shared(thing: Attributes, place: Attributes) -> list[str]:
    """The attributes on which a thing and a place agree."""
    return sorted(name for name, value in qualities(place).items() if thing.get(name) == value)


def cue_text(skill: str, attributes: Attributes) -> str:
    """The one spelling of a skill and some attributes: a key for indexes and for the brain."""
    return to_json([skill, sorted(attributes.items())])


def read_cue(text: str) -> tuple[str, dict[str, str]]:
    skill, facts = json.loads(text)
    return expect(skill, str), expect(dict(facts), {str: str})
