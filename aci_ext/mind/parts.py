"""Builds the mind's modules from config, with users' replacements."""

from dataclasses import dataclass
from typing import Any, TypeVar

from aci_ext import plugins
from aci_ext.errors import InputError, suggest
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.regulation import Regulation
from aci_ext.mind.cycle.wandering import Wandering
from aci_ext.mind.knowledge import Knowledge
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.llm.monologue import Monologue
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.world_model.model import WorldModel

Part = TypeVar("Part")

# What `replace` may name. A replacement takes the same arguments, and is usually a subclass.
_SAVED = ("world_model", "regulation", "conversation", "safety", "monologue")
_REPLACEABLE = ("memory", "wandering", *_SAVED)


@dataclass(frozen=True)
class Parts:
    config: MindConfig
    context: Context
    memory: Memory
    world_model: WorldModel
    regulation: Regulation
    conversation: Conversation
    safety: Safety
    wandering: Wandering
    monologue: Monologue
    knowledge: Knowledge

    def with_state(self) -> list[tuple[str, Any]]:
        """The parts that have `state` and `restore`. Memory writes its own tables."""
        return [(name, getattr(self, name)) for name in _SAVED]


def build_parts(config: MindConfig, context: Context, store: BrainStore) -> Parts:
    for name in config.replace:
        if name not in _REPLACEABLE:
            raise InputError(f"replace.{name}: no such part. {suggest(name, _REPLACEABLE)}")

    def part(name: str, usual: type[Part]) -> type[Part]:
        target = config.replace.get(name)
        return plugins.load_class(target, f"replace.{name}", usual) if target else usual

    memory = part("memory", Memory)(config.memory, context, store)
    world_model = part("world_model", WorldModel)(config.world_model, context)
    regulation = part("regulation", Regulation)(config, context)
    knowledge = Knowledge(store, world_model, memory, regulation, context)
    monologue = part("monologue", Monologue)(config, context, memory)
    return Parts(
        config=config,
        context=context,
        memory=memory,
        world_model=world_model,
        regulation=regulation,
        conversation=part("conversation", Conversation)(
            config, context, memory, knowledge, monologue.translator
        ),
        safety=part("safety", Safety)(config.safety, context),
        wandering=part("wandering", Wandering)(config, context, memory),
        monologue=monologue,
        knowledge=knowledge,
    )
