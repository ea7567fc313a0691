"""The motions that skills are made of.

Each is a generator that yields once a control step, so a skill reads as straight-line code:
`yield from arm.go(point, yaw)`.
"""

import math
from collections.abc import Generator
from itertools import pairwise
from operator import mul
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, SkillEnded, Surprised
from aci_ext.body.motion import joint_routes
from aci_ext.body.motion.drives import Drives
from aci_ext.body.motion.guard import NONSENSE, Guard
from aci_ext.body.motion.kinematics import HEIGHT, Kinematics
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block, Shape
from aci_ext.body.motion.timing import Pace, time_line, time_route, time_shift
from aci_ext.body.scene import Scene
from aci_ext.body.touch import Touch, scales
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame, Robot
from aci_ext.mechanics.chain import HAND
from aci_ext.mechanics.strength import strength

T = TypeVar("T")
Steps = Generator[None, None, T]

NO_PATH, TOO_FAR = "there is no safe path", "it is out of my reach"
_CRUISE = 0.115  # of the grasp point above the table, at the least
_BLENDS = (0.45, 0.25)
_TOP_SPEED = 0.92  # of the joints' limits, however keen the intent
_VIGOUR = (0.5, 1.3)
_STILL = 0.04  # rad/s
_SETTLING = 0.6  # seconds, at the most
_ASTRAY = 0.08  # radians from the setpoint, once settled
_RESUMING = 0.3  # seconds to regain speed after a pause
_WEIGHING = 0.1  # seconds for which the load must be steady
_SWAY = 0.01, 0.04  # kg, and the share of the load
_HEADROOM = 0.06  # of the grasp point above an object that it comes down on or leaves
_RUNGS = np.linspace(0.0, 1.0, 8)[:, None]
_FINGERS_FIRST = 0.6  # the share of a route by which slow fingers must have arrived
_RESHOOT = 0.2


class _Unplanned(Blocked):
    """No route was found that keeps the elbow and the wrist bent as usual."""


class Arm:
    """The arm for one episode. It takes the joints' present position as its home."""

    def __init__(
        self,
        config: BodyConfig,
        robot: Robot,
        kinematics: Kinematics,
        touch: Touch,
        guard: Guard,
        scene: Scene,
    ) -> None:
        self.config, self.kinematics, self.touch, self.scene = config, kinematics, touch, scene
        self._robot, self._guard = robot, guard
        self.drives = Drives(config, robot, guard, touch)
        self.gripper = kinematics.arm.gripper
        self.max_load = min(config.max_load, strength(kinematics.arm))
        self.camera_fault = ""
        self._home = np.array(self.drives.setpoint)
        self._period = 1 / config.control_hz
        self._rate = 1.0  # of playback
        # A setpoint, its pose, and whether the arm is bent as `kinematics` would bend it for that.
        self._known: tuple[list[float], Array, bool] | None = None
        self.set_vigour(1.0)
        self.set_shape(touch.opening)

    @property
    def pose(self) -> Array:
        """(6,), the setpoint as a pose (see `kinematics`), or the nearest to it."""
        return self._place()[1].copy()

    @property
    def cruise(self) -> float:
        return self.scene.terrain.level + _CRUISE

    def cruise_over(self, bounds: Block) -> float:
        """The cruising height, or more for a tall object."""
        return max(self.cruise, bounds.top + _HEADROOM)

    def set_vigour(self, vigour: float) -> None:
        speed = self.config.joint_speed
        usual = Pace.of(self.kinematics.arm, speed, self.config.joint_acceleration, self._period)
        factor = 1.0 if np.isnan(vigour) else min(max(vigour, _VIGOUR[0]), _VIGOUR[1])
        self._pace = usual.scaled(min(factor, _TOP_SPEED / speed))

    def shape(self, opening: float, payload: Block | None = None) -> Shape:
        """This arm with its fingers `opening` apart, and what it carries in the tool's frame."""
        return Shape(self.kinematics.arm, opening, payload)

    def set_shape(self, opening: float, payload: Block | None = None) -> None:
        """Tell the planner and the guard what the hand is like now."""
        self._shape = self.shape(opening, payload)
        self._guard.watch(self._shape, self.scene.off_limits)

    def space(self, shape: Shape | None = None, but: str | None = None) -> Space:
        blocks, level = self.scene.obstacles(but), self.scene.terrain.level
        return Space(self.kinematics, shape or self._shape, blocks, level)

    def pause(self) -> None:
        """Stop where it is. A motion that is stepped again gathers speed gently."""
        self.drives.freeze()
        self._rate = 0.0

    def go(
        self, point: ArrayLike, yaw: float, *, touching: str | None = None, speed: float = 1.0
    ) -> Steps[None]:
        """Take the grasp point to a world point, clearing all but the entity `touching`."""
        yield from self._go(self.kinematics.pose(point, yaw), touching, speed)

    def go_to(
        self, tool: ArrayLike, *, touching: str | None = None, speed: float = 1.0
    ) -> Steps[None]:
        """As `go`, to any world pose (4, 4): Z out of the palm, and Y along the stroke."""
        tool = np.asarray(tool, dtype=float)
        if tool.shape != (4, 4) or not np.isfinite(tool).all():
            raise Blocked(NONSENSE)
        goal = self.kinematics.pose_of(tool)
        if not np.allclose(self.kinematics.matrix(goal), tool, atol=0.01):  # not a rigid pose
            raise Blocked(NONSENSE)
        try:
            yield from self._go(goal, touching, speed)
            return
        except _Unplanned:
            goals = yield from joint_routes.solutions(self.kinematics, tool, self._joints)
        if not len(goals):
            raise Blocked(TOO_FAR)
        space = self.space(but=touching)
        if not (yield from self._swing(goals[space.room(goals) >= 0], space, speed)):
            raise Blocked(NO_PATH)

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

    def rise(self, past: Block | None = None) -> Steps[None]:
        """Come up to the cruising height, and above `past`, or as far as is clear."""
        yield from self._unwind(self.space())
        pose, height = self.pose, self.cruise_over(past) if past else self.cruise
        if pose[HEIGHT] < height - 1e-3:
            line = pose + _RUNGS * (raised(pose, height) - pose)
            gaps = Space(self.kinematics, self._shape, self.scene.off_limits).gaps(line)
            clear = np.logical_and.accumulate(gaps >= min(gaps[0] - 1e-4, 0.005))
            yield from self.move_to_height(line[clear][-1, HEIGHT])

    def start_opening(self, opening: float) -> None:
        """Send the fingers to `opening` metres apart, and do not wait for them."""
        self.set_shape(self.drives.open_to(opening, self.touch.opening))

    def open(self, opening: float) -> Steps[None]:
        """Move the fingers to `opening` metres apart, or until something stops them."""
        self.start_opening(opening)
        yield
        for _ in self._steps(0.7 + self.drives.finger_steps_left * self._period):
            if self.drives.fingers_arrived and self.touch.finger_step < 0.014 * self._period:
                return
            yield

    def wait(self, seconds: float) -> Steps[None]:
        for _ in self._steps(seconds):
            yield

    def settle(self) -> Steps[None]:
        for _ in self._steps(_SETTLING):
            yield
            if self.touch.arm_step < _STILL * self._period:
                break
        if math.dist(self.touch.joints, self.drives.setpoint) > _ASTRAY:
            self.drives.give_way()
            raise Surprised("something was in the way")

    def weigh(self) -> Steps[float]:
        """The kilograms that the hand bears, once the arm has stopped swaying."""
        yield from self.settle()
        weights, loads = scales(self.kinematics, np.array(self.touch.joints)).tolist(), []
        window = len(self._steps(_WEIGHING))
        for _ in self._steps(_SETTLING):
            yield
            loads.append(sum(map(mul, weights, self.touch.effort)))
            last = loads[-window:]
            if len(last) == window and max(last) - min(last) < _SWAY[0] + _SWAY[1] * last[-1]:
                break
        return max(0.0, sum(last) / len(last))

    def withdraw(self, carrying: str | None = None) -> Steps[None]:
        """Go home, out of the camera's way, if there is a path."""
        if math.dist(self._home, self.drives.setpoint) > 1e-3:
            space = self.space(but=carrying)
            home = self.kinematics.nearest_pose(self._home)
            if self._place()[2] and self.kinematics.takes(home, self._home):
                route = yield from space.search(self.pose, home, self.cruise)
                if route is not None:
                    yield from self.travel(route, space)
                    yield from self._follow(self._home[None])
            else:
                yield from self._swing(self._home[None], space)

    def look(self) -> Steps[None]:
        """Refresh the scene from where the arm stands."""
        self._robot.request_frame()
        reshoot, spoilt = len(self._steps(_RESHOOT)), False
        try:
            for step in self._steps(self.config.fault_patience):
                if spoilt and not step % reshoot:
                    self._robot.request_frame()
                    spoilt = False
                frame = self._robot.take_frame()
                if frame is not None:
                    if (yield from self.scene.observe(frame, np.array(self.touch.joints))):
                        self._guard.watch(self._shape, self.scene.off_limits)
                        return
                    self.camera_fault, spoilt = "my camera's pictures make no sense", True
                yield
            raise SkillEnded(self.camera_fault or "my camera gives no picture")
        finally:
            self.camera_fault = ""

    def glance(self) -> Steps[Frame | None]:
        """A picture that the scene does not take in, since the arm may hide much of it."""
        self._robot.request_frame()
        for _ in self._steps(self.config.fault_patience):
            yield
            if (frame := self._robot.take_frame()) is not None:
                return frame
        return None

    @property
    def _joints(self) -> Array:
        return np.array(self.drives.setpoint)

    def _place(self) -> tuple[list[float], Array, bool]:
        setpoint = self.drives.setpoint
        if self._known is None or self._known[0] is not setpoint:
            pose = self.kinematics.nearest_pose(self._joints)
            self._known = setpoint, pose, self.kinematics.takes(pose, setpoint)
        return self._known

    def _go(self, goal: Array, touching: str | None, speed: float) -> Steps[None]:
        space = self.space(but=touching)
        if space.gaps(goal[None])[0] == -np.inf:
            raise _Unplanned(TOO_FAR)
        cruise = self.cruise_over(self.scene.thing(touching).bounds) if touching else self.cruise
        yield from self._unwind(space)
        route = yield from space.search(self.pose, goal, cruise)
        if route is None:
            raise _Unplanned(NO_PATH)
        yield from self.travel(route, space, speed)

    def _unwind(self, space: Space) -> Steps[None]:
        """From any other posture into a usual one: with the hand where it is, or else near home."""
        if not self._place()[2]:
            poses = raised(
                np.array([self.pose, self.kinematics.nearest_pose(self._home)]), self.cruise
            )
            goals = self.kinematics.solve(poses)[0][space.gaps(poses) >= 0]
            if not (yield from self._swing(goals, space)):
                raise Blocked(NO_PATH)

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

    def _steps(self, seconds: float) -> range:
        return range(max(1, round(seconds * self.config.control_hz)))
