"""Answers to questions, each read from the record and citing its ids."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Effect
from aci_ext.mind.context import Context
from aci_ext.mind.goals.book import GoalBook
from aci_ext.mind.language import (
    about_lessons,
    about_past,
    about_people,
    about_scene,
    about_world,
    arithmetic,
    why,
)
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.grounding import answers_to
from aci_ext.mind.language.known import Known, belief_text, cited, memory_text
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.paraphrase import kind, listed
from aci_ext.mind.language.plans import Plans
from aci_ext.mind.language.questions import ID
from aci_ext.mind.language.text import meaning, meanings
from aci_ext.mind.language.tree import Question, Tag, Things, Unparsed, Words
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
_MOST_LINES = 12
_ABOUT_THE_SCENE = ("name", "quality", "place", "verb", "rule")
_MOST_RECALLED = 4
_SEARCHED_LIVE = 2000  # the latest memories, so that a tick does not read the whole brain


def _looks_back(words: Words) -> bool:
    return words[0] in ("have", "has") or not _LOOKS_BACK.isdisjoint(words)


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

    def to(self, question: Question, situation: Situation, asker: str = "") -> list[str]:
        """Sentences. In real time, a search by meaning gives none now: see `collect`."""
        if question.tag is Tag.MATH:
            return [arithmetic.solve(question.topic)]
        if question.topic in _COURTESIES:
            return [_COURTESIES[question.topic]]
        self._beliefs = None
        if ids := [
            item for item in ID.findall(question.text.lower()) if item not in question.named
        ]:
            return [line for item in ids[:3] for line in self._about_id(item, question)]
        question = self._dated(question)
        people = about_people.named(question.text, self._identity, asker)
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
        recorded = question.tag is not Tag.EXPLAIN and question.topic not in ("changes", "plan")
        if recorded and about_past.is_about(question):
            return self._past.answer(question)
        unknown = (*question.strange, *question.things)
        asked = replace(question, things=unknown)
        if question.tag is Tag.EXPLAIN:  # a decision does not record the types of its things
            types = self._lexicon.type_words
            asked = replace(asked, things=tuple(word for word in unknown if word not in types))
        handlers: dict[str, Callable[[], list[str]]] = {
            "why": lambda: self._why(asked),
            "plan": lambda: self._plans().plan(question),
            "step": lambda: self._plans().step(
                replace(asked, things=tuple(w for w in asked.things if w not in question.strange))
            ),
            "obstacle": lambda: self._plans().obstacle(asked) or self._why(asked),
            "what_if": lambda: self._what_if(question),
            "beliefs": lambda: about_world.beliefs(asked, self._known) + self._taught(asked),
            "scene": lambda: about_scene.scene(question, situation),
            "changes": self._changes,
            "episode": lambda: self._episode(question),
            "goals": lambda: self._goals(question),
            "self": lambda: self._self()[: 1 if "name" in question.words else None],
            "state": self._state,
            "skills": lambda: [self._abilities()],
        }
        if question.topic == "scene" and not situation.looked and question.things:
            return self._past.answer(question)  # a brain at rest can still remember
        lines = handlers.get(question.topic, list)()
        if lines:
            return lines
        defines = question.words[:4] == ("do", "you", "know", "what") or "about" in question.words
        if (
            question.topic == "beliefs"
            and defines
            and question.things
            and "know" in question.words
            and situation.looked
        ):
            return about_scene.scene(question, situation)
        if question.topic == "beliefs" and (question.strange or not self._fits_any(question)):
            subject = kind(Things(unknown)) if unknown else "that"
            return [f"I do not know: I have no belief yet about {'any ' * bool(unknown)}{subject}."]
        if question.words and not (
            question.things or question.place or _looks_back(question.words)
        ):
            return [f"I do not know. {_ONLY}"]
        return self._recall(question, live=situation.looked)

    def collect(self) -> list[str]:
        done = [job for job in self.searching if job.done()]
        self.searching = [job for job in self.searching if job not in done]
        return [" ".join(job.result()) for job in done]

    def declining(self, node: Unparsed, *, brief: bool = False, chat: bool = False) -> str:
        """`chat`: it spoke of nothing in the scene."""
        unknown = listed((f"'{word}'" for word in dict.fromkeys(node.unknown[:3])), "or")
        if node.unable:
            text = f"I cannot {node.unable}."
        elif chat and node.unknown and not brief:
            text = "I did not understand that: it is beyond what I can do or talk about."
        else:
            text = f"I did not understand that{f': I do not know {unknown}' * bool(node.unknown)}."
        return text if brief else f"{text} {self._abilities()}"

    def _taught(self, question: Question) -> list[str]:
        words, lessons = {*question.things, *question.place}, self._lessons.of(*_ABOUT_THE_SCENE)
        return about_lessons.told([each for each in lessons if words <= set(meanings(each.text))])

    def _changes(self) -> list[str]:
        episodes = self._known.changes()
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
        about = f" about any {kind(Things(question.things))}" if question.things else ""
        when = f" in episode {question.episode}" if question.episode is not None else ""
        return [f"I do not know: I have no record of such a decision{about}{when}."]

    def _explain(self, decision: Decision, question: Question) -> list[str]:
        goal = next((each for each in self._book.goals if each.id == decision.goal), None)
        node = self._memory.get(goal.memory) if goal else None
        order = cited(node.text, [node.id]) if node else ""
        return why.explain(decision, question, self._lookup, order)

    def _what_if(self, question: Question) -> list[str]:
        attributes = self._lexicon.attributes(question.things)
        if not question.things and not question.strange:
            attributes = qualities(next((d.attributes for d in self._known.decisions[::-1]), {}))
        lines = about_world.what_if(question, attributes, self._known) if attributes else []
        if "probe" in question.roles:
            lines = about_world.beliefs(question, self._known)
        known = lines and not question.strange
        return lines if known else ["I do not know: nothing that I have tried bears on that."]

    def _fits_any(self, question: Question) -> bool:
        words = set(question.things)
        return bool(words) and any(
            words <= answers_to({"text": node.text})
            for node in self._memory.nodes(limit=_SEARCHED_LIVE)
        )

    def _episode(self, question: Question) -> list[str]:
        now = self._context.life_episode
        number = now if question.episode is None else question.episode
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
            return [f"I do not know: I have kept nothing of episode {number}."]
        return [f"Episode {number}:", *lines[-_MOST_LINES:]]

    def _goals(self, question: Question) -> list[str]:
        lines, goals = [], [goal for goal in self._book.goals if goal.memory or not goal.speaker]
        for goal in [goal for goal in goals if goal.open][-_MOST_LINES:]:
            origin = f"from {goal.speaker}" if goal.speaker else "my own"
            name = {"standing": "Standing order", "order": "Order"}.get(goal.kind, "Open question")
            facts = f"{origin}, episode {goal.life_episode}; {goal.status}; done {times(goal.done)}"
            lines.append(cited(f"{name}: {goal.text} ({facts})", [goal.id, goal.memory]))
            lines += [f"Still to do: {listed(goal.plan)}."] if goal.plan else []
        ended = [cited(f"T{g.verdict[1:]}", [g.id, g.memory]) for g in goals if g.memory][-1:]
        whether = ["Not yet." if lines else "Yes."] * (question.words[:2] == ("are", "you"))
        return whether + (lines or ["I have no orders and no open goals.", *ended])

    def _self(self) -> list[str]:
        about = self._known.self_description()
        lived = about.get("episodes_lived", 0)
        lines = [
            "I am ACI, a program that runs a robot and learns as it works. "
            f"I have lived {lived} episodes."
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
            method = [found.method] if hits or not live else []
            return [*(hits or ["I do not know: I remember nothing about that."]), *method]

        if live and self._context.realtime:
            self.searching.append(self._worker.submit(search))
            return []
        return search()
