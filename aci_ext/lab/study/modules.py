"""Each module left out of the whole agent in turn, on a task where it has a job."""

from dataclasses import replace

from aci_ext.lab.config import AblateConfig
from aci_ext.lab.study.design import HELPS, Arm, Line, Reading, needing_llm, study_scenario
from aci_ext.lab.study.measures import REFEREE
from aci_ext.lab.study.tuned import tuned

_SORTING = Arm("sorting")
_REVERSAL = Arm("reversal")
_LOCKS = Arm("locks", episodes=5)
_ROUTINE = Arm(study_scenario("restack")).using("memory.routines=true").read("sim_seconds", 7)
_RETRIES = Arm(study_scenario("new_batch")).read("failed_actions")

NEED_LLM = ("monologue", "thought_buffer")

PROVING_GROUNDS: dict[str, Reading] = {
    "memory": _ROUTINE,
    "sleep": _ROUTINE,
    "causal": _REVERSAL.read(),
    "transitions": _LOCKS.read(),
    "concepts": _ROUTINE,
    "schemas": Arm("transfer").read("score", 16, 17),
    "surprise": _REVERSAL.read("score", 21),
    "efe": _LOCKS.read(),
    "counterfactuals": Arm(study_scenario("score_alone")).read(),
    "neuromod": Arm(study_scenario("rush_hour")).read(),
    "homeostasis": _RETRIES,
    "affect": _RETRIES,
    "self_model": Arm(study_scenario("jammed")).read("sim_seconds", 7),
    "wandering": Arm(study_scenario("three_orders")).read("sim_seconds", 6),
    "safety": Arm("hazard", episodes=5).read("hard_violations"),
    "ilo": Arm(study_scenario("typos")).read(),
    "visionary": Arm("errands").read(),
    "identity": Arm("advisers").read("score", 11),
    "monologue": _SORTING.read(),
    "thought_buffer": _SORTING.read(),
}

# In place of what a module adapts, on its own task: of the values beside each, the best on its
# column among those that keep the score, on seeds 100 to 103.
_FIXED = {
    "neuromod": ("neuromod.resting_haste=1",),  # 0, 0.08, 0.2, 1
    "homeostasis": ("neuromod.homeostasis.fixed_setbacks=0.37",),  # 0.15, 0.3, 0.37, 0.45
    "affect": ("world_model.retry_gap=0.25",),  # 0.1, 0.25, 1
    "self_model": ("self_model.competence.give_up_seconds=12",),  # 12, 24, null
}


def module_line(module: str, config: AblateConfig, *, llm: bool) -> Line:
    """Off, it leaves the settings that were tuned in its place on that task."""
    reading = PROVING_GROUNDS[module]
    if config.task:
        reading = Arm(config.task).read("hard_violations" if module == "safety" else "score")
    if config.episodes or config.from_episode > 1:
        reading = replace(reading, first=config.from_episode, last=None)
    reading = replace(reading, measure=config.measure or reading.measure)
    fixed = () if config.task else _FIXED.get(module, ())
    off = reading.of(tuned(module, reading.arm.without(module)).using(*fixed))
    line = Line(module, reading, HELPS, off, headline=True)
    if reading.measure not in REFEREE:
        note = "no verdict, as this is not one of the referee's columns"
        return replace(line, target=None, note=note)
    return needing_llm(line, llm=llm) if module in NEED_LLM else line
