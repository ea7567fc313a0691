"""Meshes as convex pieces, which are all that a simulator can move or, in MuJoCo, collide with."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.cache import cached, digest
from aci_ext.world.scene.polygons import normals_of
from aci_ext.world.scene.solids import Shape, face_areas

if TYPE_CHECKING:
    from scipy.spatial import ConvexHull

SKIN = 0.003  # metres; the thickness given to a face
ROUGH = 0.008  # pieces that bury the surface deeper than this earn a warning
_MOST_SLABS = 1000
_DENT = 0.002  # a hollow shallower than this does not count
_CLOSE = 0.0035  # the fewest pieces that bury the surface no deeper than this are used
_BUDGETS = ((8, 30_000), (24, 40_000), (64, 100_000))  # pieces and voxels, tried in turn
_PROBES = 1000


@lru_cache(maxsize=1024)
def convex_pieces(shape: Shape) -> tuple[Array, ...]:
    """(V, 3) points of each piece. Hollow scenery of few faces gets a thin slab for each."""
    faces = shape.mesh
    assert faces is not None
    if fills_in(shape) or not is_hollow(shape):
        hull = _hull(faces, shape.pose[2, :3])
        return (hull.points[hull.vertices],)
    if shape.body or len(faces) > _MOST_SLABS:
        return _decomposed(faces)
    normals = normals_of(faces)
    areas = np.linalg.norm(normals, axis=1)
    outwards = 1 if np.linalg.det(faces - faces.mean(axis=(0, 1))).sum() >= 0 else -1
    return tuple(
        np.vstack([face, face - normal * (outwards * SKIN / area)])
        for face, normal, area in zip(faces, normals, areas, strict=True)
        if area > 1e-8
    )


def fills_in(shape: Shape) -> bool:
    """Whether a hollow in this mesh would be lost. As in PhysX, a moving mesh's is by default."""
    return shape.convex or (bool(shape.body) and not shape.decomposed)


@lru_cache(maxsize=1024)
def is_hollow(shape: Shape) -> bool:
    """Whether some face lies inside the hull."""
    assert shape.mesh is not None
    centres = shape.mesh[:: len(shape.mesh) // _PROBES + 1].mean(axis=1)
    return bool(_depths(centres, _hull(shape.mesh)).max() > _DENT)


def misfit(shape: Shape) -> float:
    """How deep, in metres, a decomposition buries the mesh's surface; 0 if it has none."""
    faces = shape.mesh
    if faces is None or fills_in(shape) or not (shape.body or len(faces) > _MOST_SLABS):
        return 0.0
    return _burial(faces, convex_pieces(shape)) if is_hollow(shape) else 0.0


def volume_of(points: Array) -> float:
    """Of the hull of points (V, 3)."""
    return float(_hull(points).volume)


def hull_faces(points: Array) -> Array:
    """(T, 3, 3), outward-facing."""
    hull = _hull(points)
    faces = hull.points[hull.simplices]
    inwards = np.linalg.det(faces - hull.points.mean(axis=0)) < 0
    return np.where(inwards[:, None, None], faces[:, ::-1], faces)


def _decomposed(faces: Array) -> tuple[Array, ...]:
    name = digest(repr((_BUDGETS, _CLOSE)), (faces.round(6) + 0.0).tobytes()) + ".npz"

    def write(path: Path) -> None:
        np.savez(path, *(piece for part in _connected(faces) for piece in _split(part)))

    def read(path: Path) -> tuple[Array, ...]:
        with np.load(path) as pieces:
            return tuple(pieces.values())

    try:
        return read(cached(name, write))
    except (BadZipFile, EOFError, ValueError):  # damaged since it was written
        return read(cached(name, write, afresh=True))


def _connected(faces: Array) -> list[Array]:
    """A mesh's separate parts, each of which then has the voxels to itself, if they are few."""
    from scipy.sparse import coo_array, csgraph

    points, corners = np.unique(faces.reshape(-1, 3).round(6), axis=0, return_inverse=True)
    corners = corners.reshape(-1, 3)
    ends = (corners.ravel(), np.roll(corners, 1, axis=1).ravel())
    edges = coo_array((np.ones(corners.size), ends), shape=(len(points),) * 2)
    count, labels = csgraph.connected_components(edges, directed=False)
    if count > _BUDGETS[-1][0]:
        return [faces]
    parts = [faces[labels[corners[:, 0]] == label] for label in range(count)]
    return [part for part in parts if face_areas(part).sum() > 1e-8]


def _split(faces: Array) -> tuple[Array, ...]:
    from vhacdx import compute_vhacd

    hull = _hull(faces)
    pieces: tuple[Array, ...] = (hull.points[hull.vertices],)
    points, corners = np.unique(faces.reshape(-1, 3), axis=0, return_inverse=True)
    listed = np.column_stack([np.full(len(faces), 3), corners.reshape(-1, 3)]).astype(np.uint32)
    for count, voxels in _BUDGETS:
        if _burial(faces, pieces) <= _CLOSE:
            break
        found = compute_vhacd(
            points,
            listed.ravel(),
            maxConvexHulls=count,
            resolution=voxels,
            maxRecursionDepth=(count - 1).bit_length(),
            minimumVolumePercentErrorAllowed=2,
            maxNumVerticesPerCH=48,
            asyncACD=False,  # so that it repeats
        )
        hulls = [_hull(np.array(vertices)) for vertices, _ in found]
        pieces = tuple(hull.points[hull.vertices] for hull in hulls) or pieces
    return pieces


def _burial(faces: Array, pieces: tuple[Array, ...]) -> float:
    """The depth inside the pieces that all but a fiftieth of the surface stays within."""
    areas = np.cumsum(face_areas(faces))
    chosen = np.searchsorted(areas, (np.arange(_PROBES) + 0.5) / _PROBES * areas[-1])
    weights = np.random.default_rng(0).dirichlet(np.ones(3), _PROBES)
    probes = (faces[chosen] * weights[..., None]).sum(axis=1)
    depths = np.max([_depths(probes, _hull(piece)) for piece in pieces], axis=0)
    return float(np.quantile(depths, 0.98))


def _depths(points: Array, hull: "ConvexHull") -> Array:
    planes = hull.equations[:: len(hull.equations) // 5000 + 1]
    return -(points @ planes[:, :3].T + planes[:, 3]).max(axis=1)


def _hull(points: Array, up: Array | None = None) -> "ConvexHull":
    from scipy.spatial import ConvexHull  # slow to import, and the built-in scene has no mesh

    points = points.reshape(-1, 3)
    centred = points - points.mean(axis=0)
    for axis in np.linalg.eigh(centred.T @ centred)[1].T:
        if np.ptp(points @ axis) < SKIN / 10:  # flat: thicken it downwards
            down = -np.copysign(SKIN, axis[2] if up is None else up @ axis)
            points = np.vstack([points, points + down * axis])
    return ConvexHull(points)
