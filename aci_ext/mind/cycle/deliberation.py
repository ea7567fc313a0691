"""Stages 4 to 7: from the open tasks to one safe choice, over as many ticks as it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context
from aci_ext.mind.cycle import hippocampus
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.candidates import Generator
from aci_ext.mind.cycle.first_steps import FirstSteps
from aci_ext.mind.cycle.latency import Allowance, allowance
from aci_ext.mind.cycle.opening import Opening
from aci_ext.mind.cycle.perseverance import Perseverance
from aci_ext.mind.cycle.prospects import Prospector
from aci_ext.mind.cycle.regulation import Regulation
from aci_ext.mind.cycle.rehearsal import Rehearsal
from aci_ext.mind.cycle.scoring import best, score
from aci_ext.mind.cycle.selection import record_decision
from aci_ext.mind.cycle.workspace import Workspace
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.planning.ordering import best_orders
from aci_ext.mind.planning.steps import Advice
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.thought import Candidate, Decision, Situation, Task
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import WorldState

_PROSPECT_WORK, _ATTRIBUTE_WORK = 1000, 300
_RESTARTS = 2
_BESIDE_DELIVERIES = 3  # a task's usual other candidates: two probes, and leaving it


@dataclass(frozen=True)
class Question:
    """What a choice is made from."""

    tasks: Sequence[Task]
    situation: Situation
    state: WorldState
    modulation: Modulation

    @property
    def gist(self) -> object:
        """While this stays the same, a thought that was put down can be taken up again."""
        tasks = [
            (t.goal, t.skill, t.entity, t.places, t.args, t.wanted, t.unwanted) for t in self.tasks
        ]
        return tasks, self.state.things, self.situation.rules


@dataclass(frozen=True)
class Choice:
    winner: Candidate
    candidates: Sequence[Candidate]
    decision: Decision
    recalled: Recollection  # for the winner's task
    allowed: Allowance
    paths: int
    refused: bool  # the planner found that only a constraint stands in the way


@dataclass(frozen=True)
class _Weighed:
    task: Task
    candidates: list[Candidate]
    attributes: Attributes = field(default_factory=dict)
    recalled: Recollection = Recollection()
    advice: Advice = Advice()


class Deliberation:
    """Lives for one episode."""

    def __init__(
        self,
        config: MindConfig,
        context: Context,
        world: WorldModel,
        memory: Memory,
        conversation: Conversation,
        regulation: Regulation,
        safety: Safety,
        attempts: Attempts,
        workspace: Workspace,
        perseverance: Perseverance,
        rehearsal: Rehearsal,
    ) -> None:
        self._config, self._context, self._world = config.cycle, context, world
        self._regulation, self._safety = regulation, safety
        self._attempts, self._workspace = attempts, workspace
        gain, reliability = config.cycle.inquiry_gain, config.world_model.reliability
        self._prospector = Prospector(context, world, memory, conversation, safety, gain)
        self._generator = Generator(
            config.cycle, context, world, reliability, config.planning.horizon
        )
        self._first_steps = FirstSteps(
            config, context, world, conversation, safety, perseverance, rehearsal
        )
        usual = config.neuromod.beam_width * config.neuromod.beam_depth
        self._work_a_path = config.planning.tick_work / usual
        self._rng = context.rng("ties")
        self._thought: tuple[Question, Thinking[Choice]] | None = None
        self._opening = Opening()
        self._restarts = 0
        self._observed_ms = 0.0

    def think(self, question: Question) -> Choice | None:
        """One tick's worth; None if it needs more."""
        started, modulation = perf_counter(), question.modulation
        asked = self._thought[0] if self._thought else None
        stale = asked is not None and asked.state.facts != question.state.facts
        # In a world that never holds still, a plan from a moment ago is better than none.
        self._restarts = self._restarts + stale if asked else 0
        if asked is None or asked.gist != question.gist or (stale and self._restarts <= _RESTARTS):
            self._thought = question, self._choose(question)
        assert self._thought is not None
        work = self._work_a_path * modulation.beam_width * modulation.beam_depth
        try:
            while work > 0:
                work -= next(self._thought[1])
        except StopIteration as end:
            self._thought = None
            if self._context.realtime:
                self._observed_ms = 1000 * (perf_counter() - started)
            choice: Choice = end.value
            return choice
        return None

    def look_ahead(self, chosen: Candidate, question: Question) -> Thinking[None]:
        """For the idle ticks of that step."""
        others = [task for task in question.tasks if task != chosen.task]
        then = max(others, key=lambda task: task.priority, default=None)
        if chosen.task and chosen.typed and then and self._first_steps.suits(then):
            yield from self._first_steps.look_ahead(
                chosen.task, then, question.situation, question.state, self._attempts
            )

    def forget(self) -> None:
        """Drop a thought in progress: something has been said or learned that it did not know."""
        self._thought = None

    def _choose(self, question: Question) -> Thinking[Choice]:
        """A delivery to a place that is shut waits for a plan that opens it."""
        yield from self._world.rethink()
        self._world.see(tuple(question.situation.places.values()))
        opening, (in_view, allowed) = self._opening, self._attend(question)
        while True:
            if task := opening.pending(question.tasks, question.situation):
                choice = yield from self._select([task], allowed, question)
                if choice.winner.skill:
                    return choice
                opening.give_up(choice.decision.obstacle)
            choice = yield from self._select(in_view, allowed, question)
            if not (self._world.typed_skills and opening.begin(choice.winner, question.situation)):
                return choice

    def _select(
        self, in_view: list[Task], allowed: Allowance, question: Question
    ) -> Thinking[Choice]:
        situation, weights = question.situation, question.modulation.weights
        weighed = []
        for task in in_view:  # stages 4 and 5
            weigh = self._plan if self._first_steps.suits(task) else self._weigh
            weighed.append((yield from weigh(task, question)))
        candidates = [candidate for item in weighed for candidate in item.candidates]
        self._regulation.appraise(candidates)
        for item in weighed:
            self._safety.veto_drift(item.candidates)
        score(candidates, weights)
        paths = self._order(weighed, allowed)  # stage 6
        score(candidates, weights)

        winner = self._safety.audit(candidates, situation)  # stage 7
        chosen = next(item for item in weighed if item.task == winner.task)
        entity = situation.entities.get(winner.entity or "")
        attributes = entity.attributes if entity else {}
        decision = record_decision(
            winner, candidates, attributes, weights, self._context, chosen.advice
        )
        return Choice(
            winner, candidates, decision, chosen.recalled, allowed, paths, chosen.advice.refused
        )

    def _attend(self, question: Question) -> tuple[list[Task], Allowance]:
        """A refusal comes first, then the thing under test, then the most valued goal."""
        tasks, on_trial = question.tasks, self._attempts.on_trial
        urgent = [task for task in tasks if self._safety.refuses(task, question.situation)]
        urgent += [task for task in tasks if task.entity and task.entity == on_trial]
        goal = max(tasks, key=lambda task: task.priority).goal
        in_view = urgent[:1] or [task for task in tasks if task.goal == goal]
        if self._first_steps.suits(in_view[0]):
            in_view = in_view[:1]
        each = max(len(task.places) for task in in_view) + _BESIDE_DELIVERIES
        hz, wanted = self._context.tick_hz, each * len(in_view)
        allowed = allowance(self._config, question.modulation, hz, wanted, self._observed_ms)
        return in_view[: max(1, allowed.candidates // each)], allowed

    def _plan(self, task: Task, question: Question) -> Thinking[_Weighed]:
        situation, state, modulation = question.situation, question.state, question.modulation
        planning = self._first_steps.candidates(task, situation, state, self._attempts, modulation)
        candidates, advice = yield from planning
        return _Weighed(task, self._shuffled(candidates), advice=advice)

    def _weigh(self, task: Task, question: Question) -> Thinking[_Weighed]:
        situation, modulation = question.situation, question.modulation
        attempts, workspace, generator = self._attempts, self._workspace, self._generator
        prospect, recalled = self._prospector.prospect(
            task, situation, question.state, attempts, modulation
        )
        yield _PROSPECT_WORK + _ATTRIBUTE_WORK * len(prospect.attributes)
        pressed = min(1.0, modulation.haste * len(question.tasks))
        ways = yield from generator.ways(prospect, modulation.weights, pressed)
        direct = self._shuffled(ways.direct)
        if len(direct) > 1:
            what_ifs = self._world.what_ifs(prospect.attributes)
            hippocampus.expand(direct, recalled, what_ifs, workspace.attention(), self._config)
        for candidate in direct:
            if (candidate.entity, candidate.place) in workspace.suggestions():
                candidate.terms["monologue"] = self._config.suggestion_value
                candidate.origin = "monologue"
            if (candidate.entity, candidate.place) in attempts.blocked:
                candidate.vetoed = "the body found no way there"
            candidate.vetoed = candidate.vetoed or self._opening.bar(candidate.place, situation)
        score(direct, modulation.weights)
        barred = dict(zip(prospect.places, prospect.barred, strict=True))
        open_ways = [each for each in direct if not barred.get(each.place or "")]
        probes = generator.probing(prospect, ways, best(open_ways)) if open_ways else []
        candidates = self._safety.screen([*direct, *probes], situation)
        leaving = generator.leaving(prospect, ways.leaving, task.entity in attempts.displaced)
        return _Weighed(task, [*candidates, leaving], prospect.attributes, recalled)

    def _shuffled(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """So that a tie favours none."""
        return [candidates[index] for index in self._rng.permutation(len(candidates))]

    def _order(self, weighed: Sequence[_Weighed], allowed: Allowance) -> int:
        if len(weighed) < 2:
            return 0
        steps = [best(c for c in item.candidates if not c.vetoed) for item in weighed]
        attributes = [item.attributes for item in weighed]
        discount = self._config.path_discount
        worths, paths = best_orders(steps, attributes, allowed.width, allowed.depth, discount)
        for item, worth in zip(weighed, worths, strict=True):
            for candidate in item.candidates:
                candidate.terms["lookahead"] = worth
        return paths
