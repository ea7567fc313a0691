"""How the agent compares with its rivals, and what a language model is worth."""

from collections.abc import Sequence
from importlib.util import find_spec

from aci_ext.lab.study.design import HELPS, Arm, Line, Reading
from aci_ext.lab.study.tuned import tuned

_SORTERS = ("random", "tabular", "linear", "bandit")
_PLANNERS = ("random", "tabular", "model")
_ALL = (*_SORTERS, "model")

# Where all is a delivery `model` is `tabular`, and where nothing is, `linear` and `bandit` are it.
COMPARED = {
    "sorting": _SORTERS,
    "reversal": _SORTERS,
    "detector": _SORTERS,
    "transfer": _SORTERS,
    "tower": _PLANNERS,
    "locks": _PLANNERS,
}
_OUTSIDE = {"pddl": ("random", "model"), "gymnasium": ("random", "tabular")}

# The ideal observer is defined where one attribute's value names the bin. It is told this much.
_TOLD = {
    "sorting": ("baseline.accuracy=0.9", "baseline.change_rate=0", "baseline.patience=0"),
    "reversal": ("baseline.accuracy=0.9", "baseline.change_rate=0.01", "baseline.patience=0"),
    "detector": ("baseline.accuracy=1", "baseline.change_rate=0"),
}

# Each decision costs a reply, which takes seconds on a CPU.
_MONOLOGUE_EPISODES = 5


def rival_arm(agent: str, scenario: str) -> Arm:
    return Arm(scenario).using(f"agent={agent}", "outputs.trace=false")


def contest(own: Reading, agents: Sequence[str]) -> list[Line]:
    """Each agent's own score, and ACI's lead over each. Only on our tasks are they tuned."""
    absent = "bandit" in agents and not find_spec("vowpalwabbit")
    arms = {a: rival_arm(a, own.arm.scenario) for a in agents if not (absent and a == "bandit")}
    others = {agent: own.of(tuned(agent, arm)) for agent, arm in arms.items()}
    notes = ["no bandit: that extra is not installed"] * absent
    if all(others[agent].arm == arm for agent, arm in arms.items()):
        notes.append("the rivals are not tuned for this task")
    note = "; ".join(notes)
    return [
        Line("aci", own),
        *(Line(agent, other) for agent, other in others.items()),
        *(Line(f"aci beats {a}", own, HELPS, b, rival=a, note=note) for a, b in others.items()),
    ]


def baseline_lines(task: str | None, first: int) -> list[Line]:
    lines = []
    for name in [task] if task else COMPARED:
        own = Arm(name).read("score", first)
        agents = COMPARED.get(name) or _OUTSIDE.get(name, _ALL)
        lines += contest(own, agents)
        if name in _TOLD:
            lines.append(Line("ideal", own.of(rival_arm("ideal", name).using(*_TOLD[name]))))
    return lines


def llm_lines(task: str | None) -> list[Line]:
    musing = Arm(task) if task else Arm("sorting", episodes=_MONOLOGUE_EPISODES)
    lines = [
        Line(module, musing.read(), HELPS, musing.without(module).read())
        for module in ("monologue", "thought_buffer")
    ]
    own = Arm(task or "sorting").without("monologue").read()
    alone = own.of(own.arm.using("agent=llm"))
    note = "aci with no monologue"
    return [*lines, Line("llm", alone), Line("aci beats llm", own, HELPS, alone, note=note)]
