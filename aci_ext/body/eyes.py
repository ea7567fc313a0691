"""Taking pictures, and taking them in."""

from collections.abc import Callable, Iterator

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import SkillEnded
from aci_ext.body.scene import Scene
from aci_ext.body.steps import Steps
from aci_ext.body.touch import Touch
from aci_ext.body.vision.camera import is_sound
from aci_ext.body.vision.changes import is_still
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame, Robot

_RESHOOT = 0.2  # seconds, as are the next two
_BETWEEN = 0.08  # two pictures that show all at rest
_RESTLESS = 3.0  # what still moves after this is taken as it is


class Eyes:
    def __init__(self, config: BodyConfig, robot: Robot, touch: Touch, scene: Scene) -> None:
        self._config, self._robot, self._touch, self._scene = config, robot, touch, scene
        self.fault = ""

    def look(self, *, at_rest: bool, in_passing: bool) -> Steps[None]:
        """Refresh the scene; `in_passing` if the arm may be in the way."""
        frame = (yield from self._still_frame()) if at_rest else None
        if frame is None:
            self._robot.request_frame()
        reshoot, spoilt = len(self._config.steps(_RESHOOT)), False
        try:
            for step in self._config.steps(self._config.fault_patience):
                if spoilt and not step % reshoot:
                    self._robot.request_frame()
                    spoilt = False
                if frame := frame or self._robot.take_frame():
                    joints = np.array(self._touch.joints)
                    if (yield from self._scene.observe(frame, joints, in_passing=in_passing)):
                        return
                    self.fault, spoilt, frame = "my camera's pictures make no sense", True, None
                yield
            raise SkillEnded(self.fault or "my camera gives no picture")
        finally:
            self.fault = ""

    def glance(self) -> Steps[Frame | None]:
        """A picture that the scene does not take in, since the arm may hide much of it."""
        self._robot.request_frame()
        for _ in self._config.steps(self._config.fault_patience):
            frame = self._robot.take_frame()
            yield
            if frame is not None:
                return frame
        return None

    def watch(self, hand: Callable[[], Array], every: float) -> Iterator[bool]:
        """For each control step, whether a check, one `every` so many seconds, shows a change."""
        while True:
            for _ in self._config.steps(every):
                yield False
            self._robot.request_frame()
            for _ in self._config.steps(self._config.fault_patience):
                frame = self._robot.take_frame()
                yield False
                if frame is not None:
                    yield self._scene.differs(frame, hand())
                    break

    def _still_frame(self) -> Steps[Frame | None]:
        deadline, before = self._robot.time + _RESTLESS, None
        while (frame := (yield from self.glance())) and is_sound(frame):
            if self._robot.time > deadline or (before and is_still(before, frame)):
                return frame
            before = frame
            for _ in self._config.steps(_BETWEEN):
                yield
        return None
