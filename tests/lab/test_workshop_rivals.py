from statistics import fmean

from aci_ext.config import compose
from aci_ext.run import headless

TASK = """
scene: workshop
time_limit: 400
objects: [{colour: [red, green, blue]}]
locks: [{place: drawer, press: button_2}]
say: [Open the drawer.]
goal: [{open: drawer}, {to: anywhere}]
"""


def test_q_learning_finds_a_short_way_where_chance_stays_slow(tmp_path):
    (tmp_path / "task.yaml").write_text(TASK)
    steps = {}
    for agent in ("random", "tabular"):
        keys = [f"scenario={tmp_path / 'task.yaml'}", f"agent={agent}", f"out={tmp_path / agent}"]
        config = compose(["sim=abstract", "episodes=24", "outputs.trace=false", *keys])
        rows = headless.run(config, progress=False, report=False)[-4:]
        assert [row["fewest_steps"] for row in rows] == [2] * 4
        steps[agent] = fmean(row["steps"] for row in rows)
    assert steps["tabular"] < steps["random"] / 2
