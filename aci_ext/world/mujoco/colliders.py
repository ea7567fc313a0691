"""Shapes and mass properties as MuJoCo geoms and inertias."""

import mujoco
import numpy as np
from pxr import Usd

from aci_ext.world.mujoco.convex import SKIN, convex_pieces
from aci_ext.world.scene.shapes import attribute
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import quaternion

FRICTION = 0.5  # PhysX's, where no material is bound
DENSITY = 1000.0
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


def add_geom(body: mujoco.MjsBody, shape: Shape) -> mujoco.MjsGeom:
    """A geom of the shape's size and pose. A mesh's is for the caller to name."""
    radius, _, top = shape.half
    sizes = {"cylinder": (radius, top, 0), "capsule": (radius, max(top - radius, 1e-6), 0)}
    return body.add_geom(
        type=_TYPES[shape.kind],
        size=np.maximum(sizes.get(shape.kind, shape.half), 1e-6),
        pos=shape.pose[:3, 3],
        quat=quaternion(shape.pose),
    )


def add_collider(spec: mujoco.MjSpec, body: mujoco.MjsBody, shape: Shape) -> list[mujoco.MjsGeom]:
    """One geom, but for hollow scenery, which takes many."""
    geoms = []
    for piece in (None,) if shape.mesh is None else convex_pieces(shape):
        geom = add_geom(body, shape)
        geom.solref, geom.solimp, geom.density = SOLREF, SOLIMP, DENSITY
        geom.friction[0] = FRICTION if shape.friction is None else shape.friction
        if piece is not None:
            mesh = spec.add_mesh(uservert=piece.ravel(), maxhullvert=_HULL_VERTICES)
            geom.meshname = mesh.name = f"mesh_{len(spec.meshes)}"
        geoms.append(geom)
    return geoms


def weigh(geoms: list[mujoco.MjsGeom], shapes: list[Shape], mass: float) -> None:
    """Share a mass among a body's geoms, one to a shape, by the volume of their boxes."""
    sizes = [2 * s.half if s.mesh is None else np.ptp(convex_pieces(s)[0], axis=0) for s in shapes]
    volumes = np.maximum(sizes, SKIN).prod(axis=1)
    for geom, share in zip(geoms, volumes / volumes.sum(), strict=True):
        geom.mass = mass * share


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
