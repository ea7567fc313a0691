"""Which lines a study has, given what was asked for."""

from dataclasses import dataclass

from aci_ext.errors import InputError, require_known
from aci_ext.lab.config import AblateConfig
from aci_ext.lab.study import life, rivals, stages, targets
from aci_ext.lab.study.design import Arm, Line
from aci_ext.lab.study.measures import MEASURES
from aci_ext.lab.study.modules import module_line
from aci_ext.mind.context import MODULES


@dataclass(frozen=True)
class Heading:
    title: str
    text: str


SECTIONS = {
    "modules": Heading(
        "Modules",
        "The whole agent against itself with one module off, by the referee's columns. A result "
        "above zero means that it helps. “Changed” counts the seeds in which it acted differently.",
    ),
    "targets": Heading("Targets", "What the agent should reach, with one config for all."),
    "baselines": Heading(
        "Baselines",
        "Mean score over the whole run, through the same body and referee. To beat another agent, "
        "the paired interval must lie above zero.",
    ),
    "life": Heading(
        "A long life",
        "One brain through `life`, against the rivals, and against the same learner and planner "
        "with fixed settings in place of self-regulation.",
    ),
    "stages": Heading(
        "Six stages",
        "Modules are added in turn, and each stage is set against the one before. Without a "
        "self-model the prediction is that the next state is this state. Most lines go by the "
        "agent's own signals: they show that a part runs as designed, and not that it helps.",
    ),
    "understanding": Heading(
        "Six tests of understanding", "Does it model, or only memorise? These too are diagnostics."
    ),
    "gamma": Heading(
        "Γ",
        "Bits that each level's model saves on held-out windows of the agent's own trace, over "
        "memorising them: a lower bound.",
    ),
    "llm": Heading(
        "With a language model",
        "What the inner monologue adds, and the model by itself with its history in its prompt.",
    ),
    "control": Heading(
        "A/A control",
        "The same config against itself. A sound 95% interval claims an effect about one time in "
        "twenty, or less.",
    ),
}

_IN_PHYSICS = ("targets", "stages")
_OVER_LIFE = ("life", "gamma")  # minutes a seed, so only when asked for


def protocol(config: AblateConfig, *, llm: bool) -> dict[str, list[Line]]:
    physics, task = config.sim != "abstract", config.task
    if config.measure:
        require_known("measure", config.measure, MEASURES)
    modules = dict.fromkeys(config.modules or MODULES)
    if both := [name for name in config.modules if name in config.disable]:
        raise InputError(f"modules: '{both[0]}' is also in disable, so there is nothing to test.")
    lines = {
        "modules": [
            module_line(name, config, llm=llm) for name in modules if name not in config.disable
        ],
        "targets": (targets.physics_lines if physics else targets.abstract_lines)(config.seeds),
        "baselines": rivals.baseline_lines(task, config.from_episode),
        "life": life.life_lines(config.life_seeds),
        "stages": stages.stage_lines(task, physics=physics),
        "understanding": stages.understanding_lines(task, llm=llm),
        "gamma": life.gamma_lines(task, config.life_seeds),
        "llm": rivals.llm_lines(task),
        "control": [Line("A/A", Arm(task or "sorting").read())],
    }
    return {name: lines[name] for name in _chosen(config, llm=llm) if lines[name]}


def _chosen(config: AblateConfig, *, llm: bool) -> list[str]:
    for name in config.sections:
        require_known("sections", name, SECTIONS)
    if config.task and "targets" in config.sections:
        raise InputError("sections: the targets are those of the built-in scenarios.")
    if config.task and "life" in config.sections:
        raise InputError("sections: 'life' is of the built-in scenario. Use modules and baselines.")
    if "llm" in config.sections and not llm:
        raise InputError("sections: 'llm' needs a language model. Add llm=ollama.")
    if config.modules or config.sections:
        wanted = [*config.sections, *["modules"] * bool(config.modules)]
    elif config.task:
        wanted = ["modules", "baselines"]
    elif config.sim == "abstract":
        wanted = [name for name in SECTIONS if name not in _OVER_LIFE]
    else:
        wanted = list(_IN_PHYSICS)
    return [name for name in SECTIONS if name in wanted and (llm or name != "llm")]
