"""Writes an object to a stage, for Isaac Sim: its looks as authored, and MuJoCo's colliders."""

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics, Vt

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.assets import Asset, roots_of
from aci_ext.world.scene.convex import convex_pieces, hull_faces, volume_of
from aci_ext.world.scene.files import quietly
from aci_ext.world.scene.objects import PATCH_RADIUS, ObjectModel
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import world_matrix


def author_object(body: Usd.Prim, model: ObjectModel) -> None:
    stage, path = body.GetStage(), body.GetPath()
    if model.asset is None:
        _author_primitive(stage, f"{path}/shape", model.shapes[0])
        return
    with quietly():
        _copy_looks(UsdGeom.Xform.Define(stage, f"{path}/shape"), model.asset)
    UsdGeom.Scope.Define(stage, f"{path}/colliders").MakeInvisible()
    centre = np.zeros(3)
    for number, (shape, share) in enumerate(model.colliders):
        name = f"{path}/colliders/part_{number}"
        if shape.mesh is None:
            _place(_author_primitive(stage, name, shape), shape.pose)
            centre += share * shape.pose[:3, 3]
            continue
        pieces = [p @ shape.pose[:3, :3].T + shape.pose[:3, 3] for p in convex_pieces(shape)]
        centroids = [_author_hull(stage, f"{name}_{n}", piece) for n, piece in enumerate(pieces)]
        centre += share * np.average(centroids, axis=0, weights=[*map(volume_of, pieces)])
    for part in stage.GetPrimAtPath(f"{path}/colliders").GetChildren():
        part.AddAppliedSchema("PhysxCollisionAPI")
        name, kind = "physxCollision:minTorsionalPatchRadius", Sdf.ValueTypeNames.Float
        part.CreateAttribute(name, kind, custom=False).Set(PATCH_RADIUS)
    UsdPhysics.MassAPI.Apply(body).CreateCenterOfMassAttr(Gf.Vec3f(*centre))


def _author_primitive(stage: Usd.Stage, path: str, shape: Shape) -> UsdGeom.Gprim:
    radius, _, top = shape.half.tolist()
    extent = shape.half
    if shape.kind == "box":
        prim = UsdGeom.Cube.Define(stage, path)
        prim.CreateSizeAttr(2 * top)
        extent = np.full(3, top)
        if np.ptp(shape.half):
            prim.AddScaleOp().Set(Gf.Vec3f(*(shape.half / top)))
    else:
        prim = getattr(UsdGeom, shape.kind.title()).Define(stage, path)
        prim.CreateRadiusAttr(radius)
        if shape.kind != "sphere":
            prim.CreateHeightAttr(2 * (top - radius * (shape.kind == "capsule")))
    prim.CreateExtentAttr([Gf.Vec3f(*-extent), Gf.Vec3f(*extent)])
    UsdPhysics.CollisionAPI.Apply(prim.GetPrim())
    return prim


def _author_hull(stage: Usd.Stage, path: str, piece: Array) -> Array:
    """Returns its centroid."""
    faces = hull_faces(piece)
    points, corners = np.unique(faces.reshape(-1, 3), axis=0, return_inverse=True)
    mesh = UsdGeom.Mesh.Define(stage, path)
    mesh.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(points))
    mesh.CreateFaceVertexCountsAttr([3] * len(faces))
    mesh.CreateFaceVertexIndicesAttr(corners.ravel().tolist())
    mesh.CreateExtentAttr([Gf.Vec3f(*points.min(axis=0)), Gf.Vec3f(*points.max(axis=0))])
    mesh.CreateSubdivisionSchemeAttr("none")
    UsdPhysics.CollisionAPI.Apply(mesh.GetPrim())
    UsdPhysics.MeshCollisionAPI.Apply(mesh.GetPrim()).CreateApproximationAttr("convexHull")
    middle = points.mean(axis=0)
    cones = faces - middle
    return middle + np.average(cones.sum(axis=1) / 4, axis=0, weights=np.linalg.det(cones))


def _place(prim: UsdGeom.Xformable, matrix: Array) -> None:
    scaling = prim.GetOrderedXformOps()
    placing = prim.AddTransformOp()
    placing.Set(Gf.Matrix4d(matrix.T.tolist()))
    prim.SetXformOpOrder([placing, *scaling])


def _copy_looks(holder: UsdGeom.Xform, asset: Asset) -> None:
    """A copy, not a reference, which would lose the materials that lie outside the default prim."""
    source, stage, under = asset.stage, holder.GetPrim().GetStage(), holder.GetPath()
    _place(holder, asset.to_body)
    with Usd.EditContext(source, source.GetSessionLayer()):
        while instances := [prim for prim in source.TraverseAll() if prim.IsInstance()]:
            for prim in instances:  # what is inside an instance cannot be edited or labelled
                prim.SetInstanceable(False)
    flat = source.Flatten()

    def moved(path: Sdf.Path) -> Sdf.Path:
        return path.ReplacePrefix(Sdf.Path.absoluteRootPath, under)

    for root in flat.rootPrims:
        Sdf.CopySpec(flat, root.path, stage.GetEditTarget().GetLayer(), moved(root.path))
    wanted = [root.GetPath() for root in roots_of(source)]
    for original in source.Traverse():
        prim = stage.GetPrimAtPath(moved(original.GetPath()))
        if not prim:  # under a prim that was just switched off
            continue
        for link in original.GetAuthoredRelationships():
            prim.GetRelationship(link.GetName()).SetTargets([*map(moved, link.GetTargets())])
            if link.GetName().startswith("material:binding"):
                prim.AddAppliedSchema("MaterialBindingAPI")
        for port in original.GetAuthoredAttributes():
            if sources := port.GetConnections():
                prim.GetAttribute(port.GetName()).SetConnections([*map(moved, sources)])
        for schema in prim.GetPrimTypeInfo().GetAppliedAPISchemas():
            if schema.startswith(("Physics", "Physx")):
                prim.RemoveAppliedSchema(schema)
        if (own := UsdGeom.Xformable(prim)) and own.GetResetXformStack():  # or it would stay behind
            local = np.linalg.inv(world_matrix(original.GetParent())) @ world_matrix(original)
            own.MakeMatrixXform().Set(Gf.Matrix4d(local.T.tolist()))
        kind = prim.GetTypeName()
        stray = prim.IsA(UsdGeom.Boundable) and not any(map(original.GetPath().HasPrefix, wanted))
        if stray or kind.startswith(("Physics", "Camera")) or "Light" in kind:
            prim.SetActive(False)
