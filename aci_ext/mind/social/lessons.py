"""What people have taught it: names, qualities, verbs, rules and notes. They last in the brain."""

from dataclasses import dataclass, replace

from aci_ext.interfaces.body import Attributes, Entity
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import State
from aci_ext.mind.language.grounding import known_things, matching, places_named
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Things, Words, things_from
from aci_ext.mind.language.words import SCALES
from aci_ext.mind.thought import Situation

MOST_LESSONS = 500
_TERMINALS = {"name": "NOUN", "quality": "ADJECTIVE", "place": "PLACE"}
_SHAPE = {
    **dict.fromkeys(("kind", "word", "text", "speaker", "memory", "caution"), str),
    "content": dict,
    "trust": float,
}


@dataclass
class Lesson:
    kind: str  # "name", "quality", "place", "verb", "rule", "person" or "note"
    word: str
    content: State  # "things", "place" or "body", as the kind needs
    text: str  # a clause, such as "the blue cube is fragile"
    speaker: str
    trust: float  # in the speaker, at the time
    memory: str = ""
    caution: str = ""  # with such a thing: "ask" before touching it, "leave" it, or nothing

    @property
    def things(self) -> list[Things]:
        return [things_from(each) for each in self.content.get("things", ())]


class Lessons:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.all: list[Lesson] = []  # oldest first
        self._labelled: tuple[Situation, Situation] | None = None

    def of(self, *kinds: str) -> list[Lesson]:
        return [lesson for lesson in self.all if lesson.kind in kinds]

    def add(self, lesson: Lesson) -> None:
        """A quality may be of many things. Any other word has only its latest meaning."""
        for old in self.all:
            same = (old.kind, old.text) == (lesson.kind, lesson.text)
            lesson.caution = old.caution if same else lesson.caution
        self.forget([old for old in self.all if _replaces(lesson, old)])
        self.all.append(lesson)
        self._changed()

    def forget(self, lessons: list[Lesson]) -> None:
        self.all = [lesson for lesson in self.all if lesson not in lessons]
        self._changed()

    def labelled(self, situation: Situation) -> Situation:
        """With the taught words for each thing and place."""
        if self._labelled is None or self._labelled[0] is not situation:
            labelled = situation
            for lesson in self.of(*_TERMINALS):  # a later word may be taught by an earlier
                told = dict(labelled.told)
                for name in _bearers(lesson, labelled):
                    told[name] = told.get(name, frozenset()).union(*_forms(lesson))
                labelled = replace(situation, told=told)
            self._labelled = situation, labelled
        return self._labelled[1]

    def about(self, entity: Entity, situation: Situation) -> list[Lesson]:
        told = self.of("name", "quality", "note")
        return [e for e in told if any(matching(t, [entity], situation) for t in e.things)]

    def words_for(self, attributes: Attributes) -> frozenset[str]:
        alone = Situation({"": Entity("", attributes)})
        return self.labelled(alone).told.get("", frozenset())

    def _changed(self) -> None:
        self._labelled = None
        names = {form: _TERMINALS[e.kind] for e in self.of(*_TERMINALS) for form in _forms(e)}
        verbs = {tuple(each.word.split()): tuple(each.content["body"]) for each in self.of("verb")}
        self._lexicon.teach(names, verbs, {word for each in self.all for word in each.word.split()})

    def state(self) -> list[State]:
        return [dict(vars(lesson)) for lesson in self.all]

    def restore(self, state: list[State]) -> None:
        self.all = [Lesson(**each) for each in expect(state, [_SHAPE])]
        self._changed()
        self.words_for({})  # so that a damaged description is found now


def _forms(lesson: Lesson) -> list[Words]:
    """What is made of wood is wooden."""
    made = f"made of {lesson.word}" in lesson.text
    return [meanings(lesson.word), *[(f"{lesson.word}en",)] * made]


def _replaces(new: Lesson, old: Lesson) -> bool:
    if new.kind == old.kind and new.kind in ("quality", "rule", "note"):
        return (new.text, new.speaker) == (old.text, old.speaker)
    if new.kind == "person":
        return (old.kind, old.speaker) == (new.kind, new.speaker)
    return bool(new.word) and new.word == old.word and old.kind != "person"


def _bearers(lesson: Lesson, situation: Situation) -> list[str]:
    if lesson.kind == "place":
        return places_named(tuple(lesson.content["place"]), situation)
    pool = list(known_things(situation).values())
    if lesson.word in SCALES["weight"]:  # what it has felt for itself comes before hearsay
        pool = [entity for entity in pool if "weight" not in entity.attributes]
    return [entity.id for things in lesson.things for entity in matching(things, pool, situation)]
