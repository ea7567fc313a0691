"""Each module left out in turn, on a scenario and a measure where it should matter."""

from dataclasses import replace

from aci_ext.lab.study.design import HELPS, Arm, Line, Reading, study_scenario

_SORTING = Arm("sorting")
_REVERSAL = Arm("reversal")

# With its causal table the agent hardly needs to recall cases, so memory is tried without it.
_BY_RECALL = _SORTING.without("causal")

_NEEDS_LLM = ("monologue", "thought_buffer")

PROVING_GROUNDS: dict[str, Reading] = {
    "memory": _BY_RECALL.read(),
    "sleep": _BY_RECALL.read(),
    "causal": _SORTING.read(),
    "transitions": Arm("detector").read(),
    "concepts": _BY_RECALL.read(),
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


def module_line(module: str, scenario: str | None, *, whole_run: bool, llm: bool) -> Line:
    """On a user's own scenario, each module is taken from the whole agent."""
    reading = PROVING_GROUNDS[module]
    if scenario:
        reading = Arm(scenario).read("hard_violations" if module == "safety" else "score")
    elif whole_run:
        reading = replace(reading, first=1, last=None)
    notes = [f"both with {', '.join(reading.arm.off)} off"] if reading.arm.off else []
    idle = module in _NEEDS_LLM and not llm
    notes += ["needs an LLM, and there was none: add llm=ollama"] if idle else []
    against = reading.of(reading.arm.without(module))
    return Line(module, reading, None if idle else HELPS, against, note="; ".join(notes))
