"""Small arms written as URDF, and the same as a converter would write them in USD."""

import math

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics

# Each joint's axis, and the length of the link that it turns.
CHAINS = {
    5: [("z", 0.1), ("y", 0.4), ("y", 0.38), ("y", 0.07), ("z", 0.06)],
    6: [("z", 0.1), ("y", 0.4), ("y", 0.15), ("z", 0.23), ("y", 0.07), ("z", 0.06)],
    7: [("z", 0.1), ("y", 0.2), ("z", 0.2), ("y", 0.15), ("z", 0.23), ("y", 0.07), ("z", 0.06)],
}
AXES = {"x": "1 0 0", "y": "0 1 0", "z": "0 0 1"}
KNUCKLE, SPREAD = 0.06, 0.5  # metres long, and radians open
INERTIA = '<inertia ixx="{0}" iyy="{0}" izz="{0}" ixy="0" ixz="0" iyz="0"/>'


def link(name, size, at=(0, 0, 0), mass=0.5):
    origin = f'<origin xyz="{at[0]} {at[1]} {at[2] + size[2] / 2}"/>'
    shape = f'{origin}<geometry><box size="{size[0]} {size[1]} {size[2]}"/></geometry>'
    inertia = INERTIA.format(mass * max(size) ** 2 / 12)
    return (
        f'<link name="{name}"><visual>{shape}</visual><collision>{shape}</collision>'
        f'<inertial>{origin}<mass value="{mass}"/>{inertia}</inertial></link>'
    )


def joint(name, kind, parent, child, at, axis="z", limits=(0, 0), effort=60, mimic=""):
    return (
        f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{at[0]} {at[1]} {at[2]}"/><axis xyz="{AXES[axis]}"/>{mimic}'
        f'<limit lower="{limits[0]}" upper="{limits[1]}" effort="{effort}" velocity="2.5"/></joint>'
    )


def follows(leader, multiplier):
    return f'<mimic joint="{leader}" multiplier="{multiplier}"/>'


def slides(hand, aside=0.0, coupled=True):
    """Two fingers, 1 cm thick, that open 7 cm with 12 N."""
    parts = []
    for name, side in (("left", 1), ("right", -1)):
        mimic = follows("left_slide", -1) if side < 0 and coupled else ""
        limits, at = sorted((0, 0.035 * side)), (aside, 0, 0.06)
        parts += [
            link(name, (0.02, 0.01, 0.055), (0, 0.005 * side, 0), 0.03),
            joint(f"{name}_slide", "prismatic", hand, name, at, "y", limits, 12, mimic),
        ]
    return parts


def linkage(hand):
    """Pads that stay parallel, on knuckles that swing. Upright, they are 2 cm apart."""
    parts = []
    for name, side in (("left", 1), ("right", -1)):
        knuckle, at, limits = f"{name}_knuckle", (0, 0.015 * side, 0.06), (-SPREAD, 0.3)
        mimic = follows("left_swing", -1) if side < 0 else ""
        parts += [
            link(knuckle, (0.02, 0.008, KNUCKLE), mass=0.02),
            joint(f"{name}_swing", "revolute", hand, knuckle, at, "x", limits, 1, mimic),
            link(name, (0.02, 0.01, 0.045), mass=0.02),
            joint(
                f"{name}_level", "revolute", knuckle, name, (0, 0, KNUCKLE), "x", (0, 0), 1,
                follows("left_swing", -side),
            ),
        ]  # fmt: skip
    return parts


def urdf(count=6, gripper=linkage, **options):
    """On a world link that holds it aside, with a continuous last joint and a frame for a tool."""
    parts = [
        '<link name="world"/><link name="tcp"/>',
        link("arm/base", (0.12, 0.12, 0.1)),
        joint("bolt", "fixed", "world", "arm/base", (2, 1, 0.8)),
    ]
    parent, length = "arm/base", 0.1
    for number, (axis, next_length) in enumerate(CHAINS[count], 1):
        last, name = number == count, f"link{number}"
        kind, size = "continuous" if last else "revolute", (0.05, 0.09 if last else 0.05)
        parts += [
            link(name, (*size, next_length)),
            joint(f"joint{number}", kind, parent, name, (0, 0, length), axis, (-2.8, 2.8)),
        ]
        parent, length = name, next_length
    parts += [joint("tcp_joint", "fixed", parent, "tcp", (0, 0, 0.1))]
    parts += gripper(parent, **options) if gripper else []
    return f'<robot name="small">{"".join(parts)}</robot>'


def write_usd(path, *, scale=1.0, up="Z"):
    """The five-joint arm with sliding fingers: nested bodies, no drives, and Newton's mimic."""
    stage = Usd.Stage.CreateNew(str(path))
    UsdGeom.SetStageMetersPerUnit(stage, scale)
    UsdGeom.SetStageUpAxis(stage, up)
    top = UsdGeom.Xform.Define(stage, "/small")
    stage.SetDefaultPrim(top.GetPrim())
    if up == "Y":
        top.AddRotateXOp().Set(-90)

    def body(parent, name, height, size, aside=0.0):
        made = UsdGeom.Xform.Define(stage, f"{parent}/{name}")
        made.AddTranslateOp().Set((0, 0, height / scale))
        UsdPhysics.RigidBodyAPI.Apply(made.GetPrim())
        cube = UsdGeom.Cube.Define(stage, f"{made.GetPath()}/shape")
        cube.AddTranslateOp().Set((0, aside / scale, size[2] / 2 / scale))
        cube.AddScaleOp().Set(Gf.Vec3f(*np.divide(size, 2 * scale)))
        UsdPhysics.CollisionAPI.Apply(cube.GetPrim())
        return str(made.GetPath())

    def join(kind, name, bodies, heights, axis, limits, effort):
        made = kind.Define(stage, f"/small/joints/{name}")
        for side, (end, height) in enumerate(zip(bodies, heights, strict=True)):
            made.GetPrim().GetRelationship(f"physics:body{side}").AddTarget(end)
            made.GetPrim().GetAttribute(f"physics:localPos{side}").Set((0, 0, height / scale))
        made.CreateAxisAttr(axis.upper())
        made.CreateLowerLimitAttr(limits[0])
        made.CreateUpperLimitAttr(limits[1])
        made.GetPrim().CreateAttribute("urdf:limit:effort", Sdf.ValueTypeNames.Float).Set(effort)
        return made.GetPrim()

    parent, length = body("/small", "base", 0, (0.12, 0.12, 0.1)), 0.1
    UsdPhysics.FixedJoint.Define(stage, "/small/joints/bolt").CreateBody1Rel().AddTarget(parent)
    for number, (axis, next_length) in enumerate(CHAINS[5], 1):
        size = (0.05, 0.09 if number == 5 else 0.05, next_length)
        child, order = body(parent, f"link{number}", length, size), -1 if number == 3 else 1
        ends, limit = ((parent, child)[::order], (length, 0)[::order]), math.degrees(2.8)
        join(UsdPhysics.RevoluteJoint, f"joint{number}", *ends, axis, (-limit, limit), 60)
        parent, length = child, next_length
    for name, side in (("left", 1), ("right", -1)):
        ends = (parent, body(parent, name, 0.06, (0.02, 0.01, 0.055), 0.005 * side)), (0.06, 0)
        limits = sorted((0, 0.035 * side / scale))
        slide = join(UsdPhysics.PrismaticJoint, f"{name}_slide", *ends, "y", limits, 12)
    slide.CreateRelationship("newton:mimicJoint").AddTarget("/small/joints/left_slide")
    slide.CreateAttribute("newton:mimicCoef1", Sdf.ValueTypeNames.Float).Set(-1)
    stage.Save()
    return stage
