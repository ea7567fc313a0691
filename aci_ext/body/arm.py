"""The motions that skills are made of.

Each is a generator that yields once a control step, so a skill reads as straight-line code:
`yield from arm.go(point, yaw)`.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from operator import mul

import numpy as np
from numpy.typing import ArrayLike

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, Surprised
from aci_ext.body.eyes import Eyes
from aci_ext.body.motion import joint_routes
from aci_ext.body.motion.drives import Drives
from aci_ext.body.motion.guard import NONSENSE, Guard
from aci_ext.body.motion.kinematics import HEIGHT, Kinematics
from aci_ext.body.motion.mover import SETTLING, TOO_FAR, Mover
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block, Shape
from aci_ext.body.scene import Scene
from aci_ext.body.steps import Steps
from aci_ext.body.touch import Touch, scales
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Robot
from aci_ext.mechanics.strength import strength

NO_PATH = "there is no safe path"
CHANGED = "things kept changing"
_CRUISE = 0.115  # of the grasp point above the table, at the least
_WEIGHING = 0.1  # seconds for which the load must be steady
_SWAY = 0.01, 0.04  # kg, and the share of the load
_HEADROOM = 0.06  # of the grasp point above an object that it comes down on or leaves
WATCHING = 0.6  # seconds between two checks of the scene; half that with something in hand
_RUNGS = np.linspace(0.0, 1.0, 8)[:, None]


class _Unplanned(Blocked):
    """No route was found that keeps the elbow and the wrist bent as usual."""


class Arm(Mover):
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
        super().__init__(config, kinematics, touch, Drives(config, robot, guard, touch))
        self._guard, self.scene, self.eyes = guard, scene, Eyes(config, robot, touch, scene)
        self.gripper = kinematics.arm.gripper
        self.max_load = min(config.max_load, strength(kinematics.arm))
        self._wary = False
        self._home = self._joints
        self.set_shape(touch.opening)

    @property
    def cruise(self) -> float:
        return self.scene.terrain.level + _CRUISE

    @property
    def is_home(self) -> bool:
        return math.dist(self._home, self.drives.setpoint) <= 1e-3

    def cruise_over(self, bounds: Block) -> float:
        """The cruising height, or more for a tall object."""
        return max(self.cruise, bounds.top + _HEADROOM)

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
        for _ in self.config.steps(0.7 + self.drives.finger_steps_left * self._period):
            if self.drives.fingers_arrived and self.touch.finger_step < 0.014 * self._period:
                return
            yield

    def weigh(self) -> Steps[float]:
        """The kilograms that the hand bears, once the arm has stopped swaying."""
        yield from self.settle()
        weights, loads = scales(self.kinematics, np.array(self.touch.joints)).tolist(), []
        window = len(self.config.steps(_WEIGHING))
        for _ in self.config.steps(SETTLING):
            yield
            loads.append(sum(map(mul, weights, self.touch.effort)))
            last = loads[-window:]
            if len(last) == window and max(last) - min(last) < _SWAY[0] + _SWAY[1] * last[-1]:
                break
        return max(0.0, sum(last) / len(last))

    def withdraw(self, carrying: str | None = None) -> Steps[None]:
        """Go home, out of the camera's way, if there is a path."""
        if not self.is_home:
            space = self.space(but=carrying)
            home = self.kinematics.nearest_pose(self._home)
            if self._place()[2] and self.kinematics.takes(home, self._home):
                route = yield from space.search(self.pose, home, self.cruise)
                if route is not None:
                    yield from self.travel(route, space)
                    yield from self._follow(self._home[None])
            else:
                yield from self._swing(self._home[None], space)

    def look(self, *, at_rest: bool = False) -> Steps[None]:
        """Refresh the scene from where the arm stands, if asked once all is at rest."""
        yield from self.eyes.look(at_rest=at_rest, in_passing=not self.is_home)
        self._guard.watch(self._shape, self.scene.off_limits)

    def check(self) -> Steps[None]:
        """Glance, and be surprised if someone has changed the scene."""
        frame = yield from self.eyes.glance()
        if self.scene.differs(frame, self.point):
            raise Surprised(CHANGED)
        yield

    @contextmanager
    def heeding(self, wary: bool) -> Iterator[None]:
        """If `wary`, such a change also surprises it as it travels."""
        self._wary = wary
        try:
            yield
        finally:
            self._wary = False

    def travel(self, route: Array, space: Space, speed: float = 1.0) -> Steps[None]:
        every = WATCHING / 2 if self.touch.pinching else WATCHING
        changes = self.eyes.watch(lambda: self.point, every) if self._wary else repeat(False)
        for _, changed in zip(super().travel(route, space, speed), changes, strict=False):
            if changed:
                raise Surprised(CHANGED)
            yield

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
