"""What one experience taught."""

from dataclasses import dataclass, field
from typing import Any

from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import Context
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.counterfactuals import Counterfactual


@dataclass
class Lesson:
    surprise: float = 0.0  # 0 unless the outcome was unlikely
    predictions: list[dict[str, Any]] = field(default_factory=list)  # now scored, for the trace
    imagined: list[Counterfactual] = field(default_factory=list)
    outcome: int | None = None  # its number among the skill's outcomes
    expected_reward: float = 0.0
    supposed: dict[Fact, bool] = field(default_factory=dict)  # now, of things out of sight

    def note_chance(self, chance: float, config: WorldModelConfig, context: Context) -> None:
        """Something that happened had been given that chance."""
        if context.enabled("surprise") and 1 - chance > config.surprise_threshold:
            context.work["surprise"] += 1
            self.surprise = max(self.surprise, 1 - chance)
