"""ACI's language, lent to the baselines, so that a comparison is about learning alone."""

from collections.abc import Sequence
from typing import Any

from aci_ext.interfaces.body import Attributes, Effect, Intent, Percept
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context
from aci_ext.mind.language.chronicle import Chronicle
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.thought import Belief, Decision, Situation, Task
from aci_ext.mind.world_model.hints import Hints

_STATE = "baseline.orders"


class _NoKnowledge:
    decisions: Sequence[Decision] = ()
    place_names: Sequence[str] = ()

    def __init__(self, context: Context) -> None:
        self.chronicle, self.hints = Chronicle(BrainStore.in_memory(), context), Hints()

    def changes(self) -> list[int]:
        return []

    def latest_decisions(self) -> list[Decision]:
        return []

    def beliefs(self) -> list[Belief]:
        return []

    def what_if(self, attributes: Attributes, place: str) -> None:
        return None

    def self_description(self) -> dict[str, Any]:
        return {}


class Orders:
    def __init__(self, config: MindConfig, context: Context, store: BrainStore) -> None:
        context.disabled = frozenset({"memory", "concepts", *config.disable})
        self._context, self._store = context, store
        self._memory = Memory(config.memory, context, store)
        self._conversation = Conversation(config, context, self._memory, _NoKnowledge(context))
        if (state := store.read_state(_STATE)) is not None:
            self._conversation.restore(state)

    @property
    def pending(self) -> bool:
        return self._conversation.pending

    def wake(self) -> None:
        self._memory.wake()
        self._conversation.wake()
        self._has_looked = False

    def hear(
        self, percept: Percept, situation: Situation, changed: bool, running: Task | None
    ) -> list[Intent]:
        """Replies, and a halt if the running task is no longer wanted."""
        speech = percept.cues.speech
        if not (speech or changed or self.pending):
            return []
        heard = self._conversation.hear(speech, situation)
        intents = [self._intent(Effect.SPEAK, reply) for reply in heard.replies]
        if speech and running and percept.busy:
            wanted = [(task.entity, task.places) for task in self._conversation.tasks(situation)]
            if heard.halt or (running.entity, running.places) not in wanted:
                intents.append(self._intent(Effect.HALT))
        return [intent for intent in intents if intent]

    def look(self, situation: Situation) -> Intent | None:
        if situation.looked or self._has_looked or not self._conversation.wants_look:
            return None
        self._has_looked = True
        return self._intent(Effect.OBSERVE)

    def next_task(self, situation: Situation) -> Task | None:
        """The first that the rules allow, and that needs no plan."""
        for task in self._conversation.tasks(situation):
            entity = situation.entities.get(task.entity or "")
            closed = task.places and set(task.places) <= set(situation.rules.closed_places)
            forbidden = entity and situation.rules.forbids(entity.attributes)
            if task.skill and not (closed or forbidden):
                return task
            self.settle(task, "refused")
        return None

    def settle(self, task: Task, status: str) -> None:
        self._conversation.settle(task, status)

    def sleep(self) -> None:
        self._conversation.sleep()

    def save(self) -> None:
        self._store.write_state(_STATE, self._conversation.state())

    def describe(self) -> dict[str, Any]:
        return self._conversation.describe()

    def _intent(self, effect: Effect, text: str = "") -> Intent | None:
        skill = self._context.skill_for(effect)
        return Intent(skill.name, text=text) if skill else None
