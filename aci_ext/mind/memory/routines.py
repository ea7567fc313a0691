"""Routines: long plans that worked, kept under the shape of the problem that they solved.

A problem's shape says how its things stand to each other and to the goal, and not which things
they are. So a routine is a concept of a job, and serves for other things in the same roles.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from aci_ext.interfaces.body import Fact
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import ROUTINE, Node
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.thought import Source
from aci_ext.mind.wording import spoken

Call = tuple[str, ...]  # a skill, and its arguments
_KEPT = 64
_ROUNDS = 4  # facts away that a thing's role takes account of
_FACT_WORK = 4
_DATA = {"shape": int, "calls": [[str]], "cases": int}


class Shape(NamedTuple):
    key: int
    roles: tuple[str, ...]  # the things, in an order that like problems share


def shape_of(things: Mapping[str, tuple[str, ...]], facts: Collection[Fact]) -> Thinking[Shape]:
    """By colour refinement. Unlike problems may share a key, so check a routine before use."""
    colours = {term: _hash(types) for term, types in things.items()}
    for _ in range(_ROUNDS):
        around: dict[str, list[int]] = {term: [] for term in things}
        coloured = [_hash([colours.get(term, term) for term in fact]) for fact in facts]
        for fact, colour in zip(facts, coloured, strict=True):
            for position, term in enumerate(fact):
                if term in around:
                    around[term].append(colour + position)
        colours = {term: _hash((colours[term], sorted(around[term]))) for term in things}
        yield _FACT_WORK * len(facts)
    roles = sorted(things, key=lambda term: (colours[term], term))
    return Shape(_hash((sorted(coloured), sorted(colours.values()))), tuple(roles))


class Routines:
    def __init__(self, context: Context, store: BrainStore, graph: MemoryGraph) -> None:
        self._context, self._store, self._graph = context, store, graph

    @cached_property
    def known(self) -> dict[int, Node]:
        """By shape. Those of a format 1 brain have none, and are left alone."""
        nodes = [node for node in self._graph.newest(ROUTINE, _KEPT) if "shape" in node.data]
        with self._store.decoding("a routine"):
            return {expect(node.data, _DATA)["shape"]: node for node in nodes}

    def cases(self, shape: Shape) -> int:
        """The times that such a problem has been solved."""
        return self.known[shape.key].data["cases"] if shape.key in self.known else 0

    def recall(self, shape: Shape) -> list[Call]:
        things = {f"?{number}": term for number, term in enumerate(shape.roles)}
        calls = self.known[shape.key].data["calls"] if shape.key in self.known else ()
        return [(skill, *(things.get(arg, arg) for arg in args)) for skill, *args in calls]

    def keep(self, shape: Shape, calls: Sequence[Call]) -> None:
        roles = {term: f"?{number}" for number, term in enumerate(shape.roles)}
        if (node := self.known.get(shape.key)) is None:
            if len(self.known) >= _KEPT:
                rarest = min(self.known, key=lambda key: self.known[key].data["cases"])
                self._graph.remove(self.known.pop(rarest))
            data = {"shape": shape.key, "cases": 0}
            node = self._graph.add(ROUTINE, "", self._context.life_episode, Source.INFERRED, data)
            self.known[shape.key] = node
        node.data.update(
            cases=node.data["cases"] + 1,
            steps=[skill for skill, *_ in calls],
            calls=[[skill, *(roles.get(arg, arg) for arg in args)] for skill, *args in calls],
        )
        skills = ", ".join(dict.fromkeys(map(spoken, node.data["steps"])))
        node.text = f"A routine of {len(calls)} steps ({skills}), from {node.data['cases']} cases."
        self._graph.touch(node)


def _hash(value: object) -> int:
    """The same in every process."""
    return crc32(repr(value).encode())
