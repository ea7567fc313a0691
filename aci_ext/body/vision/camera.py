"""Between a frame's pixels and the world."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from aci_ext.body.vision.depth import QUIET, filtered, noise_of
from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.interfaces.robot import Frame

Cloud = NDArray[np.float32]  # (3, P) points
PITCH = 0.005  # metres, if the picture is finer than that


def unproject(frame: Frame, rows: Indexes, columns: Indexes) -> Array:
    """(N, 3), the world points that these pixels show. Their depths must be finite."""
    rays = np.stack([columns + 0.5, rows + 0.5, np.ones(len(rows))])
    to_world = frame.pose[:3, :3] @ np.linalg.inv(frame.intrinsics)
    return (to_world @ (rays * frame.depth[rows, columns]) + frame.pose[:3, 3:]).T


def background(frame: Frame, focus: Array) -> Cloud:
    """The world points of all that is no object, about `PITCH` apart at `focus`, less the noise."""
    distance = float(np.linalg.norm(frame.pose[:3, 3] - focus))
    stride = max(1, int(PITCH * frame.intrinsics[0, 0] / max(distance, 0.5)))
    noisy = noise_of(frame.depth[::24]) > QUIET
    depth = filtered(frame.depth, stride) if noisy else frame.depth[::stride, ::stride]
    to_world = frame.pose[:3, :3] @ np.linalg.inv(frame.intrinsics)
    rows, columns = (np.arange(size) * stride + 0.5 for size in depth.shape)
    down = (to_world[:, 1:2] * rows + to_world[:, 2:]).astype(np.float32)
    points = down[:, :, None] + (to_world[:, :1] * columns).astype(np.float32)[:, None]
    objects = frame.instances[::stride, ::stride] != 0
    if noisy:  # the filter smears an object into the pixels beside it
        objects = ndimage.binary_dilation(objects, iterations=-(-2 // stride))
    kept = (measured(depth) & ~objects).ravel()
    cloud: Cloud = points.reshape(3, -1).compress(kept, axis=1) * depth.ravel()[kept]
    cloud += frame.pose[:3, 3:].astype(np.float32)
    return cloud


def project(frame: Frame, points: Array) -> tuple[Indexes, Indexes, Array]:
    """The row, column and depth of those world points (N, 3) that are in the picture."""
    x, y, depth = frame.intrinsics @ ((points - frame.pose[:3, 3]) @ frame.pose[:3, :3]).T
    height, width = frame.depth.shape
    inside = (depth > 0) & (x >= 0) & (x < width * depth) & (y >= 0) & (y < height * depth)
    x, y, depth = x[inside], y[inside], depth[inside]
    return (y / depth).astype(np.intp), (x / depth).astype(np.intp), depth


def measured(depth: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Where the depth is a real distance. Sensors mark a miss with inf, NaN or zero."""
    return np.isfinite(depth) & (depth > 0)


def is_sound(frame: Frame) -> bool:
    """Whether the frame can be trusted. An object with no depth could be a forbidden one."""
    size = frame.depth.shape
    if len(size) != 2 or frame.rgb.shape != (*size, 3) or frame.instances.shape != size:
        return False
    if not (np.isfinite(frame.pose).all() and np.isfinite(frame.intrinsics).all()):
        return False
    if frame.intrinsics[0, 0] <= 0 or frame.intrinsics[1, 1] <= 0 or not frame.rgb[::8, ::8].any():
        return False
    masked = np.flatnonzero(frame.instances != 0)
    objects, known = frame.instances.take(masked), measured(frame.depth.take(masked))
    ranged = known.all() or len(np.unique(objects[known])) == len(np.unique(objects))
    return bool(ranged and measured(frame.depth[::8, ::8]).any())
