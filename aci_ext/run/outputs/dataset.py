"""`outputs.dataset`: the arm's joints and targets at each control step, with pictures."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.report.folder import Row
from aci_ext.run.arena import PhysicsArena
from aci_ext.run.outputs.lerobot import ACTION, STATE, LeRobotFolder
from aci_ext.run.outputs.moments import moments
from aci_ext.run.outputs.video import Video
from aci_ext.run.plan import Plan
from aci_ext.world.scenario.sections import ROBOT

_SAMPLED = 16  # one pixel in so many, each way, stands for a picture's colours
_KEYFRAMES = ("-g", "10", "-preset", "veryfast")  # training reads single frames at random


class Dataset:
    """Building it changes no file."""

    def __init__(self, plan: Plan, arena: PhysicsArena) -> None:
        config, simulator = plan.config, arena.simulator
        self._arena, self._name = arena, plan.name
        self._every = max(1, round(1 / (config.body.control_hz * simulator.timestep)))
        self._fps = round(1 / (self._every * simulator.timestep))
        if abs(self._fps * self._every * simulator.timestep - 1) > 1e-6:
            raise InputError(
                "outputs.dataset needs a whole number of control steps a second. Make "
                f"body.control_hz a divisor of {1 / simulator.timestep:g}."
            )
        self._held_for = max(1, round(self._fps / config.tick_hz))  # frames that share a picture
        width, height = config.outputs.picture_size
        self._size = width, height
        joints, robot = simulator.arm.all_joints, plan.scene.robot.path.rpartition("/")[2]
        robot = Path(config.robot).stem if config.robot else robot
        self._folder = LeRobotFolder(plan.out, robot, joints, self._fps, self._size)
        if plan.resuming:
            self._folder.reopen()
        self._video: Video | None = None

    def begin(self, episode: int) -> None:
        self._close_video()
        self._states: list[Array] = []
        self._actions: list[Array] = []
        self._colours: list[NDArray[np.uint8]] = []
        self._video = Video(self._folder.next_video(), self._size, self._fps, _KEYFRAMES)

    def on_step(self) -> None:
        """After the body has had its turn: the first is after the first step of the physics."""
        simulator, frame = self._arena.simulator, len(self._states)
        if not self._video or round(simulator.time / simulator.timestep) <= frame * self._every:
            return
        state, targets = simulator.joints().position, self._arena.tap.targets
        self._states.append(state)
        self._actions.append(state if targets is None else targets)
        if frame % self._held_for == 0:
            self._picture = simulator.photograph(*self._size)
            self._colours.append(self._picture[::_SAMPLED, ::_SAMPLED].reshape(-1, 3, 1, 1))
        self._video.add(self._picture)

    def end(self, row: Row, speech: Sequence[Mapping[str, Any]]) -> None:
        """Before the episode is in the brain, so that no finished episode is missing here."""
        self._close_video()
        if self._states:
            said = dict.fromkeys(line["text"] for line in speech if line["who"] != ROBOT)
            joints = {STATE: np.array(self._states), ACTION: np.array(self._actions)}
            colours = moments(np.concatenate(self._colours) / 255, len(self._states))
            self._folder.add(row, " ".join(said) or self._name, joints, colours)

    def keep(self, finished: int) -> None:
        """Drop all that lies beyond the run's finished episodes."""
        self._close_video()
        self._folder.keep(finished)

    def _close_video(self) -> None:
        video, self._video = self._video, None
        if video:
            video.close()
