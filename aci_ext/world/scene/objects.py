"""Movable objects in USD: a built-in shape or a user's file, as one rigid body.

The body's origin is the middle of its bounding box, wherever the file had it.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics

from aci_ext.errors import InputError
from aci_ext.interfaces.appearance import SIZES
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.files import open_stage, units
from aci_ext.world.scene.shapes import attribute, prims_under, read_shapes
from aci_ext.world.scene.solids import Shape, vertices
from aci_ext.world.scene.transforms import apply, world_matrix
from aci_ext.world.simulator import ObjectKind, Placement

MASS = 0.05  # kg, where neither the scenario nor the object's file gives one
FRICTION = 1.0
_SIZE_RANGE = (0.005, 0.5)  # metres; outside it the file's units are surely wrong


@dataclass(frozen=True, eq=False)
class ObjectModel:
    shapes: tuple[Shape, ...]  # in the body's frame
    half: Array  # (3,), half extents
    mass: float
    friction: float

    def placed(self, placement: Placement) -> "PlacedObject":
        x, y, z = placement.position
        turn = placement.yaw / 2
        return PlacedObject(
            position=np.array([x, y, z + self.half[2]]),
            quaternion=np.array([np.cos(turn), 0.0, 0.0, np.sin(turn)]),
            mass=self.mass if placement.mass is None else placement.mass,
            friction=self.friction if placement.friction is None else placement.friction,
        )


@dataclass(frozen=True, eq=False)
class PlacedObject:
    """A rigid body's state at the start of an episode."""

    position: Array
    quaternion: Array
    mass: float
    friction: float


def object_model(kind: ObjectKind) -> ObjectModel:
    changed = kind.usd.stat().st_mtime_ns if kind.usd and kind.usd.is_file() else 0
    return _model(kind, changed)


def footprint(kind: ObjectKind) -> float:
    """The radius in metres of the circle that the object covers at any yaw."""
    return float(np.linalg.norm(vertices(object_model(kind).shapes)[:, :2], axis=1).max())


@lru_cache(maxsize=256)
def _model(kind: ObjectKind, _changed: int) -> ObjectModel:
    stage = Usd.Stage.CreateInMemory()
    body = UsdGeom.Xform.Define(stage, "/object").GetPrim()
    mass = author_geometry(body, kind)
    shapes = [shape for shape in read_shapes(body) if shape.visible or shape.collides]
    frictions = [s.friction for s in shapes if s.collides and s.friction is not None]
    return ObjectModel(
        shapes=tuple(replace(shape, body="/object") for shape in shapes),
        half=np.abs(vertices(shapes)).max(axis=0),
        mass=mass or MASS,
        friction=frictions[0] if frictions else FRICTION,
    )


def author_geometry(body: Usd.Prim, kind: ObjectKind) -> float:
    """Put an object's shapes under `body`, and return the mass that its file gives, or zero."""
    stage, path = body.GetStage(), body.GetPath().AppendChild("shape")
    if kind.usd:
        return _author_file(UsdGeom.Xform.Define(stage, path), kind.usd)
    size = SIZES[kind.size]
    if kind.shape == "cube":
        shape = UsdGeom.Cube.Define(stage, path)
        shape.CreateSizeAttr(size)
    else:
        shape = UsdGeom.Cylinder.Define(stage, path)
        shape.CreateRadiusAttr(size / 2)
        shape.CreateHeightAttr(size)
    shape.CreateExtentAttr([Gf.Vec3f(-size / 2), Gf.Vec3f(size / 2)])
    UsdPhysics.CollisionAPI.Apply(shape.GetPrim())
    return 0.0


def _author_file(holder: UsdGeom.Xform, file: Path) -> float:
    source, stage = open_stage(file), holder.GetPrim().GetStage()
    default = source.GetDefaultPrim()
    for root in [default] if default else source.GetPseudoRoot().GetChildren():
        part = stage.DefinePrim(holder.GetPath().AppendChild(root.GetName()))
        part.GetReferences().AddReference(str(file.resolve()), root.GetPath())
    mass = _strip_physics(holder.GetPrim()) * UsdPhysics.GetStageKilogramsPerUnit(source)

    shapes = [shape for shape in read_shapes(holder.GetPrim()) if shape.visible or shape.collides]
    if not any(shape.visible for shape in shapes):
        raise InputError(f"{file} holds no visible mesh or primitive shape.")
    for shape in [shape for shape in shapes if shape.collides] or shapes:
        prim = stage.GetPrimAtPath(shape.path)
        UsdPhysics.CollisionAPI.Apply(prim).CreateCollisionEnabledAttr(True)
        if prim.IsA(UsdGeom.Mesh):
            UsdPhysics.MeshCollisionAPI.Apply(prim).CreateApproximationAttr("convexHull")

    scale, up = units(source)
    convert = np.diag([scale, scale, scale, 1.0])
    if up == "Y":
        convert[1:3, 1:3] = [[0, -scale], [scale, 0]]
    points = apply(convert @ np.linalg.inv(world_matrix(holder.GetPrim())), vertices(shapes))
    size = np.ptp(points, axis=0)
    if not _SIZE_RANGE[0] <= size.max() <= _SIZE_RANGE[1] or size.min() < 0.001:
        raise InputError(
            f"{file} measures {' x '.join(f'{side:.3g}' for side in size)} m with "
            f"metersPerUnit = {scale:g}. An object must be {_SIZE_RANGE[0]} to {_SIZE_RANGE[1]} m "
            "long and not flat. If it is in centimetres, set metersPerUnit = 0.01 in the file."
        )
    convert[:3, 3] = -(points.min(axis=0) + size / 2)
    holder.AddTransformOp().Set(Gf.Matrix4d(convert.T.tolist()))
    return mass


def _strip_physics(root: Usd.Prim) -> float:
    """Make the file's prims mere parts of our body. Returns the mass that they had."""
    while instances := [prim for prim in Usd.PrimRange(root) if prim.IsInstance()]:
        for prim in instances:  # what is inside an instance cannot be edited or labelled
            prim.SetInstanceable(False)
    mass, weighed = 0.0, Sdf.Path.emptyPath
    for prim in list(prims_under(root)):
        if not prim:  # under a prim that was just switched off
            continue
        own = attribute(prim, "physics:mass", 0.0)
        if own > 0 and not prim.GetPath().HasPrefix(weighed):  # a parent's mass includes its parts'
            mass, weighed = mass + own, prim.GetPath()
        for schema in (UsdPhysics.RigidBodyAPI, UsdPhysics.MassAPI, UsdPhysics.ArticulationRootAPI):
            if prim.HasAPI(schema):
                prim.RemoveAPI(schema)
        if prim.GetTypeName().startswith(("Physics", "Camera")) or "Light" in prim.GetTypeName():
            prim.SetActive(False)
    return mass
