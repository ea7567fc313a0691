"""A calibrated pinhole camera."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pxr import Usd

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.prims import attribute
from aci_ext.world.scene.transforms import apply, world_pose

_USD_TO_OPENCV = np.diag([1.0, -1.0, -1.0, 1.0])


@dataclass(frozen=True, eq=False)
class Pinhole:
    """Square pixels and a central principal point, as Isaac Sim renders."""

    pose: Array  # (4, 4), camera to world, OpenCV axes
    width: int
    height: int
    focal: float  # pixels

    @classmethod
    def from_prim(cls, prim: Usd.Prim, width: int, height: int) -> "Pinhole":
        focal = width * attribute(prim, "focalLength") / attribute(prim, "horizontalAperture")
        return cls(world_pose(prim) @ _USD_TO_OPENCV, width, height, focal)

    @classmethod
    def looking_at(
        cls, eye: Array, target: Array, width: int, height: int, focal: float
    ) -> "Pinhole":
        forward = (target - eye) / np.linalg.norm(target - eye)
        right = np.cross(forward, (0, 0, 1) if abs(forward[2]) < 0.999 else (1, 0, 0))
        right = right / np.linalg.norm(right)
        pose = np.eye(4)
        pose[:3] = np.column_stack([right, np.cross(forward, right), forward, eye])
        return cls(pose, width, height, focal)

    @property
    def intrinsics(self) -> Array:
        return np.array(
            [[self.focal, 0, self.width / 2], [0, self.focal, self.height / 2], [0, 0, 1]]
        )

    def slopes(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """x/z of each column's centre and y/z of each row's."""
        across, down = (
            ((np.arange(count) + 0.5 - count / 2) / self.focal).astype(np.float32)
            for count in (self.width, self.height)
        )
        return across, down

    def project(self, points: Array) -> tuple[Array, Array]:
        """(..., 2) pixel coordinates and (...) depths of (..., 3) world points."""
        local = apply(np.linalg.inv(self.pose).astype(float), points)
        depth = local[..., 2]
        slope = local[..., :2] / np.maximum(depth, 1e-6)[..., None]
        return slope * self.focal + (self.width / 2, self.height / 2), depth
