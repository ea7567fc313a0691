"""Shapes as plain geometry: their triangles, bounds and surface points."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np

from aci_ext.interfaces.geometry import Array, Box, Vec3
from aci_ext.world.scene.notes import Note

Kind = Literal["box", "sphere", "cylinder", "capsule", "mesh"]

_SIDES = 16  # a multiple of four, so that a round shape's triangles have its true bounds
_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_QUADS = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)


@dataclass(frozen=True, eq=False)
class Shape:
    """One geometric prim, with its scale baked in."""

    path: str
    body: str | None  # the rigid body that carries it; None for scenery
    kind: Kind
    pose: Array  # (4, 4), shape to body, or to world for scenery
    half: Array  # (3,), half extents about the origin; round shapes lie along Z
    mesh: Array | None  # (T, 3, 3) triangles, for a mesh
    colour: Vec3  # linear RGB; the mean, where it has several
    visible: bool
    collides: bool
    convex: bool  # its file asks for a convex hull to collide with
    friction: float | None  # None where no physics material is bound
    texels: Array | None = None  # (T, K, K, 3), a mesh's colours: see `colouring`
    decomposed: bool = False  # it keeps its hollows though it moves
    notes: tuple[Note, ...] = ()

    @cached_property
    def triangles(self) -> Array:
        """(T, 3, 3) in the body's frame."""
        local = self.mesh if self.mesh is not None else tessellate(self.kind, self.half)
        return local @ self.pose[:3, :3].T + self.pose[:3, 3]

    def scaled(self, factor: float) -> "Shape":
        """Larger by `factor`, about the origin of its body."""
        pose, mesh = self.pose.copy(), None if self.mesh is None else self.mesh * factor
        pose[:3, 3] *= factor
        return replace(self, pose=pose, half=self.half * factor, mesh=mesh)

    def under(self, path: str) -> bool:
        return f"{self.path}/".startswith(f"{path}/")


def tessellate(kind: str, half: Array) -> Array:
    """(T, 3, 3) outward-facing triangles of a box, cone, cylinder, sphere or capsule."""
    if kind == "box":
        return _split(_CORNERS[_QUADS] * half)
    radius, top = half[0], half[2]
    if kind == "cone":
        profile = [(0.0, -top), (radius, -top), (0.0, top)]
    elif kind == "cylinder":
        profile = [(0.0, -top), (radius, -top), (radius, top), (0.0, top)]
    else:
        arc = np.linspace(0, np.pi / 2, 5)
        dome = list(zip(radius * np.cos(arc), top - radius + radius * np.sin(arc), strict=True))
        profile = [(r, -z) for r, z in reversed(dome)] + dome
    radii, heights = np.array(profile).T[:, :, None]
    angles = np.linspace(0, 2 * np.pi, _SIDES + 1)
    grid = np.stack(
        np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), heights), axis=-1
    )
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
    return _split(quads.reshape(-1, 4, 3))


def _split(quads: Array) -> Array:
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def face_areas(triangles: Array) -> Array:
    sides = triangles[:, 1:] - triangles[:, :1]
    return np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1) / 2


def texel_areas(triangles: Array, side: int) -> Array:
    """(T, K, K), how much of each triangle lies in each cell of its grid of colours."""
    covered = (side - 0.5 - np.indices((side, side)).sum(axis=0)).clip(0, 1)
    return face_areas(triangles)[:, None, None] * covered / covered.sum()


def corners(half: Array) -> Array:
    """(8, 3), the corners of a box about the origin."""
    return _CORNERS * half


def vertices(shapes: Iterable[Shape]) -> Array:
    return np.concatenate([shape.triangles.reshape(-1, 3) for shape in shapes])


def bounds(shapes: Iterable[Shape]) -> Box:
    points = vertices(shapes)
    return box_between(points.min(axis=0), points.max(axis=0))


def box_between(low: Iterable[float], high: Iterable[float]) -> Box:
    """Rounded to the micrometre, since USD stores most lengths in single precision."""
    x0, y0, z0, x1, y1, z1 = (round(float(value), 6) + 0.0 for value in (*low, *high))
    return Box((x0, y0, z0), (x1, y1, z1))


def surface_points(shapes: Iterable[Shape], spacing: float) -> Array:
    """(M, 3) points on the shapes, every vertex among them, at most `spacing` apart."""
    triangles = np.concatenate([shape.triangles for shape in shapes])
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1)
    cuts = np.clip(np.ceil(longest / spacing), 1, 200).astype(int)
    points = []
    for count in np.unique(cuts):
        upper, lower = np.tril_indices(count + 1)
        weights = np.stack([count - upper, upper - lower, lower], axis=1) / count
        points.append((weights @ triangles[cuts == count]).reshape(-1, 3))
    return np.concatenate(points)
