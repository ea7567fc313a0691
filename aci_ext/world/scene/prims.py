"""Walking a stage, and the questions that every reader asks of a prim."""

from collections.abc import Iterator
from typing import Any

from pxr import Sdf, Usd, UsdPhysics, UsdShade

POOL_PATH = "/AciPool"
FIRST = Usd.TimeCode.EarliestTime()  # an animated value is read at its start
_KITS_OWN = ("OmniverseKit", "OmniKit_")  # the viewport's cameras and gizmos, saved with a stage


def prims_under(root: Usd.Prim) -> Iterator[Usd.Prim]:
    """The root and all below it, inside instances too.

    It leaves out a point instancer's prototypes, and of a whole stage the pool.
    """
    walk = iter(Usd.PrimRange(root, Usd.TraverseInstanceProxies()))
    for prim in walk:
        if prim.GetPath().pathString == POOL_PATH or prim.GetName().startswith(_KITS_OWN):
            walk.PruneChildren()
        elif not prim.IsPseudoRoot():
            if prim.GetTypeName() == "PointInstancer":
                walk.PruneChildren()
            yield prim


def lineage(prim: Usd.Prim) -> Iterator[Usd.Prim]:
    """The prim, then its parent, and so on up."""
    while prim and not prim.IsPseudoRoot():
        yield prim
        prim = prim.GetParent()


def attribute(prim: Usd.Prim, name: str, default: Any = None) -> Any:
    """An attribute's value, whether or not this USD build knows its schema."""
    found = prim.GetAttribute(name)
    value = found.Get(FIRST) if found else None
    return default if value is None else value


def set_attribute(
    prim: Usd.Prim, schema: str, name: str, kind: Sdf.ValueTypeName, value: object
) -> None:
    """Apply a schema by name, since only Isaac Sim's USD has PhysX's classes, and set a value."""
    prim.AddAppliedSchema(schema)
    prim.CreateAttribute(name, kind, custom=False).Set(value)


def is_rigid_body(prim: Usd.Prim) -> bool:
    """A kinematic body counts as scenery, since nothing here would move it."""
    return bool(
        prim.HasAPI(UsdPhysics.RigidBodyAPI)
        and attribute(prim, "physics:rigidBodyEnabled", True)
        and not attribute(prim, "physics:kinematicEnabled", False)
    )


def body_of(prim: Usd.Prim) -> Usd.Prim | None:
    """The rigid body that carries a prim."""
    return next(filter(is_rigid_body, lineage(prim)), None)


def bound_material(prim: Usd.Prim, *purposes: str) -> UsdShade.Material | None:
    """For the first purpose that has one.

    Many exporters leave MaterialBindingAPI off. Older USD forgives that, and so does this.
    """
    for purpose in purposes:
        material, binding = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial(purpose)
        strength = binding and UsdShade.MaterialBindingAPI.GetMaterialBindingStrength(binding)
        for each in lineage(prim):
            if strength == "strongerThanDescendants" or (binding and binding.GetPrim() == each):
                break
            for target in binding_targets(each, purpose, ""):
                nearer = UsdShade.Material(prim.GetStage().GetPrimAtPath(target))
                if nearer and not each.HasAPI(UsdShade.MaterialBindingAPI):
                    return nearer
        if material:
            return material
    return None


def binding_targets(prim: Usd.Prim, *purposes: str) -> list[Sdf.Path]:
    """What the prim itself binds. The empty purpose is the general one."""
    bindings = (prim.GetRelationship(f"material:binding:{p}".rstrip(":")) for p in purposes)
    return [target for binding in bindings if binding for target in binding.GetTargets()]
