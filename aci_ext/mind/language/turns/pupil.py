"""Takes in what it is taught, says what it made of it, and asks what a new word means."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import State
from aci_ext.mind.goals.holds import Hold, Holds
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.grounding import answers_to, known_things, matching, places_named
from aci_ext.mind.language.lexicon import Lexicon, Token
from aci_ext.mind.language.reading.macros import SLOT
from aci_ext.mind.language.text import meaning, meanings, turned
from aci_ext.mind.language.tree import (
    Control,
    Definition,
    Fragment,
    Mention,
    Naming,
    Note,
    Things,
    Words,
)
from aci_ext.mind.language.turns.dialogue import Dialogue
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.lessons import MOST_LESSONS, Lesson, Lessons
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Source
from aci_ext.mind.wording import called, looks


class Wondering(NamedTuple):
    """A word that it has asked about."""

    word: Words
    lesson: Naming | None = None  # that lacks only its thing
    speech: Speech | None = None  # to be read again once the word is known
    hold: Hold | None = None  # that was made for want of it


class Pupil:
    """Lives for one episode. Each way of learning returns whether the words were understood."""

    def __init__(
        self,
        lessons: Lessons,
        lexicon: Lexicon,
        memory: Memory,
        identity: Identity,
        dialogue: Dialogue,
        holds: Holds,
    ) -> None:
        self.lessons, self._lexicon, self._memory = lessons, lexicon, memory
        self._identity, self._dialogue, self._holds = identity, dialogue, holds
        self.wondering: Wondering | None = None
        self.again: list[Speech] = []
        self.latest: tuple[Lesson, int] | None = None  # and the number of orders given by then
        self._guarded: set[str] = set()

    def name(self, naming: Naming, who: str) -> bool:
        if not naming.word and self.wondering:
            naming = replace(naming, word=self.wondering.word)
        word, situation, say = " ".join(naming.word), self._dialogue.situation, self._say
        taught = [each for each in self.lessons.all if each.word == word]
        usual = all(map(self._lexicon.knows, meanings(word))) and not taught
        if not word or (usual and (naming.place or not naming.fact)):
            return say(f"'{word}' has a meaning already." if word else "Which word?", False)
        if naming.place:
            if not places_named(naming.place, situation):
                return say(f"I know no {' '.join(naming.place)}.", False)
            text = naming.text or f"the {' '.join(naming.place)} is called {word}"
            return (
                self.keep("place", word, {"place": list(naming.place)}, text, who)
                and not naming.fact
            )
        pool = known_things(situation).values()
        kinds, members = [], []
        for things in naming.things:
            near = [e for e in pool if not things.refers or e.id in self._dialogue.focus]
            found = matching(things, near, situation)
            by_words = things.words and not (things.rank or things.at or things.link)
            if things.number == "one" and (found[1:] or not (found or by_words)):
                self.wondering = Wondering(naming.word, naming)
                return say(f"Which thing do you mean by '{word}'?", False)
            seen = [Things(tuple(sorted(answers_to(looks(e.attributes))))) for e in found]
            kinds += [replace(things, number="all", count=0, hints=())] if by_words else seen
            members += found
        self._dialogue.focus = [entity.id for entity in members] or self._dialogue.focus
        pointed = any(things.refers for things in naming.things)
        names = (f"the {called(entity)}" for entity in members)
        subject = paraphrase.listed(
            names if pointed else map(paraphrase.noun_phrase, naming.things)
        )
        content = {"things": [asdict(each) for each in kinds]}
        if naming.negated:
            old = [each for each in taught if each.things == kinds]
            return bool(old) and self.forget(old)
        if not naming.fact:
            kind = "quality" if naming.quality else "name"
            return self.keep(kind, word, content, f"{subject} is called {word}", who)
        attributes = self._lexicon.attributes(meanings(word)) if usual else {}
        if known := [e for e in members if attributes and attributes.keys() <= e.attributes.keys()]:
            odd = [e for e in known if not answers_to(e.attributes) >= set(meanings(word))]
            if not odd:
                return say("Yes, so I find.", True)
            own = " ".join(str(odd[0].attributes[name]) for name in attributes)
            one = f"the {called(odd[0])}" if known[1:] else subject
            own = f"a {own}" if "shape" in attributes else own
            return say(f"To me, {one} is {own}.", False)
        text = naming.text or f"{subject} is {naming.article}{turned(naming.word)}"
        kept = self.keep("quality", word, content, text, who, caution="ask")
        return kept and bool(members)

    def define(self, definition: Definition, who: str) -> bool:
        verb = definition.verb or (self.wondering.word if self.wondering else ())
        word, body = " ".join(verb), " ".join(definition.body).replace(" ,", ",")
        if not verb or definition.trouble is not None:
            unknown = paraphrase.listed((f"'{w}'" for w in (definition.trouble or ())[:3]), "or")
            why = f" I do not know {unknown}." * bool(definition.trouble)
            return self._say(
                f"I could not follow what {f'{word!r}' if verb else 'that'} means.{why}", False
            )
        head = f"{word} something" if SLOT in definition.body else word
        text = f"to {head} means: {body.replace(SLOT, 'it')}"
        return self.keep("verb", word, {"body": list(definition.body)}, text, who)

    def note(self, note: Note, who: str) -> bool:
        text = turned(note.words)
        if note.name:
            self.keep("person", note.name.lower(), {}, f"your name is {note.name}", who)
        else:
            self.keep("note", "", {"things": list(map(asdict, note.things))}, text, who)
            self._dialogue.attend(note.things)
        return note.harmless

    def answered(self, fragment: Fragment, who: str) -> bool:
        """Whether the phrase was what it had asked for."""
        if self.wondering is None or fragment.mode:
            return False
        where, lesson = fragment.where, self.wondering.lesson or Naming(self.wondering.word)
        place = where.names[0] if where and len(where.names) == 1 else ()
        if not (place or fragment.things):
            return False
        self.name(replace(lesson, things=fragment.things, place=place), who)
        return True

    def keep(
        self, kind: str, word: str, content: State, text: str, who: str, caution: str = ""
    ) -> bool:
        if len(self.lessons.all) >= MOST_LESSONS:
            return self._say(f"I keep at most {MOST_LESSONS} lessons. Have me forget one.", False)
        trust = self._identity.trust(who)
        told, data = f"{who} told me this: {text}.", {"speaker": who, "trust": trust}
        memory = self._memory.note("lesson", told, data, source=Source.TOLD, keep=True)
        lesson = Lesson(kind, word, content, text, who, trust, memory, caution)
        self.lessons.add(lesson)
        self.latest = lesson, len(self._dialogue.given)
        self._dialogue.book.events.append(f"taught by {who}: {text}")
        self._relabel()
        if self.wondering and " ".join(self.wondering.word) in (word, f"{word}s"):
            self._holds.answer(list(filter(None, [self.wondering.hold])), leave=False)
            self.again += filter(None, [self.wondering.speech])
            self.wondering = None
        greeting = f"Hello, {word.title()}. " * (kind == "person")
        return self._say(f"{greeting}I will remember that {text}.", True)

    def meant(self, control: Control, tokens: Sequence[Token]) -> list[Lesson]:
        """Those that a "forget ..." is about: the one that it names, or the one just taught."""
        words = [word for token in tokens for word in token.text.split()]
        line = f" {' '.join(map(meaning, words))} "
        if (
            "forget" in words
            and re.search(" (?:taught|lessons|told|learned) ", f" {' '.join(words)} ")
            and {"all", "everything"} & {*words}
        ):
            return list(self.lessons.all)
        named = [
            e for e in self.lessons.all if e.word and f" {' '.join(meanings(e.word))} " in line
        ]
        about = {word for things in control.things for word in things.words}
        if about and "about" in words:
            named += [
                e for e in self.lessons.all if about <= {*meanings(e.text)} and e not in named
            ]
        named += self.lessons.of("person") if " my name " in line else []
        working = any(e.goal.open and e.left and not e.order.negated for e in self._dialogue.given)
        if "forget" in words and named and not working:
            return named
        fresh = self.latest is not None and self.latest[1] == len(self._dialogue.given)
        last = control == Control("cancel") or re.search(" (?:that|the) (?:name|word|fact) $", line)
        return [self.latest[0]] if self.latest and fresh and last else []

    def forget(self, lessons: list[Lesson]) -> bool:
        self.lessons.forget(lessons)
        self.latest = None
        self._relabel()
        return self._say(
            f"I have forgotten that {paraphrase.listed(e.text for e in lessons)}.", True
        )

    def guard(self) -> None:
        """A quality such as "fragile" may be a warning, so its bearers are held until it asks."""
        dialogue = self._dialogue
        for lesson in self.lessons.of("quality"):
            things = Things(meanings(lesson.word), hints=("one",))
            if not lesson.caution or lesson.word in self._guarded:
                continue
            if found := matching(
                things, known_things(dialogue.situation).values(), dialogue.situation
            ):
                self._guarded.add(lesson.word)
                cause = f"I was told that {lesson.text} [{lesson.memory}]."
                about = [Mention(things, False, 0, 0)]
                hold = self._holds.add(about, cause, lesson.speaker, 0, dialogue.situation)
                hold.question = f"Should I leave {'them' if found[1:] else 'it'} alone?"
                hold.on_answer = partial(self.settle, lesson.word)
                hold.goal.memory, ban = lesson.memory, hold.bans[0]
                ban.word, ban.unsaid = things.words, lesson.caution == "ask"
                if lesson.caution == "leave":
                    self._holds.answer([hold], leave=True)

    def settle(self, word: str, leave: bool) -> None:
        for lesson in self.lessons.of("quality"):
            if lesson.caution and meanings(lesson.word) == meanings(word):
                lesson.caution = "leave" * leave
                self._relabel()

    def _relabel(self) -> None:
        dialogue = self._dialogue
        dialogue.situation = self.lessons.labelled(replace(dialogue.situation, told={}))
        cautions = {lesson.word for lesson in self.lessons.all if lesson.caution}
        for word in self._guarded - cautions:
            self._holds.lift(meanings(word))
        self._guarded &= cautions
        self._holds.widen(dialogue.situation)
        self.guard()

    def _say(self, reply: str, understood: bool) -> bool:
        self._dialogue.replies.append(reply)
        return understood
