"""Collision-free routes: straight up, across, and straight down, with a detour where needed.

A route is (K, 4) poses, joined by straight lines in pose space.
"""

import math
from collections.abc import Generator
from itertools import pairwise

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from aci_ext.body.motion.kinematics import HEIGHT, Kinematics
from aci_ext.body.motion.shape import Shape
from aci_ext.interfaces.geometry import Array

_METRES = np.array([0.6, 1.0, 1.0, 0.12])  # about how far a unit of each coordinate moves the hand
_STEP = 0.02  # between the poses checked along a line
_BERTH = 0.015  # extra gap away from a route's ends, where the arm is fast and tracks less well
_BERTH_SLOPE = 0.3
_HIGHER = (0.0, 0.05, 0.11, 0.18, 0.27)  # cruising heights to try before searching for a detour
_ROADMAP_SIZE, _NEIGHBOURS, _MOST_SEARCHES = 500, 14, 150
# Multiples of these, modulo 1, fill the unit cube evenly (the R4 sequence).
_STRIDES = 1.1673039782614187 ** -np.arange(1.0, 5.0)


class Space:
    """Where an arm of one shape can go among fixed obstacles."""

    def __init__(self, kinematics: Kinematics, shape: Shape, blocks: Array) -> None:
        self._kinematics, self._shape, self._blocks = kinematics, shape, blocks

    def gaps(self, poses: Array) -> Array:
        """(N,), the room to spare at each pose; negative in collision, -inf out of reach."""
        joints, reachable = self._kinematics.solve(poses)
        gaps = self._shape.gaps(self._kinematics.frames(joints), self._blocks, _BERTH)
        return np.where(reachable, gaps, -np.inf)

    def allows(self, poses: Array) -> bool:
        """Whether a path of closely spaced poses is clear."""
        return bool(self._clear(poses, poses[[0, -1]]).all())

    def route(self, start: Array, goal: Array, cruise: float) -> Array | None:
        """`search`, all at once."""
        steps = self.search(start, goal, cruise)
        while True:
            try:
                next(steps)
            except StopIteration as done:
                route: Array | None = done.value
                return route

    def search(
        self, start: Array, goal: Array, cruise: float
    ) -> Generator[None, None, Array | None]:
        """A route that crosses at the height `cruise` or above, or None if there is none.

        It yields after each control step's worth of work.
        """
        ends = np.array([start, goal])

        def passable(*corners: Array) -> bool:
            return bool(self._clear(sampled(np.array(corners)), ends).all())

        for extra in _HIGHER:
            above = raised(ends, cruise + extra)
            if passable(start, *above, goal):
                return np.array([start, *above, goal])
            yield
        leave, arrive = raised(ends, cruise)
        if not passable(start, leave) or not passable(arrive, goal):
            return None

        nodes = self._scatter(leave, arrive, cruise)
        nodes = np.vstack([leave, arrive, nodes[self._clear(nodes, ends)]])
        roadmap = _link(nodes)
        for _ in range(_MOST_SEARCHES):
            yield
            if not nx.has_path(roadmap, 0, 1):
                break
            path = nx.shortest_path(roadmap, 0, 1, weight="length")
            # Edges are checked only once a shortest path uses them.
            for a, b in pairwise(path):
                if roadmap[a][b].get("passable") or passable(nodes[a], nodes[b]):
                    roadmap[a][b]["passable"] = True
                else:
                    roadmap.remove_edge(a, b)
            if nx.is_path(roadmap, path):
                corners, rest = [start, leave], list(nodes[path[1:]])
                while rest:
                    skip = max(n for n, to in enumerate(rest) if not n or passable(corners[-1], to))
                    corners.append(rest[skip])
                    rest = rest[skip + 1 :]
                return np.array([*corners, goal])
        return None

    def _clear(self, poses: Array, ends: Array) -> NDArray[np.bool_]:
        """An arm that starts too near to something may leave, as long as it gets no nearer."""
        poses = np.concatenate([ends, poses])
        gaps, (x, y, _) = self.gaps(poses), self._kinematics.point(poses).T
        from_start, from_goal = np.hypot(x - x[:2, None], y - y[:2, None]) * _BERTH_SLOPE
        berth = np.minimum(np.minimum(from_start + min(gaps[0], 0.0), from_goal), _BERTH)
        return (gaps > berth - 1e-4)[2:]

    def _scatter(self, leave: Array, arrive: Array, cruise: float) -> Array:
        low, high = np.minimum(leave, arrive), np.maximum(leave, arrive)
        low = np.array([low[0] - 0.5, 0.26, cruise, low[3] - 0.8])
        high = np.array([high[0] + 0.5, 0.72, self._kinematics.origin[2] + 0.65, high[3] + 0.8])
        return low + (np.arange(1, _ROADMAP_SIZE + 1)[:, None] * _STRIDES % 1) * (high - low)


def raised(poses: Array, height: float) -> Array:
    """The same poses, at `height` if they were lower."""
    above = poses.copy()
    above[..., HEIGHT] = np.maximum(above[..., HEIGHT], height)
    return above


def sampled(route: Array) -> Array:
    """Closely spaced poses along a route, its corners among them."""
    lines = [route[:1]]
    for a, b in pairwise(route):
        steps = int(math.hypot(*(b - a) * _METRES) / _STEP) + 1
        lines.append(a + np.arange(1, steps + 1)[:, None] / steps * (b - a))
    return np.concatenate(lines)


def _link(nodes: Array) -> nx.Graph:
    scaled = nodes * _METRES
    lengths = np.linalg.norm(scaled[:, None] - scaled, axis=2)
    roadmap = nx.empty_graph(len(nodes))
    for a, order in enumerate(np.argsort(lengths, axis=1, kind="stable").tolist()):
        # The two ends may lie in a nook, so they try more neighbours.
        nearest = order[1 : 1 + _NEIGHBOURS * (3 if a < 2 else 1)]
        roadmap.add_weighted_edges_from(((a, b, lengths[a, b]) for b in nearest), weight="length")
    return roadmap
