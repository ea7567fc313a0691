"""ACI as a learner in the race: the whole agent, through the Gymnasium adapter."""

from collections.abc import Sequence
from itertools import count

from aci_ext.config import compose
from aci_ext.interfaces.body import Outcome, Percept, Status
from aci_ext.seeding import stream
from aci_ext.world.outside.gymnasium_world import open_environment
from benchmarks.driving import Life
from benchmarks.rewards.truth import HORIZON, Truth

_PATIENCE = 2000  # ticks that it may think about one state


class Aci:
    def __init__(self, truth: Truth, seed: int, overrides: Sequence[str]) -> None:
        keys = ["device=cpu", f"seed={seed}", *overrides]
        self._truth, self._seed, config = truth, seed, compose(keys)
        self._incurious = compose([*keys, "cycle.information_value=0"])
        arguments = truth.arguments | {"max_episode_steps": HORIZON}
        self._world = open_environment(truth.name, arguments, config.gymnasium)
        self._life = Life(config, self._world.skills)
        self.ticks: list[float] = []
        self.gave_up = 0

    def episode(self) -> tuple[int, float]:
        self._world.reset(stream(self._seed, self._life.next_episode, "world"))
        episode = self._life.learn(self._world)
        self.ticks += episode.ticks
        self.gave_up += episode.gave_up
        return episode.actions, episode.reward

    def frozen_value(self) -> float:
        """A copy that does not explore is shown each state. An interrupted step teaches nothing."""
        clock = count()
        outcomes: list[Outcome] = []
        with self._life.copy(self._incurious) as agent:

            def policy(state: int) -> int | None:
                facts = frozenset({("observation", str(state))})
                for _ in range(_PATIENCE):
                    told, outcomes[:] = tuple(outcomes), []
                    now = next(clock) / 10
                    tick = agent.tick(Percept(now, outcomes=told, facts=facts, seek_reward=True))
                    for intent in tick.intents:
                        outcomes.append(Outcome(intent, Status.INTERRUPTED))
                        return int(intent.skill.removeprefix("action_"))
                    if tick.finished:
                        break
                return None

            return self._truth.value(policy)
