"""What every module of the mind is built with."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Effect, SkillSpec
from aci_ext.seeding import stream

MODULES = (
    "memory", "sleep", "causal", "transitions", "concepts", "schemas", "surprise", "efe",
    "counterfactuals", "neuromod", "homeostasis", "affect", "self_model", "wandering", "safety",
    "ilo", "visionary", "identity", "monologue", "thought_buffer",
)  # fmt: skip

# A module's saved form: JSON values and NumPy arrays, nested freely under string keys.
State = dict[str, Any]


@dataclass
class Context:
    """The switches, the clock and the tally of work, shared by the modules of one mind."""

    skills: tuple[SkillSpec, ...] = ()
    seed: int = 0
    device: str = "cpu"
    disabled: frozenset[str] = frozenset()
    tick_hz: float = 10.0
    realtime: bool = False  # slow work may not block a tick
    life_episode: int = 0
    tick: int = 0  # within the episode, from 1
    time: float = 0.0
    work: Counter[str] = field(default_factory=Counter)  # module -> times it did its work
    # Learning that can wait, for the scheduler: (a name in its PRIORITIES, operations, the update).
    updates: list[tuple[str, int, Callable[[], object]]] = field(default_factory=list)

    def enabled(self, module: str) -> bool:
        return module not in self.disabled

    def rng(self, name: str) -> np.random.Generator:
        """This episode's stream of that name. Ask once, on waking."""
        return stream(self.seed, self.life_episode, name)

    def skill(self, name: str) -> SkillSpec:
        return next(skill for skill in self.skills if skill.name == name)

    def skill_for(self, effect: Effect) -> SkillSpec | None:
        return next((skill for skill in self.skills if skill.effect is effect), None)
