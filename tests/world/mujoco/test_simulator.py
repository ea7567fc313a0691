import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from aci_ext.errors import AciError, InputError
from aci_ext.resources import SCENES
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scene.files import open_stage
from aci_ext.world.scene.reader import read_scene
from aci_ext.world.scene.transforms import world_pose
from aci_ext.world.simulator import Layout
from tests.support import ROOT
from tests.world.stages import CUBE, placed, scene_with


@pytest.fixture(scope="module")
def simulator():
    return MujocoSimulator(read_scene(SCENES / "tabletop.usda"), {CUBE: 2})


def test_the_shipped_scene_loads_whole_and_the_arm_stays_at_home(simulator):
    simulator.reset(Layout((placed((0.4, 0.1, 0)),)))
    home = simulator.joints().position
    simulator.run(lambda: simulator.time < 0.5)
    assert simulator.warnings == []
    assert simulator.joints().position == pytest.approx(home, abs=1e-4)
    assert np.abs(simulator.joints().effort).max() < 0.01
    assert simulator.object_states().centres[0] == pytest.approx((0.4, 0.1, 0.0175), abs=2e-4)


def test_the_links_are_authored_where_the_joints_put_them(simulator):
    simulator.reset(Layout(()))
    stage = open_stage(SCENES / "tabletop.usda")
    for path in simulator.view.bodies:
        pose, body = world_pose(stage.GetPrimAtPath(path)), simulator.data.body(path)
        assert np.allclose(pose[:3], np.c_[body.xmat.reshape(3, 3), body.xpos], atol=1e-5)
    # Franka's ready pose has the flange here.
    assert simulator.data.body("/World/panda/panda_hand").xpos == pytest.approx(
        (0.307, 0, 0.590), abs=1e-3
    )


def test_the_second_finger_follows_the_first(simulator):
    simulator.reset(Layout(()))
    simulator.set_targets(np.append(simulator.joints().position[:7], (0.01, 0.01)))
    simulator.run(lambda: simulator.time < 0.5)
    assert simulator.joints().position[7:] == pytest.approx((0.01, 0.01), abs=5e-4)


def test_an_objects_own_friction_decides_how_far_it_slides(simulator):
    simulator.reset(Layout((placed((0.3, 0, 0), friction=0.1, mass=3),)))
    simulator.data.joint("object_0").qvel[0] = 0.5
    simulator.run(lambda: simulator.time < 0.8)
    slid = simulator.object_states().centres[0, 0] - 0.3
    assert slid == pytest.approx(0.5**2 / (2 * 0.1 * 9.81), rel=0.05)
    assert simulator.model.body("object_0").mass[0] == pytest.approx(3)


def test_physics_that_blows_up_is_an_error_and_not_a_result(simulator, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simulator.reset(Layout((placed((0.4, 0, 0)),)))
    simulator.data.joint("object_0").qvel[0] = 1e12
    with pytest.raises(AciError, match="unstable"):
        simulator.run(lambda: simulator.time < 0.1)
    assert list(tmp_path.iterdir()) == []


def test_a_robot_that_is_not_fixed_is_refused(tmp_path):
    unfixed = 'over "panda" {; over "joints" {; over "root_joint" (active = false) {};};}'
    scene = scene_with(tmp_path, unfixed)
    with pytest.raises(InputError, match="is loose"):
        MujocoSimulator(scene, {})


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_viewer_without_a_display_is_refused(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match="video=true"):
        MujocoSimulator(read_scene(SCENES / "tabletop.usda"), {}, viewer=True)


WATCH = """
import threading
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import read_scenario
from tests.support import config

scenario = read_scenario("examples/mesh_scene/tidy.yaml", config().stage)
simulator = MujocoSimulator(scenario.scene, scenario.pool, viewer=True)
simulator.reset(draw_episode(scenario, 0, 1, 1).layout)
simulator.run(lambda: simulator.time < 0.1)
assert simulator.time >= 0.1
threading.Timer(0, simulator._viewer._window.close).start()
simulator.run(lambda: True)
simulator.close()
"""


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb and Mesa")
def test_the_viewer_opens_and_closing_it_ends_the_loop():
    command = ["xvfb-run", "-a", "-s", "-screen 0 480x360x24", sys.executable, "-c", WATCH]
    environment = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
