"""Lids, drawers and buttons: read from their marks, worked in MuJoCo, and tried by `aci check`."""

import numpy as np
import pytest

from aci_ext.checks.mechanisms import faults_of_parts
from aci_ext.errors import InputError
from aci_ext.resources import SCENES
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scene.config import Marks
from aci_ext.world.scene.reader import read_scene
from aci_ext.world.simulator import Layout
from tests.world.stages import CUBE, box, placed, scene_with, usda
from tests.world.workshops import FLAP, wait, work_the_flap

WORKSHOP = SCENES / "workshop.usda"


def workshop_with(folder, path, changes, marks=None):
    """The workshop, with changes inside the prim at this path below /World."""
    for name in reversed(["World", *path.split("/")]):
        changes = f'over "{name}" {{; {changes}; }}'
    header = "subLayers = [@workshop.usda@]"
    return read_scene(usda(folder / "scene.usda", changes, header=header), marks)


def test_the_workshops_places():
    places = {place.name: place for place in read_scene(WORKSHOP).places}
    kinds = {name: place.mechanism and place.mechanism.kind for name, place in places.items()}
    assert list(kinds.values()) == ["lid"] * 3 + [None, "drawer"] + ["button"] * 3
    drawer, button = places["drawer"], places["button_2"]
    assert (drawer.types, button.types) == (("place", "drawer"), ("button",))
    assert drawer.extent_at(1).centre == pytest.approx((0.11, 0.425, 0.0275))
    assert drawer.mechanism.part.centre == pytest.approx((0.11, 0.482, 0.035))
    assert (button.mechanism.axis, button.mechanism.travel) == ((0, 0, -1), 0.012)
    assert places["left_bin"].extent_at(1).high[2] == 0.04  # the rim, not the lid


def test_a_hinged_lid_in_other_units(tmp_path):
    scene = scene_with(tmp_path, FLAP)
    part = scene.parts["middle_bin"]
    assert part.mechanism.hinge == pytest.approx((0.77, 0, 0.064))
    assert part.mechanism.swept.high[2] == pytest.approx(0.064 + 0.215, abs=0.002)
    assert [part.share_at(part.pose_at(at)) for at in (0, 0.3, 1)] == pytest.approx([0, 0.3, 1])
    work_the_flap(MujocoSimulator(scene, {CUBE: 1}))


def test_paths_in_the_config_stand_in_for_marks(tmp_path):
    marks = Marks(None, None, None, [], [], buttons=["/World/panel/button_3"])
    scene = workshop_with(tmp_path, "panel/button_3", 'custom token aci:role = ""', marks)
    assert [name for name in scene.parts if "button" in name] == ["button_3"]


@pytest.mark.parametrize(
    ("path", "change", "words"),
    [
        ("left_bin/lid", "bool physics:rigidBodyEnabled = 0", "left_bin/lid cannot move"),
        ("left_bin/lid", 'custom token aci:role = ""', "left_bin/lid is a rigid body"),
        ("left_bin/lid_slide", "bool physics:jointEnabled = 0", "left_bin/lid must be the"),
        ("left_bin/lid_slide", "float drive:linear:physics:stiffness = 0", "lid needs a drive"),
        ("left_bin/lid_slide", "float physics:upperLimit = inf", "limits on /World/left_bin/lid_"),
        ("left_bin/lid_slide", "point3f physics:localPos0 = (0, 0.1, 0)", "lid is not where"),
        ("left_bin/lid_slide", "rel physics:body0 = </World/cabinet/drawer>", "which is loose"),
        ("left_bin/floor", 'custom token aci:role = "lid"', "left_bin has more than one lid"),
        ("cabinet/roof", 'custom token aci:role = "lid"', "cabinet/roof belongs to nothing"),
        ("cabinet/drawer/handle", 'custom token aci:role = ""', "cabinet/drawer has no handle"),
        (
            "cabinet/drawer/handle",
            "bool physics:collisionEnabled = 0",
            "in /World/cabinet/drawer/h",
        ),
        ("panel", 'def PhysicsRevoluteJoint "spring_1" {}', "button_1 must slide"),
    ],
)
def test_a_bad_mark_names_its_prim(tmp_path, path, change, words):
    with pytest.raises(InputError, match=words):
        workshop_with(tmp_path, path, change)


def test_a_locked_drawer_holds_and_an_open_one_is_caught_once_shut():
    simulator = MujocoSimulator(read_scene(WORKSHOP), {CUBE: 1})
    simulator.reset(Layout((placed((0.11, 0.605, 0.01)),), locked=frozenset({"drawer"})))
    slide = simulator.model.joint("/World/cabinet/drawer_slide").dofadr

    def pull(newtons, seconds):
        simulator.data.qfrc_applied[slide] = -newtons
        return wait(simulator, seconds)["drawer"]

    assert pull(40, 0.2) < 0.01
    simulator.lock(frozenset())
    assert pull(4, 1.1) > 0.99
    assert simulator.object_states().centres[0, 1] == pytest.approx(0.425, abs=0.01)
    simulator.lock(frozenset({"drawer"}))
    assert pull(0, 0.3) > 0.99
    assert pull(-4, 0.87) < 0.1
    assert pull(0, 0.6) < 0.01
    assert pull(40, 0.2) < 0.01
    with pytest.raises(ValueError, match="pad has no lid"):
        simulator.lock(frozenset({"pad"}))


def test_a_push_at_a_jammed_drawer_is_given_up(tmp_path):
    scene = workshop_with(tmp_path, "cabinet", box("wedge", (0, 0.03, 0.03), (0.02, 0.02, 0.02)))
    simulator = MujocoSimulator(scene, {})
    simulator.put_part("drawer", 1)
    simulator.shut("drawer")
    jammed = wait(simulator, 3.1)["drawer"]
    simulator.put_part("drawer", 1)
    assert 0.1 < jammed < 0.5 < 0.99 < wait(simulator, 0.2)["drawer"]


def test_the_camera_sees_paint_and_nothing_that_is_shut_in():
    simulator = MujocoSimulator(read_scene(WORKSHOP), {CUBE: 2})
    things = placed((0.19, 0.57, 0.01)), placed((0.52, 0.31, 0.005))
    simulator.reset(Layout(things, {"button_1": "blue"}, frozenset({"left_bin"})))

    def look():
        simulator.request_frame()
        return simulator.take_frame()

    frame = look()
    ((column, row),) = simulator.view.camera.project(np.array([[0.61, -0.19, 0.04]]))[0].astype(int)
    assert frame.rgb[row, column].argmax() == 2 and not frame.instances.any()
    simulator.put_part("drawer", 1)
    simulator.put_part("left_bin", 1)
    simulator.displace(0, (0.19, 0.39, 0.01))
    assert len(np.unique(look().instances)) == 3


@pytest.mark.parametrize(
    ("path", "change", "words"),
    [
        ("left_bin", box("stop", (0, 0.2, 0.06), (0.02, 0.02, 0.04)), "lid /World/left_bin/lid"),
        ("cabinet", box("wedge", (0, 0.03, 0.03), (0.02, 0.02, 0.02)), "jams"),
        ("panel/spring_2", "float drive:linear:physics:stiffness = 5000", "takes 60 N"),
        ("panel/spring_2", "float drive:linear:physics:targetPosition = -0.01", "spring back"),
    ],
)
def test_check_finds_a_part_that_does_not_work(tmp_path, path, change, words):
    scene = workshop_with(tmp_path, path, change)
    faults = list(faults_of_parts(MujocoSimulator(scene, {}), scene))
    assert faults and all(words in fault for fault in faults)
