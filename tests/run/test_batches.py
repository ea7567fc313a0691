"""MuJoCo takes the steps between two control steps at once, and nothing else changes."""

from aci_ext.run.session import Session, prepare
from aci_ext.world.mujoco.simulator import MujocoSimulator
from tests.run.helpers import overrides
from tests.support import config

TASK = """
objects: [{colour: red}, {colour: black}]
say: [Put the red cube in the left bin.]
time_limit: 1.234
"""


class Own(MujocoSimulator):
    def run(self, on_step):
        super().run(on_step)


def live(folder, kind, task):
    """How many callbacks came, when the mind ticked, and how things ended."""
    folder.mkdir()
    (folder / "s.yaml").write_text(task)
    settings = overrides(folder / "out", "sim=mujoco", f"scenario={folder}/s.yaml", "tick_hz=7")
    plan, calls = prepare(config(*settings)), []
    simulator = kind(plan.scene, plan.pool)
    session = Session(plan, simulator, report=False)
    session.begin_episode()
    session.drive(lambda: calls.append(0) or session.on_step())
    ticks = [percept.time for percept in session.mind.percepts]
    session.close()
    return len(calls), ticks, simulator.data.qpos.tolist()


def test_batches_change_nothing_and_stop_where_a_touch_counts(tmp_path):
    few, *batched = live(tmp_path / "a", MujocoSimulator, TASK)
    every, *singly = live(tmp_path / "b", Own, TASK)
    assert batched == singly
    assert few < 75 < every == 617
    assert live(tmp_path / "c", MujocoSimulator, TASK + "forbid: [{colour: black}]")[0] == every
