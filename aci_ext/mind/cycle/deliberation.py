"""Stages 4 to 7 in order: from the open tasks to one safe choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from aci_ext.mind.cycle import hippocampus, striatum
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.candidates import Generator, Prospect
from aci_ext.mind.cycle.latency import Allowance, allowance
from aci_ext.mind.cycle.prospects import prospect_of
from aci_ext.mind.cycle.scoring import best, score
from aci_ext.mind.cycle.selection import record_decision
from aci_ext.mind.cycle.workspace import Workspace
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.parts import Parts
from aci_ext.mind.thought import Candidate, Decision, Situation, Task
from aci_ext.mind.world_model.efe import choose_planner

_BESIDE_DELIVERIES = 3  # a task's usual other candidates: two probes, and leaving it


@dataclass(frozen=True)
class Choice:
    winner: Candidate
    candidates: Sequence[Candidate]
    decision: Decision
    recalled: Recollection  # for the winner's task
    allowed: Allowance
    paths: int


@dataclass(frozen=True)
class _Weighed:
    prospect: Prospect
    recalled: Recollection
    candidates: list[Candidate]


class Deliberation:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._config = parts, parts.config.cycle
        self._generator = Generator(
            self._config,
            parts.context,
            parts.world_model,
            choose_planner(parts.config.planner),
            parts.config.world_model.reliability,
        )
        self._observed_ms = 0.0

    def wake(self) -> None:
        self._generator.wake()
        self._rng = self._parts.context.rng("ties")

    def choose(
        self,
        tasks: Sequence[Task],
        situation: Situation,
        attempts: Attempts,
        workspace: Workspace,
        modulation: Modulation,
    ) -> Choice:
        started, context = perf_counter(), self._parts.context
        self._parts.world_model.see(tuple(situation.places.values()))
        in_view, allowed = self._attend(tasks, situation, attempts, modulation)
        weighed = [self._weigh(t, situation, attempts, workspace, modulation) for t in in_view]
        candidates = [candidate for item in weighed for candidate in item.candidates]
        self._parts.regulation.appraise(candidates)
        for item in weighed:
            self._parts.safety.veto_drift(item.candidates)
        score(candidates, modulation.weights)
        paths = self._look_ahead(weighed, allowed)
        score(candidates, modulation.weights)

        winner = self._parts.safety.audit(candidates, situation)
        chosen = next(item for item in weighed if item.prospect.task == winner.task)
        attributes = chosen.prospect.attributes
        decision = record_decision(winner, candidates, attributes, modulation.weights, context)
        if context.realtime:
            self._observed_ms = 1000 * (perf_counter() - started)
        return Choice(winner, candidates, decision, chosen.recalled, allowed, paths)

    def _attend(
        self,
        tasks: Sequence[Task],
        situation: Situation,
        attempts: Attempts,
        modulation: Modulation,
    ) -> tuple[list[Task], Allowance]:
        """A refusal comes first, then the thing under test, then the most valued goal."""
        urgent = [task for task in tasks if self._parts.safety.refuses(task, situation)]
        urgent += [task for task in tasks if task.entity and task.entity == attempts.on_trial]
        goal = max(tasks, key=lambda task: task.priority).goal
        in_view = urgent[:1] or [task for task in tasks if task.goal == goal]
        each = max(len(task.places) for task in in_view) + _BESIDE_DELIVERIES
        hz = self._parts.context.tick_hz
        allowed = allowance(self._config, modulation, hz, each * len(in_view), self._observed_ms)
        return in_view[: max(1, allowed.candidates // each)], allowed

    def _weigh(
        self,
        task: Task,
        situation: Situation,
        attempts: Attempts,
        workspace: Workspace,
        modulation: Modulation,
    ) -> _Weighed:
        parts = self._parts
        prospect, recalled = prospect_of(task, situation, attempts, modulation, parts)
        direct, values = self._generator.direct(prospect)
        # Shuffled, so that a tie favours no place.
        direct = [direct[index] for index in self._rng.permutation(len(direct))]
        if len(direct) > 1:
            what_ifs = parts.world_model.what_ifs(prospect.attributes)
            hippocampus.expand(direct, recalled, what_ifs, workspace.attention(), self._config)
        for candidate in direct:
            if (candidate.entity, candidate.place) in workspace.suggestions():
                candidate.terms["monologue"] = self._config.suggestion_value
                candidate.origin = "monologue"
            if (candidate.entity, candidate.place) in attempts.blocked:
                candidate.vetoed = "the body found no way there"
        score(direct, modulation.weights)

        candidates = list(direct)
        if values is not None:
            candidates += self._generator.probing(prospect, best(direct), values)
        candidates = parts.safety.screen(candidates, situation)
        barred = [candidate.place or "" for candidate in direct if candidate.vetoed]
        leaving = self._generator.leaving(prospect, barred, task.entity in attempts.displaced)
        return _Weighed(prospect, recalled, [*candidates, leaving])

    def _look_ahead(self, weighed: Sequence[_Weighed], allowed: Allowance) -> int:
        if len(weighed) < 2:
            return 0
        steps = [best(c for c in item.candidates if not c.vetoed) for item in weighed]
        attributes = [item.prospect.attributes for item in weighed]
        worths, paths = striatum.lookahead(
            steps, attributes, allowed.width, allowed.depth, self._config.path_discount
        )
        for item, worth in zip(weighed, worths, strict=True):
            for candidate in item.candidates:
                candidate.terms["lookahead"] = worth
        return paths
