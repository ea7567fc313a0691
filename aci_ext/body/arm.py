"""The motions that skills are made of.

Each is a generator that yields once a control step, so a skill reads as straight-line code:
`yield from arm.go(point, yaw)`.
"""

from collections.abc import Generator
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, SkillEnded, Surprised
from aci_ext.body.motion.drives import Drives
from aci_ext.body.motion.guard import Guard
from aci_ext.body.motion.kinematics import HEIGHT, Kinematics
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block, Shape
from aci_ext.body.motion.timing import Pace, time_line, time_route
from aci_ext.body.scene import Scene
from aci_ext.body.touch import Touch, load
from aci_ext.body.vision.camera import is_sound
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Robot

T = TypeVar("T")
Steps = Generator[None, None, T]

NO_PATH = "there is no safe path"
_CRUISE = 0.115  # of the grasp point above the table, at the least
_BLENDS = (0.45, 0.25)
_TOP_SPEED = 0.92  # of the joints' limits, however keen the intent
_VIGOUR = (0.5, 1.3)
_STILL = 0.04  # rad/s
_SETTLING = 0.6  # seconds, at the most
_ASTRAY = 0.08  # radians from the setpoint, once settled
_RESUMING = 0.3  # seconds to regain speed after a pause
_WEIGHING = 0.08
_RESHOOT = 0.2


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
        self.drives = Drives(config, robot, guard, touch.position)
        self.camera_fault = ""
        self._home = np.array(self.drives.setpoint)
        self._period = 1 / config.control_hz
        self._rate = 1.0  # of playback
        self._known_pose: tuple[list[float], Array] | None = None
        self.set_vigour(1.0)
        self.set_shape(touch.opening)

    @property
    def pose(self) -> Array:
        """(4,), the setpoint as a pose (see `kinematics`), or the nearest to it."""
        setpoint = self.drives.setpoint
        if self._known_pose is None or self._known_pose[0] is not setpoint:
            self._known_pose = setpoint, self.kinematics.nearest_pose(np.array(setpoint))
        return self._known_pose[1].copy()

    @property
    def cruise(self) -> float:
        return self.scene.terrain.level + _CRUISE

    def set_vigour(self, vigour: float) -> None:
        usual = Pace(self.config.joint_speed, self.config.joint_acceleration, self._period)
        factor = 1.0 if np.isnan(vigour) else min(max(vigour, _VIGOUR[0]), _VIGOUR[1])
        self._pace = usual.scaled(min(factor, _TOP_SPEED / usual.speed))

    def set_shape(self, opening: float, payload: Block | None = None) -> None:
        """Tell the planner and the guard what the hand is like now."""
        self._shape = Shape(opening, payload)
        self._guard.watch(self._shape, self.scene.off_limits())

    def space(self, shape: Shape | None = None, but: str | None = None) -> Space:
        return Space(self.kinematics, shape or self._shape, self.scene.obstacles(but))

    def pause(self) -> None:
        """Stop where it is. A motion that is stepped again gathers speed gently."""
        self.drives.freeze()
        self._rate = 0.0

    def go(
        self, point: ArrayLike, yaw: float, *, touching: str | None = None, speed: float = 1.0
    ) -> Steps[None]:
        """Take the grasp point to a world point, clearing all but the entity `touching`."""
        goal, space = self.kinematics.pose(point, yaw), self.space(but=touching)
        if space.gaps(goal[None])[0] == -np.inf:
            raise Blocked("it is out of my reach")
        route = space.route(self.pose, goal, self.cruise)
        if route is None:
            raise Blocked(NO_PATH)
        yield from self.travel(route, space, speed)

    def travel(self, route: Array, space: Space, speed: float = 1.0) -> Steps[None]:
        """Follow a route from `space`, cutting its corners where that is clear, and settle."""
        pace = self._pace.scaled(min(speed, 1.0))
        for blend in (*_BLENDS, 0.0):
            poses = time_route(self.kinematics, route, pace, blend)
            if not blend or space.allows(np.vstack([poses[::2], poses[-1:]])):
                break
        yield from self._follow(self.kinematics.solve(poses)[0])
        yield from self.settle()

    def move_to_height(self, height: float, *, speed: float = 1.0) -> Steps[None]:
        """Straight up or down, with no planning: only the guard stands in the way."""
        route = np.array([self.pose, self.pose])
        route[1, HEIGHT] = height
        poses = time_route(self.kinematics, route, self._pace.scaled(min(speed, 1.0)), 0.0)
        joints, reachable = self.kinematics.solve(poses)
        if not reachable.all():
            raise Blocked("it is out of my reach")
        yield from self._follow(joints)

    def rise(self) -> Steps[None]:
        """Come up to the cruising height, or as near to it as is clear."""
        pose = self.pose
        if pose[HEIGHT] < self.cruise - 1e-3:
            line = np.linspace(pose, raised(pose, self.cruise), 8)
            gaps = Space(self.kinematics, self._shape, self.scene.off_limits()).gaps(line)
            clear = np.logical_and.accumulate(gaps >= min(gaps[0], 0.005))
            yield from self.move_to_height(line[clear][-1, HEIGHT])

    def open(self, opening: float) -> Steps[None]:
        """Move the fingers to `opening` metres apart, or until something stops them."""
        self.drives.open_to(opening)
        self.set_shape(opening)
        yield
        for _ in self._steps(1.0):
            if self.drives.fingers_arrived and self.touch.finger_step < 0.01 * self._period:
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
        if np.abs(np.subtract(self.touch.position[:7], self.drives.setpoint)).max() > _ASTRAY:
            self.drives.give_way(self.touch.position)
            raise Surprised("something was in the way")

    def weigh(self) -> Steps[float]:
        """The kilograms that the hand bears."""
        yield from self.settle()
        efforts = []
        for _ in self._steps(_WEIGHING):
            yield
            efforts.append(self.touch.effort[:7])
        return load(self.kinematics, np.array(self.touch.position[:7]), np.mean(efforts, axis=0))

    def look(self, carrying: str | None = None) -> Steps[None]:
        """Get out of the camera's way if there is a path home, and refresh the scene."""
        if np.abs(self._home - self.drives.setpoint).max() > 1e-3:
            space = self.space(but=carrying)
            route = space.route(self.pose, self.kinematics.nearest_pose(self._home), self.cruise)
            if route is not None:
                yield from self.travel(route, space)
                yield from self._follow(self._home[None])
        self._robot.request_frame()
        try:
            for _ in self._steps(self.config.fault_patience):
                frame = self._robot.take_frame()
                if frame is None:
                    yield
                elif is_sound(frame):
                    self.scene.observe(frame, np.array(self.touch.position[:7]))
                    self._guard.watch(self._shape, self.scene.off_limits())
                    return
                else:
                    self.camera_fault = "my camera's pictures make no sense"
                    yield from self.wait(_RESHOOT)
                    self._robot.request_frame()
            raise SkillEnded(self.camera_fault or "my camera gives no picture")
        finally:
            self.camera_fault = ""

    def _follow(self, joints: Array) -> Steps[None]:
        """Play setpoints (N, 7), after joining the first if the arm is not there."""
        setpoint = np.array(self.drives.setpoint)
        if np.abs(joints[0] - setpoint).max() > 1e-3:
            joints = np.vstack([time_line(setpoint, joints[0], self._pace), joints[1:]])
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
