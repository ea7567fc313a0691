"""The camera against MuJoCo's own ray casting, which shares no code with it."""

import mujoco
import numpy as np
import pytest

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.simulator import Layout, ObjectKind
from tests.support import ROOT
from tests.world.stages import COLLIDER, CUBE, at, placed, scene_with

JAR = ObjectKind(usd=ROOT / "examples/mesh_scene/jar.usda", label="jar")
DRUM = ObjectKind("cylinder", "large")
LAYOUT = Layout(
    (
        placed((0.45, -0.15, 0), yaw=0.4),
        placed((0.5, 0, 0), DRUM, colour="blue"),
        placed((0.45, 0.15, 0), JAR, colour=None),
    ),
    paint={"left_bin": "green"},
)


@pytest.fixture(scope="module")
def simulator(tmp_path_factory):
    size = 'double radius = 0.03; double height = 0.08; uniform token axis = "X";'
    props = [
        f'def {kind} "{kind}" {COLLIDER} {{; {size} {at((0.68, y, 0.06), scale)}}};'
        for kind, y, scale in (
            ("Sphere", -0.3, (1, 1, 1)),
            ("Capsule", -0.2, (1, 1, 1)),
            ("Cone", 0.2, (1, 1, 1)),
            ("Cylinder", 0.3, (1, 1, 2)),
        )
    ]
    scene = scene_with(tmp_path_factory.mktemp("scene"), "".join(props))
    simulator = MujocoSimulator(scene, {CUBE: 1, DRUM: 1, JAR: 1})
    simulator.reset(LAYOUT)
    return simulator


def look(simulator):
    simulator.request_frame()
    return simulator.take_frame()


def test_depth_and_masks_agree_with_mujocos_rays(simulator):
    frame, model = look(simulator), simulator.model
    rows, columns = (axis.ravel() for axis in np.mgrid[0:480:4, 100:640:4])
    pixels = np.stack([columns + 0.5, rows + 0.5, np.ones(len(rows))])
    rays = (frame.pose[:3, :3] @ np.linalg.inv(frame.intrinsics) @ pixels).T
    geom, eye = np.zeros(1, dtype=np.int32), frame.pose[:3, 3].copy()
    hits = [
        (mujoco.mj_ray(model, simulator.data, eye, ray.copy(), None, 1, -1, geom), geom[0])
        for ray in rays
    ]
    depths, geoms = np.array(hits).T
    wrong = np.abs(frame.depth[rows, columns] - depths) > 1e-4
    bodies = model.geom_bodyid[geoms.astype(int)]
    on_robot = model.body_rootid[bodies] == 1  # its trim is drawn, and has no collider
    assert wrong[~on_robot].mean() < 0.003
    assert wrong[on_robot].mean() < 0.2
    masks = frame.instances[rows, columns]
    ids = [set(masks[bodies == model.body(f"object_{n}").id].tolist()) for n in range(3)]
    assert sorted(map(sorted, ids)) == [[1], [2], [3]]
    assert frame.labels == {ids[2].pop(): "jar"}
    assert (masks != 0).sum() == (bodies > model.nbody - 4).sum()


def test_objects_and_places_show_their_colours(simulator):
    frame = look(simulator)
    for point, colour in (((0.45, -0.15, 0.035), "red"), ((0.42, 0.35, 0.005), "green")):
        (column, row), _ = simulator.view.camera.project(np.array(point))
        seen = frame.rgb[int(row), int(column)]
        assert seen / seen.max() == pytest.approx(
            COLOURS[colour] / np.max(COLOURS[colour]), abs=0.02
        )


def test_a_masks_id_does_not_follow_an_object(simulator):
    simulator.reset(LAYOUT)
    ids = set()
    for _ in range(8):
        simulator.run(lambda: False)
        ids |= set(look(simulator).labels)
    simulator.reset(LAYOUT)
    assert len(ids) > 1


def test_a_lit_lamp_shows_in_a_photograph(simulator):
    dark = simulator.photograph(160, 120)
    simulator.show_signals(["pad"])
    changed = (simulator.photograph(160, 120) != dark).any(axis=2).sum()
    simulator.show_signals([])
    assert dark.shape == (120, 160, 3)
    assert 0 < changed < 100
