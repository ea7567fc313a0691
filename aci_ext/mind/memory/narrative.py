"""The life story, in chapters made from the episodes' notes. A closed chapter is never reworded."""

import math
from collections.abc import Mapping
from typing import Any

from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import CHAPTER, INSTANCE_OF, Node
from aci_ext.mind.thought import Source

_COUNTS = ("accepted", "rejected", "failed")
_SHORTEST = 3  # episodes before a turn of fortune can close a chapter
_TURN = 2.0  # standard deviations from the chapter's record that make a turn


def extend(config: MemoryConfig, graph: MemoryGraph, episode: Node) -> bool:
    """Add an episode to the story. True if it opened a chapter."""
    counts = {name: int(episode.data.get(name, 0)) for name in _COUNTS}
    now = episode.life_episode
    latest = graph.newest(CHAPTER, 1)
    title = _opening(config, latest[0].data, counts, now) if latest else "The beginning"
    if title:
        data = {"first": now, "last": now, "title": title, "belief": ""} | dict.fromkeys(_COUNTS, 0)
        chapter = graph.add(CHAPTER, "", now, Source.INFERRED, data)
        for previous in latest:
            graph.link(previous, chapter, "temporal", 1.0)
    else:
        (chapter,) = latest
    for name in _COUNTS:
        chapter.data[name] += counts[name]
    chapter.data.update(last=now, belief=str(episode.data.get("belief") or ""))
    chapter.text = _tell(chapter.data)
    graph.link(episode, chapter, INSTANCE_OF, 0.8)
    return bool(title)


def _opening(
    config: MemoryConfig, chapter: Mapping[str, Any], counts: Mapping[str, int], now: int
) -> str | None:
    """The title of the chapter that this episode opens, if it opens one."""
    length = now - chapter["first"]
    tried = sum(counts.values())
    if length >= _SHORTEST and tried:
        usual = (chapter["accepted"] + 1) / (sum(chapter[name] for name in _COUNTS) + 2)
        turn = (counts["accepted"] - usual * tried) / math.sqrt(tried * usual * (1 - usual))
        if abs(turn) >= _TURN:
            return "After a turn for the better" if turn > 0 else "After a setback"
    return "Carrying on" if length >= config.chapter_episodes else None


def _tell(chapter: Mapping[str, Any]) -> str:
    first, last = chapter["first"], chapter["last"]
    span = f"episode {first}" if first == last else f"episodes {first} to {last}"
    judged = chapter["accepted"] + chapter["rejected"]
    told = f"{chapter['accepted']} of my {judged} deliveries were accepted"
    text = f"{chapter['title']}, {span}: {told if judged else 'I had no feedback'}"
    if failed := chapter["failed"]:
        text += f", and {failed} of my actions failed"
    if chapter["belief"]:
        text += f". By then I believed: {chapter['belief'].rstrip('.')}"
    return f"{text}."
