"""How long to go on with a goal that it has no plan for, where experiments take time."""

from collections.abc import Sequence
from dataclasses import dataclass

from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import Context
from aci_ext.mind.self_model.competence import Competence
from aci_ext.mind.self_model.config import CompetenceConfig
from aci_ext.mind.thought import Situation, Task
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import WorldState

_Goal = tuple[frozenset[Fact], frozenset[Fact]]  # wanted, and unwanted


@dataclass
class _Effort:
    kind: str
    seconds: float = 0.0  # of experiments
    barren: float = 0.0  # of those, since the last discovery
    discovered: bool = False


class Perseverance:
    """Lives for one episode. Without the self-model it keeps to its fixed limits."""

    def __init__(
        self, config: CompetenceConfig, context: Context, world: WorldModel, competence: Competence
    ) -> None:
        self._config, self._context, self._world = config, context, world
        self._competence = competence if context.enabled("self_model") else Competence(config)
        self._efforts: dict[_Goal, _Effort] = {}
        self._running: _Effort | None = None
        self._since, self._known = 0.0, 0

    def in_turn(self, tasks: Sequence[Task], situation: Situation) -> list[Task]:
        """Those that have had the fewest turns. Each earlier defeat counts as one."""

        def turns(task: Task) -> int:
            if (effort := self._effort(task, situation)) is None:
                return 0
            return self._competence.defeats(effort.kind) + int(
                effort.seconds // self._config.turn_seconds
            )

        counts = list(map(turns, tasks))
        fewest = min(counts)
        return [task for task, count in zip(tasks, counts, strict=True) if count == fewest]

    def objection(self, task: Task, situation: Situation, state: WorldState) -> str:
        """Why it should make no experiment for that goal, in words that follow "and"."""
        effort, world = self._effort(task, situation), self._world
        if effort is None or any(world.hints.steps(state, world.typed_skills)):
            return ""
        allowed = self._competence.allowance(effort.kind, self._context.life_episode)
        if effort.barren >= allowed and not effort.discovered:
            times = self._competence.defeats(effort.kind)
            return f"I have failed at this {times} times, so I need to be told how"
        limit = self._config.give_up_seconds
        spent = limit is not None and effort.seconds >= limit
        return "I have used up the time for it (self_model.competence.give_up_seconds)" * spent

    def experiment(self, task: Task | None, situation: Situation) -> None:
        """The goal that the time from now on goes to experiments for, if any."""
        self._running = self._effort(task, situation) if task else None
        self._known = self._discoveries() if self._running else 0

    def review(self, situation: Situation) -> None:
        """Count the time since the last review, and see which goals are met."""
        seconds, self._since = self._context.time - self._since, self._context.time
        if effort := self._running:
            effort.seconds += seconds
            effort.barren += seconds
            if (known := self._discoveries()) > self._known:
                effort.barren, effort.discovered, self._known = 0.0, True, known
        for (wanted, unwanted), effort in list(self._efforts.items()):
            if wanted <= situation.facts and unwanted.isdisjoint(situation.facts):
                self._competence.succeed(effort.kind, effort.barren)
                del self._efforts[wanted, unwanted]

    def close(self, situation: Situation) -> None:
        self.review(situation)
        tried = {effort.kind: effort for effort in self._efforts.values() if effort.seconds}
        for kind, effort in tried.items():
            episode = self._context.life_episode
            self._competence.fail(kind, episode, effort.barren, effort.discovered)

    def _effort(self, task: Task, situation: Situation) -> _Effort | None:
        goal = task.wanted, task.unwanted
        if goal not in self._efforts and any(goal) and self._world.timed:
            self._efforts[goal] = _Effort(_kind(goal, situation))
        return self._efforts.get(goal)

    def _discoveries(self) -> int:
        """The predicates that each skill is known to make true, here or elsewhere."""
        return sum(
            len({atom[0] for each in rules.outcomes for atom in each.effects.adds})
            + len(rules.triggers.known)
            for rules in map(self._world.rules_of, self._world.typed_skills)
        )


def _kind(goal: _Goal, situation: Situation) -> str:
    """Its facts, with the places kept and the things left out."""
    facts = {
        " ".join(
            [sign + fact[0], *(name if name in situation.places else "_" for name in fact[1:])]
        )
        for sign, part in zip(("", "not "), goal, strict=True)
        for fact in part
    }
    return ", ".join(sorted(facts))
