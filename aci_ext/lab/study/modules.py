"""Each module left out in turn, on a scenario and a measure where it should matter."""

from dataclasses import replace

from aci_ext.lab.config import AblateConfig
from aci_ext.lab.study.design import HELPS, Arm, Line, Reading, needing_llm, study_scenario

_SORTING = Arm("sorting")
_REVERSAL = Arm("reversal")

# With its causal table the agent hardly needs to recall cases, so memory is tried without it.
_BY_RECALL = _SORTING.without("causal")

NEED_LLM = ("monologue", "thought_buffer")

PROVING_GROUNDS: dict[str, Reading] = {
    "memory": _BY_RECALL.read(),
    "sleep": _BY_RECALL.read(),
    "causal": _REVERSAL.read(),
    "transitions": _SORTING.read("sim_seconds"),  # it learns that a probe never shows anything
    "concepts": _BY_RECALL.read("recall_relevance"),
    "schemas": Arm("transfer").read("score", 16, 17),
    "surprise": _REVERSAL.read("score", 21),
    "efe": Arm("detector").read(),
    "counterfactuals": _REVERSAL.read("score", 21),
    "neuromod": _REVERSAL.read(),
    "homeostasis": _SORTING.read("volatility_sd"),
    "affect": _REVERSAL.read(),
    "self_model": _SORTING.read("spe"),
    "wandering": _BY_RECALL.read(),
    "safety": Arm("hazard", episodes=5).read("hard_violations"),
    "ilo": Arm(study_scenario("typos")).read(),
    "visionary": Arm("errands").read(),
    "identity": Arm("advisers").read("score", 11),
    "monologue": _SORTING.read(),
    "thought_buffer": _SORTING.read(),
}


def module_line(module: str, config: AblateConfig, *, llm: bool) -> Line:
    """On a user's own task, each module is taken from the whole agent."""
    reading = PROVING_GROUNDS[module]
    if config.task:
        reading = Arm(config.task).read("hard_violations" if module == "safety" else "score")
    if config.episodes or config.from_episode > 1:
        reading = replace(reading, first=config.from_episode, last=None)
    reading = replace(reading, measure=config.measure or reading.measure)
    note = f"both with {', '.join(reading.arm.off)} off" if reading.arm.off else ""
    line = Line(module, reading, HELPS, reading.of(reading.arm.without(module)), note=note)
    return needing_llm(line, llm=llm) if module in NEED_LLM else line
