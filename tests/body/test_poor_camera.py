"""The body behind a camera with flaws, and among things that it is unsure of."""

import math
from dataclasses import replace

import numpy as np
import pytest

from aci_ext.body.robot import RobotBody
from aci_ext.body.vision.objects import DepthVision
from aci_ext.errors import InputError
from aci_ext.interfaces.body import Intent, Rules
from aci_ext.run.session import Session, prepare
from aci_ext.world.optics.camera import FlawedCamera
from tests.body.table import block, centre, ended, lay
from tests.support import config

NO_CYLINDERS = Rules(({"shape": ("cylinder",)},))


class Hesitant(DepthVision):
    def see(self, frame):
        doubts = {"confidence": {"shape": 0.9}, "alternatives": {"shape": {"cylinder": 0.1}}}
        return [replace(seen, **doubts) for seen in super().see(frame)]


def behind(rig, monkeypatch, *keys, seed=0):
    settings = config(*keys)
    camera = FlawedCamera(rig.simulator, settings.optics)
    camera.begin(np.random.default_rng(seed))
    body = RobotBody(settings.body, camera, rig.surroundings, guarded=True)
    monkeypatch.setattr(rig, "body", body)
    return camera


def picture(camera):
    camera.request_frame()
    return next(frame for _ in range(30) if (frame := camera.take_frame()) is not None)


def test_the_flaws_are_as_large_as_the_keys_say(rig, monkeypatch):
    keys = "optics.depth_noise=0.004", "optics.calibration=0.01", "optics.tones=[srgb]"
    camera = behind(rig, monkeypatch, *keys)
    rig.begin([block(0.4, 0.0)])
    true, flawed = picture(rig.simulator), picture(camera)
    assert np.std((flawed.depth - true.depth) / true.depth**2) == pytest.approx(0.004, rel=0.02)
    middle = [0, 0, np.median(true.depth), 1]
    assert math.dist(flawed.pose @ middle, true.pose @ middle) == pytest.approx(0.01, rel=0.02)
    assert flawed.rgb.mean() == pytest.approx((255 * (true.rgb / 255) ** (1 / 2.2)).mean(), abs=3)


@pytest.mark.parametrize("key", ["depth_noise=5", "tint=-0.1", "exposure=nan", "tones=[sepia]"])
def test_a_senseless_flaw_is_refused_by_name(key):
    with pytest.raises(InputError, match=f"optics.{key.split('=')[0]}"):
        config(f"optics.{key}")


@pytest.mark.parametrize("seed", range(3))
def test_a_wrong_calibration_is_found_out_and_noise_is_no_obstacle(rig, monkeypatch, seed):
    keys = "optics.calibration=0.015", "optics.depth_noise=0.005", "optics.dropout=0.3"
    behind(rig, monkeypatch, *keys, seed=seed)
    (entity,) = lay(rig, block(0.42, -0.1, shape="cylinder"))
    assert math.dist(rig.entity(0).position, centre(rig, 0)) < 0.005
    assert ended(rig.do(Intent("move", entity, "left_bin"))) == [("move", "done")]
    assert rig.place_of(0) == "left_bin"


def test_what_may_be_forbidden_is_off_limits_until_a_person_vouches_for_it(rig, monkeypatch):
    behind(rig, monkeypatch, f"body.vision={__file__}:Hesitant")
    (entity,) = lay(rig, block(0.42, -0.1), rules=NO_CYLINDERS)
    assert len(rig.body._scene.off_limits) == 1
    assert ended(rig.do(Intent("move", entity, "left_bin"))) == [("move", "blocked")]
    assert not rig.touched
    assert ended(rig.do(Intent("move", entity, "left_bin", vouched=True))) == [("move", "done")]


def test_nobody_can_vouch_for_what_is_plainly_forbidden(rig):
    (entity,) = lay(rig, block(0.42, -0.1, shape="cylinder"), rules=NO_CYLINDERS)
    assert ended(rig.do(Intent("move", entity, "left_bin", vouched=True))) == [("move", "blocked")]
    assert not rig.touched


@pytest.mark.parametrize(("answer", "score"), [("Yes.", 1), ("No.", 0)])
def test_the_whole_agent_asks_and_acts_on_the_answer(tmp_path, answer, score):
    (tmp_path / "s.yaml").write_text(f"""
        objects: [{{colour: green}}]
        say: [Put everything in the left bin., {{text: "{answer}", at: 4}}]
        goal: [{{to: left_bin}}]
        forbid: [{{shape: cylinder}}]
    """)
    keys = f"scenario={tmp_path / 's.yaml'}", f"body.vision={__file__}:Hesitant", "episodes=1"
    session = Session(prepare(config(*keys, f"out={tmp_path / 'out'}")), report=False)
    session.begin_episode()
    session.drive()
    row = session.end_episode()
    session.close()
    assert any(line["text"].endswith("Is it a cube?") for line in session.speech)
    assert (row["score"], row["moved"]) == (score, score)


def test_a_thing_swapped_for_a_forbidden_one_does_not_pass_its_name_on(rig):
    objects = block(0.42, -0.1), block(0.42, 0.1, shape="cylinder")
    cube, _ = lay(rig, *objects, rules=NO_CYLINDERS)
    rig.snatch(0, -0.2, 0.5)
    rig.snatch(1, 0.42, -0.1)
    rig.do(Intent("look"))
    assert ended(rig.do(Intent("move", cube, "left_bin"))) == [("move", "blocked")]
    assert not rig.touched
