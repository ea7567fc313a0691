"""Plays routes through the drives, one setpoint a control step. It knows nothing of the scene."""

import math
from itertools import pairwise

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, Surprised
from aci_ext.body.motion import joint_routes
from aci_ext.body.motion.drives import Drives
from aci_ext.body.motion.kinematics import HEIGHT, Kinematics
from aci_ext.body.motion.routes import Space
from aci_ext.body.motion.timing import Pace, time_line, time_route, time_shift, time_stroke
from aci_ext.body.steps import Steps
from aci_ext.body.touch import Touch
from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.chain import HAND

TOO_FAR = "it is out of my reach"
_BLENDS = (0.45, 0.25)
_TOP_SPEED = 0.92  # of the joints' limits, however keen the intent
_VIGOUR = (0.5, 1.3)
_STILL = 0.04  # rad/s
SETTLING = 0.6  # seconds, at the most
_ASTRAY = 0.08  # radians from the setpoint, once settled
_RESUMING = 0.3  # seconds to regain speed after a pause
_FINGERS_FIRST = 0.6  # the share of a route by which slow fingers must have arrived


class Mover:
    def __init__(
        self, config: BodyConfig, kinematics: Kinematics, touch: Touch, drives: Drives
    ) -> None:
        self.config, self.kinematics, self.touch, self.drives = config, kinematics, touch, drives
        self._period = 1 / config.control_hz
        self._rate = 1.0  # of playback
        # A setpoint, its pose, and whether the arm is bent as `kinematics` would bend it for that.
        self._known: tuple[list[float], Array, bool] | None = None
        self.set_vigour(1.0)

    @property
    def pose(self) -> Array:
        """(6,), the setpoint as a pose (see `kinematics`), or the nearest to it."""
        return self._place()[1].copy()

    @property
    def point(self) -> Array:
        """(3,), where the grasp point should be."""
        return self.kinematics.point(self._place()[1])

    def set_vigour(self, vigour: float) -> None:
        speed = self.config.joint_speed
        usual = Pace.of(self.kinematics.arm, speed, self.config.joint_acceleration, self._period)
        factor = 1.0 if np.isnan(vigour) else min(max(vigour, _VIGOUR[0]), _VIGOUR[1])
        self._pace = usual.scaled(min(factor, _TOP_SPEED / speed))

    def pause(self) -> None:
        """Stop where it is. A motion that is stepped again gathers speed gently."""
        self.drives.freeze()
        self._rate = 0.0

    def travel(self, route: Array, space: Space, speed: float = 1.0) -> Steps[None]:
        """Follow a route from `space`, cutting its corners where that is clear, and settle."""
        pace = self._pace.scaled(min(speed, 1.0))
        for blend in (*_BLENDS, 0.0):
            poses, joints, _ = time_route(self.kinematics, route, pace, blend)
            if not blend or space.allows(np.concatenate([poses[::2], poses[-1:]])):
                break
            yield
        while self.drives.finger_steps_left > _FINGERS_FIRST * len(joints):
            yield
        yield from self._follow(joints)
        self._known = self.drives.setpoint, poses[-1], True
        yield from self.settle()

    def move_to_height(self, height: float, *, speed: float = 1.0) -> Steps[None]:
        """Straight up or down, with no planning: only the guard stands in the way."""
        pace, (_, pose, usual) = self._pace.scaled(min(speed, 1.0)), self._place()
        if usual:
            route = np.array([pose, pose])
            route[1, HEIGHT] = height
            poses, joints, reachable = time_route(self.kinematics, route, pace, 0.0)
        else:
            now = self.kinematics.frames(self._joints[None])[0, HAND, 2, 3]
            shift = np.array([0.0, 0.0, height - now])
            joints, reachable = time_shift(self.kinematics, self._joints, shift, pace)
        if not reachable:
            raise Blocked(TOO_FAR)
        yield from self._follow(joints)
        if usual:
            self._known = self.drives.setpoint, poses[-1], True

    def slide(self, shift: Array, speed: float, most: float = math.inf) -> Steps[float]:
        """Straight on by (3,) at `speed` m/s, or until `most` newtons hold the hand back.

        It returns the metres that the hand really went. Only the guard stands in the way.
        """
        if not (length := float(np.linalg.norm(shift))):
            return 0.0
        joints, reachable = time_stroke(self.kinematics, self.pose, shift, speed, self._pace)
        if not reachable:
            raise Blocked(TOO_FAR)
        start, way = self._felt_point(), shift / length
        for _ in self._follow(joints):
            yield
            if most < math.inf and self.resistance(way) > most:
                break
        yield from self.settle()
        return float((self._felt_point() - start) @ way)

    def resistance(self, way: Array) -> float:
        """Newtons against the hand's going this way (3,).

        The fingers may not feel friction, and joints that are moving understate a load.
        """
        jacobian = self.kinematics.jacobian(np.array(self.touch.joints))
        efforts = self.touch.effort[: jacobian.shape[1]]
        force = np.linalg.lstsq(jacobian.T, efforts, rcond=1e-3)[0][:3]
        return max(float(force @ way), self.touch.push)

    def wait(self, seconds: float) -> Steps[None]:
        for _ in self.config.steps(seconds):
            yield

    def settle(self) -> Steps[None]:
        for _ in self.config.steps(SETTLING):
            yield
            if self.touch.arm_step < _STILL * self._period:
                break
        if math.dist(self.touch.joints, self.drives.setpoint) > _ASTRAY:
            self.drives.give_way()
            raise Surprised("something was in the way")

    @property
    def _joints(self) -> Array:
        return np.array(self.drives.setpoint)

    def _felt_point(self) -> Array:
        return self.kinematics.frames(np.array([self.touch.joints]))[0, HAND, :3, 3]

    def _place(self) -> tuple[list[float], Array, bool]:
        setpoint = self.drives.setpoint
        if self._known is None or self._known[0] is not setpoint:
            pose = self.kinematics.nearest_pose(self._joints)
            self._known = setpoint, pose, self.kinematics.takes(pose, setpoint)
        return self._known

    def _swing(self, goals: Array, space: Space, speed: float = 1.0) -> Steps[bool]:
        """Through joint space to one of these joints (S, n), if there is a route."""
        route = yield from joint_routes.search(self.kinematics, space, self._joints, goals)
        if route is None:
            return False
        for start, end in pairwise(route):
            yield from self._follow(time_line(start, end, self._pace.scaled(min(speed, 1.0))))
        yield from self.settle()
        return True

    def _follow(self, joints: Array) -> Steps[None]:
        """Play setpoints (N, n), after joining the first if the arm is not there."""
        if math.dist(joints[0], self.drives.setpoint) > 1e-3:
            joints = np.vstack([time_line(self._joints, joints[0], self._pace), joints[1:]])
        rows, phase = joints.tolist(), 0.0
        last, self._rate = len(rows) - 1, 1.0
        while phase < last:
            if self._rate < 1.0:
                self._rate = min(1.0, self._rate + self._period / _RESUMING)
            phase = min(phase + self._rate, last)
            index, share = int(phase), phase % 1
            row = rows[index]
            if share:
                row = [a + share * (b - a) for a, b in zip(row, rows[index + 1], strict=True)]
            self.drives.step_to(row)
            yield
