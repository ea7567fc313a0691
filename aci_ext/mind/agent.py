"""ACI's mind: wake, tick, sleep, save."""

import gc
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Percept, SkillSpec
from aci_ext.interfaces.mind import Tick
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import MODULES, Context
from aci_ext.mind.cycle.loop import Loop
from aci_ext.mind.cycle.story import note_episode
from aci_ext.mind.parts import build_parts

_SHOWN_NODES = 300


class Agent:
    def __init__(self, config: MindConfig, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        self._store = store
        self._context = Context(
            skills=tuple(skills),
            seed=config.seed,
            device=config.device,
            disabled=_switched_off(config),
            tick_hz=config.tick_hz,
            realtime=config.realtime,
            life_episode=store.episodes_lived,
        )
        self.parts = build_parts(config, self._context, store)
        self._restore()
        self._loop = Loop(self.parts)

    def wake(self, life_episode: int) -> None:
        context, parts = self._context, self.parts
        context.life_episode, context.tick, context.time = life_episode, 0, 0.0
        context.work.clear()
        parts.memory.wake()
        parts.world_model.wake()
        parts.regulation.wake()
        parts.conversation.wake()
        parts.safety.wake()
        parts.wandering.wake()
        parts.monologue.wake()
        parts.knowledge.log.wake()
        parts.knowledge.chronicle.wake()
        self._loop = Loop(parts)
        _spare_the_collector()

    def tick(self, percept: Percept) -> Tick:
        return self._loop.tick(percept)

    def sleep(self) -> None:
        self._loop.flush()
        parts, tally = self.parts, self._loop.tally
        parts.regulation.sleep()
        summary = note_episode(parts.memory, parts.world_model, self._context.life_episode, tally)
        report = parts.memory.sleep(parts.regulation.modulation)
        parts.world_model.sleep(
            good=tally["accepted"] + tally["done"], bad=tally["rejected"] + tally["failed"]
        )
        parts.conversation.sleep()
        parts.monologue.sleep(summary, report.get("concepts_to_summarise", ()))

    def save(self, record: Mapping[str, Any]) -> None:
        with self._store.transaction():
            for name, part in self.parts.with_state():
                self._store.write_state(name, part.state())
            self.parts.memory.save()
            self.parts.knowledge.log.save(self._context.life_episode)
            self.parts.knowledge.chronicle.save()
            self._store.add_episode(record)

    def work_done(self) -> dict[str, int]:
        return {name: self._context.work[name] for name in MODULES if self._context.enabled(name)}

    def answer(self, question: str) -> str:
        return self.parts.conversation.answer(question)

    def learned_so_far(self) -> dict[str, Any]:
        """The part of `describe` that the trace follows from episode to episode."""
        world = self.parts.world_model
        return {"beliefs": list(map(vars, world.beliefs())), "contexts": world.contexts()}

    def describe(self) -> dict[str, Any]:
        parts = self.parts
        return {
            "episodes_lived": self._store.episodes_lived,
            **parts.memory.describe(),
            "beliefs": [asdict(belief) for belief in parts.world_model.beliefs()],
            "contexts": parts.world_model.contexts(),
            "carried": parts.world_model.judge.carried(),
            "schemas": parts.world_model.schemas.describe(),
            **parts.conversation.describe(),
            "self": parts.regulation.describe(),
            "graph": parts.memory.sample(_SHOWN_NODES),
            "llm": parts.monologue.describe(),
        }

    def close(self) -> None:
        self.parts.monologue.close()

    def _restore(self) -> None:
        for name, part in self.parts.with_state():
            state = self._store.read_state(name)
            try:
                if state is not None:
                    part.restore(state)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                message = f"The brain is damaged: its {name} cannot be read ({error!r})."
                raise InputError(message) from error


@cache
def _spare_the_collector() -> None:
    """Once, set aside all that importing made: a full pass over torch stalls a tick for 100 ms."""
    gc.freeze()


def _switched_off(config: MindConfig) -> frozenset[str]:
    """The disabled modules, and those that have nothing to work on without them."""
    off = set(config.disable)
    if config.llm.provider == "none":
        off.add("monologue")
    needs = {
        "causal": ("schemas", "surprise", "counterfactuals"),
        "memory": ("concepts",),
        "monologue": ("thought_buffer",),
    }
    return frozenset(off.union(*(needs.get(name, ()) for name in off)))
