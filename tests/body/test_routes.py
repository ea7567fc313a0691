import numpy as np
import pytest

from aci_ext.body.motion.kinematics import HEIGHT, RADIUS
from aci_ext.body.motion.routes import Space, sampled
from aci_ext.body.motion.shape import Block, Shape, obstacles
from aci_ext.body.motion.timing import Pace, time_route
from aci_ext.generators import finish
from aci_ext.mechanics.chain import HAND
from tests.body.shipped import ARM, PANDA

START, GOAL = ARM.pose([(0.5, -0.3, 0.02), (0.5, 0.3, 0.02)], 0.0)
OVER = ARM.frames(ARM.solve(ARM.pose([(0.5, 0.0, 0.1)], 0.0))[0])


def route_past(*blocks, shape=None):
    space = Space(ARM, shape or Shape(PANDA, 0.05), obstacles(blocks, 0.01))
    return space, finish(space.search(START, GOAL, 0.12))


def test_a_gap_is_the_distance_from_the_fingertips_less_the_margin():
    slab = obstacles([Block((0.5, 0.0, 0.025), (0.1, 0.1, 0.025), yaw=0.4)], 0.01)
    assert Shape(PANDA, 0.05).gaps(OVER, slab, 1.0) == pytest.approx(
        [0.1 - 0.009 - 0.05 - 0.01], abs=2e-4
    )


def test_open_fingers_straddle_what_closed_ones_hit():
    cube = obstacles([Block((0.5, 0.0, 0.1), (0.02, 0.02, 0.02))], 0.0)
    assert Shape(PANDA, 0.06).gaps(OVER, cube, 1.0) == pytest.approx([0.01], abs=2e-4)
    assert Shape(PANDA, 0.0).gaps(OVER, cube, 1.0) < 0


def test_an_open_table_is_crossed_at_cruising_height():
    assert route_past()[1][:, HEIGHT] == pytest.approx([0.02, 0.12, 0.12, 0.02])


def test_a_carried_object_clears_a_wall_too():
    wall = Block((0.55, 0.0, 0.06), (0.3, 0.01, 0.06))
    long_load = Shape(PANDA, 0.05, Block((0.0, 0.0, 0.04), (0.02, 0.02, 0.06)))
    empty, laden = route_past(wall)[1], route_past(wall, shape=long_load)[1]
    assert 0.139 < empty[:, HEIGHT].max() < 0.23 < laden[:, HEIGHT].max()


def test_a_tower_is_passed_on_the_near_side():
    space, route = route_past(Block((0.6, 0.0, 1.0), (0.1, 0.03, 1.0)))
    poses = sampled(route)
    assert (space.gaps(poses) > 0).all()
    hands = ARM.frames(ARM.solve(poses)[0])[:, HAND, :3, 3]
    assert poses[np.abs(hands[:, 1]).argmin(), RADIUS] < 0.46


def test_a_wall_that_parts_the_table_leaves_no_route():
    assert route_past(Block((0.65, 0.0, 1.0), (0.45, 0.01, 1.0)))[1] is None


@pytest.mark.parametrize("blend", [0.0, 0.45])
def test_timed_routes_end_at_the_goal_within_the_speed_allowed(blend):
    poses = time_route(ARM, route_past()[1], Pace.of(PANDA, 0.5, 6.0, 0.02), blend)[0]
    shares = np.abs(np.diff(ARM.solve(poses)[0], axis=0)) / 0.02 / PANDA.speeds
    assert poses[[0, -1]] == pytest.approx(np.array([START, GOAL]))
    assert 0.4 < shares.max() < 0.53
    assert shares[[0, -1]].max() < 0.05
