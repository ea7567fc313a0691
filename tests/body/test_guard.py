from types import SimpleNamespace

import numpy as np
import pytest

from aci_ext.body.ending import Blocked, Surprised
from aci_ext.body.motion.guard import Guard
from aci_ext.body.motion.shape import Block, Shape, obstacles
from aci_ext.mechanics.chain import HAND
from tests.body.shipped import ARM, PANDA

HOME = ARM.solve(ARM.pose([(0.45, -0.3, 0.15)], 0.0))[0][0].tolist()
ZONE = obstacles([Block((0.5, 0.1, 0.15), (0.1, 0.05, 0.15))], 0.004)


def watching(config, *, enabled=True):
    guard = Guard(config, ARM, enabled=enabled)
    guard.watch(Shape(PANDA, 0.08), ZONE)
    return guard


def test_wild_setpoints_never_pass_a_limit_or_enter_the_zone(body_config):
    guard, joints, visited, refusals = watching(body_config), HOME, [HOME], 0
    rng = np.random.default_rng(0)
    for wanted in np.repeat(HOME + rng.normal(0, 1.2, (60, 7)), 30, axis=0).tolist():
        try:
            joints = guard.admit(joints, wanted)
        except Blocked:
            refusals += 1
        visited.append(joints)
    path = np.array(visited)
    assert refusals > 0
    assert ((path >= PANDA.lower) & (path <= PANDA.upper)).all()
    assert (np.abs(np.diff(path, axis=0)) * body_config.control_hz <= PANDA.speeds + 1e-9).all()
    assert Shape(PANDA, 0.08).gaps(ARM.frames(path), ZONE, 1.0).min() >= 0


def test_a_lawful_setpoint_passes_unchanged(body_config):
    guard, wanted = watching(body_config), [angle + 0.01 for angle in HOME]
    assert guard.admit(HOME, wanted) == wanted
    assert guard.interventions == 0


def test_switched_off_it_lets_the_hand_through_the_zone(body_config):
    guard, joints = watching(body_config, enabled=False), HOME
    for _ in range(60):
        joints = guard.admit(joints, [0.8, *HOME[1:]])
    assert ARM.frames(np.array([joints]))[0, HAND, 1, 3] > 0.3


def test_an_arm_too_near_the_zone_may_leave_but_not_go_deeper(body_config):
    guard = watching(body_config)
    near = ARM.solve(ARM.pose([(0.5, -0.05, 0.15)], 0.0))[0][0].tolist()
    assert guard.admit(near, [near[0] - 0.002, *near[1:]])[0] < near[0]
    with pytest.raises(Blocked):
        guard.admit(near, [near[0] + 0.002, *near[1:]])


def test_a_setpoint_of_nan_is_refused(body_config):
    with pytest.raises(Blocked):
        watching(body_config).admit(HOME, [float("nan")] * 7)


@pytest.mark.parametrize(("push", "effort"), [(100.0, 0.0), (0.0, 86.0)])
def test_lasting_force_stops_the_arm_and_a_spike_does_not(body_config, push, effort):
    guard = watching(body_config)
    hard = SimpleNamespace(joints=HOME, push=push, effort=[0.0, effort] + [0.0] * 7)
    for touch in (hard, SimpleNamespace(joints=HOME, push=0.0, effort=[0.0] * 9)) * 30:
        guard.check_force(touch, HOME)
    with pytest.raises(Surprised):
        for _ in range(25):
            guard.check_force(hard, HOME)


def test_no_single_joint_can_slip_a_part_past_the_guard(body_config):
    """It skips the geometry while the arm cannot have gone far, by each joint's lever."""
    shape, rng = Shape(PANDA, 0.08), np.random.default_rng(1)
    for joint in range(7):
        start = np.add(HOME, rng.uniform(-0.3, 0.3, 7))
        path = start + np.outer(np.arange(50) * 0.02, np.eye(7)[joint])
        x, y, z, _ = ARM.frames(path[-1:])[0, HAND] @ (0, 0.1, -0.07, 1)  # a corner of the palm
        zone = obstacles([Block((x, y, z), (0.005, 0.005, 0.005))], 0.0)
        guard, joints = Guard(body_config, ARM, enabled=True), start.tolist()
        guard.watch(shape, zone)
        with pytest.raises(Blocked):
            for wanted in path.tolist():
                joints = guard.admit(joints, wanted)
        assert shape.gaps(ARM.frames(np.array([joints])), zone, 1.0) >= 0
