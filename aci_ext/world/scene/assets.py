"""Reads a user's object, from USD, OBJ, STL or GLB, as one rigid body in metres with Z up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.convex import ROUGH, misfit
from aci_ext.world.scene.files import open_stage, quietly, units
from aci_ext.world.scene.masses import collider_masses
from aci_ext.world.scene.mesh_files import MESH_SUFFIXES
from aci_ext.world.scene.notes import Note, warnings_of
from aci_ext.world.scene.prims import attribute, prims_under
from aci_ext.world.scene.shapes import SHAPE_TYPES, in_world, read_shapes
from aci_ext.world.scene.solids import Shape, vertices

BODY = "/object"
_SIZE_RANGE = (0.005, 0.5)  # metres; outside it the file's units are surely wrong
_UPRIGHT = {
    "X": ((0, 0, -1), (0, 1, 0), (1, 0, 0)),
    "Y": ((1, 0, 0), (0, 0, -1), (0, 1, 0)),
    "Z": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
}


@dataclass(frozen=True, eq=False)
class Asset:
    stage: Usd.Stage
    to_body: Array  # (4, 4), from the file's frame and units
    shapes: tuple[Shape, ...]  # in the body's frame, whose origin is the middle of their bounds
    masses: Array  # kg, of each shape that collides
    weighed: bool  # whether the file gives a mass or a density
    warnings: tuple[str, ...]


def roots_of(stage: Usd.Stage) -> list[Usd.Prim]:
    default = stage.GetDefaultPrim()
    return [default] if default else list(stage.GetPseudoRoot().GetChildren())


def read_asset(file: Path, scale: float | None, up: str | None) -> Asset:
    """`scale`, in metres a unit, and the axis `up` stand in for what the file says."""
    notes: list[Note] = []
    stage = open_stage(file, notes, meshes=True)
    scale, up = scale or units(stage)[0], up or units(stage)[1]
    found = [in_world(shape, stage) for root in roots_of(stage) for shape in read_shapes(root)]
    if not any(shape.visible for shape in found):
        raise InputError(f"{file} holds no visible mesh or primitive shape.")
    if not any(shape.collides for shape in found):
        found = [replace(shape, collides=shape.visible) for shape in found]
    found = [shape for shape in found if shape.visible or shape.collides]

    turn = np.eye(4)
    turn[:3, :3] = _UPRIGHT[up]
    points = vertices(found) @ turn[:3, :3].T * scale
    _require_size(file, np.ptp(points, axis=0), scale)
    turn[:3, 3] = -(points.min(axis=0) + points.max(axis=0)) / 2
    shapes = [shape.scaled(scale) for shape in found]
    shapes = [replace(s, pose=turn @ s.pose, body=BODY, decomposed=not s.convex) for s in shapes]

    colliders = [shape for shape in shapes if shape.collides]
    kilograms = UsdPhysics.GetStageKilogramsPerUnit(stage)
    prims = [prim for root in roots_of(stage) for prim in prims_under(root)]
    with quietly():
        masses, weighed = collider_masses(stage, colliders, kilograms, scale)
    if ballast := _ballast(prims, colliders) * kilograms:
        masses = masses * (weighed + ballast / masses.sum())
    notes += [note for shape in shapes for note in shape.notes]
    notes += _unhonoured(prims, colliders)
    to_body = turn @ np.diag([scale, scale, scale, 1.0])
    return Asset(
        stage, to_body, tuple(shapes), masses, weighed or ballast > 0, warnings_of(file, notes)
    )


def _require_size(file: Path, size: Array, scale: float) -> None:
    if _SIZE_RANGE[0] <= size.max() <= _SIZE_RANGE[1] and size.min() >= 0.001:
        return
    unit, fix = "metersPerUnit =", "If it is in centimetres, set metersPerUnit = 0.01 in the file."
    if file.suffix.lower() in MESH_SUFFIXES:
        unit, fix = "scale:", "If it is in millimetres, give it `scale: 0.001`."
    raise InputError(
        f"{file} measures {' x '.join(f'{side:.3g}' for side in size)} m with {unit} {scale:g}. "
        f"An object must be {_SIZE_RANGE[0]} to {_SIZE_RANGE[1]} m long and not flat. {fix}"
    )


def _ballast(prims: list[Usd.Prim], colliders: list[Shape]) -> float:
    """The mass of the rigid bodies that have no collider to carry it."""
    return sum(
        max(attribute(prim, "physics:mass", 0.0), 0.0)
        for prim in prims
        if prim.HasAPI(UsdPhysics.RigidBodyAPI)
        and not any(shape.under(str(prim.GetPath())) for shape in colliders)
    )


def _unhonoured(prims: list[Usd.Prim], colliders: list[Shape]) -> Iterator[Note]:
    for prim in prims:
        path, kind = str(prim.GetPath()), prim.GetTypeName()
        if prim.IsA(UsdPhysics.Joint) and not prim.IsA(UsdPhysics.FixedJoint):
            yield Note(path, "the joint does not move, since an object is one rigid body.")
        if prim.IsA(UsdGeom.Gprim) and kind not in SHAPE_TYPES:
            yield Note(path, f"a {kind} is neither drawn nor collided with.")
        if attribute(prim, "physics:restitution"):
            yield Note(path, "its restitution is ignored.")
        centre = attribute(prim, "physics:centerOfMass", (np.inf,))
        if np.isfinite(centre).all() or any(attribute(prim, "physics:diagonalInertia", ())):
            yield Note(path, "its centre of mass and inertia are worked out from its colliders.")
    frictions = {shape.friction: shape.path for shape in colliders if shape.friction is not None}
    for path in list(frictions.values())[1:]:
        yield Note(path, "an object has one friction, which is its first collider's.")
    for shape in colliders:
        if (depth := misfit(shape)) > ROUGH:
            text = f"it collides as up to {depth * 1000:.0f} mm fuller than it looks."
            yield Note(shape.path, f"{text} Give it colliders of its own.", "misfit")
