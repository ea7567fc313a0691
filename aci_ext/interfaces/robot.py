"""The side of a simulator that a body may touch: joints, contacts and camera frames."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array


@dataclass(frozen=True)
class JointState:
    """In the order of the arm's `all_joints`. Radians and newton-metres, or metres and newtons."""

    position: Array
    velocity: Array
    effort: Array  # measured, less the arm's own weight: near zero at rest with an empty hand


@dataclass(frozen=True)
class Frame:
    """A calibrated RGB-D image with instance masks."""

    time: float  # when the scene was as pictured, in simulated seconds of this episode
    rgb: NDArray[np.uint8]  # (H, W, 3)
    depth: NDArray[np.float32]  # (H, W), metres along the optical axis; inf where nothing is hit
    instances: NDArray[np.int32]  # (H, W); 0 is not a movable object; ids hold for this frame only
    labels: Mapping[int, str]  # instance -> label, for users' own objects
    intrinsics: Array  # (3, 3); pixel (0, 0) has its centre at (0.5, 0.5)
    pose: Array  # (4, 4), camera to world, OpenCV axes: X right, Y down, Z forward


class Robot(Protocol):
    @property
    def arm(self) -> ArmModel: ...

    @property
    def base_pose(self) -> Array:
        """(4, 4), the arm's base to world."""
        ...

    @property
    def time(self) -> float:
        """Simulated seconds since the last reset."""
        ...

    def joints(self) -> JointState: ...

    def finger_forces(self) -> Array:
        """(2, 3), the net contact force on each finger, in the world frame."""
        ...

    def set_targets(self, positions: Array) -> None:
        """A target for each joint. They hold until the next call."""
        ...

    def request_frame(self) -> None:
        """Ask for a picture. A renderer may need some steps to deliver it."""
        ...

    def take_frame(self) -> Frame | None:
        """The picture asked for, once, and never one from before the request; else None."""
        ...
