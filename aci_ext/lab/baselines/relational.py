"""Q-learning over skills with arguments, such as the workshop's."""

from collections.abc import Sequence

from aci_ext.config import Config
from aci_ext.interfaces.body import Intent, Percept, SkillSpec, Status
from aci_ext.lab.baselines.naming import ground_actions, lasting_names, spelt
from aci_ext.lab.baselines.stepwise import RandomWalk
from aci_ext.mind.brain.store import BrainStore

Step = tuple[str, str, float, str]  # state, action, reward, and the next state or "" at the goal


class RelationalQLearner(RandomWalk):
    """Each fact of the goal that it makes true earns 1, and each that it undoes costs 1.

    Ids last for one episode, so it calls a thing by its part in the goal, or else by its looks. A
    state is the facts in those names, and the skills on places alone that changed nothing to see,
    since a button may have done something unseen. It replays each episode backwards.
    """

    _STATE = "baseline.RelationalQLearner"

    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        super().__init__(config, skills, store)
        self._given, self._epsilon = config.baseline, config.baseline.steps_epsilon * config.learn
        self._values: dict[str, dict[str, float]] = store.read_state(self._STATE) or {}

    def wake(self, life_episode: int) -> None:
        super().wake(life_episode)
        self._tried: tuple[str, str, Percept] | None = None
        self._unseen_work: set[str] = set()
        self._steps: list[Step] = []

    def sleep(self) -> None:
        for step in reversed(self._steps):
            self._learn(*step)

    def keep(self) -> None:
        if self._values:
            self._store.write_state(self._STATE, self._values)

    def _notice(self, percept: Percept) -> None:
        if not (self._tried and percept.outcomes):
            return
        (state, action, before), self._tried = self._tried, None
        intent, status = percept.outcomes[0].intent, percept.outcomes[0].status
        on_places = {place.name for place in percept.places}.issuperset(intent.args)
        if status is Status.DONE and on_places and percept.facts == before.facts:
            self._unseen_work.add(action)
        gain = _unmet(before, before) - _unmet(before, percept)
        going_on = _unmet(percept, percept) or percept.seek_reward
        after = self._state(percept, self._names(percept)) if going_on else ""
        self._steps.append((state, action, gain + percept.reward, after))
        self._learn(*self._steps[-1])

    def _choose(self, percept: Percept) -> Intent | None:
        names = self._names(percept)
        options = ground_actions(percept, self._types, names)
        if not options:
            return None
        state = self._state(percept, names)
        row = self._values.setdefault(state, {})
        values = {action: row.get(action, self._given.steps_initial) for action in options}
        row[""] = len(options)
        best = max(values.values())
        greedy = self._rng.random() >= self._epsilon
        action = self._rng.choice([a for a in values if values[a] == best or not greedy])
        self._tried = (state, action, percept)
        return options[action]

    def _learn(self, state: str, action: str, reward: float, after: str) -> None:
        given, row = self._given, self._values[state]
        old, future = row.get(action, given.steps_initial), self._best(after) if after else 0.0
        row[action] = old + given.steps_rate * (reward + given.steps_discount * future - old)

    def _best(self, state: str) -> float:
        """A row holds the actions that were tried, and under "" how many there are."""
        row = self._values.get(state, {"": 1})
        tried = [value for action, value in row.items() if action]
        return max(tried + [self._given.steps_initial] * (len(tried) < row[""]))

    def _names(self, percept: Percept) -> dict[str, str]:
        return lasting_names(percept, self._given.steps_ignore)

    def _state(self, percept: Percept, names: dict[str, str]) -> str:
        parts = (percept.facts, percept.goal, percept.goal_not)
        facts = (sorted(spelt(fact, names) for fact in part) for part in parts)
        return " | ".join(", ".join(part) for part in (*facts, sorted(self._unseen_work)))


def _unmet(asked: Percept, now: Percept) -> int:
    return len(asked.goal - now.facts) + len(asked.goal_not & now.facts)
