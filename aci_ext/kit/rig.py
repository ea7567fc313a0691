"""Readies an open stage for PhysX. Every edit goes to the session layer, and is undone."""

from contextlib import ExitStack

import numpy as np
from pxr import Sdf, Usd, UsdPhysics

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.kit.borrowed import borrowed
from aci_ext.kit.panda import is_shipped, retune_panda
from aci_ext.kit.parts import StageParts
from aci_ext.world.scene.joints import Joint
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.pool import StagePool
from aci_ext.world.scene.prims import POOL_PATH, is_rigid_body, prims_under, set_attribute
from aci_ext.world.simulator import Pool

STEP_RATE = 500  # a second; grasps slip at much less
_OWN_SCENE = "/AciPhysics"
_END = 1_000_000  # time codes
_Types = Sdf.ValueTypeNames


class Rig:
    timestep = 1 / STEP_RATE

    def __init__(self, stage: Usd.Stage, scene: SceneInfo, pool: Pool, *, retune: bool) -> None:
        self.stage = stage
        robot = stage.GetPrimAtPath(scene.robot.path)
        parts = list(prims_under(robot))
        root = _articulation_root(robot, parts)
        joints = [_joint(parts, name) for name in scene.robot.joints]
        links = [prim for prim in parts if is_rigid_body(prim)]
        self.articulation = str(root.GetPath())
        self.links = tuple(str(link.GetPath()) for link in links)
        self.robot = scene.robot

        simulated = (p for p in stage.Traverse() if is_rigid_body(p) or p.IsA(UsdPhysics.Scene))
        edited = [POOL_PATH, _OWN_SCENE, scene.robot.path, *scene.place_paths.values()]
        edited += [part.joint for part in scene.parts.values()]
        with ExitStack() as stack:
            stack.enter_context(borrowed(stage, [*edited, *(str(p.GetPath()) for p in simulated)]))
            self.pool = StagePool(stage, scene, pool)
            self.parts = StageParts(stage, scene.parts)
            self.physics_scene = _ready_scene(stage)
            _ready_robot(root, links)
            if retune and scene.robot.layer is None and not is_shipped(joints[0]):
                retune_panda(robot, root, joints)
            self.home = _home(joints)
            self.restore = stack.pop_all().close


def _articulation_root(robot: Usd.Prim, parts: list[Usd.Prim]) -> Usd.Prim:
    if any(prim.IsInstanceProxy() and is_rigid_body(prim) for prim in parts):
        raise InputError(
            f"The robot {robot.GetPath()} has its links inside an instance, where PhysX cannot "
            "move them. Turn Instanceable off for it; its meshes may stay instanced."
        )
    for prim in parts:
        if prim.HasAPI(UsdPhysics.ArticulationRootAPI):
            return prim
    raise InputError(
        f"The robot {robot.GetPath()} has no prim with PhysicsArticulationRootAPI. Add it there, "
        "or name the prim that has it with stage.robot=/its/path."
    )


def _joint(parts: list[Usd.Prim], name: str) -> Usd.Prim:
    return next(prim for prim in parts if prim.GetName() == name and prim.IsA(UsdPhysics.Joint))


def _ready_scene(stage: Usd.Stage) -> str:
    if stage.GetEndTimeCode() <= stage.GetStartTimeCode():  # Kit would rewind, and log, each frame
        stage.SetStartTimeCode(0)
        stage.SetEndTimeCode(_END)
    # 6.0's wrappers would add this during Play, and PhysX would then reload the body.
    for body in filter(is_rigid_body, list(stage.Traverse())):
        body.AddAppliedSchema("PhysxRigidBodyAPI")
    scenes = [prim for prim in stage.Traverse() if prim.IsA(UsdPhysics.Scene)]
    if len(scenes) > 1:
        paths = ", ".join(str(prim.GetPath()) for prim in scenes)
        raise InputError(f"The stage has more than one PhysicsScene ({paths}). Keep one.")
    prim = scenes[0] if scenes else UsdPhysics.Scene.Define(stage, _OWN_SCENE).GetPrim()
    set_attribute(prim, "PhysxSceneAPI", "physxScene:timeStepsPerSecond", _Types.UInt, STEP_RATE)
    return str(prim.GetPath())


def _ready_robot(root: Usd.Prim, links: list[Usd.Prim]) -> None:
    # A sleeping body reports no contacts.
    set_attribute(
        root, "PhysxArticulationAPI", "physxArticulation:sleepThreshold", _Types.Float, 0.0
    )
    for link in links:
        set_attribute(
            link, "PhysxContactReportAPI", "physxContactReport:threshold", _Types.Float, 0.0
        )
        # As a real arm's controller does. The measured effort is then the load alone.
        set_attribute(link, "PhysxRigidBodyAPI", "physxRigidBody:disableGravity", _Types.Bool, True)


def _home(prims: list[Usd.Prim]) -> Array:
    """Each joint at its drive's target, or where the joint that it mimics puts it."""
    joints = {joint.name: joint for joint in map(Joint.read, prims)}

    def target(joint: Joint) -> float:
        if joint.drive("stiffness") > 0:
            return joint.drive("targetPosition")
        if (mimic := joint.mimic()) and mimic[0] in joints:
            return -mimic[1] * target(joints[mimic[0]]) - mimic[2]
        raise InputError(
            f"The joint {joint.name} has no position drive. Give it a PhysicsDriveAPI "
            "with a stiffness above zero."
        )

    return np.array([target(joint) * joint.unit for joint in joints.values()])
