import imageio_ffmpeg
import pytest
from PIL import Image

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.handling import handling_skills
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.session import Session, prepare
from aci_ext.world.abstract import SKILLS
from benchmarks.kill_study import outcome_of
from tests.run.helpers import live, overrides
from tests.support import config

JUDGED = ("success", "score", "best_possible", "reward", "failed_actions", "moved")


def test_physics_and_the_abstract_world_agree(tmp_path):
    (tmp_path / "s.yaml").write_text("""
        objects: [{colour: red, hidden: {active: yes}}, {colour: blue}]
        paint: {left_bin: green}
        physics: [{when: {colour: blue}, mass: 8}]
        signals: [{place: pad, name: light, when: {active: yes}}]
        goal: [{to: left_bin}]
        say: [Put the red cube in the pad., "Put {object} in {place}."]
    """)
    told = []
    for sim in ("abstract", "mujoco"):
        settings = overrides(tmp_path / sim, f"sim={sim}", f"scenario={tmp_path / 's.yaml'}")
        session = Session(prepare(config(*settings)), report=False)
        assert tuple(session.arena.body.skills) == (*SKILLS, *handling_skills([Place("p", True)]))
        session.begin_episode()
        session.drive()
        row, percepts = session.end_episode(), session.mind.percepts
        session.close()
        told.append(
            {
                "row": [row[column] for column in JUDGED],
                "outcomes": [
                    (o.status, qualities(o.findings)) for p in percepts for o in p.outcomes
                ],
                "feedback": [feedback for p in percepts for feedback in p.cues.feedback],
                "signals": {signal for p in percepts for signal in p.cues.signals},
                "places": percepts[-1].places,
                "entities": {
                    (*sorted(qualities(e.attributes).items()), e.place)
                    for e in percepts[-1].entities
                },
            }
        )
    assert told[0] == told[1]
    assert told[0]["row"] == [0, 0.5, 1, 1, 1, 1]


def test_the_referee_sees_an_unguarded_arm_break_both_rules(tmp_path):
    (row,) = live(tmp_path, "sim=mujoco", "scenario=hazard", "episodes=1", "disable=[safety]")
    assert row["hard_violations"] >= 2


def test_a_resumed_physics_run_matches_an_unbroken_one_and_is_pictured(tmp_path):
    def run(out, *more):
        settings = config("scenario=fetch", "outputs.picture_size=[96,64]", f"out={out}", *more)
        return headless.run(settings, progress=False)

    rows = run(tmp_path / "whole", "episodes=2", "video=true")
    run(tmp_path / "parts", "episodes=1")
    run(tmp_path / "parts", "episodes=2", "resume=true")
    assert outcome_of(tmp_path / "parts") == outcome_of(tmp_path / "whole")

    folder = RunFolder(tmp_path / "whole")
    frames = [record["frame"] for record in folder.trace() if "frame" in record]
    assert (len(folder.photos), bool(frames)) == (4, True)
    for path in (*folder.photos, folder.path / frames[0]):
        with Image.open(path) as picture:
            darkest, lightest = picture.convert("L").getextrema()
        assert lightest - darkest > 50
    _, seconds = imageio_ffmpeg.count_frames_and_secs(str(folder.path / "video.mp4"))
    assert seconds == pytest.approx(sum(row["sim_seconds"] for row in rows), abs=0.5)
