"""Objects and bins from OBJ, STL and GLB files."""

import mujoco
import numpy as np
import pytest
import trimesh
from PIL import Image

from aci_ext.errors import InputError
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.referee import Referee
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import read_scenario
from aci_ext.world.scene import cache
from aci_ext.world.scene.objects import object_model
from aci_ext.world.scene.solids import face_areas
from aci_ext.world.scene.transforms import apply, pose_matrices
from aci_ext.world.simulator import Layout, ObjectKind
from tests.support import config
from tests.world import meshes
from tests.world.stages import CUBE, at, placed, scene_with, tabletop_with

# A slab whose top is one face, with the whole picture on it.
SLAB = """mtllib slab.mtl
v 0 0 0;v 0.1 0 0;v 0.1 0.06 0;v 0 0.06 0;v 0 0 0.02;v 0.1 0 0.02;v 0.1 0.06 0.02;v 0 0.06 0.02
vt 0 0;vt 1 0;vt 1 1;vt 0 1;usemtl paint
f 5/1 6/2 7/3 8/4;f 4/1 3/1 2/1 1/1;f 1/1 2/1 6/1 5/1;f 2/1 3/1 7/1 6/1;f 3/1 4/1 8/1 7/1
f 4/1 1/1 5/1 8/1
""".replace(";", "\n")


def slab(folder, encoding="utf-8", texture="slab.png"):
    """Red, but for a blue quarter at its greatest X and Y."""
    picture = Image.new("RGB", (64, 64), (230, 20, 20))
    picture.paste((20, 20, 230), (32, 0, 64, 32))
    picture.save(folder / "slab.png")
    (folder / "slab.mtl").write_text(f"newmtl paint\nKd 0.4 0.4 0.4\nmap_Kd {texture}\n", encoding)
    (folder / "slab.obj").write_text(SLAB, encoding, newline="\r\n")
    return folder / "slab.obj"


def scenario_of(folder, text):
    (folder / "task.yaml").write_text(text)
    return read_scenario(str(folder / "task.yaml"), config().stage)


@pytest.mark.parametrize("suffix", ["obj", "glb"])
def test_the_camera_shows_a_texture_where_it_lies(tmp_path, suffix):
    trimesh.load(slab(tmp_path)).export(tmp_path / "slab.glb")
    kind = ObjectKind(usd=tmp_path / f"slab.{suffix}", label="slab")
    simulator = MujocoSimulator(scene_with(tmp_path, ""), {kind: 1})
    simulator.reset(Layout((placed((0.45, 0, 0), kind, colour=None),)))
    simulator.request_frame()
    frame = simulator.take_frame()
    for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        point = apply(np.linalg.inv(frame.pose), np.array([0.45 + 0.025 * dx, 0.015 * dy, 0.02]))
        column, row, _ = (frame.intrinsics @ point / point[2]).astype(int)
        assert frame.rgb[row, column].argmax() == (2 if dx == dy == 1 else 0)


@pytest.mark.parametrize(
    "saving",
    [{"encoding": "utf-8-sig"}, {"encoding": "utf-16"}, {"texture": "C:\\Users\\me\\Slab.PNG"}],
)
def test_an_obj_as_windows_saves_it(tmp_path, saving):
    model = object_model(ObjectKind(usd=slab(tmp_path, **saving)))
    assert (model.colour, model.asset.warnings) == ("red", ())
    assert model.half == pytest.approx((0.05, 0.03, 0.01))


def test_a_missing_texture_earns_a_warning(tmp_path):
    (warning,) = object_model(ObjectKind(usd=slab(tmp_path, texture="gone.png"))).asset.warnings
    assert "slab.obj: gone.png: it is missing" in warning


def test_a_concave_face_of_an_obj_is_not_filled_in(tmp_path):
    corners = "".join(f"v {x} {y} {y}\n" for x, y in ((3, 0), (1, 1), (0, 3), (0, 0)))
    (tmp_path / "dart.obj").write_text(corners + "f 1 2 3 4\n")
    (shape,) = object_model(ObjectKind(usd=tmp_path / "dart.obj", scale=0.01)).shapes
    assert face_areas(shape.triangles).sum() == pytest.approx(3e-4 * 2**0.5)


def test_scale_and_up_convert_an_stl(tmp_path):
    meshes.saved(trimesh.creation.box((30, 80, 50)), tmp_path / "part.STL")
    with pytest.raises(InputError, match=r"line 1: .*part.STL measures 30 x 80 x 50 m.*0\.001"):
        scenario_of(tmp_path, "objects: [{mesh: part.STL}]")
    (kind,) = scenario_of(tmp_path, "objects: [{mesh: part.STL, scale: 0.001, up: y}]").pool
    assert (kind.label, *object_model(kind).half.round(6)) == ("part", 0.015, 0.025, 0.04)


@pytest.mark.parametrize("name", ["a.obj", "a.stl", "a.glb"])
@pytest.mark.parametrize("content", [b"", b"v 1 2\nf 1 2 3 9\n", b"glTF\x02" + bytes(range(200))])
def test_a_damaged_file_is_refused_by_name(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        object_model(ObjectKind(usd=tmp_path / name))


def test_the_referee_knows_an_objects_own_colour(tmp_path):
    text = f"objects: [{{mesh: {slab(tmp_path)}}}, {{colour: blue}}]\nforbid: [{{colour: red}}]"
    scenario = scenario_of(tmp_path, text)
    episode = draw_episode(scenario, 0, 1, 1)
    simulator = MujocoSimulator(scenario.scene, scenario.pool)
    simulator.reset(episode.layout)
    assert Referee(episode, scenario.scene, simulator).forbidden == {0}


def test_a_cube_falls_into_a_cup(tmp_path):
    cup = ObjectKind(usd=meshes.saved(meshes.cup(), tmp_path / "cup.obj"))
    simulator = MujocoSimulator(scene_with(tmp_path, ""), {cup: 1, CUBE: 1})
    simulator.reset(Layout((placed((0.45, 0, 0), cup), placed((0.436, 0, 0.085)))))
    simulator.run(lambda: simulator.time < 0.6)
    heights = simulator.object_states().centres[:, 2]
    assert heights == pytest.approx((0.04, 0.006 + 0.0175), abs=0.004)


@pytest.mark.parametrize(("approximation", "inside"), [("none", True), ("convexHull", False)])
def test_a_fine_mesh_bowl_holds_a_cube_and_one_at_its_rim_is_not_inside(
    tmp_path, approximation, inside
):
    meshes.saved(meshes.bowl(sections=96), tmp_path / "bowl.stl")
    tabletop_with(
        tmp_path,
        f"""def "bowl" (references = @bowl.stl@) {{; custom token aci:role = "bin"
            {at((0.1, 0.45, 0))} over "part_0" {{; token physics:approximation = "{approximation}"
        }};}}""",
    )
    scenario = scenario_of(tmp_path, "scene: scene.usda\nobjects: [{}]\ngoal: [{to: bowl}]")
    episode = draw_episode(scenario, 0, 1, 1)
    simulator = MujocoSimulator(scenario.scene, scenario.pool)
    simulator.reset(episode.layout)
    referee = Referee(episode, scenario.scene, simulator)
    simulator.data.joint("object_0").qpos[:3] = 0.11, 0.45, 0.08
    mujoco.mj_forward(simulator.model, simulator.data)
    simulator.run(lambda: simulator.time < 1)
    referee.observe(1)
    assert (simulator.object_states().centres[0, 2] < 0.03) == inside
    assert (referee.verdict().score, simulator.warnings) == (inside, [])


def test_long_objects_are_laid_out_by_their_outlines(tmp_path):
    meshes.saved(trimesh.creation.box((0.3, 0.03, 0.03)), tmp_path / "bar.stl")
    scenario = scenario_of(tmp_path, "objects: [{mesh: bar.stl, count: [1, 3]}, {count: 2}]")
    simulator, area = MujocoSimulator(scenario.scene, scenario.pool), scenario.scene.spawn_area
    for number in range(8):
        layout = draw_episode(scenario, 0, 1, number).layout
        simulator.reset(layout)
        states = simulator.object_states()
        for thing, pose in zip(
            layout.objects, pose_matrices(states.centres, states.quaternions), strict=True
        ):
            assert all(
                area.contains(p, 1e-4) for p in apply(pose, object_model(thing.kind).outline)
            )
        assert (simulator.model.geom_bodyid[simulator.data.contact.geom] == 0).any(axis=1).all()
    with pytest.raises(InputError, match="the bar is 48 x 5 cm, and the spawn area 26 x 44") as no:
        scenario_of(tmp_path, "objects: [{mesh: bar.stl, scale: 1.6}]")
    assert "count" not in str(no.value)


def test_a_cached_file_is_made_once_and_never_left_half_made():
    def dies(path):
        path.write_text("ha")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("once.txt", dies)
    assert cache.cached("once.txt", lambda path: path.write_text("whole")).read_text() == "whole"
    assert cache.cached("once.txt", dies).read_text() == "whole"


def test_a_texture_with_options_and_stl_files_that_are_padded_or_from_notepad(tmp_path):
    file = slab(tmp_path, texture="-s 1 1 1 -clamp on Slab.PNG")
    assert object_model(ObjectKind(usd=file)).colour == "red"
    block = trimesh.creation.box((0.04, 0.03, 0.05))
    text = block.export(file_type="stl_ascii").replace("\n", "\r").encode("utf-16")
    for name, content in (("padded", block.export(file_type="stl") + b"\0\0"), ("text", text)):
        (file := tmp_path / f"{name}.stl").write_bytes(content)
        assert object_model(ObjectKind(usd=file)).half == pytest.approx((0.02, 0.015, 0.025))
