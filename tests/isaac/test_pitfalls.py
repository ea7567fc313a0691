"""Faults that Isaac Sim's users report. Each test shows the double bite, and the adapter hold.

Pitfalls 1 and 2, a second USD and a replaced NumPy, are in test_install.py.
"""

import numpy as np
import pytest
from pxr import Usd, UsdGeom

from aci_ext.checks.conformance_bench import CUBE, Nonconforming
from aci_ext.checks.conformance_checks import CHECKS
from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.body import Intent
from aci_ext.world.simulator import ObjectKind
from tests.isaac.marks import one_version


def test_3_early_frames_are_empty(kit, isaac):
    kit.renderer.warm_up = 30
    bench = isaac()
    bench.reset(bench.objects((CUBE, "red")))
    bench.wait(0.01)
    assert kit.renderer.products[0].attached[0].get_data().ndim == 1
    assert bench.frame().rgb.shape == (480, 640, 3)


@one_version
def test_a_renderer_that_never_delivers_is_an_error_and_no_outcome(kit, isaac):
    kit.renderer.warm_up = 10**6
    with pytest.raises(AciError, match="camera=raycast"):
        isaac().frame()


def test_4_with_fabric_a_picture_shows_the_last_episode(kit, isaac):
    assert kit.manager.fabric
    bench = isaac()
    assert not kit.manager.fabric
    bench.reset(bench.objects((CUBE, "red")))
    bench.frame()
    bench.reset()
    assert not bench.frame().instances.any()
    kit.manager.fabric = True
    bench.reset(bench.objects((CUBE, "red")))
    assert not bench.frame().instances.any()


@one_version
def test_the_doctor_notices_a_renderer_that_trails_by_more_than_the_config_says(kit, isaac):
    kit.renderer.lag = 9
    with pytest.raises(Nonconforming):
        CHECKS["camera geometry"](isaac())


def test_5_views_break_at_stop(kit, isaac):
    bench = isaac("camera=raycast")
    bench.wait(0.01)
    old = kit.manager.get_physics_sim_view()
    bench.reset()
    bench.wait(0.01)
    with pytest.raises(RuntimeError, match="invalidated"):
        old.live()
    assert bench.simulator.finger_forces().shape == (2, 3)


def test_6_deleting_a_prim_breaks_the_handles(kit, isaac):
    bench = isaac("camera=raycast")
    prims = []
    for count in (2, 1):
        bench.reset(bench.objects(*[(CUBE, "red")] * count))
        bench.wait(0.01)
        prims.append(set(kit.world.bodies))
    assert prims[0] == prims[1]  # the spare cube was parked
    kit.stage.RemovePrim("/AciPool/object_1")
    with pytest.raises(AciError, match="Delete no prim"):
        bench.wait(0.01)


def test_7_contact_forces_stick_on_the_gpu(kit, isaac):
    assert kit.manager.device == "cuda:0"
    bench = isaac("camera=raycast")
    assert kit.manager.device == "cpu"
    for device, touched in (("cpu", set()), ("cuda:0", {0})):
        kit.manager.device = device
        hold_cube(bench)
        assert bench.simulator.touched_objects() == {0}
        bench.simulator.set_targets(np.append(bench.simulator.joints().position[:7], (0.04, 0.04)))
        bench.wait(0.3)
        assert bench.simulator.touched_objects() == touched


def test_8_sleeping_bodies_report_no_contacts(kit, isaac):
    bench = isaac("camera=raycast")
    cube = "/AciPool/object_0"
    for reports in (True, False):
        bench.reset(bench.objects((CUBE, "red")))
        if not reports:
            kit.stage.GetPrimAtPath(cube).RemoveProperty("physxRigidBody:sleepThreshold")
        bench.wait(1.0)
        assert any(cube in pair for pair in kit.world.impulses([cube])) == reports


def test_9_instanced_assets_lose_their_labels(kit, isaac, tmp_path):
    file = tmp_path / "tin.usda"
    file.write_text(
        '#usda 1.0\n(defaultPrim = "tin")\n'
        'class "part" {\ndef Cube "box" {\ndouble size = 0.04\n}\n}\n'
        'def Xform "tin" {\ndef Xform "body" (instanceable = true; references = </part>) {}\n}\n'
    )
    tin = ObjectKind(usd=file, label="tin")
    bench = isaac(pool={tin: 1})
    holder = kit.stage.GetPrimAtPath("/AciPool/object_0")
    assert not any(prim.IsInstance() for prim in Usd.PrimRange(holder))
    body = kit.stage.GetPrimAtPath("/AciPool/object_0/shape/tin/body")
    for instanced in (False, True):
        with Usd.EditContext(kit.stage, kit.stage.GetSessionLayer()):
            body.GetReferences().AddReference(str(file), "/part")  # the pool's copy has no arc
            body.SetInstanceable(instanced)
        assert body.IsInstance() == instanced
        bench.reset(bench.objects((tin, "red")))
        assert list(bench.frame().labels.values()) == ["tin"]
        semantic = kit.renderer.products[0].picture()["instance_segmentation"]
        assert bool(semantic["info"]["idToLabels"]) != instanced


def test_ids_from_an_earlier_stage_are_left_alone(kit, isaac):
    from isaacsim.core.simulation_manager import IsaacEvents

    bench = isaac("camera=raycast")
    old_stage = kit.stage
    kit.open_stage(bench.scene.path)
    others = [kit.manager.register_callback(print, IsaacEvents.PHYSICS_READY) for _ in range(3)]
    bench.simulator.close()
    assert list(kit.manager.callbacks) == others == [0, 1, 2]
    assert not UsdGeom.Scope.Get(old_stage, "/AciPool")


@one_version
def test_another_physics_engine_is_refused(kit, isaac):
    kit.manager.engine = "newton"
    with pytest.raises(InputError, match=r"needs PhysX.*newton"):
        isaac()
    assert not kit.stage.GetPrimAtPath("/AciPool")


@one_version
def test_another_step_rate_is_refused(kit, isaac):
    bench = isaac("camera=raycast")
    kit.stage.GetAttributeAtPath("/World/physics.physxScene:timeStepsPerSecond").Set(60)
    with pytest.raises(AciError, match="steps at 60 Hz"):
        bench.wait(0.1)


def hold_cube(bench):
    bench.reset(bench.objects((CUBE, "red")))
    height = lambda: bench.simulator.object_states().centres[0, 2]  # noqa: E731
    assert not bench.start(Intent("lift", bench.look(1)[0].id), lambda: height() > 0.025)
