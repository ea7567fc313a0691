"""What colliders weigh, by the rules of UsdPhysics."""

from collections.abc import Sequence

import numpy as np
from pxr import Usd, UsdPhysics

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.convex import convex_pieces, fills_in, volume_of
from aci_ext.world.scene.polygons import normals_of
from aci_ext.world.scene.prims import attribute, bound_material, lineage
from aci_ext.world.scene.solids import Shape

DENSITY = 1000.0  # kg a cubic metre, where none is given


def volume(shape: Shape) -> float:
    """Cubic metres: within a closed mesh, and otherwise within what it collides as."""
    radius, _, top = shape.half
    if shape.kind == "box":
        return float(8 * shape.half.prod())
    if shape.mesh is None:
        caps = 0.0 if shape.kind == "cylinder" else 2 / 3 * radius
        return float(np.pi * radius**2 * (2 * top - caps))
    faces = shape.mesh - shape.mesh.mean(axis=(0, 1))
    normals = normals_of(faces)
    closed = np.linalg.norm(normals.sum(axis=0)) < 1e-3 * np.linalg.norm(normals, axis=1).sum()
    within = abs(np.linalg.det(faces).sum()) / 6
    if closed and within > 1e-12 and not fills_in(shape):
        return float(within)
    return sum(map(volume_of, convex_pieces(shape)))


def collider_masses(
    stage: Usd.Stage, colliders: Sequence[Shape], kilograms: float = 1.0, metres: float = 1.0
) -> tuple[Array, bool]:
    """Each one's kilograms, and whether the file says anything of them.

    A mass on a rigid body or a group is shared among its parts, and overrides theirs. With no mass,
    the nearest density counts, and then the physics material's. `kilograms` and `metres` are
    the file's units; the shapes are in metres.
    """
    masses, said = np.zeros(len(colliders)), False
    groups: dict[Usd.Prim, list[int]] = {}
    for number, shape in enumerate(colliders):
        chain = _up_to_body(stage.GetPrimAtPath(shape.path))
        binding = bound_material(chain[0], "physics")
        sources = [*chain, binding.GetPrim()] if binding else chain
        density = next(filter(None, (_positive(each, "density") for each in sources)), 0.0)
        said |= bool(density)
        masses[number] = max(volume(shape), 1e-12) * (density * kilograms / metres**3 or DENSITY)
        for prim in chain:
            if _positive(prim, "mass"):
                groups.setdefault(prim, []).append(number)
    for prim in sorted(groups, key=lambda prim: -prim.GetPath().pathElementCount):
        parts = groups[prim]
        masses[parts] *= _positive(prim, "mass") * kilograms / masses[parts].sum()
    return masses, said or bool(groups)


def _up_to_body(prim: Usd.Prim) -> list[Usd.Prim]:
    chain = []
    for each in lineage(prim):
        chain.append(each)
        if each.HasAPI(UsdPhysics.RigidBodyAPI):
            break
    return chain


def _positive(prim: Usd.Prim, name: str) -> float:
    value = attribute(prim, f"physics:{name}", 0.0)
    return float(value) if 0 < value < np.inf else 0.0
