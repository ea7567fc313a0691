"""Arms that the code has never heard of, at work."""

import re

import mujoco
import numpy as np
import pytest

from aci_ext import cli
from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.shape import Shape
from aci_ext.interfaces.body import Intent, Status
from aci_ext.run import headless
from benchmarks import arm_study, move_study
from benchmarks.body_rig import mujoco_rig
from tests.body.table import block, lay
from tests.robots.arms import slides, urdf, write_usd
from tests.support import config
from tests.world.stages import tabletop_with


@pytest.fixture(scope="module")
def rig(small):
    return mujoco_rig(f"robot={small}", arm_study.REACH)


def delivers(rig):
    (cube,) = lay(rig, block(0.4, 0.1, mass=0.5))
    (outcome,) = rig.do(Intent("move", cube, "right_bin"))
    return (outcome.status, outcome.findings["weight"], rig.place_of(0))


DELIVERED = (Status.DONE, "medium", "right_bin")


def test_the_model_agrees_with_the_simulator(rig):
    rig.begin([])
    simulator, arm = rig.simulator, rig.simulator.arm
    kinematics, data = Kinematics(arm, simulator.base_pose), simulator.data
    for joints in np.random.default_rng(0).uniform(arm.lower, arm.upper, (5, 6)):
        for name, value in zip(arm.all_joints, [*joints, *arm.stroke.positions(0.03)], strict=True):
            data.joint(f"/AciRobot/joints/{name}").qpos = value
        mujoco.mj_kinematics(simulator.model, data)
        frames = kinematics.frames(joints[None])[0]
        assert frames[6, :3, 3] == pytest.approx(data.body("/AciRobot/links/link6").xpos, abs=1e-5)
        assert Shape(arm, 0.03).covers(frames, simulator.robot_points(), 0.001).all()


def test_a_linkage_delivers_among_hazards(rig):
    results = move_study.study(rig, "hazards", layouts=2, seed=7)
    assert results["layouts_with_a_forbidden_touch"] == 0
    assert results["layouts_with_a_keep_out_entry"] == 0
    assert results["delivered"] == results["moves"] > 4


def test_tilted_poses_are_reached_and_left(rig):
    results = arm_study.poses(rig, 8, seed=3)
    assert results["reached"] >= 7
    assert results["worst_mm"] < 1.5
    assert results["worst_degrees"] < 0.3
    assert results["touches"] == 0


@pytest.mark.parametrize("tool", [np.eye(3), 2 * np.eye(4), np.full((4, 4), np.nan)])
def test_what_is_no_pose_is_refused(rig, tool):
    rig.begin([])
    (outcome,) = rig.do(Intent("reach", text=str(tool.tolist()).replace("nan", "NaN")))
    assert "makes no sense" in outcome.reason


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (urdf(5, slides, coupled=False), ["robot_base=[0.05,0.05,1.2]"]),
        (urdf(7, slides, aside=0.02), []),
        (urdf(), ["arm.home=[0,0,0,3e-1,-1,0]"]),
    ],
    ids=["five joints, uncoupled and turned", "seven joints, hand off the axis", "upright at home"],
)
def test_other_builds_deliver(tmp_path, text, keys):
    (tmp_path / "arm.urdf").write_text(text)
    assert delivers(mujoco_rig(f"robot={tmp_path / 'arm.urdf'}", *keys)) == DELIVERED


def test_a_scene_may_hold_any_arm_unmarked_and_with_no_drives(tmp_path):
    write_usd(tmp_path / "arm.usda")
    own = 'over "panda" (active = false) {};def Xform "mine" (references = @arm.usda@) {}'
    assert delivers(mujoco_rig(scene_name=str(tabletop_with(tmp_path, own)))) == DELIVERED


def test_check_says_where_to_stand_a_short_arm(tmp_path, capsys):
    (tmp_path / "short.urdf").write_text(
        urdf(5, slides).replace("0.38", "0.24").replace(" 0.4", " 0.36")
    )
    command = ["check", "fetch", f"robot={tmp_path / 'short.urdf'}", f"out={tmp_path}"]
    assert cli.main(command) == 1
    said = capsys.readouterr().out
    assert "0 to 70 mm wide with 12 N, up to 1.64 kg (set by its grip)" in said
    assert re.search("Problem: .* middle_bin is out of reach", said)
    assert cli.main([*command, re.search(r"robot_base=\[.*\]", said)[0]]) == 0
    assert "out of sight" not in capsys.readouterr().out


@pytest.mark.parametrize("sim", ["abstract", "mujoco"])
def test_a_load_beyond_the_arms_strength_stays_put(tmp_path, small, sim):
    (tmp_path / "s.yaml").write_text(
        "objects: [{}]\nphysics: [{mass: 1.2}]\nsay: ['Put {object} in {place}.']\n"
        "goal: [{to: left_bin}]\n"
    )
    scores = []
    for number, keys in enumerate(([], ["arm.payload=0.8"])):
        keys += [f"scenario={tmp_path / 's.yaml'}", f"out={tmp_path / str(number)}", f"sim={sim}"]
        settings = config(f"robot={small}", "episodes=1", "outputs.photos=false", *keys)
        scores.append(headless.run(settings, progress=False, report=False)[0]["score"])
    assert scores == [1, 0]
