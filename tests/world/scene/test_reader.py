import shutil

import numpy as np
import pytest
from pxr import UsdValidation

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Box
from aci_ext.resources import SCENES
from aci_ext.world.scene.files import open_stage
from aci_ext.world.scene.reader import read_scene
from tests.support import ROOT, config
from tests.world.stages import COLLIDER, at, box, scene_with, tabletop_with, usda

EXAMPLE = ROOT / "examples/mesh_scene"


def extents(scene):
    return {place.name: place.extent for place in scene.places}


@pytest.mark.parametrize(
    "path", [*sorted(SCENES.glob("*.usda")), *sorted(EXAMPLE.glob("*.usda"))], ids=lambda p: p.name
)
def test_the_shipped_files_pass_usds_own_validators(path):
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    assert any("usdPhysics" in validator.GetMetadata().name for validator in validators)
    errors = UsdValidation.ValidationContext(validators).Validate(open_stage(path))
    assert [error.GetErrorAsString() for error in errors] == []


def test_the_tabletop_has_the_places_as_the_robot_sees_them():
    scene = read_scene(SCENES / "tabletop.usda")
    assert [(place.name, place.final) for place in scene.places] == [
        ("left_bin", True), ("middle_bin", True), ("right_bin", True), ("pad", False),
    ]  # fmt: skip
    assert extents(scene)["left_bin"] == Box((0.3, 0.255, 0.005), (0.54, 0.445, 0.04))
    assert extents(scene)["right_bin"].high[1] < 0
    assert scene.spawn_area == Box((0.28, -0.22, 0), (0.54, 0.22, 0.1))
    assert (scene.obstacles, list(scene.lamp_paths)) == ((), ["pad"])


def test_a_copied_scene_finds_the_panda_and_its_file_is_left_alone(tmp_path):
    for source in (EXAMPLE / "workbench.usda", SCENES / "tabletop.usda"):
        copy = tmp_path / f"mon établi {source.name}"
        shutil.copy(source, copy)
        assert read_scene(copy).places == read_scene(source).places
        assert copy.read_bytes() == source.read_bytes()


def test_a_mesh_bin_is_measured_inside_and_what_is_unmarked_is_an_obstacle():
    scene = read_scene(EXAMPLE / "workbench.usda")
    crate = extents(scene)["crate"]
    assert crate.low == pytest.approx((0.33 - 0.098, 0.42 - 0.098, 0.756), abs=0.003)
    assert crate.high == pytest.approx((0.33 + 0.098, 0.42 + 0.098, 0.79), abs=0.003)
    assert scene.obstacles == (Box((0.29, 0.22, 0.75), (0.59, 0.24, 0.9)),)
    assert scene.robot.base_pose[:3, 3].tolist() == [0, 0, 0.75]


def test_paths_in_the_config_stand_in_for_marks(tmp_path):
    marks = config("stage.surfaces=[/World/SideTray]", "stage.bins=[/World/left_bin]").stage
    scene = scene_with(tmp_path, box("SideTray", (0, 0.5, 0.01), (0.2, 0.2, 0.02)), marks)
    assert list(extents(scene)) == ["left_bin", "side_tray"]
    assert extents(scene)["side_tray"] == Box((-0.1, 0.4, 0.02), (0.1, 0.6, 0.12))
    with pytest.raises(InputError, match="Did you mean '/World/camera'"):
        scene_with(tmp_path, "", config("stage.camera=/World/camra").stage)


def test_kits_own_cameras_and_gizmos_are_no_part_of_a_saved_stage(tmp_path):
    gizmo = box("OmniverseKitViewportCameraMesh", (0, 0, 0), (0.3, 0.3, 0.3))
    changes = f'over "camera" {{; custom token aci:role = ""; {gizmo}}};'
    scene = scene_with(tmp_path, changes + 'def Camera "OmniverseKit_Persp" {}')
    assert (scene.camera_path, scene.obstacles) == ("/World/camera", ())


def test_a_scene_in_centimetres_with_y_up_is_refused_with_a_fix_that_works(tmp_path):
    mark = 'custom token aci:role = "bin"'
    tray = box("tray", (10, 1, -50), (20, 2, 10), more=mark)
    usda(tmp_path / "cm.usda", f'def "room" {{;{tray}}}', unit=0.01, up="Y")
    with pytest.raises(InputError, match=r"xformOp:scale = 0\.01 and xformOp:rotateX = 90"):
        read_scene(tmp_path / "cm.usda")
    wrapper = """def Xform "room" (references = @cm.usda@</room>) {
        float xformOp:rotateX = 90; float3 xformOp:scale = (0.01, 0.01, 0.01)
        uniform token[] xformOpOrder = ["xformOp:rotateX", "xformOp:scale"];}"""
    extent = extents(scene_with(tmp_path, wrapper))["tray"]
    assert np.allclose((extent.low, extent.high), ((0, 0.45, 0.02), (0.2, 0.55, 0.12)))


RIGID = '(prepend apiSchemas = ["PhysicsRigidBodyAPI"])'
TRIANGLE = "point3f[] points = [(0,0,0), (1,0,0), (0,1,0)]; int[] faceVertexCounts = [3];"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ('over "pad" {; custom token aci:role = "surfce";}', "Did you mean 'surface'"),
        ('over "panda" (active = false) {}', "has no robot"),
        ('over "panda" {; over "panda_leftfinger" (active = false) {};}', "has no gripper"),
        (f'over "panda" {{;{at((0, 0, 0), (2, 2, 2))}}}', "is scaled"),
        ('over "spectator" {; custom token aci:role = "camera";}', "more than one camera"),
        ('over "camera" {; token projection = "orthographic";}', "not a perspective"),
        ('over "spawn_area" (active = false) {}', "has no spawn_area"),
        ('over "spawn_area" {; double3 xformOp:translate = (0.4, 0, 0.5);}', "on no collider"),
        (f'over "left_bin" {RIGID} {{}}', "Remove its PhysicsRigidBodyAPI"),
        ('def Xform "LeftBin" {; custom token aci:role = "bin";}', "both places named"),
        ('def Xform "tray" {; custom token aci:role = "bin";}', "holds no shape"),
        ('def "shelf" (references = @gone.usda@) {}', "gone.usda"),
        (f'def Mesh "m" {COLLIDER} {{;{TRIANGLE} int[] faceVertexIndices = [0,1,7];}}', "missing"),
        (f'def Mesh "m" {{;{TRIANGLE} int[] faceVertexIndices = [0,1];}}', "damaged"),
        (box("b", "(nan, 0, 0)", (1, 1, 1)), "not a finite number"),
        ('def Cube "unclosed" {', "not a readable USD file"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_scene_gets_its_file_and_the_cause(tmp_path, capfd, changes, message):
    with pytest.raises(InputError, match=message) as refusal:
        scene_with(tmp_path, changes)
    assert "scene.usda" in str(refusal.value)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("save", "message"),
    [
        (lambda text: text.encode("utf-8-sig"), "byte-order mark"),
        (lambda text: text.encode("utf-16"), "byte-order mark"),
        (lambda text: b"\n" + text.encode(), "first line must be"),
        (lambda text: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_a_file_that_usd_cannot_read_is_explained(tmp_path, save, message):
    path = tabletop_with(tmp_path, "")
    path.write_bytes(save(path.read_text()))
    with pytest.raises(InputError, match=message):
        read_scene(path)


def test_windows_line_endings_and_binary_usd_read_the_same(tmp_path):
    path = tabletop_with(tmp_path, "")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    open_stage(path).Export(str(tmp_path / "flat.usdc"))
    for saved in (path, tmp_path / "flat.usdc"):
        assert read_scene(saved).places == read_scene(SCENES / "tabletop.usda").places
