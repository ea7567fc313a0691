"""Movable objects: a built-in shape or a user's file, as one rigid body.

The body's origin is the middle of its bounding box, wherever the file had it.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from aci_ext.interfaces.appearance import GREY, SIZES
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.scene.assets import BODY, Asset, read_asset
from aci_ext.world.scene.colour_names import main_colour
from aci_ext.world.scene.convex import convex_pieces
from aci_ext.world.scene.solids import Shape, vertices
from aci_ext.world.simulator import ObjectKind, Placement

MASS = 0.05  # kg, where neither the scenario nor the object's file gives one
FRICTION = 1.0
# Metres. A curved object meets a finger in one point, but a real pad gives, and resists a twist.
PATCH_RADIUS = 0.004


@dataclass(frozen=True, eq=False)
class ObjectModel:
    shapes: tuple[Shape, ...]  # in the body's frame
    half: Array  # (3,), half extents
    mass: float
    friction: float
    asset: Asset | None = None  # the user's file

    @property
    def colliders(self) -> list[tuple[Shape, float]]:
        """Each with its share of the mass."""
        masses = self.asset.masses if self.asset else np.ones(1)
        solid = [shape for shape in self.shapes if shape.collides]
        return list(zip(solid, (masses / masses.sum()).tolist(), strict=True))

    @cached_property
    def outline(self) -> Array:
        """(V, 3), the corners of what it collides as."""
        return np.concatenate(
            [
                vertices([shape])
                if shape.mesh is None
                else np.vstack(convex_pieces(shape)) @ shape.pose[:3, :3].T + shape.pose[:3, 3]
                for shape, _ in self.colliders
            ]
        )

    @cached_property
    def colour(self) -> str | None:
        """The name of the colour that its file gives most of it."""
        return (
            main_colour([shape for shape in self.shapes if shape.visible]) if self.asset else None
        )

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
    return _model(replace(kind, label=""), changed)


def model_of(placement: Placement) -> ObjectModel:
    """The object as this episode has it, which may be at a size of its own."""
    if placement.edge is None:
        return object_model(placement.kind)
    return _generated(placement.kind.shape, placement.edge)


def placed_at(placement: Placement, position: Vec3) -> PlacedObject:
    """The object as it first stood, but somewhere else."""
    return model_of(placement).placed(replace(placement, position=position))


def footprint(kind: ObjectKind) -> float:
    """The radius in metres of the circle that the object covers at any yaw."""
    return _radius(object_model(kind))


@lru_cache(maxsize=256)
def _radius(model: ObjectModel) -> float:
    return float(np.linalg.norm(vertices(model.shapes)[:, :2], axis=1).max())


@lru_cache(maxsize=256)
def _model(kind: ObjectKind, _changed: int) -> ObjectModel:
    if kind.usd is None:
        return _generated(kind.shape, kind.edge or SIZES[kind.size])
    asset = read_asset(kind.usd, kind.scale, kind.up)
    frictions = [s.friction for s in asset.shapes if s.collides and s.friction is not None]
    return ObjectModel(
        shapes=asset.shapes,
        half=np.abs(vertices(asset.shapes)).max(axis=0),
        mass=float(asset.masses.sum()) if asset.weighed else MASS,
        friction=frictions[0] if frictions else FRICTION,
        asset=asset,
    )


@lru_cache(maxsize=256)
def _generated(name: str, edge: float) -> ObjectModel:
    half = np.full(3, edge / 2)
    shape = Shape(
        path=f"{BODY}/shape",
        body=BODY,
        kind="box" if name == "cube" else "cylinder",
        pose=np.eye(4),
        half=half,
        mesh=None,
        colour=GREY,
        visible=True,
        collides=True,
        convex=False,
        friction=None,
    )
    return ObjectModel((shape,), half, MASS, FRICTION)
