"""Writes an arm as plain UsdPhysics, which MuJoCo's loader and PhysX read alike.

Links lie side by side, with convex colliders, drives and PhysX's mimic joints.
"""

import math
from collections.abc import Iterable, Mapping

import numpy as np
from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdPhysics, UsdShade, Vt

from aci_ext.interfaces.geometry import Array
from aci_ext.world.robot.drives import Drive
from aci_ext.world.robot.tree import Joint, Link, Tree
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import quaternion

ROBOT_PATH = "/AciRobot"
_MOST_TRIANGLES, _GRAIN = 3000, 0.002  # a finer mesh is drawn with its points this far apart
_Types = Sdf.ValueTypeNames
_KINDS = {bool: _Types.Bool, int: _Types.Int, float: _Types.Float}


def identifiers(names: Iterable[str]) -> dict[str, str]:
    """A prim's name for each: valid, and unlike the others'."""
    chosen: dict[str, str] = {}
    for name in names:
        valid = Tf.MakeValidIdentifier(name)
        while valid in chosen.values():
            valid += "_"
        chosen[name] = valid
    return chosen


def link_paths(tree: Tree) -> dict[str, str]:
    return {name: f"{ROBOT_PATH}/links/{valid}" for name, valid in identifiers(tree.links).items()}


def write_robot(
    tree: Tree, drives: Mapping[str, Drive], positions: Mapping[str, float], base: Array
) -> Sdf.Layer:
    """A layer with the welded `tree` at ROBOT_PATH, standing at `base` with these joints."""
    layer = Sdf.Layer.CreateAnonymous("aci_robot")
    stage = Usd.Stage.Open(layer)
    robot = UsdGeom.Xform.Define(stage, ROBOT_PATH).GetPrim()
    UsdPhysics.ArticulationRootAPI.Apply(robot)
    solver = {"solverPositionIterationCount": 32, "solverVelocityIterationCount": 1}
    _apply(
        robot, "PhysxArticulationAPI", "physxArticulation", enabledSelfCollisions=False, **solver
    )
    grip = UsdShade.Material.Define(stage, f"{ROBOT_PATH}/grip")
    friction = UsdPhysics.MaterialAPI.Apply(grip.GetPrim())
    friction.CreateStaticFrictionAttr(1.0)
    friction.CreateDynamicFrictionAttr(1.0)
    UsdShade.MaterialBindingAPI.Apply(robot).Bind(grip, "weakerThanDescendants", "physics")
    for group in ("links", "joints"):
        UsdGeom.Scope.Define(stage, f"{ROBOT_PATH}/{group}")

    paths, names = link_paths(tree), identifiers(drives)
    for name, pose in tree.poses(positions).items():
        _link(stage, paths[name], tree.links[name], base @ pose)
    root = UsdPhysics.FixedJoint.Define(stage, f"{ROBOT_PATH}/root_joint")
    root.CreateBody1Rel().AddTarget(paths[tree.root])
    _place_joint(root, base)
    units = {j.name: math.radians(1) if j.motion == "turn" else 1.0 for j in tree.joints.values()}
    for joint in tree.joints.values():
        path = f"{ROBOT_PATH}/joints/{names[joint.name]}"
        prim = _joint(stage, path, joint, paths, drives[joint.name], positions[joint.name])
        if joint.mimic:
            (leader, multiplier, offset), unit = joint.mimic, units[joint.name]
            gearing = -multiplier * units[leader] / unit
            prefix = "physxMimicJoint:rotZ"
            _apply(prim, "PhysxMimicJointAPI:rotZ", prefix, gearing=gearing, offset=-offset / unit)
            link = prim.CreateRelationship(f"{prefix}:referenceJoint", custom=False)
            link.AddTarget(f"{ROBOT_PATH}/joints/{names[leader]}")
            name = f"{prefix}:referenceJointAxis"
            prim.CreateAttribute(name, _Types.Token, False, Sdf.VariabilityUniform).Set("rotZ")
    return layer


def _link(stage: Usd.Stage, path: str, link: Link, pose: Array) -> None:
    prim = _placed(UsdGeom.Xform.Define(stage, path), pose)
    UsdPhysics.RigidBodyAPI.Apply(prim)
    # As a real arm's controller does. The measured effort is then the load alone.
    _apply(prim, "PhysxRigidBodyAPI", "physxRigidBody", disableGravity=True)
    moments, axes = np.linalg.eigh(link.inertia)
    frame = np.eye(4)
    frame[:3, :3] = axes * np.sign(np.linalg.det(axes))
    mass = UsdPhysics.MassAPI.Apply(prim)
    mass.CreateMassAttr(float(link.mass))
    mass.CreateCenterOfMassAttr(Gf.Vec3f(*link.centre))
    mass.CreateDiagonalInertiaAttr(Gf.Vec3f(*np.maximum(moments, 1e-9)))
    mass.CreatePrincipalAxesAttr(Gf.Quatf(*quaternion(frame)))
    for number, shape in enumerate(link.shapes):
        gprim = _shape(stage, f"{path}/{'collider' if shape.collides else 'look'}_{number}", shape)
        if shape.collides:
            gprim.CreatePurposeAttr("guide")
            UsdPhysics.CollisionAPI.Apply(gprim.GetPrim())
            if shape.mesh is not None:
                UsdPhysics.MeshCollisionAPI.Apply(gprim.GetPrim()).CreateApproximationAttr(
                    "convexHull"
                )
        else:
            gprim.CreateDisplayColorAttr([Gf.Vec3f(*shape.colour)])


def _shape(stage: Usd.Stage, path: str, shape: Shape) -> UsdGeom.Gprim:
    radius, _, top = shape.half.tolist()
    kind = "Cube" if shape.kind == "box" else shape.kind.title()
    gprim = getattr(UsdGeom, kind).Define(stage, path)
    _placed(gprim, shape.pose)
    if shape.mesh is not None:
        coarse = len(shape.mesh) > _MOST_TRIANGLES and not shape.collides
        corners = shape.mesh.reshape(-1, 3)
        cells = np.rint(corners / (_GRAIN if coarse else 1e-6)).astype(np.int64) @ (1, 2**21, 2**42)
        _, firsts, indexes = np.unique(cells, return_index=True, return_inverse=True)
        faces = indexes.reshape(-1, 3)
        proper = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
        faces = faces[proper] if proper.any() else faces
        gprim.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(corners[firsts].astype(np.float32)))
        gprim.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(faces.ravel().astype(np.int32)))
        gprim.CreateFaceVertexCountsAttr([3] * len(faces))
        gprim.CreateSubdivisionSchemeAttr("none")
    elif shape.kind == "box":
        gprim.AddScaleOp().Set(Gf.Vec3f(*shape.half))  # a cube is 2 across
    else:
        gprim.CreateRadiusAttr(radius)
        if shape.kind != "sphere":
            gprim.CreateHeightAttr(2 * (top - radius * (shape.kind == "capsule")))
    gprim.CreateExtentAttr(
        UsdGeom.Boundable.ComputeExtentFromPlugins(gprim, Usd.TimeCode.Default())
    )
    return gprim


def _joint(
    stage: Usd.Stage, path: str, joint: Joint, links: dict[str, str], drive: Drive, position: float
) -> Usd.Prim:
    turns = joint.motion == "turn"
    kind, unit = ("angular", math.radians(1)) if turns else ("linear", 1.0)
    made = (UsdPhysics.RevoluteJoint if turns else UsdPhysics.PrismaticJoint).Define(stage, path)
    made.CreateBody0Rel().AddTarget(links[joint.parent])
    made.CreateBody1Rel().AddTarget(links[joint.child])
    _place_joint(made, joint.in_parent)
    made.CreateAxisAttr("Z")
    made.CreateLowerLimitAttr(float(joint.lower / unit))
    made.CreateUpperLimitAttr(float(joint.upper / unit))
    prim = made.GetPrim()
    _apply(prim, "PhysxJointAPI", "physxJoint", armature=drive.armature)
    _apply(prim, f"PhysicsJointStateAPI:{kind}", f"state:{kind}:physics", position=position / unit)
    if drive.stiffness:
        motor = UsdPhysics.DriveAPI.Apply(prim, kind)
        motor.CreateStiffnessAttr(drive.stiffness * unit)
        motor.CreateDampingAttr(drive.damping * unit)
        motor.CreateMaxForceAttr(drive.effort)
        motor.CreateTargetPositionAttr(position / unit)
    return prim


def _place_joint(joint: UsdPhysics.Joint, pose: Array) -> None:
    joint.CreateLocalPos0Attr(Gf.Vec3f(*pose[:3, 3]))
    joint.CreateLocalRot0Attr(Gf.Quatf(*quaternion(pose)))


def _placed(thing: UsdGeom.Xformable, pose: Array) -> Usd.Prim:
    thing.AddTranslateOp().Set(Gf.Vec3d(*pose[:3, 3]))
    thing.AddOrientOp().Set(Gf.Quatf(*quaternion(pose)))
    return thing.GetPrim()


def _apply(prim: Usd.Prim, schema: str, prefix: str, **values: float) -> None:
    prim.AddAppliedSchema(schema)  # by name, since only Isaac Sim's USD has PhysX's classes
    for name, value in values.items():
        prim.CreateAttribute(f"{prefix}:{name}", _KINDS[type(value)], custom=False).Set(value)
