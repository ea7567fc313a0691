"""The pool of movable objects on a stage. Every edit goes to the session layer, not the file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics, UsdShade

from aci_ext.interfaces.appearance import COLOURS, GREY
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.scene.authoring import author_object
from aci_ext.world.scene.model import LAMP_OFF, LAMP_ON, SceneInfo
from aci_ext.world.scene.objects import ObjectModel, model_of, object_model
from aci_ext.world.scene.prims import POOL_PATH, set_attribute
from aci_ext.world.simulator import Layout, ObjectKind, Pool

_SHELF = (0.0, 0.0, -50.0)  # far out of sight, where unused objects wait
_PITCH = 0.6
_ROW = 16
_DROWSY = 5e-5  # PhysX's usual threshold, so that unused objects cost nothing
_PURPOSES = ("", "full")  # a binding for the renderer would win over a general one
_Types = Sdf.ValueTypeNames


@dataclass(frozen=True, eq=False)
class PooledObject:
    kind: ObjectKind
    path: str  # of the rigid body
    model: ObjectModel
    parking: Vec3  # where it rests, on a hidden shelf, when no episode needs it


class StagePool:
    """Authors the pool, replacing any earlier one. Build it before the simulation starts."""

    def __init__(self, stage: Usd.Stage, scene: SceneInfo, pool: Pool) -> None:
        self._stage, self._scene = stage, scene
        kinds = [kind for kind, count in pool.items() for _ in range(count)]
        with self._editing():
            UsdGeom.SetStageMetersPerUnit(stage, 1.0)  # a file may leave these two unsaid
            UsdGeom.SetStageUpAxis(stage, "Z")
            stage.RemovePrim(POOL_PATH)
            UsdGeom.Scope.Define(stage, POOL_PATH)
            self._author_shelf(len(kinds))
            self.objects = tuple(self._author(kind, index) for index, kind in enumerate(kinds))

    def dress(self, layout: Layout) -> list[PooledObject]:
        """Write an episode to the stopped stage. Returns its bodies, in the layout's order."""
        spare, chosen = list(self.objects), []
        with self._editing():
            for placement in layout.objects:
                pooled = next((each for each in spare if each.kind == placement.kind), None)
                if pooled is None:
                    raise ValueError(f"The pool has too few objects of {placement.kind}.")
                spare.remove(pooled)
                chosen.append(pooled)
                model = model_of(placement)
                placed, scale = model.placed(placement), model.half / pooled.model.half
                self._move(pooled.path, placed.position.tolist(), placed.quaternion.tolist(), scale)
                self._let_sleep(pooled.path, 0.0)  # a sleeping body reports no contacts
                self._weigh(pooled.path, placed.mass, placed.friction)
                self._paint(pooled.path, COLOURS[placement.colour] if placement.colour else None)
            for pooled in spare:
                self._move(pooled.path, pooled.parking, (1, 0, 0, 0), np.ones(3))
                self._let_sleep(pooled.path, _DROWSY)
            for name, path in self._scene.place_paths.items():
                self._paint(path, COLOURS[layout.paint[name]] if name in layout.paint else GREY)
        self.show_signals(())
        return chosen

    def show_signals(self, places: Sequence[str]) -> None:
        with self._editing():
            for name, path in self._scene.lamp_paths.items():
                self._paint(path, LAMP_ON if name in places else LAMP_OFF)

    def _editing(self) -> Usd.EditContext:
        return Usd.EditContext(self._stage, self._stage.GetSessionLayer())

    def _author_shelf(self, count: int) -> None:
        shelf = UsdGeom.Cube.Define(self._stage, f"{POOL_PATH}/shelf")
        shelf.AddTranslateOp().Set(Gf.Vec3d(_SHELF) - Gf.Vec3d(0, 0, 1))
        shelf.AddScaleOp().Set(Gf.Vec3f(_PITCH * _ROW, _PITCH * (count // _ROW + 1), 1))
        shelf.MakeInvisible()
        UsdPhysics.CollisionAPI.Apply(shelf.GetPrim())

    def _author(self, kind: ObjectKind, index: int) -> PooledObject:
        model, path = object_model(kind), f"{POOL_PATH}/object_{index}"
        body = UsdGeom.Xform.Define(self._stage, path)
        prim = body.GetPrim()
        author_object(prim, model)
        row, column = divmod(index, _ROW)
        parking = (_PITCH * column, _PITCH * row, _SHELF[2] + float(model.half[2]))
        body.AddTranslateOp().Set(Gf.Vec3d(parking))
        body.AddOrientOp(UsdGeom.XformOp.PrecisionDouble).Set(Gf.Quatd(1))
        body.AddScaleOp(UsdGeom.XformOp.PrecisionDouble).Set(Gf.Vec3d(1))
        UsdPhysics.RigidBodyAPI.Apply(prim)
        self._let_sleep(path, 0.0)
        set_attribute(
            prim, "PhysxContactReportAPI", "physxContactReport:threshold", _Types.Float, 0.0
        )
        label = [kind.label or "object"]  # a built-in's label must not give its shape away
        set_attribute(
            prim, "SemanticsLabelsAPI:class", "semantics:labels:class", _Types.TokenArray, label
        )

        material = UsdShade.Material.Define(self._stage, f"{path}/contact")
        combine = "physxMaterial:frictionCombineMode"
        set_attribute(material.GetPrim(), "PhysxMaterialAPI", combine, _Types.Token, "multiply")
        UsdShade.MaterialBindingAPI.Apply(prim).Bind(material, "strongerThanDescendants", "physics")
        self._weigh(path, model.mass, model.friction)
        return PooledObject(kind, path, model, parking)

    def _move(
        self, path: str, position: Sequence[float], wxyz: Sequence[float], scale: Array
    ) -> None:
        prim = self._stage.GetPrimAtPath(path)
        prim.GetAttribute("xformOp:translate").Set(Gf.Vec3d(*position))
        prim.GetAttribute("xformOp:orient").Set(Gf.Quatd(*wxyz))
        prim.GetAttribute("xformOp:scale").Set(Gf.Vec3d(*scale))
        for name in ("physics:velocity", "physics:angularVelocity"):
            prim.GetAttribute(name).Set(Gf.Vec3f(0))

    def _let_sleep(self, path: str, threshold: float) -> None:
        prim, name = self._stage.GetPrimAtPath(path), "physxRigidBody:sleepThreshold"
        set_attribute(prim, "PhysxRigidBodyAPI", name, _Types.Float, threshold)

    def _weigh(self, path: str, mass: float, friction: float) -> None:
        UsdPhysics.MassAPI.Apply(self._stage.GetPrimAtPath(path)).CreateMassAttr(mass)
        material = UsdPhysics.MaterialAPI.Apply(self._stage.GetPrimAtPath(f"{path}/contact"))
        material.CreateStaticFrictionAttr(friction)
        material.CreateDynamicFrictionAttr(friction)

    def _paint(self, path: str, colour: Vec3 | None) -> None:
        """Cover a prim and its parts in one colour; None shows their own."""
        prim = self._stage.GetPrimAtPath(path)
        if any(lamp.startswith(f"{path}/") for lamp in self._scene.lamp_paths.values()):
            for child in prim.GetChildren():  # part by part, so that the lamp keeps its own colour
                self._paint(str(child.GetPath()), colour)
            return
        binding = UsdShade.MaterialBindingAPI.Apply(prim)
        if colour is None:
            for purpose in _PURPOSES:
                prim.RemoveProperty(f"material:binding:{purpose}".rstrip(":"))
            return
        look = f"{POOL_PATH}/paint{path.replace('/', '_')}"
        material = UsdShade.Material.Define(self._stage, look)
        shader = UsdShade.Shader.Define(self._stage, f"{look}/shader")
        shader.CreateIdAttr("UsdPreviewSurface")
        shader.CreateInput("diffuseColor", _Types.Color3f).Set(Gf.Vec3f(colour))
        shader.CreateInput("roughness", _Types.Float).Set(0.9)
        material.CreateSurfaceOutput().ConnectToSource(shader.CreateOutput("surface", _Types.Token))
        for purpose in _PURPOSES:
            binding.Bind(material, "strongerThanDescendants", purpose)
