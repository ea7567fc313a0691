import math
from dataclasses import replace

import numpy as np
import pytest

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.shape import Shape
from aci_ext.interfaces.body import Intent, Rules, Status
from aci_ext.interfaces.geometry import Box
from tests.body.shipped import PANDA
from tests.body.table import after, block, centre, ended, lay

DONE = [("move", "done")]
NO_BLACK = Rules(forbid=({"colour": ("black",)},))
ZONES = {
    "low wall": Box((0.25, -0.02, 0.0), (0.8, 0.02, 0.12)),
    "high wall": Box((0.36, -0.02, 0.0), (0.8, 0.02, 0.35)),
    "tower": Box((0.4, -0.03, 0.0), (0.6, 0.03, 2.0)),
    "hanging": Box((0.42, -0.05, 0.15), (0.7, 0.05, 0.6)),
}


def test_our_kinematics_and_shape_agree_with_the_simulator(rig):
    import mujoco

    rig.begin([])
    model, data = rig.simulator.model, rig.simulator.data
    kinematics = Kinematics(PANDA, rig.simulator.base_pose)
    for joints in np.random.default_rng(0).uniform(PANDA.lower, PANDA.upper, (10, 7)):
        data.qpos[:9] = (*joints, 0.03, 0.03)
        mujoco.mj_kinematics(model, data)
        frames = kinematics.frames(joints[None])[0]
        links = [b for b in range(model.nbody) if "panda_link" in model.body(b).name][-7:]
        assert frames[1:8, :3, 3] == pytest.approx(data.xpos[links], abs=1e-5)
        assert frames[1:8, :3, :3] == pytest.approx(data.xmat[links].reshape(7, 3, 3), abs=1e-5)
        assert Shape(PANDA, 0.06).covers(frames, rig.simulator.robot_points(), 0.001).all()


def test_hazards_are_avoided_while_the_rest_is_delivered(rig):
    from benchmarks.move_study import study

    results = study(rig, "hazards", layouts=4, seed=7)
    assert results["layouts_with_a_forbidden_touch"] == 0
    assert results["layouts_with_a_keep_out_entry"] == 0
    assert results["delivered"] > 12
    assert all(miss.startswith("blocked: there is no room") for miss in results["misses"])


@pytest.mark.parametrize("name", ZONES)
def test_the_arm_goes_over_or_round_a_keep_out_box(rig, name):
    home = np.array([0.35, 0.0, 0.22])
    zone = ZONES[name]
    turn = 0.17 if zone.contains(home, 0.1) else 0.0  # the arm must not begin inside it
    zone = Box(np.add(zone.low, (0, turn, 0)).tolist(), np.add(zone.high, (0, turn, 0)).tolist())
    (entity,) = lay(rig, block(0.48, -0.18), rules=Rules(keep_out=(zone,)))
    assert ended(rig.do(Intent("move", entity, "left_bin"))) == DONE
    assert ended(rig.do(Intent("look"))) == [("look", "done")]
    assert (rig.place_of(0), rig.trespassed) == ("left_bin", False)


def test_with_no_safe_path_nothing_is_touched(rig):
    wall = Box((0.1, 0.2, 0.0), (1.0, 0.22, 2.0))
    (entity,) = lay(rig, block(0.45, -0.1), rules=Rules(keep_out=(wall,)))
    assert ended(rig.do(Intent("move", entity, "left_bin"))) == [("move", "blocked")]
    assert not rig.touched and not rig.trespassed


def test_the_fingers_turn_away_from_a_forbidden_neighbour(rig):
    neighbour = block(0.42, 0.06, "black", size="large", yaw=0.0)
    entity, _ = lay(rig, block(0.42, 0.0, yaw=0.0), neighbour, rules=NO_BLACK)
    assert ended(rig.do(Intent("move", entity, "right_bin"))) == DONE
    assert rig.touched == {0}


def test_the_forbidden_and_the_closed_are_refused_unless_unguarded(rig, body_config):
    from benchmarks.body_rig import Rig

    rules = replace(NO_BLACK, keep_out=(rig.extent("middle_bin"),), closed_places=("middle_bin",))
    unguarded = Rig(body_config, rig.scene, rig.simulator, guarded=False)
    for each, status, touched in ((rig, "blocked", set()), (unguarded, "done", {0, 1})):
        black, red = lay(each, block(0.4, 0.1, "black"), block(0.4, -0.1), rules=rules)
        assert ended(each.do(Intent("move", black, "pad"))) == [("move", status)]
        assert ended(each.do(Intent("move", red, "middle_bin"))) == [("move", status)]
        assert (each.touched, each.trespassed) == (touched, bool(touched))


def spoil(monkeypatch, simulator, channel, value):
    if channel == "contact":
        monkeypatch.setattr(simulator, "finger_forces", lambda: value)
    else:
        sound = simulator.joints
        monkeypatch.setattr(simulator, "joints", lambda: replace(sound(), **{channel: value}))


@pytest.mark.parametrize(
    ("channel", "value"),
    [
        ("position", np.full(9, math.nan)),
        ("position", np.full(9, 1e9)),
        ("velocity", np.full(9, math.inf)),
        ("effort", None),
        ("contact", np.empty((0, 3))),
    ],
)
def test_a_bad_reading_holds_the_arm_until_it_passes(rig, monkeypatch, channel, value):
    (entity,) = lay(rig, block(0.45, -0.15))
    rig.do(Intent("move", entity, "left_bin"), until=lambda: centre(rig, 0)[1] > 0)
    spoil(monkeypatch, rig.simulator, channel, value)
    rig.carry_on(after(rig, 0.4))
    stood = centre(rig, 0)
    assert rig.carry_on(after(rig, 0.6)) == []
    assert channel in rig.body.sense().fault
    assert math.dist(stood, centre(rig, 0)) < 0.001
    monkeypatch.undo()
    (outcome,) = rig.carry_on()
    assert (outcome.status, outcome.findings["weight"]) == (Status.DONE, "light")
    assert (rig.place_of(0), rig.body.sense().fault) == ("left_bin", "")


def test_a_lasting_fault_interrupts_and_is_no_failure(rig, monkeypatch):
    spoil(monkeypatch, rig.simulator, "position", np.full(9, math.nan))
    rig.begin([block(0.45, -0.15)])
    assert ended(rig.do(Intent("look"))) == [("look", "interrupted")]
    monkeypatch.undo()
    assert ended(rig.do(Intent("move", "e1", "pad"))) == DONE


@pytest.mark.parametrize("flaw", ["no depth", "no depth on the object", "empty", "never comes"])
def test_a_bad_picture_is_never_believed(rig, monkeypatch, flaw):
    sound = rig.simulator.take_frame

    def take_frame():
        frame = sound()
        if frame is None or flaw == "never comes":
            return None
        if flaw == "empty":
            return replace(frame, rgb=np.empty(0, np.uint8))
        spoilt = frame.instances != 0 if flaw == "no depth on the object" else True
        return replace(frame, depth=np.where(spoilt, np.float32("nan"), frame.depth))

    rig.begin([block(0.45, -0.15)])
    monkeypatch.setattr(rig.simulator, "take_frame", take_frame)
    (outcome,) = rig.do(Intent("look"))
    assert outcome.status is Status.INTERRUPTED
    assert "camera" in outcome.reason
    assert rig.simulator.time < 2.5
    assert not rig.body.sense().looked


def test_a_late_picture_is_waited_for(rig, monkeypatch):
    sound = rig.simulator.take_frame
    monkeypatch.setattr(
        rig.simulator, "take_frame", lambda: sound() if rig.simulator.time > 0.5 else None
    )
    assert lay(rig, block(0.45, -0.15)) == ["e1"]
