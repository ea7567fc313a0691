"""The colours of a prim's surface: from its materials, its subsets', or its display colour.

A mesh of several colours gets a K by K grid of them on each triangle. Cell (i, j) is where the
second corner weighs (i + 0.5) / K and the third (j + 0.5) / K.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from pxr import Sdf, Usd, UsdGeom, UsdShade

from aci_ext.interfaces.appearance import GREY
from aci_ext.interfaces.geometry import Array, Indexes, Vec3
from aci_ext.world.scene.faces import Faces
from aci_ext.world.scene.notes import Note
from aci_ext.world.scene.prims import FIRST, binding_targets, bound_material, lineage
from aci_ext.world.scene.shaders import diffuse_colour
from aci_ext.world.scene.solids import texel_areas
from aci_ext.world.scene.textures import Unreadable

_TEXELS = 70_000  # in a mesh, unless it has more triangles than that
_FINEST = 64


@dataclass(frozen=True, eq=False)
class Colouring:
    mean: Vec3
    texels: Array | None  # (T, K, K, 3); None for one colour
    notes: tuple[Note, ...]


def read_colouring(prim: Usd.Prim, faces: Faces | None) -> Colouring:
    notes: list[Note] = []
    count = len(faces.face) if faces else 1
    side = min(max(math.isqrt(_TEXELS // count), 1), _FINEST)
    coats = [
        (part, _coat(owner, prim, faces, part, side, notes))
        for owner, part in _parts(prim, faces, count)
    ]
    if faces is None or (len(coats) == 1 and not np.ptp(coats[0][1], axis=0).any()):
        red, green, blue = coats[0][1].mean(axis=0).tolist()
        return Colouring((red, green, blue), None, tuple(notes))
    texels = np.empty((count, side, side, 3))
    for part, colours in coats:
        texels[part] = colours if len(colours) == 1 else colours.reshape(-1, side, side, 3)
    areas = texel_areas(faces.triangles, side).ravel() + 1e-18
    red, green, blue = np.average(texels.reshape(-1, 3), axis=0, weights=areas).tolist()
    return Colouring((red, green, blue), texels, tuple(notes))


def _parts(prim: Usd.Prim, faces: Faces | None, count: int) -> list[tuple[Usd.Prim, Indexes]]:
    """The triangles of each subset that binds a material, and those left to the prim itself."""
    owners, owner = [prim], np.zeros(count, dtype=int)
    for child in prim.GetFilteredChildren(Usd.TraverseInstanceProxies()) if faces else ():
        subset = UsdGeom.Subset(child)
        if faces and subset and subset.GetElementTypeAttr().Get() == "face" and _binds(child):
            listed = np.array(subset.GetIndicesAttr().Get(FIRST) or [], dtype=int)
            owner[np.isin(faces.face, listed)] = len(owners)
            owners.append(child)
    return [(owners[n], np.flatnonzero(owner == n)) for n in np.unique(owner).tolist()]


def _coat(
    owner: Usd.Prim,
    prim: Usd.Prim,
    faces: Faces | None,
    part: Indexes,
    side: int,
    notes: list[Note],
) -> Array:
    """(1, 3), or a row for each texel of the triangles `part`."""
    primvars = partial(_primvar, prim, faces, part, side)
    display = primvars("displayColor")
    plain = display.clip(0, 1) if display is not None and display.shape[1] == 3 else None
    instead = "It is taken as grey." if plain is None else "Its displayColor is used."
    material = bound_material(owner, "full", "preview")
    if material and not _only_physics(material):
        try:
            return diffuse_colour(material, primvars)
        except Unreadable as cause:
            text = f"the material's colour is unknown, since {cause}. {instead}"
            notes.append(Note(str(owner.GetPath()), text, "colour"))
    elif not material and (targets := [t for each in lineage(owner) for t in _binds(each)]):
        text = f"it is bound to {targets[0]}, which is no material. {instead}"
        notes.append(Note(str(owner.GetPath()), text, "colour"))
    return np.array([GREY]) if plain is None else np.nan_to_num(plain)


def _binds(prim: Usd.Prim) -> list[Sdf.Path]:
    return binding_targets(prim, "", "full", "preview")


def _only_physics(material: UsdShade.Material) -> bool:
    prim = material.GetPrim()
    children = prim.GetFilteredChildren(Usd.TraverseInstanceProxies())
    return "PhysicsMaterialAPI" in prim.GetAppliedSchemas() and not children


def _primvar(
    prim: Usd.Prim, faces: Faces | None, part: Indexes, side: int, name: str
) -> Array | None:
    primvar = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance(name) if name else None
    value = primvar.ComputeFlattened(FIRST) if primvar else None
    if primvar is None or value is None or not np.size(value):
        return None
    values = np.array(value)
    if values.dtype.kind not in "fiu":
        return None
    values = values.reshape(len(values) if primvar.GetTypeName().isArray else 1, -1).astype(float)
    spread = primvar.GetInterpolation()
    if faces is None or spread == "constant":
        return values.mean(axis=0, keepdims=True)
    rows = {"uniform": faces.face[:, None].repeat(3, axis=1), "faceVarying": faces.corners}
    corners = rows.get(spread, faces.points)[part]
    if corners.max() >= len(values):  # too few for its interpolation
        return values.mean(axis=0, keepdims=True)
    second, third = (np.indices((side, side)).reshape(2, -1) + 0.5) / side
    weights = np.stack([(1 - second - third).clip(0), second, third], axis=1)
    weights = np.full((1, 3), 1 / 3) if side == 1 else weights / weights.sum(axis=1)[:, None]
    return (weights @ values[corners]).reshape(-1, values.shape[1])
