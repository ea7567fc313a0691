"""Reads the geometric prims of a stage as Shapes."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics, UsdShade

from aci_ext.errors import InputError
from aci_ext.interfaces.appearance import GREY
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.scene.files import describe
from aci_ext.world.scene.solids import Kind, Shape, tessellate
from aci_ext.world.scene.transforms import split_scale, world_matrix, world_pose

POOL_PATH = "/AciPool"
SHAPE_TYPES = ("Cube", "Sphere", "Cylinder", "Capsule", "Cone", "Plane", "Mesh")
MAX_TRIANGLES = 2_000_000
_KITS_OWN = ("OmniverseKit", "OmniKit_")  # the viewport's cameras and gizmos, saved with a stage
_PLANE_HALF = (10.0, 10.0, 0.05)  # an endless plane becomes a slab
_Z_TO_AXIS = {"X": [1, 2, 0, 3], "Y": [2, 0, 1, 3], "Z": [0, 1, 2, 3]}
_COLOUR_INPUTS = ("diffuseColor", "diffuse_color_constant", "base_color")


def prims_under(root: Usd.Prim) -> Iterator[Usd.Prim]:
    """The root and all below it, inside instances too. A whole stage leaves out the pool."""
    walk = iter(Usd.PrimRange(root, Usd.TraverseInstanceProxies()))
    for prim in walk:
        if prim.GetPath().pathString == POOL_PATH or prim.GetName().startswith(_KITS_OWN):
            walk.PruneChildren()
        elif not prim.IsPseudoRoot():
            yield prim


def attribute(prim: Usd.Prim, name: str, default: Any = None) -> Any:
    """An attribute's value, whether or not this USD build knows its schema."""
    found = prim.GetAttribute(name)
    value = found.Get(Usd.TimeCode.EarliestTime()) if found else None
    return default if value is None else value


def is_rigid_body(prim: Usd.Prim) -> bool:
    """A kinematic body counts as scenery, since nothing here would move it."""
    return bool(
        prim.HasAPI(UsdPhysics.RigidBodyAPI)
        and attribute(prim, "physics:rigidBodyEnabled", True)
        and not attribute(prim, "physics:kinematicEnabled", False)
    )


def body_of(prim: Usd.Prim) -> Usd.Prim | None:
    """The rigid body that carries a prim."""
    while prim and not is_rigid_body(prim):
        prim = prim.GetParent()
    return prim or None


def read_shapes(root: Usd.Prim) -> list[Shape]:
    return [_shape(prim) for prim in prims_under(root) if prim.GetTypeName() in SHAPE_TYPES]


def _shape(prim: Usd.Prim) -> Shape:
    body = body_of(prim)
    kind, half, mesh, inner = _geometry(prim)
    matrix = world_matrix(prim) @ inner
    if not np.isfinite(half).all():
        raise InputError(f"{describe(prim)} has a size that is not a finite number.")
    pose, stretch = split_scale(np.linalg.inv(world_pose(body)) @ matrix if body else matrix)
    if mesh is None and _keeps_its_kind(kind, stretch):
        half = half * np.abs(np.diag(stretch))
    else:
        mesh = (tessellate(kind, half) if mesh is None else mesh) @ stretch.T
        kind, half = "mesh", np.abs(mesh).max(axis=(0, 1))
    imageable = UsdGeom.Imageable(prim)
    material = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial("physics")[0]
    return Shape(
        path=prim.GetPath().pathString,
        body=body.GetPath().pathString if body else None,
        kind=cast(Kind, kind),
        pose=pose,
        half=half,
        mesh=mesh,
        colour=_colour(prim),
        visible=imageable.ComputeVisibility() != "invisible"
        and imageable.ComputePurpose() in ("default", "render"),
        collides=_collides(prim),
        convex=attribute(prim, "physics:approximation") == "convexHull",
        friction=attribute(material.GetPrim(), "physics:dynamicFriction") if material else None,
    )


def _geometry(prim: Usd.Prim) -> tuple[str, Array, Array | None, Array]:
    """Kind, half extents, triangles, and the transform from the shape's axes to the prim's."""
    kind = prim.GetTypeName().lower()
    inner = np.eye(4)[:, _Z_TO_AXIS.get(attribute(prim, "axis"), _Z_TO_AXIS["Z"])]
    if kind == "mesh":
        return kind, np.zeros(3), _triangles(prim), inner
    if kind == "cube":
        return "box", np.full(3, abs(attribute(prim, "size")) / 2), None, inner
    if kind == "plane":
        inner[:3, 3] = -inner[:3, 2] * _PLANE_HALF[2]
        return "box", np.array(_PLANE_HALF), None, inner
    radius = abs(attribute(prim, "radius"))
    height = 0.0 if kind == "sphere" else abs(attribute(prim, "height"))
    top = height / 2 + radius * (kind in ("sphere", "capsule"))
    return kind, np.array([radius, radius, top]), None, inner


def _keeps_its_kind(kind: str, stretch: Array) -> bool:
    scale = np.abs(np.diag(stretch))
    equal = {"box": scale[:1], "cylinder": scale[:2]}.get(kind, scale)
    unsheared = np.abs(np.abs(stretch) - np.diag(scale)).max() <= 1e-5 * scale.max()
    return kind != "cone" and bool(unsheared and np.ptp(equal) <= 1e-5 * scale.max())


def _triangles(prim: Usd.Prim) -> Array:
    points = np.array(attribute(prim, "points", []), dtype=float).reshape(-1, 3)
    counts = np.array(attribute(prim, "faceVertexCounts", []), dtype=int)
    indices = np.array(attribute(prim, "faceVertexIndices", []), dtype=int)
    if not len(points) or not len(counts):
        raise InputError(f"The mesh {describe(prim)} has no points or no faces.")
    if counts.min() < 3 or counts.sum() != len(indices):
        raise InputError(
            f"The mesh {describe(prim)} is damaged: its faceVertexCounts must each be 3 or more "
            f"and add up to its {len(indices)} faceVertexIndices."
        )
    if indices.min() < 0 or indices.max() >= len(points) or not np.isfinite(points).all():
        raise InputError(
            f"The mesh {describe(prim)} has a face whose points are missing or infinite."
        )
    fans = counts - 2
    if fans.sum() > MAX_TRIANGLES:
        raise InputError(f"The mesh {describe(prim)} has over {MAX_TRIANGLES:,} triangles.")
    first = np.repeat(np.cumsum(counts) - counts, fans)
    step = np.arange(fans.sum()) - np.repeat(np.cumsum(fans) - fans, fans)
    return points[indices[np.stack([first, first + step + 1, first + step + 2], axis=1)]]


def _collides(prim: Usd.Prim) -> bool:
    """PhysX takes a collision schema on a group to mean the shapes in it."""
    while prim and not prim.HasAPI(UsdPhysics.CollisionAPI):
        prim = None if is_rigid_body(prim) else prim.GetParent()
    return bool(prim and attribute(prim, "physics:collisionEnabled", True))


def _colour(prim: Usd.Prim) -> Vec3:
    """The bound material's plain colour, or else the mean display colour."""
    material = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0]
    found = []
    for shader in prims_under(material.GetPrim()) if material else ():
        found += [attribute(shader, f"inputs:{name}") for name in _COLOUR_INPUTS]
    display = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance("displayColor")
    for value in (*found, display.Get() if display else None):
        if value is not None and np.size(value) and np.shape(value)[-1:] == (3,):
            red, green, blue = np.reshape(value, (-1, 3)).mean(axis=0).clip(0, 1).tolist()
            return red, green, blue
    return GREY
