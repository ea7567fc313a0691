"""The inner monologue: a language model that thinks aloud beside the cycle, and only advises.

What it says is imagined. It competes for the workspace, and from there can weight recalled cases
and tip a near tie between candidates that safety has still to pass. It is never evidence.
"""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import asdict, dataclass, replace
from typing import Any

from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context, State
from aci_ext.mind.llm import monologue_prompts as prompts
from aci_ext.mind.llm.client import Reply, Request
from aci_ext.mind.llm.jobs import Jobs
from aci_ext.mind.llm.monologue_reply import Said, read_reply, text_of
from aci_ext.mind.llm.thought_buffer import Remark, ThoughtBuffer
from aci_ext.mind.llm.translator import LlmTranslator
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.modulation import Modulation, Stimulus
from aci_ext.mind.thought import Decision, Source, Step, Thought

_SHOWN = {"condensed": 3, "expanded": 6, "dialogic": 6}  # memories, steps and claims
_CONCEPTS_A_SLEEP = 3
_COUNTS = ("asked", "answered", "stale", "failed")


@dataclass(frozen=True)
class Occasion:
    decision: Decision
    recalled: Recollection
    workspace: Sequence[Thought]


@dataclass(frozen=True)
class Reflection:
    record: dict[str, Any]  # for the trace
    thought: Thought | None = None
    steps: tuple[Step, ...] = ()
    valence: float = 0.0
    arousal: float = 0.0


@dataclass(frozen=True)
class _Asked:
    job: Future[Reply]
    mode: str  # or "sleep"
    turn: str  # "query" or "think"
    topic: prompts.Topic
    steps: tuple[Step, ...]
    adversarial: bool
    at: tuple[int, int, float]  # life episode, tick, time


class Monologue:
    def __init__(self, config: MindConfig, context: Context, memory: Memory) -> None:
        self._config, self._context, self._memory = config.llm, context, memory
        self._temperament = (
            f"I weigh rewards {config.temperament.reward_sensitivity:.1f} and threats "
            f"{config.temperament.threat_sensitivity:.1f} times as much as most"
        )
        self._jobs = None if config.llm.provider == "none" else Jobs(config.llm, context)
        self.translator = LlmTranslator(config.llm, context, self._jobs) if self._jobs else None
        self._buffer = ThoughtBuffer(config.llm.buffer_size, config.llm.affect_gain)
        self._prompts = 0
        self._asked: _Asked | None = None
        self._outwaited: Future[Reply] | None = None
        self._overnight: list[Reflection] = []  # for the next episode's trace
        self._mode, self._surprised = "condensed", False

    def wake(self) -> None:
        self._mode, self._surprised = "condensed", False
        if self.translator:
            self.translator.wake()

    def prompt(self, occasion: Occasion, modulation: Modulation) -> None:
        """Start to think about a decision, unless the last thought has not come back yet."""
        if not self._free():
            return
        decision, mode = occasion.decision, self._choose_mode(occasion, modulation)
        winner, shown = decision.options[0], _SHOWN[mode]
        later = [
            option
            for option in decision.options
            if option.role == "deliver"
            and (winner.role == "probe" or option.detail["entity"] != winner.detail["entity"])
        ]
        # In the order of their words: the order of their scores would give the answer away.
        later = sorted(later[:shown], key=lambda option: option.text)
        affect = ", ".join(f"{name} {value:.1f}" for name, value in modulation.affect.items())
        topic = prompts.Topic(
            doing=winner.text,
            memories={case.id: case.text for case in occasion.recalled.cases[:shown]},
            steps=[option.text for option in later],
            workspace=[t.text for t in occasion.workspace if t.source is Source.OBSERVED][:2],
            manner=f"{self._temperament}; {affect}",
        )
        steps = tuple((option.detail["entity"], option.detail["place"]) for option in later)
        self._prompts += 1
        adversarial = self._prompts % self._config.adversarial_every == 0
        turn = "query" if mode == "dialogic" and topic.memories else "think"
        self._ask(mode, turn, topic, steps, adversarial)

    def step(self, stimulus: Stimulus) -> Reflection | None:
        """The reply that is due in this tick, if any. Only lockstep ever waits."""
        self._surprised = self._surprised or stimulus.surprise > 0
        asked, config = self._asked, self._config
        if self._overnight:
            return self._overnight.pop(0)
        if asked is None:
            return None
        due = self._context.tick >= asked.at[1] + config.due_ticks
        return self._receive(asked) if (due if config.lockstep else asked.job.done()) else None

    def sleep(self, summary: str, concept_ids: Sequence[str]) -> None:
        """Reflect on the episode, and put the larger concepts into words."""
        self._hear_out()
        if not (self._free() and self._context.enabled("sleep")):
            return
        nodes = (self._memory.get(item) for item in concept_ids[:_CONCEPTS_A_SLEEP])
        concepts = {node.id: node.text for node in nodes if node}
        self._ask("sleep", "think", prompts.Topic(summary, concepts, (), (), ""), (), False)
        self._hear_out()

    def describe(self) -> dict[str, Any]:
        if self._jobs is None:
            return {}
        counts = {name: self._jobs.counts[name] for name in _COUNTS}
        silent = "no reply had come when the run ended" if self._asked else ""
        return {
            "model": self._config.model,
            **counts,
            "last_error": self._jobs.last_error or ("" if counts["answered"] else silent),
            "recent_thoughts": self._buffer.texts,
        }

    def state(self) -> State:
        return {"prompts": self._prompts, "buffer": self._buffer.state()}

    def restore(self, state: State) -> None:
        self._prompts = int(state["prompts"])
        self._buffer.restore(state["buffer"])

    def close(self) -> None:
        self._asked = None

    def _hear_out(self) -> None:
        """A headless run outpaces any model, so it gives each reply a while at the reset."""
        config = self._config
        patience = None if config.lockstep else 0 if self._context.realtime else config.sleep_wait
        while (asked := self._asked) and asked.job is not self._outwaited:
            if not wait([asked.job], patience).done:
                self._outwaited = asked.job
            elif reflection := self._receive(asked):
                self._overnight.append(Reflection(reflection.record))

    def _free(self) -> bool:
        wanted = self._jobs is not None and not self._jobs.resting
        return wanted and self._context.enabled("monologue") and self._asked is None

    def _choose_mode(self, occasion: Occasion, modulation: Modulation) -> str:
        arousal, winner = modulation.affect["arousal"], occasion.decision.options[0]
        unfamiliar = self._context.enabled("memory") and not occasion.recalled.cases
        conflict = any(option.vetoed for option in occasion.decision.options)
        if arousal > self._config.aroused_above or self._surprised or unfamiliar or conflict:
            self._mode = "expanded"
        elif arousal < self._config.calm_below:
            self._mode = "condensed"
        self._surprised = False
        return "dialogic" if winner.detail["plan"] else self._mode

    def _ask(
        self, mode: str, turn: str, topic: prompts.Topic, steps: tuple[Step, ...], adversarial: bool
    ) -> None:
        assert self._jobs is not None
        context, caps = self._context, vars(self._config.tokens)
        recent = self._buffer.texts if context.enabled("thought_buffer") else []
        request: Request
        if mode == "sleep":
            request = prompts.reflecting(topic.doing, topic.memories, recent, caps["expanded"])
        elif turn == "query":
            request = prompts.querying(topic, recent, caps[mode])
        else:
            request = prompts.thinking(topic, recent, adversarial, _SHOWN[mode] // 3, caps[mode])
        at = (context.life_episode, context.tick, context.time)
        self._asked = _Asked(self._jobs.start(request), mode, turn, topic, steps, adversarial, at)

    def _receive(self, asked: _Asked) -> Reflection | None:
        assert self._jobs is not None
        reply, self._asked, context = asked.job.result(), None, self._context
        record: dict[str, Any] = {"mode": asked.mode, "adversarial": asked.adversarial}
        said = read_reply(reply.data or {}, asked.topic.memories, len(asked.steps))
        if reply.data is None or (said is None and asked.turn == "think"):
            self._jobs.fail(reply.error or "the reply holds no thought")
            return Reflection(record | {"error": self._jobs.last_error})
        self._jobs.succeed()
        episode, _, time = asked.at
        late = episode != context.life_episode or context.time - time > self._config.stale_after
        if late and asked.mode != "sleep":
            self._jobs.counts["stale"] += 1
            return Reflection(record | {"stale": True})
        if asked.turn == "query" or said is None:
            topic = self._looked_up(asked.topic, reply.data.get("look_up"))
            self._ask(asked.mode, "think", topic, asked.steps, asked.adversarial)
            return None
        summaries = reply.data.get("summaries")
        if asked.mode == "sleep" and isinstance(summaries, dict):
            for concept in asked.topic.memories:
                if text := text_of(summaries.get(concept)):
                    self._memory.set_summary(concept, text)
        return self._reflection(said, asked, record)

    def _looked_up(self, topic: prompts.Topic, wanted: object) -> prompts.Topic:
        """The topic, with the graph's neighbours of the memories that the model asked for."""
        names = [text_of(item) for item in wanted[:3]] if isinstance(wanted, list) else []
        linked = {
            node.id: node.text
            for name in names
            if name in topic.memories
            for node in self._memory.linked(name)[:3]
        }
        return replace(topic, memories={**topic.memories, **linked})

    def _reflection(self, said: Said, asked: _Asked, record: dict[str, Any]) -> Reflection:
        context, push = self._context, (0.0, 0.0)
        context.work["monologue"] += 1
        looping = False
        if context.enabled("thought_buffer"):
            context.work["thought_buffer"] += 1
            looping = self._buffer.add(Remark(said.thought, said.valence))
            push = self._buffer.push()
        grounded = any(claim.memory for claim in said.claims)
        record |= {
            "text": said.thought,
            "speculation": not grounded,
            "claims": [asdict(c) | {"speculation": c.memory is None} for c in said.claims],
            "suggestion": asked.topic.steps[said.next_step - 1] if said.next_step else None,
            "loop_broken": looping,
        }
        if looping:
            return Reflection(record)
        text = said.thought if grounded else f"(speculation) {said.thought}"
        salience = 0.7 if grounded else 0.4
        thought = Thought(text, "monologue", Source.IMAGINED, salience, said.endorsed)
        steps = asked.steps[said.next_step - 1 : said.next_step] if said.next_step else ()
        return Reflection(record, thought, steps, *push)
