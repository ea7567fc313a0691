"""Finds what a stage asks of the physics that the loader does not carry over."""

from collections.abc import Iterator, Sequence

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics

from aci_ext.world.scene.convex import ROUGH, fills_in, is_hollow, misfit
from aci_ext.world.scene.joints import JOINT_TYPES
from aci_ext.world.scene.prims import attribute
from aci_ext.world.scene.shapes import SHAPE_TYPES
from aci_ext.world.scene.solids import Shape

# Ignored where they hold anything but the value beside them.
_ATTRIBUTES = {
    "physics:restitution": 0,
    "physics:velocity": (0, 0, 0),
    "physics:angularVelocity": (0, 0, 0),
    "physics:breakForce": np.inf,
    "physics:breakTorque": np.inf,
    "physxJoint:jointFriction": 0,
    "drive:angular:physics:type": "force",
    "drive:linear:physics:type": "force",
}


def ignored_features(
    prims: Sequence[Usd.Prim], shapes: Sequence[Shape], timestep: float
) -> list[str]:
    """One sentence for each, beginning with the prim's path."""
    notes = [f"{prim.GetPath()}: {note}" for prim in prims for note in _notes(prim, timestep)]
    for shape in shapes:
        if not shape.collides or shape.mesh is None or shape.convex:
            continue
        if fills_in(shape) and is_hollow(shape):
            notes.append(
                f"{shape.path}: it collides as its convex hull, so its hollows are filled in. "
                'To keep them, set physics:approximation = "convexDecomposition".'
            )
        elif (depth := misfit(shape)) > ROUGH:
            notes.append(
                f"{shape.path}: it collides as up to {depth * 1000:.0f} mm fuller than it looks. "
                "Build it from smaller or simpler parts."
            )
    return list(dict.fromkeys(notes))


def _notes(prim: Usd.Prim, timestep: float) -> Iterator[str]:
    kind = prim.GetTypeName()
    if prim.IsA(UsdPhysics.Joint) and kind not in JOINT_TYPES:
        yield f"a {kind} is left out. Only fixed, revolute and prismatic joints are loaded."
    if kind == "PhysicsCollisionGroup":
        yield "collision groups are ignored. Use PhysicsFilteredPairsAPI."
    if prim.IsA(UsdGeom.Gprim) and kind not in SHAPE_TYPES:
        yield f"a {kind} is neither drawn nor collided with."
    for name, harmless in _ATTRIBUTES.items():
        value = attribute(prim, name, harmless)
        if np.any(np.array(value) != np.array(harmless)) and not _unbreakable(name, value):
            yield f"{name} = {value} is ignored."
    if attribute(prim, "physics:staticFriction") != attribute(prim, "physics:dynamicFriction"):
        yield "static friction is taken to equal dynamic friction."
    centre = attribute(prim, "physics:centerOfMass", (np.inf,))
    if np.isfinite(centre).all() and not any(attribute(prim, "physics:diagonalInertia", ())):
        yield "centerOfMass is ignored without diagonalInertia."
    if attribute(prim, "physxScene:timeStepsPerSecond", 1 / timestep) != 1 / timestep:
        yield f"timeStepsPerSecond is ignored. MuJoCo takes {1 / timestep:.0f} steps a second."
    if prim.IsA(UsdGeom.Xformable) and UsdGeom.Xformable(prim).TransformMightBeTimeVarying():
        yield "its animation is ignored. It stays at its first pose."


def _unbreakable(name: str, value: float) -> bool:
    """Exporters write the largest float for infinity."""
    return name.startswith("physics:break") and value > 1e30
