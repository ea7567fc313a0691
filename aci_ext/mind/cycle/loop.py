"""One episode of the default-mode loop. `tick` reads as the ten stages, top to bottom.

Stage 8 tags what came of the last choice, so it runs as soon as that is perceived.
"""

from collections import Counter
from math import isfinite
from typing import Any

from aci_ext.interfaces.body import Percept
from aci_ext.interfaces.mind import Tick
from aci_ext.mind.cycle import chronicling
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.decisions import as_json
from aci_ext.mind.cycle.deliberation import Choice, Deliberation, Question
from aci_ext.mind.cycle.doubts import Doubts
from aci_ext.mind.cycle.executive import Executive
from aci_ext.mind.cycle.foraging import forage, unweighed_first
from aci_ext.mind.cycle.idling import Idling
from aci_ext.mind.cycle.perceive import Action, News, Perception
from aci_ext.mind.cycle.perseverance import Perseverance
from aci_ext.mind.cycle.regulation import TickFacts
from aci_ext.mind.cycle.rehearsal import Rehearsal
from aci_ext.mind.cycle.story import narrative_integrity
from aci_ext.mind.cycle.tagging import Tag, Tagger
from aci_ext.mind.cycle.workspace import Workspace
from aci_ext.mind.language.turns.remarks import Tidings
from aci_ext.mind.llm.monologue import Occasion
from aci_ext.mind.modulation import Modulation, Stimulus
from aci_ext.mind.parts import Parts
from aci_ext.mind.thought import Source, Step, Thought
from aci_ext.mind.world_model.surroundings import cue_facts

_ACTION_CLASSES = {
    "deliberate": "external_output",
    "wander": "memory_expansion",
    "nap": "modulation_adjust",
    "hold": "modulation_adjust",
}


class Loop:
    """It alone holds all the parts, and hands each stage those that it needs."""

    def __init__(self, parts: Parts) -> None:
        config, context, attempts = parts.config, parts.context, Attempts()
        world, memory, talk = parts.world_model, parts.memory, parts.conversation
        self._parts, self._sure_above = parts, config.world_model.sure_above
        self._perception = Perception(config.cycle, world.answering)
        self._workspace = Workspace(config.cycle)
        self._perseverance = Perseverance(
            config.self_model.competence, context, world, parts.regulation.competence
        )
        self._rehearsal = Rehearsal(context, memory.routines, config.memory.routines)
        self._idling = Idling(context, config.planning.tick_work)
        self._deliberation = Deliberation(
            config,
            context,
            world,
            memory,
            talk,
            parts.regulation,
            parts.safety,
            attempts,
            self._workspace,
            self._perseverance,
            self._rehearsal,
        )
        self._executive = Executive(
            context, self._perception, talk, parts.safety, memory, attempts, self._sure_above
        )
        self._doubts = Doubts(self._executive, config.safety.answer_wait)
        self._tagger = Tagger(context, world, memory, talk, parts.regulation)
        self._given_up = attempts.given_up
        self._busy = False
        self._stepped = False  # the last thing that it did was a step of a plan
        self.tally: Counter[str] = Counter()  # of actions: accepted, rejected, failed, done
        self._open_tasks = 0
        self._tasks_stale = False
        self._uncertainty = parts.world_model.outlook()
        self._integrity = 1.0
        self._trace: dict[str, Any] = {}
        self._felt: dict[str, float] = {}  # the next Stimulus

    def tick(self, percept: Percept) -> Tick:
        parts, trace = self._parts, self._begin(percept)
        percept = self._doubts.settled(percept)
        fault = percept.fault or ("" if isfinite(percept.time) else "the clock gives no time")

        news = self._perception.update(percept) if isfinite(percept.time) else News()  # stage 1
        if percept.cues.speech or news.changed or parts.conversation.pending:
            self._listen(percept, news)  # stages 2 and 3
        for action in news.judged:
            self._learn_late(action)
        if news.finished is not None:
            self._conclude(news.finished)  # stage 8, for the last choice
        if fault:
            trace.update(stage="hold", fault=fault)
            self._felt["danger"] = 1.0
        stimulus = self._stimulus(percept)
        modulation = parts.regulation.modulate(stimulus)

        free = not (percept.busy or fault or self._perception.action)
        choice = self._decide(modulation) if free else None  # stages 4 to 7
        self._reflect(stimulus, modulation, choice)  # stages 9 and 10

        intents = self._executive.take_intents()
        self._report("unspoken", self._executive.take_unspoken())
        trace["levels"], trace["affect"] = modulation.levels, modulation.affect
        trace["metrics"] = parts.regulation.close_tick(self._facts(percept, choice))
        trace["metrics"]["latency_ms"] = choice.allowed.latency_ms if choice else 0.0
        if audit := parts.safety.take_log():
            trace["safety"] = audit
        waiting = self._tasks_stale or parts.conversation.pending or self._perception.action
        owed = self._perception.owed.is_awaited(parts.context.time)
        return Tick(intents, free and not (intents or waiting or owed), trace)

    def flush(self) -> None:
        """Learn from an action that the episode's end cut short, and from that end itself."""
        action, perception = self._perception.action, self._perception
        if action is not None:
            self._learn(action)
        self._tagger.tag_unjudged(perception)
        self._rehearsal.sleep()
        self._perseverance.close(perception.situation)
        self._parts.world_model.look_back(perception.tracker.state)
        # An end in mid-motion is the clock's doing, and says nothing of the state.
        if (
            self._stepped
            and not self._busy
            and self._parts.conversation.tasks(perception.situation)
        ):
            self._parts.world_model.learn_ending(
                perception.tracker.evidence(self._sure_above), True
            )

    def _begin(self, percept: Percept) -> dict[str, Any]:
        context = self._parts.context
        context.tick += 1
        self._busy = percept.busy
        if isfinite(percept.time):
            context.time = percept.time
        self._workspace.advance(context.time)
        self._trace = {"tick": context.tick, "time": context.time, "stage": "idle"}
        if context.tick == 1:
            self._tasks_stale = True
            self._report("predictions", self._parts.world_model.take_episode_predictions())
        return self._trace

    def _listen(self, percept: Percept, news: News) -> None:
        speech, situation = percept.cues.speech, self._perception.situation
        self._parts.knowledge.chronicle.see(situation)
        heard = self._parts.conversation.hear(speech, situation)
        self._heed(heard.tidings)
        if speech:
            self._deliberation.forget()
        for reply in heard.replies:
            self._executive.say(reply)
        self._report("events", heard.events)
        if (speech or heard.events) and self._executive.reconsider(heard.halt):
            self._report("events", ["halted the running action"])
        self._tasks_stale = True
        self._trace["stage"] = "perceive"
        self._felt.update(
            social=float(bool(speech)),
            novelty=news.appeared / max(len(situation.entities), 1),
            danger=max(float(heard.danger), self._felt.get("danger", 0.0)),
        )

    def _heed(self, tidings: Tidings) -> None:
        world = self._parts.world_model
        for verdict in tidings.verdicts:
            world.tell_verdict(*verdict)
        if tidings.retry:
            world.try_again()
        if tidings.changed:
            world.expect_change()
        if tidings.retry or tidings.changed:
            self._parts.regulation.competence.take_heart()

    def _conclude(self, action: Action) -> None:
        self._learn(action)
        self._idling.take_up(self._parts.world_model.rethink())
        self._felt["progress"] = float(self._executive.close(action))

    def _learn(self, action: Action) -> None:
        modulation, tracker = self._parts.regulation.modulation, self._perception.tracker
        after = tracker.evidence(self._sure_above)
        result = self._tagger.tag(action, tracker.situation, after, modulation)
        if result.thought is None:
            return
        chronicle, context = self._parts.knowledge.chronicle, self._parts.context
        chronicling.write(
            chronicle, context, action, result.succeeded, result.thought, tracker.situation
        )
        tracker.suppose(result.supposed)
        if result.deed:
            tracker.remember(result.deed)
        self._stepped = action.candidate.typed
        verdict = {True: "accepted", False: "rejected", None: "done"}[action.accepted]
        self.tally[verdict if result.succeeded else "failed"] += 1
        self._take_in(result)

    def _learn_late(self, action: Action) -> None:
        situation, modulation = self._perception.situation, self._parts.regulation.modulation
        self._take_in(self._tagger.tag_late(action, situation, modulation))
        self.tally.update({"done": -1, "accepted" if action.accepted else "rejected": 1})
        self._deliberation.forget()

    def _take_in(self, result: Tag) -> None:
        assert result.thought is not None
        self._think(result.thought, self._parts.regulation.modulation)
        self._report("events", [result.thought.text])
        self._report("predictions", result.predictions)
        self._felt.update(
            reward=result.reward,
            reward_error=result.reward_error,
            surprise=result.surprise,
            failure=float(not result.succeeded),
        )

    def _stimulus(self, percept: Percept) -> Stimulus:
        felt, self._felt = self._felt, {}
        return Stimulus(
            effort=float(percept.busy),
            goal_pressure=self._open_tasks / (self._open_tasks + 1),
            uncertainty=self._uncertainty,
            **felt,
        )

    def _decide(self, modulation: Modulation) -> Choice | None:
        parts, situation = self._parts, self._perception.situation
        if modulation.sleep_due and parts.context.enabled("sleep"):
            parts.regulation.sleep(nap=True)
            parts.memory.sleep(modulation, nap=True)
            self._trace["stage"] = "nap"
            return None
        if not self._tasks_stale:
            return None
        if not situation.looked and parts.conversation.wants_look and self._executive.look():
            self._think(Thought("I will look first.", "selection", Source.INFERRED), modulation)
            return None
        self._perseverance.review(situation)
        tasks = parts.conversation.tasks(situation)
        if situation.seek_reward:
            pay = parts.world_model.answering.pays
            tasks = forage(tasks, situation, parts.context.skills, self._given_up, pay)
        self._open_tasks, self._tasks_stale = len(tasks), bool(tasks)
        self._trace["goals"] = list(parts.conversation.goal_texts())
        if not tasks:
            self._uncertainty = 0.0
            self._perseverance.experiment(None, situation)
            return None
        if parts.context.enabled("safety"):
            tasks = self._doubts.sift(tasks, situation, parts.context.time)
        if not tasks:  # it is looking again, or waiting for an answer
            return None
        tasks = self._perseverance.in_turn(tasks, situation)
        parts.world_model.retries.patience = modulation.patience
        state = self._perception.tracker.state
        speaker = max(tasks, key=lambda task: task.priority).speaker
        parts.world_model.orient(situation, cue_facts(speaker, self._perception.lights()))
        tasks = unweighed_first(tasks, situation, parts.world_model.to_compare())
        question = Question(tasks, situation, state, modulation)
        choice = self._deliberation.think(question)
        if choice is None:
            self._trace["stage"] = "think"
            return None
        self._executive.carry_out(choice, modulation.vigour)
        stuck = choice.winner.skill and choice.decision.obstacle and not choice.refused
        self._perseverance.experiment(choice.winner.task if stuck else None, situation)
        if self._perception.action:
            self._perception.action.cues = parts.world_model.cues
        self._idling.take_up(self._deliberation.look_ahead(choice.winner, question))
        self._record(choice, modulation)
        return choice

    def _record(self, choice: Choice, modulation: Modulation) -> None:
        winner, decision, cases = choice.winner, choice.decision, choice.recalled.cases
        p = winner.p_success * (1.0 if winner.p_accepted is None else winner.p_accepted)
        self._uncertainty = 1.0 if winner.role == "probe" else min(1.0, 1.5 * (1 - p))
        if self._parts.safety.refused_just_now:
            self._felt["danger"] = 1.0
        self._parts.knowledge.log.add(decision)
        self._integrity = narrative_integrity(self._parts.memory, decision)
        text = f"I will {winner.text}: {decision.why}."
        evidence = decision.options[0].evidence
        self._think(Thought(text, "selection", Source.INFERRED, 0.8, evidence), modulation)
        found = [case.relevance for case in cases if case.relation != "concept"]  # that is always 1
        self._trace.update(
            stage="deliberate",
            decision=as_json(decision),
            weights=modulation.weights,
            memories=self._parts.knowledge.texts(decision),
            recall={"cases": len(cases), "relevance": sum(found) / max(len(found), 1)},
            paths=choice.paths,
        )

    def _reflect(self, stimulus: Stimulus, modulation: Modulation, choice: Choice | None) -> None:
        parts, idle = self._parts, self._trace["stage"] == "idle"
        interrupted = bool(stimulus.social or stimulus.danger)
        if idle and not interrupted:
            self._idling.step()
        musing = parts.wandering.step(
            modulation, idle=idle, uncertainty=self._uncertainty, interrupted=interrupted
        )
        if musing is not None:
            self._trace["stage"] = "wander" if idle else self._trace["stage"]
            self._think(musing.thought, modulation)
            self._felt.update(thought_valence=musing.valence, thought_arousal=musing.arousal)

        if choice is not None:
            occasion = Occasion(choice.decision, choice.recalled, self._workspace.thoughts)
            parts.monologue.prompt(occasion, modulation)
        reflection = parts.monologue.step(stimulus)
        if reflection is not None:
            self._trace["monologue"] = reflection.record
            if reflection.thought and self._think(reflection.thought, modulation, reflection.steps):
                self._felt.update(
                    thought_valence=reflection.valence, thought_arousal=reflection.arousal
                )

    def _think(
        self, thought: Thought, modulation: Modulation, steps: tuple[Step, ...] = ()
    ) -> bool:
        admitted = self._workspace.offer(thought, modulation.attention_threshold, steps)
        if admitted:
            self._trace["thought"] = vars(thought)
        return admitted

    def _facts(self, percept: Percept, choice: Choice | None) -> TickFacts:
        conversation = self._parts.conversation
        imagined = choice is not None and choice.winner.origin == "what_if"
        usual = _ACTION_CLASSES.get(self._trace["stage"], "internal_reflection")
        return TickFacts(
            action_class="counterfactual_eval" if imagined else usual,
            chosen=choice.winner if choice else None,
            candidates=choice.candidates if choice else (),
            open_goals=self._open_tasks,
            busy=percept.busy,
            safety_penalty=self._parts.safety.penalty(choice.winner) if choice else 0.0,
            latency_pressure=choice.allowed.pressure if choice else 0.0,
            trust_error=conversation.trust_error,
            epv=conversation.epv,
            narrative_integrity=self._integrity,
        )

    def _report(self, key: str, items: Any) -> None:
        if items:
            self._trace.setdefault(key, []).extend(items)
