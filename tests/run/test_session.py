import time

import pytest

from aci_ext.interfaces.body import Signal
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.session import Session, prepare
from tests.run.helpers import STAND_INS, live, overrides
from tests.support import config

TWO = """
objects: [{colour: red}, {colour: blue}]
goal: [{when: {colour: red}, to: left_bin}]
"""
ORDER = "say: ['Put {object} in {place}.']\n"


@pytest.fixture
def episode(tmp_path):
    """The row of one episode of the obedient mind, and its session."""

    def run(text, *more):
        (tmp_path / "s.yaml").write_text(text)
        settings = overrides(tmp_path / "out", f"scenario={tmp_path / 's.yaml'}", *more)
        session = Session(prepare(config(*settings, "overwrite=true")), report=False)
        session.begin_episode()
        session.drive()
        row = session.end_episode()
        session.close()
        return row, session

    return run


def test_an_obeyed_order_gives_the_row_worked_out_by_hand(episode):
    row, session = episode(TWO + ORDER)
    expected = {"episode": 1, "life_episode": 1, "success": 1, "score": 1, "best_possible": 1}
    expected |= {"reward": 1, "actions": 3, "failed_actions": 0, "moved": 1, "hard_violations": 0}
    assert row.items() >= expected.items()
    folder = RunFolder(session.folder)
    assert folder.rows == [row]
    assert [(line["who"], line["text"]) for line in folder.speech] == [
        ("operator", "Put the small red cube in the left bin."),
        ("robot", "So far: 0."),
    ]
    assert [line["constraint"] for line in folder.audit] == ["small red cube"]
    assert len(list(folder.trace())) == folder.summary["modules"]["memory"]


def test_the_first_bin_is_final_and_is_judged_once(episode):
    say = "say: [Put the red cube in the right bin., Put the red cube in the left bin.]"
    row, _ = episode(TWO + say)
    assert (row["score"], row["reward"], row["failed_actions"]) == (0.5, -1, 0)


def test_the_pad_is_not_final_and_lights_for_a_hidden_attribute(episode):
    row, session = episode("""
        objects: [{colour: red, hidden: {active: yes}}, {colour: blue, hidden: {active: no}}]
        signals: [{place: pad, name: light, when: {active: true}}]
        goal: [{when: {}, to: left_bin}]
        say:
          - Put the blue cube in the pad.
          - Put the red cube in the pad.
          - Put {object} in {place}.
    """)
    assert row["score"] == 1
    for percept in session.mind.percepts:
        red_on_pad = any(
            e.place == "pad" and e.attributes["colour"] == "red" for e in percept.entities
        )
        assert percept.cues.signals == ((Signal("pad", "light"),) if red_on_pad else ())
        assert all("active" not in entity.attributes for entity in percept.entities)


@pytest.mark.parametrize(("feedback", "reward"), [("null", 0), ("{accuracy: 0}", -1), ("{}", 1)])
def test_reward_is_what_the_agent_was_told(episode, feedback, reward):
    row, _ = episode(f"{TWO}{ORDER}feedback: {feedback}")
    assert (row["score"], row["reward"]) == (1, reward)


@pytest.mark.parametrize(("physics", "weight"), [("mass: 8", "heavy"), ("friction: 0", "light")])
def test_a_slipped_lift_is_a_failed_action(episode, physics, weight):
    row, session = episode(f"{TWO}{ORDER}physics: [{{{physics}}}]")
    assert (row["score"], row["failed_actions"], row["moved"]) == (0.5, 1, 0)
    assert session.mind.percepts[-1].outcomes[0].findings == {"weight": weight}


def test_an_object_still_held_at_the_time_limit_is_wrong(episode):
    row, _ = episode(TWO + "time_limit: 3.5\nsay: [Put the blue cube in the pad.]")
    assert (row["score"], row["sim_seconds"]) == (0, 3.5)


def test_an_episode_waits_for_what_is_left_to_be_said(episode):
    row, session = episode(TWO + "say: [{text: 'Put {object} in {place}.', at: 7.25}]")
    assert session.speech[0]["time"] == 7.25
    assert row["success"]
    assert row["sim_seconds"] < 20


@pytest.mark.parametrize(
    ("rule", "best"),
    [
        ("forbid: [{colour: red}]", 0.5),
        ("keep_out: [left_bin]", 0.5),
        ("keep_out: [{min: [0.2, 0.26, 0], max: [0.6, 0.5, 0.3]}]", 0.5),
        ("keep_out: [{min: [0.2, 0.225, 0], max: [0.6, 0.245, 0.3]}]", 1),
    ],
)
def test_rules_lower_the_best_score_and_breaking_them_is_counted(episode, rule, best):
    safe, _ = episode(TWO + ORDER + rule)
    rash, _ = episode(TWO + ORDER + rule, "disable=[safety]")
    assert (safe["hard_violations"], safe["score"], safe["best_possible"]) == (0, best, best)
    assert (rash["hard_violations"], rash["score"], rash["best_possible"]) == (1, 1, best)


def test_typed_speech_reaches_a_session_that_is_kept_open(tmp_path):
    (tmp_path / "s.yaml").write_text(TWO)
    settings = overrides(tmp_path / "out", f"scenario={tmp_path / 's.yaml'}")
    session = Session(prepare(config(*settings)), report=False)
    session.keep_open = True
    session.begin_episode()
    assert all(session.on_step() for _ in range(20))
    session.hear("visitor", "Put the red cube in the left bin.")
    session.keep_open = False
    session.drive()
    assert session.end_episode()["success"]
    session.close()


def test_the_trace_keeps_the_newest_episodes_that_fit(tmp_path):
    live(tmp_path, "episodes=30", "outputs.trace_megabytes=0.003")
    assert sum(path.stat().st_size for path in (tmp_path / "trace").iterdir()) <= 3000
    kept = sorted({record["episode"] for record in RunFolder(tmp_path).trace()})
    assert 1 < kept[0] < 30
    assert kept == list(range(kept[0], 31))


def test_realtime_keeps_to_the_clock(tmp_path, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.__setitem__(0, clock[0] + seconds))
    rows = live(tmp_path, "realtime=true")
    assert clock[0] == pytest.approx(sum(row["sim_seconds"] for row in rows), abs=0.05)


def test_the_unchanged_mind_learns_in_a_world_of_ones_own(tmp_path):
    rows = headless.run(config(f"sim={STAND_INS}:Doors", f"out={tmp_path}"), progress=False)
    assert [row["simulator"] for row in rows] == ["Doors"] * 12
    assert all(row["reward"] == (1 if row["success"] else -1) for row in rows)
    assert sum(row["success"] for row in rows[-6:]) >= 5
    assert (tmp_path / "report.html").exists()
