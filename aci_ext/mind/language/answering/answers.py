"""Hands each question to whatever can answer it from the scene or the record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Effect, Entity
from aci_ext.mind.context import Context
from aci_ext.mind.goals.book import GoalBook
from aci_ext.mind.language.answering import (
    about_goals,
    about_lessons,
    about_past,
    about_people,
    about_scene,
    about_today,
    about_world,
)
from aci_ext.mind.language.answering.about_itself import Itself
from aci_ext.mind.language.answering.known import Known
from aci_ext.mind.language.answering.looking import Look, Unweighed, names, place_names
from aci_ext.mind.language.answering.reasons import Reasons
from aci_ext.mind.language.answering.recollection import Recollection
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.grounding import binned, matching
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.paraphrase import kind
from aci_ext.mind.language.reading import arithmetic
from aci_ext.mind.language.reading.questions import ID
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Question, Tag, Things, Words
from aci_ext.mind.language.turns.declining import Declined
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.lessons import Lessons
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation

_COURTESIES = {
    "thanks": "You are welcome.",
    "praise": "Thank you.",
    "hello": "Hello.",
    "bye": "Goodbye.",
    "filler": "I am listening.",
}
_ONLY = "I know only this table, what I have done at it, and what I have been told."
_LOOKS_BACK = frozenset(
    "did was were had ever remember recall remind said told say when "  # noqa: SIM905
    "happened about".split()
)
_OF_ITSELF = "I do not know that of myself. I am a program that runs a robot."
_AT_REST = "I do not know: I am not looking at a table now."
_RECAP = ("what", "have", "you", "done", "so", "far")
_NOT_RECORDED = ("changes", "plan", "bans")
_ABOUT_THE_SCENE = ("name", "quality", "place", "verb", "rule")


def _looks_back(words: Words) -> bool:
    return words[0] in ("have", "has") or not _LOOKS_BACK.isdisjoint(words)


class Answer(NamedTuple):
    lines: list[str]
    about: Sequence[str] = ()  # the entities that "it" will mean next
    unweighed: Sequence[str] = ()  # those that it offers to weigh


@dataclass(frozen=True)
class Sources:
    memory: Memory
    known: Known
    lexicon: Lexicon
    book: GoalBook
    identity: Identity
    lessons: Lessons


class Answers:
    def __init__(self, config: LanguageConfig, context: Context, sources: Sources) -> None:
        self._context, self._memory, self._known = context, sources.memory, sources.known
        self._lexicon, self._book = sources.lexicon, sources.book
        self._identity, self._lessons = sources.identity, sources.lessons
        self._past = about_past.Past(
            self._known.chronicle, self._lessons.words_for, self._memory.get
        )
        self.recollection = Recollection(config, context, self._memory, self._known)
        self._itself = Itself(context, self._memory, self._known, self._lexicon)

    def to(
        self, question: Question, situation: Situation, asker: str = "", focus: Sequence[str] = ()
    ) -> Answer:
        """In real time, a search by meaning gives no sentence now: see `Recollection.collect`."""

        def told(entity: Entity) -> list[str]:
            return about_lessons.told(self._lessons.about(entity, situation))

        look = Look(self._dated(question), situation, focus, told)
        try:
            lines = self._lines(look, asker)
        except Unweighed as lack:
            able = self._context.skill_for(Effect.PROBE) and situation.looked
            loose = [each.id for each in lack.entities if able and not binned(each, situation)]
            some = "them all" if lack.entities[2:] else names(lack.entities)
            text = f"I do not know: I have not weighed {some}.{' Shall I?' * bool(loose)}"
            return Answer([text], [each.id for each in lack.entities], loose)
        if not look.about and question.things and situation.looked:
            look.about = matching(Things(question.things), look.pool, situation)
        return Answer(lines, [entity.id for entity in look.about])

    def _lines(self, look: Look, asker: str) -> list[str]:
        question, situation = look.question, look.situation
        if question.tag is Tag.MATH:
            return [arithmetic.solve(question.topic)]
        if question.topic in _COURTESIES:
            return [_COURTESIES[question.topic]]
        reasons = Reasons(self._context, self._memory, self._known, self._book)
        if ids := [
            each for each in ID.findall(question.text.lower()) if each not in question.named
        ]:
            return [line for item in ids[:3] for line in reasons.about_id(item, question)]
        people = about_people.named(
            question.text, self._identity, asker * (question.topic in ("trust", "knows"))
        )
        if people and question.topic == "knows":
            standing = {goal.memory: goal.text for goal in self._book.open("standing")}
            return about_people.knowledge(people[0], self._identity, standing)
        if question.topic == "trust" or (people and question.topic in ("beliefs", "self")):
            if question.strange and not people:
                return [f"I do not know anyone called {' '.join(question.strange)}."]
            return about_people.trust(people, self._identity, reasons.lookup)
        explains = question.tag is Tag.EXPLAIN and question.topic != "obstacle"
        if not explains and (lines := about_lessons.answer(question, self._lessons, asker)):
            return lines
        if situation.looked and (text := about_today.answer(look, self._known)):
            return [text]
        recorded = question.tag is not Tag.EXPLAIN and question.topic not in _NOT_RECORDED
        compares = situation.looked and question.has("^ which * was|were * heav~|light~")
        if (
            recorded
            and about_past.is_about(question)
            and not (compares and question.episode is None and not question.has("you|ever"))
        ):
            return self._past.answer(question)
        if compares or (question.topic == "scene" and situation.looked):
            return [about_scene.scene(look)]
        return self._by_topic(look, reasons) or self._failing_that(look)

    def _by_topic(self, look: Look, reasons: Reasons) -> list[str]:
        question = look.question
        asked = replace(question, things=(*question.strange, *question.things))
        if question.tag is Tag.EXPLAIN:  # a decision does not record the types of its things
            types = self._lexicon.type_words
            asked = replace(asked, things=tuple(w for w in asked.things if w not in types))
        handlers: dict[str, Callable[[], list[str]]] = {
            "why": lambda: reasons.why(asked),
            "doubt": lambda: reasons.doubt(asked),
            "plan": lambda: reasons.plans().plan(question),
            "step": lambda: reasons.plans().step(
                replace(asked, things=tuple(w for w in asked.things if w not in question.strange))
            ),
            "obstacle": lambda: (
                about_goals.barring(asked, self._book)
                or reasons.plans().obstacle(asked)
                or reasons.why(asked)
            ),
            "what_if": lambda: self._what_if(look),
            "beliefs": lambda: self._beliefs_about(asked, look),
            "scene": lambda: self._past.answer(question) if question.things else [_AT_REST],
            "changes": lambda: self._changes(question),
            "episode": lambda: self.recollection.episode(question),
            "goals": lambda: about_goals.goals(question, self._book),
            "bans": lambda: about_goals.bans(self._book, look.situation.rules),
            "self": lambda: self._itself.story()[
                : 1 if look.situation.looked or look.has("name") else None
            ],
            "state": self._itself.state,
            "skills": lambda: [
                "Yes. "
                * bool(question.roles == ("deliver",) and self._context.skill_for(Effect.RELOCATE))
                + self._itself.abilities()
            ],
        }
        return handlers.get(question.topic, list)()

    def _failing_that(self, look: Look) -> list[str]:
        question, live = look.question, look.situation.looked
        words = (*question.strange, *question.things)
        general = question.topic == "beliefs" and not (words or question.unknown or question.place)
        if general and question.has("learn~|believe|belief~|rule~"):
            return ["Nothing yet: I have formed no belief, and have been taught nothing."]
        if question.has("i say|said|tell|told") and (told := self.recollection.told(question)):
            return told
        if live and question.has("^ what do|can you remember|recall $, done this before"):
            lived = self._context.life_episode - 1
            before = (
                f"I have lived {lived} episodes before this."
                if lived
                else "This is my first episode."
            )
            return [before, *self._past.answer(replace(question, words=_RECAP))]
        if (
            question.topic == "beliefs"
            and not question.has("^ who")
            and (words or question.has("go|belong~"))
            and (question.strange or not self.recollection.fits_any(question))
        ):
            subject = f"any {kind(Things(words))}" if words else "that"
            places = (
                f" I can put it in or on {place_names(list(look.situation.places))}: you choose."
            )
            willing = places * bool(look.situation.places and question.has("where|bin|place"))
            return [f"I do not know: I have no belief yet about {subject}.{willing}"]
        if question.words and not (
            question.things or question.place or _looks_back(question.words)
        ):
            if question.has("you|your|yourself") and not question.has("do you know|think"):
                return [f"{_OF_ITSELF} {self._itself.abilities()}"]
            return [f"I do not know. {_ONLY}"]
        asks = question.has("remember|recall|did|when|told|said|was|were|happened")
        if live and question.words and not (asks or question.mentions):
            return [f"I do not know. {_ONLY}"]
        return self.recollection.search_for(question, live=live)

    def _beliefs_about(self, question: Question, look: Look) -> list[str]:
        lines = about_world.beliefs(question, self._known) + self._taught(question)
        if look.situation.looked and look.has("know|think * about|of") and question.mentions:
            seen = about_scene.scene(look)
            return [seen, *(line for line in lines if line not in seen)]
        return lines or (
            self.recollection.told(question)
            if question.things and look.has("go|goes|belong~|should|rule~")
            else []
        )

    def declining(self, declined: Declined) -> str:
        return f"{declined.text} {self._itself.abilities()}" if declined.lists else declined.text

    def filled(self, reply: str, **said: str) -> str:
        """One of `chat.yaml`'s."""
        episode = self._context.life_episode
        return reply.format(abilities=self._itself.abilities(), episode=episode, **said)

    def _taught(self, question: Question) -> list[str]:
        words, lessons = {*question.things, *question.place}, self._lessons.of(*_ABOUT_THE_SCENE)
        return about_lessons.told([each for each in lessons if words <= set(meanings(each.text))])

    def _changes(self, question: Question) -> list[str]:
        if self._context.tick and not (self._known.changes() or question.has("rule~")):
            today = replace(question, words=_RECAP, episode=self._context.life_episode)
            return self._past.answer(today)
        return self.recollection.changes()

    def _dated(self, question: Question) -> Question:
        """Episodes that are counted back from the latest become life episodes."""
        if question.episode is None or not question.ago:
            return question
        # To a brain at rest, the last episode is the latest; to one at work, the one before.
        back = max(0, question.episode - (self._context.tick == 0))
        return replace(question, episode=self._context.life_episode - back)

    def _what_if(self, look: Look) -> list[str]:
        question = look.question
        attributes = self._lexicon.attributes(question.things)
        if not question.things and not question.strange:
            attributes = qualities(next((d.attributes for d in self._known.decisions[::-1]), {}))
        lines = about_world.what_if(question, attributes, self._known) if attributes else []
        if "probe" in question.roles:
            lines = about_world.beliefs(question, self._known)
        if lines and not question.strange:
            return lines
        if any(look.situation.places[name].final for group in look.places for name in group):
            return ["I would put it in, and it would stay there: I take nothing out of a bin."]
        willing = " Give it as an order, and I will try." * bool(look.named)
        return [f"I do not know: nothing that I have tried bears on that.{willing}"]
