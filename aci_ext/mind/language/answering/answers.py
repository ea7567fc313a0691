"""Answers to questions, each read from the record and citing its ids."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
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
    why,
)
from aci_ext.mind.language.answering.known import Known, belief_text, cited, memory_text
from aci_ext.mind.language.answering.looking import Look, Unweighed, names, place_names, sentence
from aci_ext.mind.language.answering.plans import Plans
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.grounding import answers_to, binned, matching
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.paraphrase import kind, listed
from aci_ext.mind.language.reading import arithmetic
from aci_ext.mind.language.reading.questions import ID
from aci_ext.mind.language.text import meaning, meanings
from aci_ext.mind.language.tree import Question, Tag, Things, Words
from aci_ext.mind.language.turns.declining import Declined
from aci_ext.mind.memory.meaning import MeaningSearch
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.lessons import Lessons
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Belief, Decision, Situation, Source
from aci_ext.mind.wording import times

_COURTESIES = {
    "thanks": "You are welcome.",
    "praise": "Thank you.",
    "hello": "Hello.",
    "bye": "Goodbye.",
    "filler": "I am listening.",
}
_ABILITIES = {Effect.RELOCATE: "put things in places", Effect.PROBE: "weigh them"}
_ONLY = "I know only this table, what I have done at it, and what I have been told."
_LOOKS_BACK = frozenset(
    "did was were had ever remember recall remind said told say when "  # noqa: SIM905
    "happened about".split()
)
_OF_ITSELF = "I do not know that of myself. I am a program that runs a robot."
_AT_REST = "I do not know: I am not looking at a table now."
_UNCLAIMED = "As sure as I can be: I say only what I have seen, felt or been told."
_RECAP = ("what", "have", "you", "done", "so", "far")
_NOT_RECORDED = ("changes", "plan", "bans")
_MOST_LINES = 12
_ABOUT_THE_SCENE = ("name", "quality", "place", "verb", "rule")
_MOST_RECALLED = 4
_SEARCHED_LIVE = 2000  # the latest memories, so that a tick does not read the whole brain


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
        self.search = MeaningSearch(config.embedding_model, config.recall_candidates, meaning)
        self._beliefs: dict[str, Belief] | None = None  # by id, for one answer
        self.searching: list[Future[list[str]]] = []
        self._worker = ThreadPoolExecutor(1)  # its thread starts with the first job

    def to(
        self, question: Question, situation: Situation, asker: str = "", focus: Sequence[str] = ()
    ) -> Answer:
        """In real time, a search by meaning gives no sentence now: see `collect`."""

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
        self._beliefs = None
        if ids := [
            each for each in ID.findall(question.text.lower()) if each not in question.named
        ]:
            return [line for item in ids[:3] for line in self._about_id(item, question)]
        people = about_people.named(
            question.text, self._identity, asker * (question.topic in ("trust", "knows"))
        )
        if people and question.topic == "knows":
            standing = {goal.memory: goal.text for goal in self._book.open("standing")}
            return about_people.knowledge(people[0], self._identity, standing)
        if question.topic == "trust" or (people and question.topic in ("beliefs", "self")):
            if question.strange and not people:
                return [f"I do not know anyone called {' '.join(question.strange)}."]
            return about_people.trust(people, self._identity, self._lookup)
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
        return self._by_topic(look) or self._failing_that(look)

    def _by_topic(self, look: Look) -> list[str]:
        question = look.question
        asked = replace(question, things=(*question.strange, *question.things))
        if question.tag is Tag.EXPLAIN:  # a decision does not record the types of its things
            types = self._lexicon.type_words
            asked = replace(asked, things=tuple(w for w in asked.things if w not in types))
        handlers: dict[str, Callable[[], list[str]]] = {
            "why": lambda: self._why(asked),
            "doubt": lambda: self._doubt(asked),
            "plan": lambda: self._plans().plan(question),
            "step": lambda: self._plans().step(
                replace(asked, things=tuple(w for w in asked.things if w not in question.strange))
            ),
            "obstacle": lambda: (
                about_goals.barring(asked, self._book)
                or self._plans().obstacle(asked)
                or self._why(asked)
            ),
            "what_if": lambda: self._what_if(look),
            "beliefs": lambda: self._beliefs_about(asked, look),
            "scene": lambda: self._past.answer(question) if question.things else [_AT_REST],
            "changes": lambda: self._changes(question),
            "episode": lambda: self._episode(question),
            "goals": lambda: about_goals.goals(question, self._book),
            "bans": lambda: about_goals.bans(self._book, look.situation.rules),
            "self": lambda: self._self()[
                : 1 if look.situation.looked or look.has("name") else None
            ],
            "state": self._state,
            "skills": lambda: [
                "Yes. "
                * bool(question.roles == ("deliver",) and self._context.skill_for(Effect.RELOCATE))
                + self._abilities()
            ],
        }
        return handlers.get(question.topic, list)()

    def _failing_that(self, look: Look) -> list[str]:
        question, live = look.question, look.situation.looked
        words = (*question.strange, *question.things)
        general = question.topic == "beliefs" and not (words or question.unknown or question.place)
        if general and question.has("learn~|believe|belief~|rule~"):
            return ["Nothing yet: I have formed no belief, and have been taught nothing."]
        if question.has("i say|said|tell|told") and (told := self._told(question)):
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
            and (question.strange or not self._fits_any(question))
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
                return [f"{_OF_ITSELF} {self._abilities()}"]
            return [f"I do not know. {_ONLY}"]
        asks = question.has("remember|recall|did|when|told|said|was|were|happened")
        if live and question.words and not (asks or question.mentions):
            return [f"I do not know. {_ONLY}"]
        return self._recall(question, live=live)

    def _told(self, question: Question) -> list[str]:
        """The latest orders, advice and lessons that name what the question does."""
        nouns = set(question.things[1:][-1:])  # what was said of red things holds for a red cube
        kinds, about = ("order", "advice", "lesson"), {*question.things, *question.place}
        told = [node for kind in kinds for node in self._memory.nodes(kind, _SEARCHED_LIVE)]
        fitting = [node for node in told if about <= {*meanings(node.text)}]
        fitting = fitting or [
            n for n in told if (about - nouns) and about - nouns <= {*meanings(n.text)}
        ]
        latest = sorted(fitting, key=lambda node: int(node.id[1:]))[-_MOST_RECALLED:]
        return (
            []
            if question.strange
            else [cited(sentence(n.text.rstrip(".")), [n.id]) for n in latest]
        )

    def _beliefs_about(self, question: Question, look: Look) -> list[str]:
        lines = about_world.beliefs(question, self._known) + self._taught(question)
        if look.situation.looked and look.has("know|think * about|of") and question.mentions:
            seen = about_scene.scene(look)
            return [seen, *(line for line in lines if line not in seen)]
        return lines or (
            self._told(question)
            if question.things and look.has("go|goes|belong~|should|rule~")
            else []
        )

    def collect(self) -> list[str]:
        done = [job for job in self.searching if job.done()]
        self.searching = [job for job in self.searching if job not in done]
        return [" ".join(job.result()) for job in done]

    def declining(self, declined: Declined) -> str:
        return f"{declined.text} {self._abilities()}" if declined.lists else declined.text

    def filled(self, reply: str, **said: str) -> str:
        """One of `chat.yaml`'s."""
        episode = self._context.life_episode
        return reply.format(abilities=self._abilities(), episode=episode, **said)

    def _taught(self, question: Question) -> list[str]:
        words, lessons = {*question.things, *question.place}, self._lessons.of(*_ABOUT_THE_SCENE)
        return about_lessons.told([each for each in lessons if words <= set(meanings(each.text))])

    def _changes(self, question: Question) -> list[str]:
        episodes = self._known.changes()
        if self._context.tick and not (episodes or question.has("rule~")):
            today = replace(question, words=_RECAP, episode=self._context.life_episode)
            return self._past.answer(today)
        if not episodes:
            return ["No. I have noticed no change in the rules."]
        shown = listed(map(str, episodes[-_MOST_LINES:]))
        which = "episodes" if episodes[1:] else "episode"
        lines = [f"Yes, {times(len(episodes))}, as I judge it: in {which} {shown}."]
        held = [n for n in self._memory.nodes("episode", _SEARCHED_LIVE) if "belief" in n.data]
        before = [node for node in held if node.life_episode < episodes[-1]][-1:]
        after = [node for node in held if node.life_episode >= episodes[-1]][-1:]
        for when, nodes in (("Before the last", before), ("Since", after)):
            lines += [cited(f"{when}: {node.data['belief']}", [node.id]) for node in nodes]
        return lines

    def _lookup(self, item: str) -> str:
        if node := self._memory.get(item):
            return memory_text(node)
        if not item.startswith("b"):
            return ""
        if self._beliefs is None:
            self._beliefs = {belief.id: belief for belief in self._known.beliefs()}
        return belief_text(self._beliefs[item]) if item in self._beliefs else ""

    def _about_id(self, item: str, question: Question) -> list[str]:
        if decision := next((each for each in self._known.decisions if each.id == item), None):
            return self._explain(decision, question)
        if goal := next((each for each in self._book.goals if each.id == item), None):
            return [cited(f"T{goal.verdict[1:]}", [goal.id, goal.memory])]
        return [self._lookup(item) or f"I do not know {item}: I never had it, or have let it go."]

    def _dated(self, question: Question) -> Question:
        """Episodes that are counted back from the latest become life episodes."""
        if question.episode is None or not question.ago:
            return question
        # To a brain at rest, the last episode is the latest; to one at work, the one before.
        back = max(0, question.episode - (self._context.tick == 0))
        return replace(question, episode=self._context.life_episode - back)

    def _plans(self) -> Plans:
        episode = self._context.life_episode if self._context.tick else None
        goals = [goal for goal in self._book.goals if goal.content or goal.memory]  # no holds
        return Plans(self._known.latest_decisions(), goals, episode, self._lookup)

    def _why(self, question: Question) -> list[str]:
        if decision := why.choose(question, self._known.decisions):
            return self._explain(decision, question)
        if question.negated and self._context.tick and question.episode is None:
            return ["No order called for it, so I never weighed it up."]
        about = f" about any {kind(Things(question.things))}" if question.things else ""
        when = f" in episode {question.episode}" if question.episode is not None else ""
        return [f"I do not know: I have no record of such a decision{about}{when}."]

    def _doubt(self, question: Question) -> list[str]:
        decision = next(iter(self._known.latest_decisions()), None)
        return self._why(question) if decision and not why.had_no_choice(decision) else [_UNCLAIMED]

    def _explain(self, decision: Decision, question: Question) -> list[str]:
        goal = next((each for each in self._book.goals if each.id == decision.goal), None)
        node = self._memory.get(goal.memory) if goal else None
        order = cited(node.text, [node.id]) if node else ""
        lines = why.explain(decision, question, self._lookup, order)
        if goal and goal.memory and why.had_no_choice(decision):
            lines.insert(0, f"Because {goal.speaker} told me to {goal.text}.")
        return lines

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

    def _fits_any(self, question: Question) -> bool:
        words = set(question.things)
        return bool(words) and any(
            words <= answers_to({"text": node.text})
            for node in self._memory.nodes(limit=_SEARCHED_LIVE)
        )

    def _episode(self, question: Question) -> list[str]:
        now = self._context.life_episode
        number = now if question.episode is None else question.episode
        if now == 1 and question.ago and number < 1:
            return ["Nothing: this is my first episode."]
        if not 1 <= number <= now:
            return [f"I do not know: I have lived {now} episodes, and {number} is not one of them."]
        nodes = [
            node for node in self._memory.episode(number) if node.source is not Source.IMAGINED
        ]
        nodes = [node for node in nodes if node.kind not in ("chapter", "advice")]
        # Like actions are merged into one memory, so the episode's own note links to them.
        linked = [
            other for n in nodes if n.kind == "episode" for other in self._memory.linked(n.id)
        ]
        nodes = [n for n in linked if number in n.repeats and n not in nodes] + nodes
        lines = [cited(node.text, [node.id]) for node in nodes]
        told = {node.data.get("decision") for node in nodes if node.life_episode == number}
        texts = " ".join(lines)
        lines[:0] = [
            cited(f"I chose to {decision.options[0].text}", [decision.id])
            for decision in self._known.decisions
            if decision.life_episode == number
            and decision.id not in told
            and decision.options[0].text not in texts
        ]
        if not lines:
            gone = f"I do not know: I have kept nothing of episode {number}."
            return ["I have done nothing yet." if self._context.tick and now == 1 else gone]
        return [f"Episode {number}:", *lines[-_MOST_LINES:]]

    def _self(self) -> list[str]:
        about = self._known.self_description()
        lived = about.get("episodes_lived", 0)
        lines = [
            "I am ACI, a program that runs a robot and learns as it works."
            + f" I have lived {lived} episodes." * bool(lived)
        ]
        lines += [cited(node.text, [node.id]) for node in self._memory.narrative(3)]
        if values := about.get("values"):
            lines.append(f"My values: {listed(f'{k} {v:.2f}' for k, v in values.items())}.")
        return lines

    def _state(self) -> list[str]:
        affect = self._known.self_description().get("affect", {})
        signals = listed(f"{name} {level:.2f}" for name, level in affect.items())
        return [f"I make no claim to feelings or consciousness. My control signals are: {signals}."]

    def _abilities(self) -> str:
        skills = self._context.skills
        if not skills:
            return "I am at rest, with no body: I can only answer questions."
        able = [_ABILITIES[each.effect] for each in skills if each.effect in _ABILITIES]
        able += self._lexicon.abilities
        return (
            f"I can {listed([*dict.fromkeys(able), 'keep standing orders', 'answer questions'])}."
        )

    def _recall(self, question: Question, *, live: bool) -> list[str]:
        # Newest first, with the everyday actions and advice after the rarer kinds.
        nodes = self._memory.nodes(limit=_SEARCHED_LIVE if live else None)[::-1]
        nodes.sort(key=lambda node: node.kind in ("action", "advice", "episode", "hypothesis"))
        latest = {node.text: node for node in reversed(nodes)}
        texts = list(dict.fromkeys(node.text for node in nodes))

        def search() -> list[str]:
            found = self.search.search(question.text, texts, _MOST_RECALLED)
            hits = [memory_text(latest[texts[n]]) for n in found.indices]
            method = [] if live else [found.method]
            return [*(hits or ["I do not know: I remember nothing about that."]), *method]

        if live and self._context.realtime:
            self.searching.append(self._worker.submit(search))
            return []
        return search()
