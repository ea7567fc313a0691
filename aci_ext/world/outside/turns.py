"""What the outside worlds share: nothing happens until the agent acts."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from aci_ext.interfaces.body import Intent, Outcome, Percept, SkillSpec, Status


class TurnWorld(ABC):
    """A `World` in which an action takes effect at once, and shows in the next percept."""

    skills: tuple[SkillSpec, ...]
    max_ticks: int

    @abstractmethod
    def _begin(self, rng: np.random.Generator, episode: int) -> Percept:
        """The first percept."""

    @abstractmethod
    def _perform(self, intent: Intent) -> Status:
        """Try one of `skills`, and `_show` what has changed."""

    @property
    @abstractmethod
    def ended(self) -> bool: ...

    @abstractmethod
    def score(self) -> float: ...

    def reset(self, rng: np.random.Generator, episode: int = 1) -> None:
        self._time = self._reward = 0.0
        self._outcomes: list[Outcome] = []
        self._view = self._begin(rng, episode)

    def sense(self) -> Percept:
        outcomes, reward = tuple(self._outcomes), self._reward
        self._outcomes, self._reward = [], 0.0
        return replace(self._view, time=self._time, outcomes=outcomes, reward=reward)

    def act(self, intent: Intent) -> None:
        if all(skill.name != intent.skill for skill in self.skills):
            outcome = Outcome(intent, Status.BLOCKED, "this world has no such action")
        elif self.ended:
            outcome = Outcome(intent, Status.INTERRUPTED, "the episode was over")
        else:
            outcome = Outcome(intent, self._perform(intent))
        self._outcomes.append(outcome)

    def step(self, seconds: float) -> bool:
        self._time += seconds
        return not self.ended

    def close(self) -> None:  # noqa: B027 - most worlds hold nothing
        pass

    def _show(self, facts: frozenset[tuple[str, ...]]) -> None:
        if facts != self._view.facts:
            self._view = replace(self._view, facts=facts)
