"""How the agent compares with the baselines, and what a language model is worth."""

from importlib.util import find_spec

from aci_ext.lab.study.design import HELPS, Arm, Line

COMPARED = ("sorting", "reversal", "detector", "transfer")

# The ideal observer is defined where one attribute's value names the bin. It is told this much.
_TOLD = {
    "sorting": ("baseline.accuracy=0.9", "baseline.change_rate=0", "baseline.patience=0"),
    "reversal": ("baseline.accuracy=0.9", "baseline.change_rate=0.01", "baseline.patience=0"),
    "detector": ("baseline.accuracy=1", "baseline.change_rate=0"),
}

_OUTSIDE_LEARNERS = {"pddl": [], "gymnasium": ["tabular"]}  # the others only deliver

# Each decision costs a reply, which takes seconds on a CPU.
_MONOLOGUE_EPISODES = 5


def baseline_lines(task: str | None, first: int) -> list[Line]:
    learners = ["tabular", "pymdp"] if find_spec("pymdp") else ["tabular"]
    note = "" if "pymdp" in learners else "no pymdp agent: the pymdp extra is not installed"
    if task in _OUTSIDE_LEARNERS:
        learners, note = _OUTSIDE_LEARNERS[task], ""
    lines = []
    for name in [task] if task else COMPARED:
        own = Arm(name).read("score", first)
        others = {agent: own.arm.using(f"agent={agent}") for agent in ("random", *learners)}
        if name in _TOLD:
            others["ideal"] = own.arm.using("agent=ideal", *_TOLD[name])
        lines.append(Line("aci", own, note=note))
        lines += [Line(agent, own.of(arm)) for agent, arm in others.items()]
        lines += [
            Line(f"aci beats {agent}", own, HELPS, own.of(others[agent]), apart=True)
            for agent in learners
        ]
    return lines


def llm_lines(task: str | None) -> list[Line]:
    musing = Arm(task) if task else Arm("sorting", episodes=_MONOLOGUE_EPISODES)
    lines = [
        Line(module, musing.read(measure), HELPS, musing.without(module).read(measure))
        for module, measure in (
            ("monologue", "score"),
            ("monologue", "recall_relevance"),
            ("thought_buffer", "score"),
        )
    ]
    own = Arm(task or "sorting").without("monologue").read()
    alone = own.of(own.arm.using("agent=llm"))
    note = "aci with no monologue"
    return [
        *lines,
        Line("llm", alone),
        Line("aci beats llm", own, HELPS, alone, apart=True, note=note),
    ]
