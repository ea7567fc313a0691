"""The files for other tools, read back without any of ACI's own code."""

import json

import imageio_ffmpeg
import numpy as np
import pandas as pd
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from aci_ext.errors import InputError
from aci_ext.report.folder import RunFolder
from aci_ext.run.session import Session, prepare
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scenario.draw import draw_episode
from tests.mind import lives
from tests.run.helpers import live, overrides, snapshot
from tests.support import config

RECORDED = ("sim=mujoco", "outputs.dataset=true", "outputs.picture_size=[48,32]")


def test_tensorboard_reads_each_episode_once_across_a_resume(tmp_path):
    lives.live(tmp_path, "outputs.tensorboard=true", "episodes=2")
    run = lives.live(tmp_path, "outputs.tensorboard=true", "episodes=3", "resume=true")
    events = EventAccumulator(str(tmp_path / "tensorboard")).Reload()

    scores = events.Scalars("episode/score")
    assert [each.step for each in scores] == [1, 2, 3]
    assert [each.value for each in scores] == pytest.approx([row["score"] for row in run.rows])
    errors = [
        r["metrics"]["spe"] for r in run.trace() if r["episode"] == 3 and "spe" in r["metrics"]
    ]
    assert events.Scalars("loss/self_prediction")[-1].value == pytest.approx(np.mean(errors))
    assert len(events.Scalars("loss/outcome_log_loss")) == 3
    dopamine = events.Scalars("transmitters/DA")
    assert dopamine[0].value == pytest.approx(next(run.trace())["levels"]["DA"])
    assert len(dopamine) > 6 and (np.diff([each.step for each in dopamine]) > 0).all()

    lives.live(tmp_path, "episodes=1", "overwrite=true")
    assert not (tmp_path / "tensorboard").exists()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """An episode; one that is dropped half way; and after a resume, that one again."""
    out = tmp_path_factory.mktemp("recorded")
    session = Session(prepare(config(*overrides(out, *RECORDED, "episodes=2"))), report=False)
    session.begin_episode()
    session.drive()
    session.end_episode()
    ends = session.arena.simulator.object_states().centres
    session.begin_episode()
    session.drive(lambda: session.on_step() and session.arena.time < 0.3)
    session.close()
    assert len(list(out.rglob("*.mp4"))) == 1
    live(out, *RECORDED, "episodes=2", "resume=true")
    return session.plan, ends


def test_a_data_set_describes_what_it_holds(recorded):
    root, run = recorded[0].out / "dataset", RunFolder(recorded[0].out)
    info, stats = (json.loads((root / f"meta/{n}.json").read_text()) for n in ("info", "stats"))
    frames, episodes = pd.read_parquet(root / "data"), pd.read_parquet(root / "meta/episodes")
    assert frames["index"].tolist() == list(range(info["total_frames"]))
    assert (episodes["length"] / info["fps"]).tolist() == pytest.approx(
        [row["sim_seconds"] for row in run.rows], abs=0.021
    )
    assert frames[frames["next.done"]]["next.success"].tolist() == [True, True]
    tasks = pd.read_parquet(root / "meta/tasks.parquet").index[frames["task_index"].unique()]
    assert list(tasks) == [line["text"] for line in run.speech if line["who"] == "operator"]
    assert stats["action"]["std"] == pytest.approx(np.stack(frames["action"]).std(0), abs=1e-4)
    videos = sorted(map(str, root.rglob("*.mp4")))
    counts = [imageio_ffmpeg.count_frames_and_secs(video)[0] for video in videos]
    assert counts == episodes["length"].tolist()


def test_the_recorded_actions_reach_the_same_end(recorded):
    plan, ends = recorded
    frames = pd.read_parquet(plan.out / "dataset/data").query("episode_index == 0")
    simulator = MujocoSimulator(plan.scene, plan.pool)
    simulator.reset(draw_episode(plan.scenario, 0, 1, 1).layout)
    starts = simulator.object_states().centres
    for time, state, action in frames[["timestamp", "observation.state", "action"]].to_numpy():
        simulator.run(lambda time=time: simulator.time < time + simulator.timestep / 2)
        assert simulator.joints().position == pytest.approx(state, abs=1e-3)
        simulator.set_targets(action)
    assert np.abs(ends - starts).max() > 0.1
    assert simulator.object_states().centres == pytest.approx(ends, abs=1e-3)


@pytest.mark.parametrize(
    ("key", "words"),
    [("outputs.picture_size=[64,32]", "another size"), ("sim=abstract", "physics")],
)
def test_what_cannot_be_recorded_is_refused(recorded, key, words):
    out = recorded[0].out
    before = snapshot(out)
    with pytest.raises(InputError, match=words):
        live(out, *RECORDED, "resume=true", key)
    assert snapshot(out) == before


def test_somebody_elses_data_set_is_left_alone(tmp_path):
    (tmp_path / "dataset/meta").mkdir(parents=True)
    (tmp_path / "dataset/meta/info.json").write_text("{}")
    with pytest.raises(InputError, match="is not from a run"):
        live(tmp_path, *RECORDED, "overwrite=true")
