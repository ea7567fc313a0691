"""Rigid transforms as (4, 4) matrices that act on column vectors."""

import numpy as np
from pxr import Gf, Usd, UsdGeom

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.files import describe
from aci_ext.world.scene.prims import FIRST, lineage


def world_matrix(prim: Usd.Prim) -> Array:
    """Prim to world, scale included."""
    matrix = np.array(UsdGeom.XformCache(FIRST).GetLocalToWorldTransform(prim))
    if not np.isfinite(matrix).all():
        culprit = next((each for each in lineage(prim) if not _is_finite(each)), prim)
        raise InputError(
            f"{describe(culprit, 'xformOp:')} has a transform that is not a finite number."
        )
    return matrix.T


def _is_finite(prim: Usd.Prim) -> bool:
    own = UsdGeom.Xformable(prim)
    return not own or bool(np.isfinite(own.GetLocalTransformation(FIRST)).all())


def split_scale(matrix: Array) -> tuple[Array, Array]:
    """A rigid pose and the (3, 3) stretch that comes before it."""
    left, _, right = np.linalg.svd(matrix[:3, :3])
    rotation = left @ right
    if np.linalg.det(rotation) < 0:  # mirrored: leave the flip in the stretch
        rotation[:, 0] *= -1
    pose = matrix.copy()
    pose[:3, :3] = rotation
    return pose, rotation.T @ matrix[:3, :3]


def world_pose(prim: Usd.Prim) -> Array:
    """Prim to world, without scale."""
    return split_scale(world_matrix(prim))[0]


def apply(matrix: Array, points: Array) -> Array:
    """Transform (..., 3) points."""
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def quaternion(pose: Array) -> Array:
    """A pose's rotation as wxyz."""
    turn = Gf.Matrix4d(pose.T.tolist()).ExtractRotationQuat().GetNormalized()
    return np.array([turn.real, *turn.imaginary])


def pose_matrices(positions: Array, quaternions: Array) -> Array:
    """(N, 4, 4) from (N, 3) positions and (N, 4) unit wxyz quaternions."""
    w, x, y, z = np.asarray(quaternions, dtype=float).T
    poses = np.tile(np.eye(4), (len(w), 1, 1))
    poses[:, :3, :3] = np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
        ]
    ).transpose(2, 0, 1)
    poses[:, :3, 3] = positions
    return poses
