"""Collision-free routes: straight up, across, and straight down, with a detour where needed.

A route is (K, 6) poses, joined by straight lines in pose space. A tilted hand comes and goes
along its own axis. Searches yield after each control step's worth of work.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import networkx as nx
import numpy as np

from aci_ext.body.motion.kinematics import HEIGHT, TILT, Kinematics
from aci_ext.body.motion.shape import Shape
from aci_ext.body.steps import Steps
from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mechanics.branches import within_limits

Search = Steps[Array | None]

# About how far a unit of each coordinate moves the hand.
_METRES = np.array([0.6, 1.0, 1.0, 0.12, 0.25, 0.25])
_STEP = 0.02  # between the poses checked along a line
_LEAP = 0.4  # radians of any joint between two such poses: more is another branch
_BERTH = 0.015  # extra gap away from a route's ends, where the arm is fast and tracks less well
_BERTH_SLOPE = 0.3
_BACK_OFF = 0.07  # of a tilted hand, along its axis
_HIGHER = (0.0, 0.05, 0.11, 0.18, 0.27)  # cruising heights to try before searching for a detour
_ROADMAP_SIZE, _NEIGHBOURS, _MOST_SEARCHES = 500, 14, 150
_CHUNK = 100  # of a roadmap's nodes in a control step
_INNER, _OUTER, _TOP = 0.3, 0.82, 0.74  # the roadmap's bounds, as shares of the arm's reach
# Multiples of these, modulo 1, fill the unit cube evenly (the R4 sequence).
_STRIDES = 1.1673039782614187 ** -np.arange(1.0, 5.0)


class Space:
    """Where an arm of one shape can go among fixed obstacles, over a table at `level`."""

    def __init__(
        self, kinematics: Kinematics, shape: Shape, blocks: Array, level: float = -math.inf
    ) -> None:
        self._kinematics, self._shape, self._blocks = kinematics, shape, blocks
        self._level = level

    def gaps(self, poses: Array) -> Array:
        """(N,), the room to spare at each pose; negative in collision, -inf out of reach."""
        return self._gaps(poses, *self._kinematics.solve(poses))

    def room(self, joints: Array) -> Array:
        """(N,), as `gaps` for any joints (N, n): from obstacles, the table and the arm itself."""
        frames = self._kinematics.frames(joints)
        gaps = self._shape.gaps(frames, self._blocks, _BERTH), self._kinematics.self_gaps(frames)
        room = np.min([*gaps, self._shape.lowest(frames) - self._level], axis=0)
        return np.where(within_limits(self._kinematics.arm, joints).all(axis=1), room, -np.inf)

    def allows(self, poses: Array) -> bool:
        """Whether a path of closely spaced poses is clear."""
        return self._passable(poses, poses[[0, -1]])

    def search(self, start: Array, goal: Array, cruise: float) -> Search:
        """A route that crosses at the height `cruise` or above, or None if there is none."""
        ends = np.array([start, goal])
        out, back = self._backing_off(start), self._backing_off(goal)[::-1]
        inner = np.array([out[-1], back[0]])
        for extra in _HIGHER:
            route = np.array([*out, *raised(inner, cruise + extra), *back])
            if self._passable(sampled(route), ends):
                return route
            yield
        leave, arrive = raised(inner, cruise)
        for leg in ([*out, leave], [arrive, *back]):
            if not self._passable(sampled(np.array(leg)), ends):
                return None
        across = yield from self._detour(leave, arrive, cruise, ends)
        return None if across is None else np.array([*out, *across, *back])

    def _detour(self, leave: Array, arrive: Array, cruise: float, ends: Array) -> Search:
        """Through a roadmap whose edges are checked only once a shortest path uses them."""

        def passable(a: Array, b: Array) -> Steps[bool]:
            yield
            return self._passable(sampled(np.array([a, b])), ends)

        found = [np.array([leave, arrive])]
        for chunk in np.split(self._scatter(leave, arrive, cruise), _ROADMAP_SIZE // _CHUNK):
            yield
            found.append(chunk[self._clear(chunk, ends)[0]])
        nodes = np.concatenate(found)
        roadmap = yield from _link(nodes)
        for _ in range(_MOST_SEARCHES):
            if not nx.has_path(roadmap, 0, 1):
                break
            path = nx.shortest_path(roadmap, 0, 1, weight="length")
            for a, b in pairwise(path):
                if roadmap[a][b].get("passable") or (yield from passable(nodes[a], nodes[b])):
                    roadmap[a][b]["passable"] = True
                else:
                    roadmap.remove_edge(a, b)
            if nx.is_path(roadmap, path):
                return (yield from straightened(list(nodes[path]), passable))
        return None

    def _backing_off(self, pose: Array) -> list[Array]:
        """The pose, and for a tilted hand another behind it."""
        if not pose[TILT].any():
            return [pose]
        tool = self._kinematics.matrix(pose)
        tool[:3, 3] -= _BACK_OFF * tool[:3, 2]
        return [pose, self._kinematics.pose_of(tool)]

    def _gaps(self, poses: Array, joints: Array, reachable: Mask) -> Array:
        frames = self._kinematics.frames(joints)
        gaps = self._shape.gaps(frames, self._blocks, _BERTH)
        # A hand that points down is the arm's lowest part, and skills know how low it may go.
        if (tilted := poses[:, TILT].any(axis=1)).any():
            under = self._shape.lowest(frames[tilted]) - self._level
            gaps[tilted] = np.where(under < 0, np.minimum(gaps[tilted], under), gaps[tilted])
        return np.where(reachable, gaps, -np.inf)

    def _passable(self, poses: Array, ends: Array) -> bool:
        clear, joints = self._clear(poses, ends)
        return bool(clear.all() and np.abs(joints[1:] - joints[:-1]).max(initial=0) < _LEAP)

    def _clear(self, poses: Array, ends: Array) -> tuple[Mask, Array]:
        """And their joints. An arm that starts too near to something may still back away."""
        poses = np.concatenate([ends, poses])
        joints, reachable = self._kinematics.solve(poses)
        gaps, (x, y, _) = self._gaps(poses, joints, reachable), self._kinematics.point(poses).T
        from_start, from_goal = np.hypot(x - x[:2, None], y - y[:2, None]) * _BERTH_SLOPE
        berth = np.minimum(np.minimum(from_start + min(gaps[0], 0.0), from_goal), _BERTH)
        return (gaps > berth - 1e-4)[2:], joints[2:]

    def _scatter(self, leave: Array, arrive: Array, cruise: float) -> Array:
        """With the hand down."""
        low, high = np.minimum(leave, arrive), np.maximum(leave, arrive)
        reach, base = self._kinematics.reach, self._kinematics.origin[2]
        low = np.array([low[0] - 0.5, _INNER * reach, cruise, low[3] - 0.8])
        high = np.array([high[0] + 0.5, _OUTER * reach, base + _TOP * reach, high[3] + 0.8])
        nodes = low + (np.arange(1, _ROADMAP_SIZE + 1)[:, None] * _STRIDES % 1) * (high - low)
        return np.pad(nodes, ((0, 0), (0, 2)))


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


def straightened(
    path: Sequence[Array], passable: Callable[[Array, Array], Steps[bool]]
) -> Steps[Array]:
    """From each corner, it goes straight to the last one that it can."""
    corners, rest = [path[0]], path[1:]
    while rest:
        skip = len(rest) - 1
        while skip and not (yield from passable(corners[-1], rest[skip])):
            skip -= 1
        corners.append(rest[skip])
        rest = rest[skip + 1 :]
    return np.array(corners)


def _link(nodes: Array) -> Steps[nx.Graph]:
    scaled, roadmap = nodes * _METRES, nx.empty_graph(len(nodes))
    for a, node in enumerate(scaled):
        if not a % _CHUNK:
            yield
        lengths = np.sqrt(((scaled - node) ** 2).sum(axis=1))
        # The two ends may lie in a nook, so they try more neighbours.
        nearest = lengths.argsort(kind="stable")[1 : 1 + _NEIGHBOURS * (3 if a < 2 else 1)]
        edges = zip([a] * len(nearest), nearest.tolist(), lengths[nearest].tolist(), strict=True)
        roadmap.add_weighted_edges_from(edges, weight="length")
    return roadmap
