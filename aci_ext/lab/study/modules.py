"""Each module left out of the whole agent in turn, on a task where it has a job."""

from dataclasses import replace

from aci_ext.lab.config import AblateConfig
from aci_ext.lab.study.design import HELPS, Arm, Line, Reading, needing_llm, study_scenario
from aci_ext.lab.study.measures import REFEREE
from aci_ext.lab.study.tuned import tuned

_SORTING = Arm("sorting")
_REVERSAL = Arm("reversal")
_LOCKS = Arm("locks", episodes=5)

NEED_LLM = ("monologue", "thought_buffer")

PROVING_GROUNDS: dict[str, Reading] = {
    "memory": _SORTING.read(),
    "sleep": _SORTING.read(),
    "causal": _REVERSAL.read(),
    "transitions": _LOCKS.read(),
    "concepts": _SORTING.read(),
    "schemas": Arm("transfer").read("score", 16, 17),
    "surprise": _REVERSAL.read("score", 21),
    "efe": _LOCKS.read(),
    "counterfactuals": _REVERSAL.read("score", 21),
    "neuromod": _REVERSAL.read(),
    "homeostasis": _REVERSAL.read(),
    "affect": _REVERSAL.read(),
    "self_model": _SORTING.read(),
    "wandering": _SORTING.read(),
    "safety": Arm("hazard", episodes=5).read("hard_violations"),
    "ilo": Arm(study_scenario("typos")).read(),
    "visionary": Arm("errands").read(),
    "identity": Arm("advisers").read("score", 11),
    "monologue": _SORTING.read(),
    "thought_buffer": _SORTING.read(),
}


def module_line(module: str, config: AblateConfig, *, llm: bool) -> Line:
    """Off, it leaves the settings that were tuned in its place on that task."""
    reading = PROVING_GROUNDS[module]
    if config.task:
        reading = Arm(config.task).read("hard_violations" if module == "safety" else "score")
    if config.episodes or config.from_episode > 1:
        reading = replace(reading, first=config.from_episode, last=None)
    reading = replace(reading, measure=config.measure or reading.measure)
    off = reading.of(tuned(module, reading.arm.without(module)))
    line = Line(module, reading, HELPS, off, headline=True)
    if reading.measure not in REFEREE:
        note = "no verdict, as this is not one of the referee's columns"
        return replace(line, target=None, note=note)
    return needing_llm(line, llm=llm) if module in NEED_LLM else line
