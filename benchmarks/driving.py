"""The whole agent in a world, without a run's files, and timed by the CPU."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from math import inf
from time import process_time

from aci_ext.config import Config
from aci_ext.interfaces.body import SkillSpec, Status
from aci_ext.interfaces.world import World
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore

MAX_TICKS = 100_000


@dataclass
class Episode:
    score: float = 0.0
    reward: float = 0.0
    actions: int = 0
    failed: int = 0
    experiments: int = 0  # actions chosen for what they would teach
    gave_up: bool = False  # the agent finished before the world did
    thinking: float = (
        0.0  # CPU seconds in all but the ticks that went on from one action to the next
    )
    ticks: list[float] = field(default_factory=list)  # the CPU seconds of each


@dataclass(frozen=True)
class Limits:
    seconds: float = inf  # of the mind's CPU time
    thinking: float = inf
    actions: float = inf
    strict: bool = False  # a failed action or an experiment ends the episode
    watch: Callable[[Agent], None] | None = None  # called once the agent has seen each result


UNLIMITED = Limits()


class Life:
    """One brain, in memory."""

    def __init__(self, config: Config, skills: Sequence[SkillSpec]) -> None:
        self.config, self._skills, self._store = config, skills, BrainStore.in_memory()
        self._agent = Agent(config, skills, self._store)

    @property
    def next_episode(self) -> int:
        return self._store.episodes_lived + 1

    def learn(self, world: World, limits: Limits = UNLIMITED) -> Episode:
        """Live in a world that has been reset, then sleep and save."""
        self._agent.wake(self.next_episode)
        episode = play(self._agent, world, limits)
        self._agent.sleep()
        self._agent.save({})
        return episode

    @contextmanager
    def copy(self, config: Config | None = None) -> Iterator[Agent]:
        """An agent woken from the saved brain. As with `learn=false`, nothing of it is kept."""
        with closing(Agent(config or self.config, self._skills, self._store)) as agent:
            agent.wake(self.next_episode)
            yield agent


def play(agent: Agent, world: World, limits: Limits = UNLIMITED) -> Episode:
    """The agent sees the result of its last action in any case."""
    episode, going, spent = Episode(), True, 0.0
    while True:
        percept = world.sense()
        episode.reward += percept.reward
        episode.failed += sum(outcome.status is not Status.DONE for outcome in percept.outcomes)
        began = process_time()
        tick = agent.tick(percept)
        episode.ticks.append(process_time() - began)
        spent += episode.ticks[-1]
        if not (percept.outcomes and tick.intents):
            episode.thinking += episode.ticks[-1]
        if limits.watch and percept.outcomes:
            limits.watch(agent)
        used_up = spent > limits.seconds or episode.actions >= limits.actions
        used_up = used_up or episode.thinking > limits.thinking or len(episode.ticks) >= MAX_TICKS
        if limits.strict and (episode.failed or episode.experiments):
            return episode
        episode.gave_up = going and tick.finished and not (tick.intents or percept.busy)
        if used_up or episode.gave_up or not going:
            episode.score = world.score()
            return episode
        for intent in tick.intents:
            world.act(intent)
        episode.actions += len(tick.intents)
        if "decision" in tick.trace:
            episode.experiments += tick.trace["decision"]["options"][0]["role"] == "probe"
        going = world.step(0.1)
