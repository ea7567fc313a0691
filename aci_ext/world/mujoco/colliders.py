"""Shapes and mass properties as MuJoCo geoms and inertias."""

import mujoco
import numpy as np
from pxr import Usd

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.shapes import attribute
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import quaternion

FRICTION = 0.5  # PhysX's, where no material is bound
DENSITY = 1000.0
# Far stiffer than MuJoCo's defaults, under which a grasped object creeps out of the fingers.
SOLREF = (0.005, 1.0)
SOLIMP = (0.95, 0.99, 0.001, 0.5, 2.0)
_HULL_VERTICES = 64  # as many as PhysX keeps
_SKIN = 0.002  # metres; the thickness given to a mesh that has none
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


def add_collider(spec: mujoco.MjSpec, body: mujoco.MjsBody, shape: Shape) -> mujoco.MjsGeom:
    """A mesh collides as its convex hull."""
    geom = add_geom(body, shape)
    geom.solref, geom.solimp, geom.density = SOLREF, SOLIMP, DENSITY
    geom.friction[0] = FRICTION if shape.friction is None else shape.friction
    if shape.mesh is not None:
        geom.meshname = f"mesh_{len(spec.meshes)}"
        points = _hull(shape.mesh.reshape(-1, 3))
        spec.add_mesh(name=geom.meshname, uservert=points.ravel(), maxhullvert=_HULL_VERTICES)
    return geom


def _hull(points: Array) -> Array:
    from scipy.spatial import ConvexHull  # slow to import, and the built-in scene has no mesh

    centred = points - points.mean(axis=0)
    for axis in np.linalg.eigh(centred.T @ centred)[1].T:
        if np.ptp(points @ axis) < _SKIN / 10:  # flat: thicken it downwards
            points = np.vstack([points, points - axis * np.copysign(_SKIN, axis[2])])
    return points[ConvexHull(points).vertices]


def weigh(geoms: list[mujoco.MjsGeom], shapes: list[Shape], mass: float) -> None:
    """Share a mass among a body's geoms, by the volume of their boxes."""
    volumes = np.array(
        [np.ptp(_local_points(shape), axis=0).clip(_SKIN).prod() for shape in shapes]
    )
    for geom, share in zip(geoms, volumes / volumes.sum(), strict=True):
        geom.mass = mass * share


def _local_points(shape: Shape) -> Array:
    return np.array([-shape.half, shape.half]) if shape.mesh is None else shape.mesh.reshape(-1, 3)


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
