import math

import numpy as np
import pytest

from aci_ext.body.motion.kinematics import Kinematics, wrap
from aci_ext.body.motion.shape import turn
from aci_ext.mechanics.chain import HAND
from tests.body.shipped import ARM, PANDA


@pytest.fixture
def moved():
    base = np.eye(4)
    base[:3, :3], base[:3, 3] = turn(2.0), (1.0, -0.5, 0.8)
    return Kinematics(PANDA, base)


def test_the_ready_pose_puts_the_flange_where_franka_says():
    ready = np.array([[0, -math.pi / 4, 0, -3 * math.pi / 4, 0, math.pi / 2, math.pi / 4]])
    hand = ARM.frames(ready)[0, HAND]
    assert hand[:3, 3] == pytest.approx([0.3069, 0.0, 0.5903 - 0.1034], abs=2e-4)
    assert hand[:3, :3] == pytest.approx(np.diag([1, -1, -1]), abs=1e-5)


def test_the_jacobian_matches_finite_differences(moved):
    for joints in np.random.default_rng(0).uniform(PANDA.lower, PANDA.upper, (5, 7)):
        here = moved.frames(joints[None])[0, HAND]
        there = moved.frames(joints + 1e-6 * np.eye(7))[:, HAND]
        spin = there[:, :3, :3] @ here[:3, :3].T
        numeric = np.hstack([there[:, :3, 3] - here[:3, 3], spin[:, [2, 0, 1], [1, 2, 0]]]) / 1e-6
        assert moved.jacobian(joints) == pytest.approx(numeric.T, abs=1e-5)


def test_solutions_put_the_hand_at_the_point_facing_down(moved):
    rng = np.random.default_rng(1)
    points = moved.origin + rng.uniform((-0.7, -0.7, 0), (0.7, 0.7, 0.4), (300, 3))
    yaws = rng.uniform(-math.pi, math.pi, 300)
    poses = moved.pose(points, yaws)
    joints, reachable = moved.solve(poses)
    hands = moved.frames(joints[reachable])[:, HAND]
    assert reachable.sum() > 150
    assert hands[:, :3, 3] == pytest.approx(points[reachable], abs=4e-4)
    assert hands[:, 2, 2] == pytest.approx(-1)
    headings = np.arctan2(hands[:, 1, 0], hands[:, 0, 0])
    assert wrap(headings - yaws[reachable]) == pytest.approx(0, abs=1e-3)
    assert moved.point(poses) == pytest.approx(points)


@pytest.mark.parametrize("point", [(0.9, 0, 0.02), (0.1, 0, 0.02), (-0.5, 0, 0.1), (0.5, 0, 1.0)])
def test_points_out_of_reach_are_marked(point):
    kinematics = ARM
    assert not kinematics.solve(kinematics.pose([point], 0.0))[1].any()
