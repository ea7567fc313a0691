"""Moving parts through the adapter, and Isaac Sim's habits between one Load and the next."""

import pytest

from aci_ext.world.simulator import Layout
from tests.isaac.marks import one_version
from tests.world.stages import tabletop_with
from tests.world.workshops import FLAP, work_the_flap


@pytest.fixture
def flap(tmp_path):
    scenario = tmp_path / "flap.yaml"
    scenario.write_text(f"scene: {tabletop_with(tmp_path, FLAP)}\nobjects: [{{colour: red}}]")
    return f"scenario={scenario}"


@one_version
def test_a_hinged_lid_on_a_stage_with_no_time_range(kit, isaac, flap):
    simulator = isaac(flap, "camera=raycast").simulator
    work_the_flap(simulator)
    simulator.reset(Layout((), locked=frozenset({"middle_bin"})))
    assert simulator.travel() == {"middle_bin": 0}
    assert kit.log == []


@pytest.mark.parametrize("kit", ["5.1"], indirect=True)
def test_a_second_load_has_a_camera_and_no_frame_is_skipped(kit, isaac):
    from aci_ext.kit.omni_app import KitApp
    from aci_ext.kit.simulator import IsaacSimulator

    settings, bench = dict(kit.settings), isaac()
    bench.simulator.close()
    assert not kit.stage.GetPrimAtPath("/AciPool")
    assert {key for key, on in kit.settings.items() if on} == set(settings)
    bench.simulator = IsaacSimulator(KitApp(), bench.scene, {}, bench.config)
    kit.update(12)
    assert kit.renderer.skipped == 0
    assert bench.frame().rgb.any()
    bench.simulator.close()


@one_version
def test_a_later_isaac_sim_is_said_to_be_unchecked(kit, isaac):
    assert not isaac("camera=raycast").simulator.warnings
    kit.version = "6.10"
    assert "6.10 (test double) is unchecked" in isaac("camera=raycast").simulator.warnings[0]
