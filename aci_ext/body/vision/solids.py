"""Fit an upright cube and an upright cylinder to what shows of a thing."""

import math
from dataclasses import dataclass

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.patch import Patch
from aci_ext.interfaces.geometry import Array, Mask

_MOST = (100, 50, 30)  # points used: of the outline, of the sides, and of the rest that is seen
_YAWS = np.radians(np.arange(0.0, 90.0, 22.5))
_ROUNDS = 5
_FLANK = 6  # points that an upright edge counts as
_IMPOSSIBLE = 1e3
_ALIKE = 3.0  # points that count as one, since neighbours share their errors
_FEW = 12.0  # points of an outline
_SQUAT = 0.35  # a width is within this share of the height, more often than not
_ASTRAY = (0.08, 0.3)  # shares of points off the solid: of no account, and enough to void it


@dataclass(frozen=True)
class Solid:
    shape: str
    bounds: Block
    error: float  # of its width, one standard deviation
    chance: float


@dataclass(frozen=True)
class _Evidence:
    """Points (N, 2) on the footprint's border or `within` it, and then lines that touch it."""

    points: Array
    flanks: Array  # (F, 3), as in `Patch`
    weights: Array  # (N + F,)
    within: Mask
    height: float
    face: Array | None  # as a flank: the middle lies beyond it, as the camera sees it


def fit_solids(patch: Patch, *, covered: bool = False) -> list[Solid]:
    """Both fits, the likelier first. What their chances leave is that it is neither."""
    ends, hidden = patch.outline
    seen = np.concatenate([hidden, patch.points[patch.on_top][::7, :2]])
    groups = [
        _some(each, n) for each, n in zip((ends, patch.walls[:, :2], seen), _MOST, strict=True)
    ]
    errors = (0.45 * patch.pitch, 0.25 * patch.pitch + 0.5 * patch.noise, patch.pitch + patch.error)
    flanks = np.repeat(patch.flanks, _FLANK, axis=0) if covered else np.empty((0, 3))
    counts = [*map(len, groups), len(flanks)]
    evidence = _Evidence(
        np.concatenate(groups),
        flanks,
        np.repeat(1 / np.array([*errors, errors[0]]), counts),
        np.repeat([False, False, True, False], counts),
        patch.top - patch.base,
        _face(patch) if covered else None,
    )

    fits = []
    for shape in ("cube", "cylinder"):
        (x, y, half, yaw), cost, error = _fit(shape, evidence)
        bottom = _bottom(patch, 2 * half)
        centre, halves = (x, y, (patch.top + bottom) / 2), (half, half, (patch.top - bottom) / 2)
        fits.append((cost, shape, Block(centre, halves, yaw % (math.pi / 2)), 2 * error))
    fits.sort(key=lambda fit: fit[0])
    # A few points suit either shape, and what then decides is only how each was fitted.
    telling = counts[0] + counts[3] + counts[1] / 4
    odds = math.exp((fits[0][0] - fits[1][0]) * telling / (telling + _FEW))
    either = 1 - _misfit(patch, *fits[0][1:3])
    return [
        Solid(shape, bounds, error, either * share / (1 + odds))
        for (_, shape, bounds, error), share in zip(fits, (1.0, odds), strict=True)
    ]


def _fit(shape: str, evidence: _Evidence) -> tuple[list[float], float, float]:
    """Robust least squares from several starts: x, y, half width and yaw, the cost, the error."""
    weights, within, height = evidence.weights, evidence.within, evidence.height
    fits = _starts(evidence.points, _YAWS if shape == "cube" else _YAWS[::2])
    pull = _ALIKE / (_SQUAT * height / 2) ** 2
    for _ in range(_ROUNDS):
        gaps, slopes = _residuals(shape, evidence, fits)
        trust = weights**2 * (~within | (gaps > 0)) / (1 + (gaps * weights) ** 2 / 9)
        weighed = slopes * trust[:, None]
        normal = weighed @ slopes.transpose(0, 2, 1) + np.diag([1e4, 1e4, pull, 1.0])
        push = weighed @ gaps[..., None]
        push[:, 2, 0] += pull * (fits[:, 2] - height / 2)
        fits = fits - np.linalg.solve(normal, push)[..., 0]
        fits[:, 2] = fits[:, 2].clip(0.002)
    gaps = _residuals(shape, evidence, fits)[0]
    costs = 4.5 * np.log1p((np.where(within, gaps.clip(0), gaps) * weights) ** 2 / 9).sum(axis=1)
    costs = costs / _ALIKE + np.log1p((np.log(2 * fits[:, 2] / height) / _SQUAT) ** 2)
    if evidence.face is not None:  # one flat side suits a cube before it as well as one behind it
        costs += _IMPOSSIBLE * (fits[:, :2] @ evidence.face[:2] < evidence.face[2])
    best = costs.argmin()
    error = math.sqrt(_ALIKE * np.linalg.inv(normal[best])[2, 2])
    # Of all the ways in which a cube might be turned, few fit, and that counts against it.
    turns = math.log1p(0.6 * math.sqrt(normal[best, 3, 3] / _ALIKE)) if shape == "cube" else 0.0
    return fits[best].tolist(), float(costs[best]) + turns, error


def _starts(points: Array, yaws: Array) -> Array:
    """(K, 4), squares round the points. What is hidden may lie to either side."""
    axes = np.array([[np.cos(yaws), np.sin(yaws)], [-np.sin(yaws), np.cos(yaws)]]).transpose(
        2, 0, 1
    )
    along = np.sort(axes @ points.T, axis=2)
    low, high = along[..., len(points) // 40], along[..., -1 - len(points) // 40]
    half = (high - low).max(axis=1, keepdims=True) / 2
    return np.concatenate(
        [
            np.column_stack([(middle[:, None] @ axes)[:, 0], half, yaws])
            for middle in (low + half, high - half)
        ]
    )


def _face(patch: Patch) -> Array | None:
    if not len(patch.walls):
        return None
    middle = patch.walls[:, :2].mean(axis=0)
    away = middle - patch.eye[:2]
    return np.append(away, away @ middle)


def _residuals(shape: str, evidence: _Evidence, fits: Array) -> tuple[Array, Array]:
    """As `_gaps`, of the points and then of the flanks."""
    gaps, slopes = _gaps(shape, evidence.points, fits)
    if not len(evidence.flanks):
        return gaps, slopes
    (x, y, half, yaw), (out_x, out_y, offset) = fits.T[..., None], evidence.flanks.T
    skew = (np.arctan2(out_y, out_x) - yaw) % (math.pi / 2) * (shape == "cube")
    reach = np.cos(skew) + np.sin(skew)
    turning = half * (np.cos(skew) - np.sin(skew)) * (shape == "cube")
    more = np.stack(np.broadcast_arrays(-out_x, -out_y, -reach, turning), axis=1)
    beyond = offset - x * out_x - y * out_y - half * reach
    return np.hstack([gaps, beyond]), np.concatenate([slopes, more], axis=2)


def _gaps(shape: str, points: Array, fits: Array) -> tuple[Array, Array]:
    """How far points (N, 2) are outside each footprint (K, N), and the derivatives (K, 4, N)."""
    x, y, half, yaw = fits.T[..., None]
    dx, dy = points[:, 0] - x, points[:, 1] - y
    if shape == "cylinder":
        reach = np.hypot(dx, dy) + 1e-9
        out_x, out_y, turning = dx / reach, dy / reach, np.zeros_like(dx)
    else:
        facing = yaw + np.rint((np.arctan2(dy, dx) - yaw) / (math.pi / 2)) * (math.pi / 2)
        out_x, out_y = np.cos(facing), np.sin(facing)
        reach, turning = dx * out_x + dy * out_y, dy * out_x - dx * out_y
    return reach - half, np.stack([-out_x, -out_y, -np.ones_like(dx), turning], axis=1)


def _bottom(patch: Patch, width: float) -> float:
    """Far above the background, it stands on something else that is hidden under it."""
    lowest = float(patch.points[patch.own, 2].min()) + 3 * patch.error
    hanging = min(lowest, patch.top - width)
    return hanging if hanging > patch.support + 0.015 else patch.support


def _misfit(patch: Patch, shape: str, bounds: Block) -> float:
    """0 to 1, by the share of the points that are not on the solid's surface."""
    points = _some(patch.points[patch.own], 200)
    fit = np.array([[*bounds.centre[:2], bounds.half[0], bounds.yaw]])
    off = np.maximum(_gaps(shape, points[:, :2], fit)[0][0], points[:, 2] - bounds.top)
    astray = (np.abs(off) > patch.pitch + 2 * patch.error).mean()
    return float(np.interp(astray, _ASTRAY, (0.0, 1.0)))


def _some(points: Array, count: int) -> Array:
    return (
        points
        if len(points) <= count
        else points[np.linspace(0, len(points) - 1, count).astype(int)]
    )
