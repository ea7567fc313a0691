"""What is worked out from a robot's file, and what is said of a faulty one."""

import math
import re

import numpy as np
import pytest
import trimesh

from aci_ext import cli
from aci_ext.errors import InputError
from aci_ext.mechanics.strength import joint_strength, strength
from aci_ext.world.robot.urdf import read_urdf
from aci_ext.world.scene.solids import vertices
from tests.robots.arms import INERTIA, KNUCKLE, SPREAD, joint, link, slides, urdf, write_usd

SMALL, SLIDING = urdf(), urdf(5, slides)
UPPER_ARM = '<box size="0.05 0.05 0.4"/>'


def test_a_linkage_is_measured_from_its_shapes(stand, small):
    robot = stand(small)
    arm, gripper = robot.arm, robot.arm.gripper
    assert arm.joints == tuple(f"joint{n}" for n in range(1, 7))
    assert (arm.lower[-1], arm.upper[0]) == (-math.tau, 2.8)
    assert gripper.max_opening == pytest.approx(0.02 + 2 * KNUCKLE * math.sin(SPREAD), abs=1e-5)
    assert gripper.min_opening < 1e-4  # the pads meet before the joint's limit
    assert (gripper.finger_width, gripper.finger_thickness) == pytest.approx((0.02, 0.01))
    tips = 0.06 + KNUCKLE + 0.045
    assert arm.offsets[-1, :3, 3] == pytest.approx((0, 0, tips - gripper.reach), abs=2e-4)
    assert robot.base_pose == pytest.approx(np.eye(4))
    assert arm.offsets[0, :3, 3] == pytest.approx((0, 0, 0.1))  # not where its world link held it
    assert robot.warnings == ()


@pytest.mark.parametrize(("scale", "up"), [(1.0, "Z"), (0.01, "Y")])
def test_a_converted_usd_gives_the_same_arm_as_its_urdf(stand, tmp_path, scale, up):
    write_usd(tmp_path / "arm.usda", scale=scale, up=up)
    ours, theirs = stand(SLIDING), stand(tmp_path / "arm.usda")
    assert theirs.arm.all_joints == ours.arm.all_joints
    assert theirs.arm.gripper.max_opening == pytest.approx(0.07, abs=1e-5)
    assert theirs.arm.gripper.force == pytest.approx(12)
    for end in (np.min, np.max):
        assert end(theirs.points, axis=0) == pytest.approx(end(ours.points, axis=0), abs=0.011)


def test_meshes_are_found_and_scaled_in_each_format(tmp_path):
    package = tmp_path / "renamed_description"
    for folder in ("urdf", "meshes"):
        (package / folder).mkdir(parents=True)
    box = trimesh.creation.box((50, 50, 400))
    for kind in ("stl", "obj"):
        box.export(package / f"meshes/a b.{kind}")
    dae = box.export(file_type="dae").replace(b"<up_axis>", b'<unit meter="0.001"/><up_axis>')
    (package / "meshes/a.DAE").write_bytes(dae)
    for mesh in (
        'package://small_description/meshes/a%20b.stl" scale="0.001 0.001 0.001',
        '../meshes/a b.obj" scale="0.001',
        "file:///home/someone/ws/share/small_description/meshes/a.DAE",
        "$(find small_description)/meshes/a.dae",
        'C:\\ws\\small\\meshes\\A B.STL" scale="0.001',
    ):
        file = package / "urdf/arm.urdf"
        file.write_text(SMALL.replace(UPPER_ARM, f'<mesh filename="{mesh}"/>'))
        points = vertices(read_urdf(file).links["link2"].shapes)
        assert np.ptp(points, axis=0) == pytest.approx((0.05, 0.05, 0.4)), mesh


def test_a_quaternion_a_namespace_and_an_endless_speed(tmp_path):
    text = SMALL.replace("<robot ", '<robot xmlns="http://www.ros.org" ').replace('"2.5"', '"inf"')
    turned = '<origin quat_xyzw="0 0.7071068 0 0.7071068" '
    (tmp_path / "arm.urdf").write_text(text.replace("<origin ", turned))
    tree = read_urdf(tmp_path / "arm.urdf")
    assert np.ptp(vertices(tree.links["link2"].shapes), axis=0) == pytest.approx((0.4, 0.05, 0.05))
    assert tree.joints["link2"].speed == 0


def test_forgivable_flaws_are_mended_with_a_warning(stand):
    text = SMALL.replace(INERTIA.format(0.5 * 0.4**2 / 12), INERTIA.format(1).replace("1", "9", 1))
    text = re.sub(r'(name="link3">.*?)<inertial>.*?</inertial>', r"\1", text, count=1)
    text = re.sub(r'(name="left">.*?)<collision>.*?</collision>', r"\1", text, count=1)
    robot = stand(text.replace('effort="60"', 'effort="0"'))
    said = "\n".join(robot.warnings)
    assert re.search("impossible.*: link2.\n.*no mass.*: link3.\n.*collision.*: left.$", said)
    assert robot.arm.inertias[1] < 2
    assert strength(robot.arm) > 1


def test_keys_replace_the_guesses(stand):
    home = [0.3, 0.0, 1.5, 1.6, 0.0]
    keys = "arm.tool=tcp", f"arm.home={home}", "arm.effort=8", "arm.grip_force=30", "arm.upper=2"
    robot = stand(SLIDING, *keys, "arm.stiffness=900", "robot_base=[0.1,-0.2,1]")
    assert robot.arm.offsets[-1, 2, 3] == pytest.approx(0.1)
    assert robot.arm.gripper.reach == pytest.approx(0.015)
    assert robot.base_pose[:2, [0, 3]].ravel() == pytest.approx(
        [math.cos(1), 0.1, math.sin(1), -0.2]
    )
    assert joint_strength(robot.arm) == (strength(robot.arm), "joint2")
    assert strength(robot.arm) < 0.5

    def written(name):
        return robot.layer.GetAttributeAtPath(f"{robot.path}/joints/joint1.{name}").default

    assert written("drive:angular:physics:targetPosition") == pytest.approx(math.degrees(0.3))
    assert written("drive:angular:physics:stiffness") == pytest.approx(math.radians(900))
    assert written("physics:upperLimit") == pytest.approx(math.degrees(2))


def with_third_finger(hand):
    thumb = joint("thumb_slide", "prismatic", hand, "thumb", (0, 0, 0.06), "x", (0, 0.03))
    return [*slides(hand), link("thumb", (0.02, 0.01, 0.055)), thumb]


def test_two_of_three_fingers_can_be_named(stand):
    with pytest.raises(InputError, match=r"more than two fingers.*arm\.fingers"):
        stand(urdf(5, with_third_finger))
    robot = stand(urdf(5, with_third_finger), "arm.fingers=[left,right]")
    assert robot.arm.stroke.joints == ("left_slide", "right_slide")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (urdf(6, None), "no gripper: the chain ends at the link 'link6'.*Add a two-finger"),
        (
            SMALL.replace(UPPER_ARM, '<mesh filename="package://a/b.stl"/>'),
            "'link2' needs the mesh",
        ),
        (SMALL.replace(UPPER_ARM, '<mesh filename="arm.urdf"/>'), "'link2' .* Convert it"),
        (re.sub('<joint name="joint3".*?</joint>', "", SMALL), "broken.*'link3'. Add the joint"),
        (SMALL.replace('parent link="link3"', 'parent link="l3"'), "broken.*'joint4'.*'l3'"),
        (SMALL.replace('parent link="link1"', 'parent link="link4"'), "broken.*'link2'"),
        (SMALL.replace('child link="tcp"', 'child link="link2"'), "'link2' hangs from both"),
        (SMALL.replace('joint="left_swing"', 'joint="gone"'), "mimics one that"),
        (SLIDING.replace('multiplier="-1"', 'multiplier="1"'), "'left' and 'right' do not close"),
        (SMALL.replace('xyz="0 0 0.4"', 'xyz="0 0 400"'), "Write it in metres"),
        (SMALL.replace('xyz="0 0 0.4"', 'xyz="0 nan ${a}"'), "'joint3' has <origin.*finite"),
        (SMALL.replace('<axis xyz="0 0 1"', '<axis xyz="1 0 0"', 2), "'joint1'.*vertical"),
        (SMALL.replace('"-2.8" upper="2.8"', '"-0.1" upper="0.1"'), "cannot point its hand down"),
        (SMALL[:-9], "not well-formed XML"),
        ('<robot xmlns:x="http://ros.org/wiki/xacro"><x:include/></robot>', "Expand it first"),
    ],
    ids=lambda value: "" if value.startswith("<") else value[:24],
)
def test_a_faulty_file_exits_2_with_the_link_and_the_fix(tmp_path, capsys, text, words):
    (tmp_path / "arm.urdf").write_text(text)
    assert cli.main(["run", f"robot={tmp_path / 'arm.urdf'}", f"out={tmp_path / 'out'}"]) == 2
    assert re.search(f"arm.urdf: .*{words}", capsys.readouterr().err)
    assert not (tmp_path / "out").exists()


def test_a_broken_chain_in_usd_names_the_link(stand, tmp_path):
    stage = write_usd(tmp_path / "arm.usda")
    stage.RemovePrim("/small/joints/joint4")
    stage.Save()
    with pytest.raises(InputError, match=r"broken.*'link4'"):
        stand(tmp_path / "arm.usda")


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("robot_base=[1,2]", r"\[x,y,yaw\]"),
        ("arm.effort=[1,2]", "one for each of joint1"),
        ("arm.home=3", "'joint1'.*arm.home"),
        ("arm.tool=tpc", "no link 'tpc'"),
        ("arm.fingers=[left,link6]", "not two fingers"),
        ("arm.payload=0", "above 0"),
    ],
)
def test_a_faulty_key_is_named(stand, small, key, words):
    with pytest.raises(InputError, match=words):
        stand(small, key)
