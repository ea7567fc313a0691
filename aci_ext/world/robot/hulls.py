"""Convex hulls of links, cut into slabs and wrapped in a few boxes."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np

from aci_ext.interfaces.arm import Boxes
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.polygons import normals_of
from aci_ext.world.scene.solids import Shape

_SLABS = 10
_BOX_COST = 0.12  # the share of the volume that another box must save
_ROUNDINGS = np.linspace(0.0, 1.0, 9)
_PAD = 0.0007  # metres by which a round shape may bulge beyond its triangles
_HOLLOW = 0.85  # of its hull's volume, below which a finger is cut into pieces


def hulled(shape: Shape, points: Array | None = None) -> Shape:
    """A mesh's hull, or that of these points in its frame. Any other shape is convex already."""
    if shape.mesh is None:
        return shape
    from scipy.spatial import ConvexHull  # slow to import, and the built-in arm has no mesh

    hull = ConvexHull(shape.mesh.reshape(-1, 3) if points is None else points, qhull_options="QJ")
    faces = hull.points[hull.simplices]
    normals = normals_of(faces)
    inward = (normals * hull.equations[:, :3]).sum(axis=1) < 0
    faces[inward] = faces[inward, ::-1]
    return replace(shape, mesh=faces, convex=True, texels=None)


def sliced(shape: Shape, along: Array, cuts: Array) -> list[Shape]:
    """A bent finger's hull fills the room between the pads. The hulls of its slices do not.

    The `cuts` are distances `along` (3,) a direction in the link's frame.
    """
    whole = hulled(shape)
    if shape.mesh is None or len(shape.mesh) < 4:
        return [whole]
    flat, lines = replace(shape, pose=np.eye(4)), edges([shape])
    slabs = (clipped(lines, lines @ along, *ends) for ends in pairwise([-np.inf, *cuts, np.inf]))
    pieces = [hulled(flat, s) for s in slabs if len(s) > 4 and np.ptp(s @ along) > 1e-3]
    return pieces if 0 < sum(map(_volume, pieces)) < _HOLLOW * _volume(whole) else [whole]


def edges(shapes: Iterable[Shape]) -> Array:
    """(E, 2, 3), in the link's frame."""
    faces = np.concatenate([np.empty((0, 3, 3)), *(shape.triangles for shape in shapes)])
    return np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2, 3)


def clipped(lines: Array, heights: Array, low: float, high: float) -> Array:
    """(P, 3), the ends of what is left of lines (E, 2, 3) between two of their heights (E, 2)."""
    first, second = heights.T
    inside = (np.maximum(first, second) >= low) & (np.minimum(first, second) <= high)
    lines, heights = lines[inside], heights[inside]
    rise = heights[:, 1:] - heights[:, :1]
    moves = (heights.clip(low, high) - heights) / np.where(rise, rise, 1.0)
    return (lines + moves[..., None] * (lines[:, 1:] - lines[:, :1])).reshape(-1, 3)


def wrap(lines: Array, frame: int, most: int, swell: float) -> Boxes:
    """At most `most` rounded boxes, in a row, that enclose lines (E, 2, 3).

    A box may be `swell` metres too large, if rounder corners make up for that.
    """
    if not len(lines):
        return Boxes.aligned(frame, np.empty((0, 6)))
    axes = np.linalg.eigh(np.cov(lines[:, 0].T))[1]
    axes[:, 0] *= np.sign(np.linalg.det(axes))
    # A link that runs aslant is better boxed along its own length.
    trials = [(np.eye(3), axis, 1.0) for axis in range(3)] + [(axes, 2, 1.1)]
    fits = [(*_row(lines @ turn, axis, most), turn, bias) for turn, axis, bias in trials]
    _, groups, turn, _ = min(fits, key=lambda fit: fit[0] * fit[3])
    poses, halves, radii = np.tile(np.eye(4), (len(groups), 1, 1)), [], []
    for pose, points in zip(poses, groups, strict=True):
        low, high = points.min(axis=0), points.max(axis=0)
        pose[:3, :3], pose[:3, 3] = turn, turn @ (low + high) / 2
        core, radius = _rounded(np.abs(points - (low + high) / 2), swell)
        halves.append(core)
        radii.append(radius + min(swell, _PAD))
    return Boxes(np.full(len(groups), frame), poses, np.array(halves), np.array(radii))


def _row(lines: Array, axis: int, most: int) -> tuple[float, list[Array]]:
    """The cost of the best row of boxes along an axis, and the points in each."""
    heights = lines[..., axis]
    ends = np.linspace(heights.min(), heights.max(), _SLABS + 1)
    slabs = [s for low, high in pairwise(ends) if len(s := clipped(lines, heights, low, high))]
    lows, highs = (np.array([f(s.T.copy(), axis=1) for s in slabs]) for f in (np.min, np.max))
    volumes: dict[tuple[int, int], float] = {}
    for a in range(len(slabs)):
        sizes = np.maximum.accumulate(highs[a:]) - np.minimum.accumulate(lows[a:])
        volumes |= {(a, b): volume for b, volume in enumerate(sizes.prod(axis=1).tolist(), a + 1)}
    rows = (
        list(pairwise((0, *cuts, len(slabs))))
        for count in range(most)
        for cuts in combinations(range(1, len(slabs)), count)
    )
    cost, row = min((sum(map(volumes.__getitem__, r)) * (1 + _BOX_COST) ** len(r), r) for r in rows)
    return cost, [np.concatenate(slabs[a:b]) for a, b in row]


def _rounded(offsets: Array, swell: float) -> tuple[Array, float]:
    """The core and radius of the smallest rounded box round offsets (P, 3) from its centre."""
    half, fits = offsets.max(axis=0), []
    for rounding in _ROUNDINGS * half.min():
        a, b, c = core = half - rounding
        r = math.sqrt((np.maximum(offsets - core, 0.0) ** 2).sum(axis=1).max())
        volume = 8 * (a * b * c + r * (a * b + b * c + c * a)) + math.tau * r * r * (a + b + c)
        if r <= rounding + swell + 1e-9:
            fits.append((volume + 4 / 3 * math.pi * r**3, core, r))
    return min(fits, key=lambda fit: fit[0])[1:]


def _volume(hull: Shape) -> float:
    return float(np.abs(np.linalg.det(hull.triangles - hull.triangles.mean(axis=(0, 1)))).sum())
