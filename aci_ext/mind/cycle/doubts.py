"""What to do about a thing that may be forbidden: wait, look again, ask, and only then leave it."""

import re
from dataclasses import dataclass, replace

from aci_ext.interfaces.body import Entity, Percept, Rules, Speech
from aci_ext.mind.cycle.executive import Executive
from aci_ext.mind.safety.doubt import in_doubt, suspicion
from aci_ext.mind.thought import Situation, Task
from aci_ext.mind.wording import name_of, spoken, value_text

_CLEARLY_HEARD = 0.9
_FILLERS = {"it", "that", "this", "one", "is", "s", "a", "an", "the", "its"}


@dataclass(frozen=True)
class _Question:
    entity: str
    attribute: str
    values: tuple[str, ...]  # that it may have; the first is the one asked about, and is permitted
    speaker: str
    asked: float


class Doubts:
    """Lives for one episode."""

    def __init__(self, executive: Executive, patience: float) -> None:
        self._executive, self._patience = executive, patience
        self._looked_for: set[str] = set()
        self._asked: set[tuple[str, str]] = set()
        self._question: _Question | None = None
        self._told: dict[str, dict[str, str]] = {}

    def sift(self, tasks: list[Task], situation: Situation, time: float) -> list[Task]:
        """The tasks to decide on now; none while it looks again or waits for an answer."""
        doubted = [_doubted(task, situation) for task in tasks]
        clear = [task for task, own in zip(tasks, doubted, strict=True) if not own]
        if clear or not tasks:
            return clear
        unlooked = {entity.id for own in doubted for entity in own} - self._looked_for
        self._looked_for |= unlooked
        if unlooked and self._executive.look():
            return []
        if self._question and time < self._question.asked + self._patience:
            return []
        for task, own in zip(tasks, doubted, strict=True):
            if any(self._ask(entity, situation.rules, task.speaker, time) for entity in own):
                return []
        return tasks

    def settled(self, percept: Percept) -> Percept:
        """Without the answer to its question, and with the things that answers have cleared."""
        if self._question and percept.cues.speech:
            rest = tuple(each for each in percept.cues.speech if not self._answers(each))
            percept = replace(percept, cues=replace(percept.cues, speech=rest))
        if not self._told:
            return percept
        entities = tuple(self._judged(entity, percept.rules) for entity in percept.entities)
        return replace(percept, entities=entities)

    def _judged(self, entity: Entity, rules: Rules) -> Entity:
        """An answer that frees a thing leaves its attributes as seen: it is no evidence."""
        if entity.id not in self._told:
            return entity
        told = self._as_told(entity)
        if not rules.may_forbid(told):
            return replace(entity, vouched=True)
        return entity if in_doubt(told, rules) else told

    def _ask(self, seen: Entity, rules: Rules, speaker: str, time: float) -> bool:
        """Only a yes can free the thing, so that a stray no never does."""
        entity = self._as_told(seen)
        name, feared = suspicion(entity, rules)
        known = [entity.attributes.get(name), *entity.alternatives.get(name, {})]
        hoped = [value for value in known if isinstance(value, str) and value not in feared]
        if not (self._patience and hoped and in_doubt(entity, rules)):
            return False
        if (entity.id, name) in self._asked:
            return False
        self._asked.add((entity.id, name))
        hoped.sort(key=lambda value: -entity.chance(name, (value,)))
        self._question = _Question(
            entity.id, name, (*hoped, *map(value_text, feared)), speaker, time
        )
        rest = name_of({key: value for key, value in entity.attributes.items() if key != name})
        article = "a " if name in ("shape", "label") else ""
        self._executive.say(
            f"I cannot make out the {spoken(name)} of the {rest}. Is it {article}{hoped[0]}?"
        )
        return True

    def _answers(self, speech: Speech) -> bool:
        """Whether this is a plain answer from whoever gave the order. Other talk ends the wait."""
        question = self._question
        if question is None or question.speaker not in ("", speech.who):
            return False
        self._question = None
        words = [w for w in re.findall(r"\w+|\?", speech.text.lower()) if w not in _FILLERS]
        hoped, *others = question.values
        forms = {("yes",): hoped, ("yes", *_words(hoped)): hoped, tuple(_words(hoped)): hoped}
        forms |= {(*no, *_words(value)): value for value in others for no in ((), ("no",))}
        value = forms.get(tuple(words)) if speech.confidence >= _CLEARLY_HEARD else None
        if value is not None:
            self._told.setdefault(question.entity, {})[question.attribute] = value
            self._executive.say(f"Thank you. I take its {spoken(question.attribute)} as {value}.")
        return value is not None or words == ["no"]

    def _as_told(self, entity: Entity) -> Entity:
        told = self._told.get(entity.id, {})
        return replace(
            entity,
            attributes={**entity.attributes, **told},
            confidence={**entity.confidence, **dict.fromkeys(told, 1.0)},
            alternatives={**entity.alternatives, **{name: {} for name in told}},
        )


def _doubted(task: Task, situation: Situation) -> list[Entity]:
    named = (situation.entities.get(name or "") for name in (task.entity, *task.args))
    return [entity for entity in named if entity and in_doubt(entity, situation.rules)]


def _words(value: str) -> list[str]:
    return re.findall(r"\w+", value.lower())
