"""Finds the remembered actions most like a cue, at a cost that does not grow with their number.

A memory's score is similarity x recency x strength. Only the newest few memories under each of
the cue's weightiest attributes, and under the whole cue, are scored: others rarely beat them.
"""

from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import chain, islice

import numpy as np

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.embedding import cue_text, read_cue
from aci_ext.mind.memory.node import Node

_UNIT = 256  # mismatch costs are summed as integers, so that the order of summing cannot matter
_MOST_POSTINGS = 8  # of a cue's attributes, so that a search costs as their number, not its square
_ROW = np.dtype("<i4")


class CaseIndex:
    def __init__(self, config: MemoryConfig, saved: Sequence[tuple[int, int, float, str]]) -> None:
        """`saved` is the number, life episode, strength and cue of each action, oldest first."""
        self._config = config
        self._axes: dict[tuple[object, ...], int] = {}  # (skill,) or (skill, name, value); from 1
        # Rows, ascending, by axis and by whole cue. Python's collector ignores a bytearray.
        self._by_axis: list[bytearray] = [bytearray()]
        self._by_cue: dict[str, bytearray] = {}
        self._numbers = array("q", [entry[0] for entry in saved])
        self._episodes = np.array([entry[1] for entry in saved], dtype=float)
        self._strengths = np.array([entry[2] for entry in saved], dtype=float)
        if not ((self._strengths >= 0) & (self._strengths <= 1)).all():
            raise ValueError("a strength outside 0 to 1")

        known: dict[str, list[int]] = {}
        for row, (*_, cue) in enumerate(saved):
            if cue not in known:
                known[cue] = self._axes_of(*read_cue(cue))
            self._by_cue.setdefault(cue, bytearray()).extend(row.to_bytes(4, "little"))
        lengths = np.array([len(known[entry[3]]) for entry in saved], dtype=int)
        axes = np.fromiter(chain.from_iterable(known[entry[3]] for entry in saved), _ROW)
        # The embeddings, a row each: the axes of its attributes, padded with 0.
        self._vectors = np.zeros((len(saved), lengths.max(initial=1)), _ROW)
        self._vectors[np.arange(self._vectors.shape[1]) < lengths[:, None]] = axes
        rows = np.repeat(np.arange(len(saved), dtype=_ROW), lengths)[axes.argsort(kind="stable")]
        ends = np.bincount(axes, minlength=len(self._by_axis)).cumsum()
        self._by_axis = [bytearray(part.data) for part in np.split(rows, ends[:-1])]
        self._reserve(len(saved) + 1, 1)

    def add(self, node: Node) -> None:
        row = len(self._numbers)
        axes = self._axes_of(node.data["skill"], node.data["attributes"])
        self._reserve(row + 1, len(axes))
        self._numbers.append(node.number)
        self._vectors[row, : len(axes)] = axes
        self._episodes[row], self._strengths[row] = node.life_episode, node.strength
        for posting in self._postings(node):
            posting.extend(row.to_bytes(4, "little"))

    def remove(self, node: Node) -> None:
        row = bisect_left(self._numbers, node.number)
        for posting in self._postings(node):
            at = 4 * int(np.frombuffer(posting, _ROW).searchsorted(np.int32(row)))
            del posting[at : at + 4]

    def reweigh(self, node: Node) -> None:
        self._strengths[bisect_left(self._numbers, node.number)] = node.strength

    def search(
        self, skill: str, attributes: Attributes, costs: Mapping[str, float], now: int, limit: int
    ) -> dict[int, float]:
        """The best memories' numbers and scores, best first, and the newer of equals first.

        Similarity is exp(-sum of `costs` over the cue's attributes that a memory does not share).
        """
        if (skill,) not in self._axes:
            return {}
        gains = np.zeros(len(self._by_axis), np.int32)
        postings = [self._by_axis[self._axes[skill,]]]
        postings.append(self._by_cue.get(cue_text(skill, attributes), bytearray()))
        total, axes = 0, []
        for name, value in attributes.items():
            cost = round(costs[name] * _UNIT)
            total += cost
            if axis := self._axes.get((skill, name, value)):
                gains[axis] = cost
                axes.append((-cost, axis))
        postings += [self._by_axis[axis] for _, axis in sorted(axes)[:_MOST_POSTINGS]]
        window = 4 * max(self._config.index_window, limit)
        rows = np.frombuffer(b"".join([posting[-window:] for posting in postings]), _ROW)

        matched = gains.take(self._vectors.take(rows, 0)) @ np.ones(self._vectors.shape[1], _ROW)
        age = np.maximum(now - self._episodes.take(rows), 0)
        scores = np.exp((matched - total) / _UNIT) * self._strengths.take(rows)
        scores /= np.sqrt(1 + age / self._config.recency_episodes)
        enough = limit * len(postings)  # a row can be in every posting
        if len(rows) > enough:
            best = scores >= np.partition(scores, -enough)[-enough]
            rows, scores = rows[best], scores[best]
        order = np.lexsort((rows, scores))[::-1][:enough]
        ranked = dict(zip(rows[order].tolist(), scores[order].tolist(), strict=True))
        return {self._numbers[row]: score for row, score in islice(ranked.items(), limit)}

    def latest(self, skill: str, limit: int) -> list[int]:
        posting = self._by_axis[self._axes.get((skill,), 0)]
        rows = np.frombuffer(posting[-4 * limit :], _ROW)
        return [self._numbers[row] for row in rows[::-1].tolist()]

    def _axes_of(self, skill: str, attributes: Attributes) -> list[int]:
        facts = sorted(attributes.items())
        keys = [(skill,), *[(skill, name, value) for name, value in facts]]
        for key in keys:
            if key not in self._axes:
                self._axes[key] = len(self._by_axis)
                self._by_axis.append(bytearray())
        return [self._axes[key] for key in keys]

    def _postings(self, node: Node) -> list[bytearray]:
        skill, attributes = node.data["skill"], node.data["attributes"]
        whole = self._by_cue.setdefault(cue_text(skill, attributes), bytearray())
        return [whole, *(self._by_axis[axis] for axis in self._axes_of(skill, attributes))]

    def _reserve(self, rows: int, width: int) -> None:
        room, wide = self._vectors.shape
        if rows > room or width > wide:
            more = rows + 256 if rows > room else 0
            self._vectors = np.pad(self._vectors, ((0, more), (0, max(width - wide, 0))))
            self._episodes = np.pad(self._episodes, (0, more))
            self._strengths = np.pad(self._strengths, (0, more))
