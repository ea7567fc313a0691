"""Reads the geometric prims of a stage as Shapes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.colouring import read_colouring
from aci_ext.world.scene.faces import Faces, read_faces
from aci_ext.world.scene.files import describe, quietly
from aci_ext.world.scene.notes import Note
from aci_ext.world.scene.prims import (
    FIRST,
    attribute,
    body_of,
    bound_material,
    is_rigid_body,
    prims_under,
)
from aci_ext.world.scene.solids import Kind, Shape, tessellate
from aci_ext.world.scene.transforms import split_scale, world_matrix, world_pose

SHAPE_TYPES = ("Cube", "Sphere", "Cylinder", "Capsule", "Cone", "Plane", "Mesh")
MAX_INSTANCES = 10_000
_PLANE_HALF = (10.0, 10.0, 0.05)  # an endless plane becomes a slab
Z_TO_AXIS = {"X": [1, 2, 0, 3], "Y": [2, 0, 1, 3], "Z": [0, 1, 2, 3]}


def read_shapes(root: Usd.Prim) -> list[Shape]:
    with quietly():
        return [shape for copies in _copies(root) for shape in _shapes(*copies)]


def in_world(shape: Shape, stage: Usd.Stage) -> Shape:
    """A moving body's shape where it starts."""
    if shape.body is None:
        return shape
    return replace(shape, pose=world_pose(stage.GetPrimAtPath(shape.body)) @ shape.pose)


def _copies(
    root: Usd.Prim, placings: Array | None = None, owner: Usd.Prim | None = None
) -> Iterator[tuple[Usd.Prim, Array, Usd.Prim]]:
    """Each shape's prim, its copies' matrices to the world (N, 4, 4), and what they move with."""
    for prim in prims_under(root):
        if prim.GetTypeName() not in (*SHAPE_TYPES, "PointInstancer"):
            continue
        matrices = world_matrix(prim)[None] if placings is None else placings @ world_matrix(prim)
        if prim.GetTypeName() in SHAPE_TYPES:
            if not _is_empty(prim):
                yield prim, matrices, owner or prim
            continue
        instancer = UsdGeom.PointInstancer(prim)
        kinds = np.array(attribute(prim, "protoIndices", []), dtype=int)
        targets = instancer.GetPrototypesRel().GetTargets()
        prototypes = [prim.GetStage().GetPrimAtPath(target) for target in targets]
        own = instancer.ComputeInstanceTransformsAtTime(
            FIRST, FIRST, instancer.ExcludeProtoXform, instancer.IgnoreMask
        )
        loops = any(prim.GetPath().HasPrefix(target) for target in targets)
        if len(own) != len(kinds) or not all(prototypes) or loops:
            raise InputError(
                f"The point instancer {describe(prim)} is damaged: each of its protoIndices needs "
                "a position, and a prototype that exists."
            )
        if len(kinds) * len(matrices) > MAX_INSTANCES:
            raise InputError(f"{describe(prim)} has over {MAX_INSTANCES:,} instances.")
        shown = np.array(instancer.ComputeMaskAtTime(FIRST) or [True] * len(kinds), dtype=bool)
        for kind, prototype in enumerate(prototypes):
            each = np.array(own).reshape(-1, 4, 4)[shown & (kinds == kind)].transpose(0, 2, 1)
            rooted = each @ np.linalg.inv(world_matrix(prototype.GetParent()))
            placed = (matrices[:, None] @ rooted).reshape(-1, 4, 4)
            yield from _copies(prototype, placed, owner or prim)


def _is_empty(prim: Usd.Prim) -> bool:
    """Exporters leave meshes with nothing in them."""
    contents = (attribute(prim, name, ()) for name in ("points", "faceVertexCounts"))
    return prim.GetTypeName() == "Mesh" and not any(map(len, contents))


def _shapes(prim: Usd.Prim, matrices: Array, owner: Usd.Prim) -> Iterator[Shape]:
    body = body_of(owner)
    kind, half, faces, inner = _geometry(prim)
    if not np.isfinite(half).all() or not np.isfinite(matrices).all():
        raise InputError(f"{describe(prim)} has a size that is not a finite number.")
    imageable, colouring = UsdGeom.Imageable(prim), read_colouring(prim, faces)
    visible = imageable.ComputeVisibility(FIRST) != "invisible"
    visible &= imageable.ComputePurpose() in ("default", "render")
    material = bound_material(prim, "physics")
    collider = _collider(prim)
    approximations = {attribute(each, "physics:approximation") for each in (prim, collider or prim)}
    notes = colouring.notes if visible else ()
    if body_of(prim) not in (body, None):
        notes += (Note(str(owner.GetPath()), "its instances do not move by themselves."),)
    for matrix in (np.linalg.inv(world_pose(body)) @ matrices if body else matrices) @ inner:
        pose, stretch = split_scale(matrix)
        mesh, texels, size = None, colouring.texels, half * np.abs(np.diag(stretch))
        if faces or not _keeps_its_kind(kind, stretch):
            mesh = (faces.triangles if faces else tessellate(kind, half)) @ stretch.T
            size = np.abs(mesh).max(axis=(0, 1))
            if np.linalg.det(stretch) < 0:  # mirrored, which turns faces inside out
                mesh, texels = mesh[:, [0, 2, 1]], None if texels is None else texels.swapaxes(1, 2)
        yield Shape(
            path=prim.GetPath().pathString,
            body=body.GetPath().pathString if body else None,
            kind=cast(Kind, kind if mesh is None else "mesh"),
            pose=pose,
            half=size,
            mesh=mesh,
            colour=colouring.mean,
            visible=visible,
            collides=bool(collider and attribute(collider, "physics:collisionEnabled", True)),
            convex="convexHull" in approximations,
            friction=attribute(material.GetPrim(), "physics:dynamicFriction") if material else None,
            texels=texels,
            decomposed=bool(approximations & {"convexDecomposition", "sdf", "sphereFill"}),
            notes=notes,
        )


def _geometry(prim: Usd.Prim) -> tuple[str, Array, Faces | None, Array]:
    """Kind, half extents, triangles, and the transform from the shape's axes to the prim's."""
    kind = prim.GetTypeName().lower()
    inner = np.eye(4)[:, Z_TO_AXIS.get(attribute(prim, "axis"), Z_TO_AXIS["Z"])]
    if kind == "mesh":
        return kind, np.zeros(3), read_faces(prim), inner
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


def _collider(prim: Usd.Prim) -> Usd.Prim | None:
    """PhysX takes a collision schema on a group to mean the shapes in it."""
    while prim and not prim.HasAPI(UsdPhysics.CollisionAPI):
        prim = None if is_rigid_body(prim) else prim.GetParent()
    return prim or None
