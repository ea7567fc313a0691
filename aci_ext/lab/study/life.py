"""The study over `life`: against fixed settings, against the rivals, and Γ."""

from dataclasses import replace

from aci_ext.lab.gamma.self_trace import LEVELS
from aci_ext.lab.study.design import HELPS, Arm, Line, Target
from aci_ext.lab.study.rivals import contest
from aci_ext.lab.study.tuned import tuned

SELF_REGULATION = ("neuromod", "homeostasis", "affect", "self_model")
RIVALS = ("linear", "bandit", "model")  # the last is `tabular` with a better planner

LIFE = Arm("life").using("outputs.trace_megabytes=2000")  # Γ needs the whole trace
UNREGULATED = Arm("life").without(*SELF_REGULATION).using("outputs.trace=false")


def life_lines(seeds: int) -> list[Line]:
    own, fixed = LIFE.read(), tuned("unregulated", UNREGULATED)
    lines = [
        *contest(own, RIVALS),
        Line("no self-regulation", own, HELPS, own.of(fixed), headline=True),
        *(
            Line("no self-regulation", LIFE.read(measure), HELPS, fixed.read(measure))
            for measure in ("sim_seconds", "failed_actions")
        ),
        Line("Keeps its graph in bounds", LIFE.read("edge_load"), Target(most=1.0)),
        # Its first task is also its last.
        Line(
            "Does not decline with age",
            LIFE.read("score", 986, 1000),
            Target(-0.02),
            LIFE.read("score", 26, 40),
        ),
    ]
    return [replace(line, seeds=seeds) for line in lines]


def gamma_lines(task: str | None, seeds: int) -> list[Line]:
    """Over `life`, where the slow clocks have enough beats, unless a task is given."""
    arm, most = (Arm(task), None) if task else (LIFE, seeds)
    return [
        line
        for level in LEVELS
        for own, flat in [(arm.read(f"gamma_{level}"), arm.read(f"flat_{level}"))]
        for line in (
            Line(f"The {level} level", own, HELPS, seeds=most),
            Line(f"The {level} level, against a flat model", own, HELPS, flat, seeds=most),
        )
    ]
