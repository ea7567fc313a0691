"""The mind's settings. The defaults are in `configs/`."""

from dataclasses import dataclass

from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.llm.config import LlmConfig
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.neuromod.config import NeuromodConfig, Temperament
from aci_ext.mind.planning.config import PlanningConfig
from aci_ext.mind.safety.config import SafetyConfig
from aci_ext.mind.self_model.config import SelfModelConfig
from aci_ext.mind.world_model.config import WorldModelConfig


@dataclass
class MindConfig:
    seed: int
    device: str
    disable: list[str]
    tick_hz: float
    realtime: bool
    planner: str
    replace: dict[str, str]  # a part of the mind -> the user's class for it
    cycle: CycleConfig
    world_model: WorldModelConfig
    planning: PlanningConfig
    memory: MemoryConfig
    language: LanguageConfig
    llm: LlmConfig
    neuromod: NeuromodConfig
    temperament: Temperament
    self_model: SelfModelConfig
    safety: SafetyConfig
