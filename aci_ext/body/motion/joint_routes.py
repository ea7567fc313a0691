"""Routes in joint space, to and from poses for which the arm must flip its wrist or elbow.

A route is (K, n) joints, joined by straight lines. It is found by RRT-Connect (Kuffner and
LaValle 2000), from a fixed seed so that runs repeat.
"""

import math

import numpy as np

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.routes import Search, Space, straightened
from aci_ext.body.steps import Steps
from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.branches import within_limits

_STEP = 0.025  # radians between the joints checked along a line
_STRIDE = 1.0  # the longest new branch of a tree
_BERTH = 0.01
_MOST_BRANCHES, _MOST_GOALS = 60, 2
_ROUNDS, _STARTS, _ENOUGH = 16, 10, 12


def solutions(kinematics: Kinematics, tool: Array, near: Array) -> Steps[Array]:
    """(S, n) joints that put the tool at a pose (4, 4), the nearest to `near` first."""
    arm, rng, found = kinematics.arm, np.random.default_rng(0), []
    for _ in range(_ROUNDS):
        joints = rng.uniform(*_bounds(kinematics, near), (_STARTS, len(near)))
        for _ in range(2):
            yield
            joints, solved = kinematics.refine(joints, np.tile(tool, (_STARTS, 1, 1)))
        joints -= math.tau * np.round((joints - near) / math.tau)
        joints += math.tau * (1.0 * (joints < arm.lower) - (joints > arm.upper))
        found.append(joints[solved & within_limits(arm, joints).all(axis=1)])
        if sum(map(len, found)) >= _ENOUGH:
            break
    joints = np.concatenate(found)
    return joints[np.linalg.norm(joints - near, axis=1).argsort(kind="stable")]


def search(kinematics: Kinematics, space: Space, start: Array, goals: Array) -> Search:
    """A route to the first of a few distinct goals (S, n) to which there is one."""
    tried: list[Array] = []
    for goal in goals:
        if len(tried) < _MOST_GOALS and all(math.dist(goal, old) > _STRIDE for old in tried):
            tried.append(goal)
            if (route := (yield from _connect(kinematics, space, start, goal))) is not None:
                return route
    return None


def _connect(kinematics: Kinematics, space: Space, start: Array, goal: Array) -> Search:
    """The route comes no nearer to anything than its ends are."""
    least = min(space.room(np.array([start, goal])).min(), _BERTH) - 1e-4

    def advance(a: Array, b: Array) -> Steps[Array]:
        """As far from `a` towards `b` as is clear."""
        yield
        line = np.linspace(a, b, int(np.abs(b - a).max() / _STEP) + 2)
        blocked = np.flatnonzero(space.room(line) < least)
        return line[max(blocked[0] - 3, 0)] if len(blocked) else b

    def passable(a: Array, b: Array) -> Steps[bool]:
        return (yield from advance(a, b)) is b

    trees: list[list[list[Array]]] = [[[start]], [[goal]]]  # each node as the path to it
    rng, bounds, target = np.random.default_rng(0), _bounds(kinematics, (start + goal) / 2), goal
    for turn in range(_MOST_BRANCHES):
        paths: list[list[Array]] = []
        for tree in (trees[turn % 2], trees[1 - turn % 2]):
            path = min(tree, key=lambda path: math.dist(path[-1], target))
            if turn and not paths:
                target = path[-1] + (target - path[-1]) * _STRIDE / math.dist(target, path[-1])
            paths.append([*path, (yield from advance(path[-1], target))])
            tree.append(paths[-1])
            target = paths[0][-1]
        if paths[1][-1] is target:
            break
        target = rng.uniform(*bounds)
    else:
        return None
    first, second = paths[::-1] if turn % 2 else paths
    return (yield from straightened([*first, *second[-2::-1]], passable))


def _bounds(kinematics: Kinematics, near: Array) -> tuple[Array, Array]:
    arm = kinematics.arm
    return np.maximum(arm.lower, near - math.pi), np.minimum(arm.upper, near + math.pi)
