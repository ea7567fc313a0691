"""Shapes and mass properties as MuJoCo geoms and inertias."""

from functools import lru_cache

import mujoco
import numpy as np
from pxr import Usd

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.convex import convex_pieces, volume_of
from aci_ext.world.scene.prims import attribute
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import quaternion

FRICTION = 0.5  # PhysX's, where no material is bound
# Far stiffer than MuJoCo's defaults, under which a grasped object creeps out of the fingers.
SOLREF = (0.005, 1.0)
SOLIMP = (0.95, 0.99, 0.001, 0.5, 2.0)
_HULL_VERTICES = 64  # as many as PhysX keeps
_TYPES = {
    "box": mujoco.mjtGeom.mjGEOM_BOX,
    "sphere": mujoco.mjtGeom.mjGEOM_SPHERE,
    "cylinder": mujoco.mjtGeom.mjGEOM_CYLINDER,
    "capsule": mujoco.mjtGeom.mjGEOM_CAPSULE,
    "mesh": mujoco.mjtGeom.mjGEOM_MESH,
}


def geom_size(shape: Shape) -> Array:
    radius, _, top = shape.half
    sizes = {"cylinder": (radius, top, 0), "capsule": (radius, top - radius, 0)}
    return np.maximum(sizes.get(shape.kind, shape.half), 1e-6)


def add_geom(body: mujoco.MjsBody, shape: Shape) -> mujoco.MjsGeom:
    """A geom of the shape's size and pose. A mesh's is for the caller to name."""
    return body.add_geom(
        type=_TYPES[shape.kind],
        size=geom_size(shape),
        pos=shape.pose[:3, 3],
        quat=quaternion(shape.pose),
    )


def add_collider(spec: mujoco.MjSpec, body: mujoco.MjsBody, shape: Shape) -> list[mujoco.MjsGeom]:
    """One geom, but for a hollow mesh, which takes many."""
    geoms = []
    for piece in (None,) if shape.mesh is None else convex_pieces(shape):
        geom = add_geom(body, shape)
        geom.solref, geom.solimp = SOLREF, SOLIMP
        geom.friction[0] = FRICTION if shape.friction is None else shape.friction
        if piece is not None:
            mesh = spec.add_mesh(uservert=piece.ravel(), maxhullvert=_HULL_VERTICES)
            geom.meshname = mesh.name = f"mesh_{len(spec.meshes)}"
        geoms.append(geom)
    return geoms


def weigh(geoms: list[mujoco.MjsGeom], shape: Shape, mass: float) -> None:
    """Share a shape's mass among its geoms."""
    shares = _shares(shape) if len(geoms) > 1 else (1.0,)
    for geom, share in zip(geoms, shares, strict=True):
        geom.mass = mass * share


@lru_cache(maxsize=1024)
def _shares(shape: Shape) -> tuple[float, ...]:
    volumes = [volume_of(piece) for piece in convex_pieces(shape)]
    return tuple(volume / sum(volumes) for volume in volumes)


def set_inertia(body: mujoco.MjsBody, prim: Usd.Prim, mass: float) -> bool:
    """Use the prim's own inertia, if it has one."""
    inertia = np.array(attribute(prim, "physics:diagonalInertia", (0, 0, 0)))
    if mass <= 0 or not inertia.all():
        return False
    centre = np.array(attribute(prim, "physics:centerOfMass", (0, 0, 0)))
    axes = attribute(prim, "physics:principalAxes")
    body.explicitinertial, body.mass, body.inertia = True, mass, inertia
    body.ipos = centre if np.isfinite(centre).all() else np.zeros(3)
    if axes is not None and axes.GetLength() > 0:
        body.iquat = [axes.real, *axes.imaginary]
    return True
