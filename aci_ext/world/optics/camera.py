"""A robot whose camera has the flaws in `OpticsConfig`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame, Robot
from aci_ext.world.optics.config import OpticsConfig
from aci_ext.world.optics.tones import develop

_BLOTCH = 4  # pixels across which a stereo matcher's errors are alike
_BLOTCHY = 0.3  # that part of the noise, in standard deviations
_JUMP = 0.02  # metres of depth between neighbouring pixels
_TURNED = 0.3  # the part of a calibration error that is due to the camera's angle


class FlawedCamera:
    """Stands in for the robot, and passes on all but its pictures unchanged."""

    def __init__(self, robot: Robot, config: OpticsConfig) -> None:
        self._robot, self._config = robot, config
        self.begin(np.random.default_rng(0))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._robot, name)

    def begin(self, rng: np.random.Generator) -> None:
        """Draw an episode's light and calibration. They hold for all of its pictures."""
        config, self._rng = self._config, rng
        stops, warmth = rng.uniform(-1, 1, 2) * (config.exposure, config.tint)
        gains = 2**stops * np.array([[1 + warmth], [1], [1 - warmth]])
        tone = str(rng.choice(config.tones or ["linear"]))
        self._levels = develop(gains * np.linspace(0, 1, 256), tone)
        self._shift, self._turn = rng.normal(size=(2, 3))
        self._developing: Iterator[Frame | None] = iter(())

    def request_frame(self) -> None:
        self._developing = iter(())
        self._robot.request_frame()

    def take_frame(self) -> Frame | None:
        """A picture comes a few calls late, so that no one control step does all the work."""
        if (frame := self._robot.take_frame()) is not None:
            self._developing = self._spoil(frame)
            return None
        return next(self._developing, None)

    def _spoil(self, frame: Frame) -> Iterator[Frame | None]:
        depth = self._noisy(frame.depth)
        yield None
        rgb = np.stack([self._levels[n].take(frame.rgb[..., n]) for n in range(3)], axis=-1)
        spoilt = replace(frame, rgb=rgb, depth=depth, pose=self._misstated(frame))
        yield None
        yield spoilt

    def _noisy(self, depth: NDArray[np.float32]) -> NDArray[np.float32]:
        config, rng, (height, width) = self._config, self._rng, depth.shape
        noisy = depth.copy()
        if config.depth_noise:
            coarse = rng.standard_normal((height // _BLOTCH + 1, width // _BLOTCH + 1), np.float32)
            noise = rng.standard_normal(depth.shape, np.float32) * (1 - _BLOTCHY**2) ** 0.5
            noise += (_BLOTCHY * coarse).repeat(_BLOTCH, 0).repeat(_BLOTCH, 1)[:height, :width]
            noisy += config.depth_noise * noise * np.minimum(depth, 10) ** 2
        if config.dropout:
            finite = np.minimum(depth, 1e3)
            jumps = np.zeros(depth.shape, dtype=bool)
            jumps[1:] = np.abs(np.diff(finite, axis=0)) > _JUMP
            jumps[:, 1:] |= np.abs(np.diff(finite, axis=1)) > _JUMP
            at = np.flatnonzero(jumps)
            noisy.ravel()[at[rng.random(len(at)) < config.dropout]] = np.inf
        return noisy

    def _misstated(self, frame: Frame) -> Array:
        """Partly turned and partly shifted, so that the error differs across the table."""
        depths = frame.depth[::16, ::16]
        if not (self._config.calibration and np.isfinite(depths).any()):
            return frame.pose
        sight = frame.pose[:3, 2] * np.median(depths[np.isfinite(depths)])
        turn = self._turn / np.linalg.norm(self._turn) * _TURNED * self._config.calibration
        rotation = Rotation.from_rotvec(turn / np.linalg.norm(sight)).as_matrix()
        pose = frame.pose.copy()
        pose[:3, :3] = rotation @ pose[:3, :3]
        pose[:3, 3] += self._shift / np.linalg.norm(self._shift) * self._config.calibration
        pose[:3, 3] -= rotation @ sight - sight
        return pose
