"""What Isaac Sim needs of the shipped scenes, and users' own stages."""

import pytest
from pxr import Usd, UsdGeom, UsdLux, UsdPhysics, UsdValidation

from aci_ext.checks.conformance_bench import POOL
from aci_ext.checks.conformance_checks import CHECKS
from aci_ext.errors import InputError
from aci_ext.resources import SCENES
from aci_ext.world.scene.files import open_stage
from aci_ext.world.scene.pool import StagePool
from aci_ext.world.scene.reader import read_stage
from tests.isaac.marks import one_version
from tests.robots.arms import urdf
from tests.support import ROOT

JOINTS = (*(f"panda_joint{n}" for n in range(1, 8)), "panda_finger_joint1", "panda_finger_joint2")
MARKS = (
    "stage.robot=/World/panda",
    "stage.camera={camera}",
    "stage.spawn_area={spawn_area}",
    "stage.bins=[/World/left_bin,/World/right_bin]",
)


def schemas(prim):
    return prim.GetPrimTypeInfo().GetAppliedAPISchemas()


def faults(stage):
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    assert len(validators) > 10
    return [one.GetMessage() for one in UsdValidation.ValidationContext(validators).Validate(stage)]


@pytest.fixture
def tabletop():
    stage = open_stage(SCENES / "tabletop.usda")
    StagePool(stage, read_stage(stage), POOL)
    return stage


@pytest.mark.parametrize(
    "path", [*SCENES.glob("*.usda"), *ROOT.glob("examples/*/*.usda")], ids=lambda path: path.name
)
def test_usds_validators_pass_each_file(path):
    assert faults(open_stage(path)) == []


def test_usds_validators_pass_the_pool_and_can_fail(tabletop):
    assert faults(tabletop) == []
    tabletop.SetEditTarget(tabletop.GetSessionLayer())
    tabletop.GetPrimAtPath("/World/panda").RemoveAppliedSchema("MaterialBindingAPI")
    assert faults(tabletop)


def test_the_scene_has_what_isaac_sim_needs(tabletop):
    prims = {prim.GetName(): prim for prim in tabletop.Traverse()}
    for name in JOINTS:
        drive = UsdPhysics.DriveAPI.Get(prims[name], "linear" if "finger" in name else "angular")
        gains = drive.GetStiffnessAttr(), drive.GetDampingAttr(), drive.GetMaxForceAttr()
        assert all(0 < gain.Get() < 1e4 for gain in gains), name
    follower = prims[JOINTS[-1]]
    assert "PhysxMimicJointAPI:rotX" in schemas(follower)
    leader = follower.GetRelationship("physxMimicJoint:rotX:referenceJoint").GetTargets()
    assert leader == [prims[JOINTS[-2]].GetPath()]
    assert follower.GetAttribute("physxMimicJoint:rotX:gearing").Get() == -1

    bodies = [prim for prim in prims.values() if prim.HasAPI(UsdPhysics.RigidBodyAPI)]
    assert len(bodies) == 11 + sum(POOL.values())
    for body in bodies:
        assert "PhysxContactReportAPI" in schemas(body)
        assert body.GetAttribute("physxContactReport:threshold").Get() == 0
        if body.GetPath().HasPrefix("/AciPool"):
            assert "SemanticsLabelsAPI:class" in schemas(body)
            assert list(body.GetAttribute("semantics:labels:class").Get()) == ["object"]
    assert prims["physics"].GetAttribute("physxScene:timeStepsPerSecond").Get() == 500
    assert any(prim.HasAPI(UsdLux.LightAPI) for prim in prims.values())
    lens = UsdGeom.Camera.Get(tabletop, read_stage(tabletop).camera_path).GetCamera()
    assert lens.aspectRatio == pytest.approx(640 / 480, rel=1e-3)
    assert lens.clippingRange.min < 0.2  # USD's default of 1 would cut the table away


@pytest.fixture
def foreign(tmp_path):
    """Writes a user's stage, and returns the overrides that name its prims.

    It has no marks and no PhysicsScene. Its Panda has weight, other gains, no contact reports and
    one finger drive, as NVIDIA's asset is said to.
    """

    def write(change=lambda stage: None):
        stage = Usd.Stage.Open(open_stage(SCENES / "tabletop.usda").Flatten())
        stage.RemovePrim("/World/physics")
        roles = {}
        for prim in stage.Traverse():
            if prim.HasAttribute("aci:role"):
                roles[prim.GetAttribute("aci:role").Get()] = prim.GetPath()
            prim.RemoveAppliedSchema("PhysxContactReportAPI")
            for name in prim.GetPropertyNames():
                if name.startswith(("aci:", "physxRigidBody", "physxJoint", "physxArticulation")):
                    prim.RemoveProperty(name)
                elif name.endswith((":stiffness", ":damping")):
                    prim.GetAttribute(name).Set(0 if prim.GetName() == JOINTS[-1] else 400)
        change(stage)
        stage.GetRootLayer().Export(str(tmp_path / "mine.usda"))
        (tmp_path / "mine.yaml").write_text("scene: mine.usda\nobjects: [{colour: red}]\n")
        return [f"scenario={tmp_path / 'mine.yaml'}", *(mark.format(**roles) for mark in MARKS)]

    return write


@one_version
def test_another_panda_on_an_unmarked_stage(kit, isaac, foreign):
    bench = isaac(*foreign())
    for name in ("step rate", "joint tracking", "grasp"):
        CHECKS[name](bench)
    bench.simulator.close()
    assert not kit.stage.GetRootLayer().dirty
    assert not kit.stage.GetPrimAtPath("/AciPhysics")


def no_root(stage):
    stage.GetPrimAtPath("/World/panda").RemoveAPI(UsdPhysics.ArticulationRootAPI)


def no_drive(stage):
    stage.GetAttributeAtPath(
        "/World/panda/joints/panda_joint3.drive:angular:physics:stiffness"
    ).Set(0)


def two_scenes(stage):
    for name in ("/one", "/two"):
        UsdPhysics.Scene.Define(stage, name)


@one_version
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (no_root, "no prim with PhysicsArticulationRootAPI"),
        (no_drive, "panda_joint3 has no position drive"),
        (two_scenes, "more than one PhysicsScene"),
    ],
)
def test_what_is_missing_is_named(kit, isaac, foreign, change, words):
    with pytest.raises(InputError, match=words):
        isaac(*foreign(change), "isaac.retune=false")
    assert not (kit.stage.GetPrimAtPath("/AciPool") or kit.manager.callbacks)


@one_version
def test_an_arm_from_a_urdf_stands_in_for_the_scenes_own(kit, isaac, tmp_path):
    (tmp_path / "arm.urdf").write_text(urdf())
    bench = isaac(f"robot={tmp_path / 'arm.urdf'}")
    assert not kit.stage.GetPrimAtPath("/World/panda").IsActive()
    assert faults(kit.stage) == []
    assert read_stage(kit.stage).robot.path == "/World/panda"  # as a second Load reads it
    for name in ("joint tracking", "contacts", "grasp"):
        CHECKS[name](bench)
    bench.simulator.close()
    assert kit.stage.GetPrimAtPath("/World/panda").IsActive()
    assert not (kit.stage.GetPrimAtPath("/AciRobot") or kit.stage.GetRootLayer().dirty)
