"""Baselines for worlds of facts and typed skills, such as PDDL's and Gymnasium's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from aci_ext.config import Config
from aci_ext.interfaces.body import Effect, Intent, Percept, SkillSpec
from aci_ext.interfaces.mind import Tick
from aci_ext.mind.brain.store import BrainStore
from aci_ext.seeding import stream


def is_stepwise(skills: Sequence[SkillSpec]) -> bool:
    """Whether the world's task is to chain skills, and not to deliver things."""
    delivers = any(skill.effect is Effect.RELOCATE for skill in skills)
    return not delivers and any(skill.types is not None for skill in skills)


def of_type(percept: Percept, kind: str) -> list[str]:
    entities = [entity.id for entity in percept.entities if kind in (entity.types or ("entity",))]
    return entities + [p.name for p in percept.places if kind in (p.types or ("place",))]


class RandomWalk:
    """Draws a skill, then each argument from the things of its type, while anything is wanted."""

    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        self._seed, self._store = config.seed, store
        self._look = next((s.name for s in skills if s.effect is Effect.OBSERVE), None)
        self._types = {skill.name: skill.types for skill in skills if skill.types is not None}

    def wake(self, life_episode: int) -> None:
        self._rng = Random(int(stream(self._seed, life_episode, "baseline").integers(2**63)))
        self._ticks, self._waiting = 0, False

    def tick(self, percept: Percept) -> Tick:
        self._ticks += 1
        self._waiting = self._waiting and not percept.outcomes
        self._notice(percept)
        free = not (self._waiting or percept.busy or percept.fault)
        wanted = percept.seek_reward or not _at_goal(percept)
        if free and wanted and not percept.looked and self._look:
            intent: Intent | None = Intent(self._look)
        else:
            intent = self._choose(percept) if free and wanted else None
        self._waiting = self._waiting or intent is not None
        stage = "deliberate" if intent else "idle"
        trace = {"tick": self._ticks, "time": percept.time, "stage": stage}
        return Tick((intent,) if intent else (), free and not intent, trace)

    def sleep(self) -> None:
        """It learns nothing."""

    def save(self, record: Mapping[str, Any]) -> None:
        with self._store.transaction():
            self.keep()
            self._store.add_episode(record)

    def keep(self) -> None:
        """Write what it has learned, within a transaction."""

    def work_done(self) -> dict[str, int]:
        return {}

    def describe(self) -> dict[str, Any]:
        return {"episodes_lived": self._store.episodes_lived, "nodes": 0, "edges": 0, "beliefs": []}

    def close(self) -> None:
        pass

    def _notice(self, percept: Percept) -> None:
        pass

    def _choose(self, percept: Percept) -> Intent | None:
        for skill in self._rng.sample(list(self._types), len(self._types)):
            pools = [of_type(percept, kind) for kind in self._types[skill]]
            if all(pools):
                return Intent(skill, args=tuple(map(self._rng.choice, pools)))
        return None


@dataclass
class QTable:
    """Watkins's Q-learning, epsilon-greedy, with ties broken at random."""

    actions: int
    rate: float
    discount: float
    epsilon: float
    initial: float
    values: dict[Any, list[float]] = field(default_factory=dict)

    def row(self, state: Any) -> list[float]:
        return self.values.get(state) or self.values.setdefault(
            state, [self.initial] * self.actions
        )

    def choose(self, state: Any, rng: Random) -> int:
        if rng.random() < self.epsilon:
            return rng.randrange(self.actions)
        row = self.row(state)
        best = max(row)
        if row.count(best) == 1:
            return row.index(best)
        return rng.choice([action for action, value in enumerate(row) if value == best])

    def learn(self, state: Any, action: int, reward: float, after: Any | None) -> None:
        """`after` is None where the episode ended."""
        row = self.row(state)
        future = 0.0 if after is None else self.discount * max(self.row(after))
        row[action] += self.rate * (reward + future - row[action])


class QLearner(RandomWalk):
    """A state is the set of facts. Reaching a goal earns 1."""

    _STATE = "baseline.QLearner"

    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        super().__init__(config, skills, store)
        self._skills, given = list(self._types), config.baseline
        # Each set of skills has its own table, as a brain may go from one world to another.
        self._tables = store.read_state(self._STATE) or {}
        settings = (given.q_rate, given.q_discount, given.q_epsilon * config.learn, given.q_initial)
        values = self._tables.setdefault(repr(self._skills), {})
        self._table = QTable(len(self._skills), *settings, values)

    def wake(self, life_episode: int) -> None:
        super().wake(life_episode)
        self._tried: tuple[str, int] | None = None
        self._latest: tuple[str, int, float, float] | None = None  # with the reward and old value
        self._earned = 0.0

    def sleep(self) -> None:
        """Only now does it know that nothing followed its last step."""
        if self._latest:
            state, action, reward, before = self._latest
            self._table.row(state)[action] = before
            self._table.learn(state, action, reward, None)

    def _notice(self, percept: Percept) -> None:
        self._earned += percept.reward
        if self._tried and percept.outcomes:
            state, action = self._tried
            reward = self._earned + (bool(percept.goal or percept.goal_not) and _at_goal(percept))
            self._latest = (state, action, reward, self._table.row(state)[action])
            self._table.learn(state, action, reward, _state(percept))
            self._tried, self._earned = None, 0.0

    def _choose(self, percept: Percept) -> Intent:
        state = _state(percept)
        self._tried = (state, self._table.choose(state, self._rng))
        return Intent(self._skills[self._tried[1]])

    def keep(self) -> None:
        self._store.write_state(self._STATE, self._tables)


def _at_goal(percept: Percept) -> bool:
    return percept.goal <= percept.facts and percept.goal_not.isdisjoint(percept.facts)


def _state(percept: Percept) -> str:
    return repr(sorted(percept.facts))
