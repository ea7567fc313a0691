"""PFC-1: the cycle's one door to language, goals and trust. Speech goes in; tasks come out."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from aci_ext.interfaces.body import Attributes, Speech
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context, State
from aci_ext.mind.goals.book import GoalBook, Status
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language.answering.answers import Answers, Sources
from aci_ext.mind.language.answering.known import Known
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.reading import ilo, questions
from aci_ext.mind.language.reading.ilo import Ilo, Reading
from aci_ext.mind.language.text import split
from aci_ext.mind.language.tree import Chat, Control, Order, Question, Unparsed
from aci_ext.mind.language.turns import declining
from aci_ext.mind.language.turns.controls import Controls
from aci_ext.mind.language.turns.dialogue import Dialogue
from aci_ext.mind.language.turns.dispatch import Dispatch
from aci_ext.mind.language.turns.enquiries import Enquiries
from aci_ext.mind.language.turns.pupil import Pupil
from aci_ext.mind.language.turns.puzzlement import Puzzlement
from aci_ext.mind.language.turns.remarks import Remarks, Tidings
from aci_ext.mind.language.turns.told_rules import ToldRules
from aci_ext.mind.llm.translator import LlmTranslator
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.advice import Advice, Testimonies
from aci_ext.mind.social.lessons import Lessons
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation, Task


@dataclass(frozen=True)
class Heard:
    replies: tuple[str, ...] = ()
    halt: bool = False
    events: tuple[str, ...] = ()
    danger: bool = False
    tidings: Tidings = field(default_factory=Tidings)


class Conversation:
    def __init__(
        self,
        config: MindConfig,
        context: Context,
        memory: Memory,
        knowledge: Known,
        translator: LlmTranslator | None = None,
    ) -> None:
        self._config = language = config.language
        self._context, self._memory, self._translator = context, memory, translator
        self._lexicon = Lexicon(context.skills)
        self._ilo = Ilo(context, self._lexicon, language.max_characters)
        self._book = GoalBook(language.epv_weights, language.inquiry_episodes, context)
        self.identity = Identity(language.prior_trust, language.trust_drift, context)
        self.goals = Goals(self._book, context, memory, self.identity)
        self._testimonies = Testimonies(self.identity, config.world_model.reliability)
        self._lessons, self._chronicle = Lessons(self._lexicon), knowledge.chronicle
        self._reliability, self._hints = config.world_model.reliability, knowledge.hints
        sources = Sources(
            memory, knowledge, self._lexicon, self._book, self.identity, self._lessons
        )
        self.answers = Answers(language, context, sources)
        self.wake()

    def wake(self) -> None:
        self.goals.wake()
        self._dialogue = Dialogue(
            self._context, self._memory, self._lexicon, self.goals, self.identity
        )
        self._unheard: list[Speech] = []  # words about a scene that has not been looked at yet
        memory, identity, goals, dialogue = self._memory, self.identity, self.goals, self._dialogue
        self._pupil = Pupil(self._lessons, self._lexicon, memory, identity, dialogue, goals.holds)
        controls = Controls(goals, dialogue, self._lexicon)
        self._remarks = Remarks(
            self._chronicle, memory, identity, goals, dialogue, controls, self._reliability
        )
        self._rules = ToldRules(
            self._context, self._hints, self._lexicon, memory, identity, dialogue, self._pupil
        )
        self._enquiries = Enquiries(self.answers, dialogue)
        self._puzzlement = Puzzlement(
            self.answers, dialogue, self._enquiries, self._pupil, self._translator
        )
        self._dispatch = Dispatch(
            self._config,
            self._context,
            memory,
            self._ilo,
            identity,
            self._testimonies,
            goals,
            dialogue,
            controls,
            self._enquiries,
            self._puzzlement,
            self._pupil,
            self._remarks,
            self._rules,
        )
        self._reading: Iterator[None] | None = None  # of words that take more than one tick
        self._stale = False

    @property
    def pending(self) -> bool:
        """Whether `hear` has something to add though nothing is said and nothing changes."""
        waiting = self._puzzlement.translating or self.answers.recollection.searching
        due = self._hints.has_judged or self._is_reading or self._enquiries.ready or self._stale
        return bool(waiting or due or self._book.events or self._dialogue.replies)

    @property
    def _is_reading(self) -> bool:
        return self._reading is not None or bool(self._unheard and self._dialogue.situation.looked)

    @property
    def wants_look(self) -> bool:
        errands = self.goals.agenda.errands
        return bool(self._unheard or self.goals.wanted) or any(not e.order.negated for e in errands)

    @property
    def trust_error(self) -> float:
        return self.identity.trust_error

    @property
    def epv(self) -> float:
        return self.goals.epv

    def hear(self, speech: Sequence[Speech], situation: Situation) -> Heard:
        dialogue, dispatch, self._stale = self._dialogue, self._dispatch, False
        self._lexicon.learn(situation)
        self.goals.world.see(situation)
        self._unheard += speech
        situation = dialogue.situation = self._lessons.labelled(situation)
        if situation.looked:
            self._pupil.guard()
            dialogue.see(situation)
            self._take_in()
        if self._is_reading or not situation.looked:
            dispatch.halt |= any(ilo.calls_a_halt(each.text) for each in speech)
        self._rules.review()
        self._puzzlement.collect()
        self._enquiries.collect()
        replies: tuple[str, ...] = ()
        if not self._is_reading:
            holds, planning = self.goals.holds, self.goals.planning
            dialogue.replies += holds.questions(dialogue.turn, planning, dialogue.situation)
            replies, dialogue.replies = tuple(dict.fromkeys(dialogue.replies)), []
        self._enquiries.replied = " ".join(replies) or self._enquiries.replied
        events, tidings = tuple(self._book.events), self._remarks.tidings
        heard = Heard(replies, dispatch.halt, events, dispatch.danger, tidings)
        self._remarks.tidings = Tidings()
        self._book.events, dispatch.halt, dispatch.danger = [], False, False
        return heard

    def tasks(self, situation: Situation) -> list[Task]:
        """None while words are still being read, since they may be a warning."""
        return [] if self._is_reading else self.goals.tasks(self._lessons.labelled(situation))

    def settle(self, task: Task, status: str) -> None:
        """`status` is "done", "rejected" (by a verdict), "failed", "refused" or "left"."""
        self.goals.settle(task, status)
        self._remarks.report(task, status)
        errands = self.goals.agenda.errands
        self._stale = any(e.goal.status is Status.ACTIVE and not e.grounded for e in errands)

    @property
    def prohibits(self) -> bool:
        """Whether any spoken prohibition is in force."""
        return self.goals.prohibits

    def prohibition(self, skill: str, arguments: Sequence[str]) -> str:
        """Why it was told not to do this, in words that follow "because"; else nothing."""
        return self.goals.prohibition(skill, arguments, self._dialogue.situation)

    def advice(self, entity: str, places: Sequence[str]) -> Advice:
        situation = self._dialogue.situation
        return self._testimonies.advice(situation.entities[entity], places, situation)

    def on_feedback(self, entity: str, place: str, accepted: bool) -> None:
        situation = self._dialogue.situation
        self.goals.agenda.judged = True
        self._chronicle.judge(entity, place, accepted)
        if entity in situation.entities:
            self._testimonies.check(situation.entities[entity], place, accepted, situation)

    def open_inquiry(self, text: str, attributes: Attributes) -> None:
        self._book.suppose(text, attributes)

    def inquiries(self) -> list[State]:
        return self._book.suppositions()

    def close_inquiry(self, attributes: Attributes) -> None:
        self._book.resolve(attributes)

    def goal_texts(self) -> list[str]:
        return [f"{goal.id}: {goal.text} ({goal.status})" for goal in self._book.open()]

    def answer(self, question: str) -> str:
        """For a question put to a brain at rest. It changes nothing."""
        reading = _at_once(self._ilo.read(question, tuple(self.identity.people)))
        asked = [node for node in reading.nodes if isinstance(node, Question | Chat)]
        if not reading.text:
            unread = next((n for n in reading.nodes if isinstance(n, Unparsed)), Unparsed(""))
            return self.answers.declining(declining.decline(unread, Situation()))
        orders = any(isinstance(node, Order | Control) for node in reading.nodes)
        if orders and not (asked or "?" in question):
            return "That is an order, and I am at rest. Give it in `aci chat` or in a scenario."
        words, lines = split(reading.text), []
        for node in asked or [questions.classify(words, self._lexicon.tokens(words), question)]:
            if isinstance(node, Chat):
                lines.append(self._enquiries.chat(node))
            else:
                lines += self.answers.to(node, self._dialogue.situation).lines
        return "\n".join(lines)

    def sleep(self) -> None:
        while self._unheard or self._reading:  # a standing order counts even with no first look
            self._take_in()
        self._rules.review()
        self._testimonies.sleep()
        self.identity.inform(f"episode {self._context.life_episode}", "saw")
        self.identity.sleep()
        self.goals.sleep(self._dialogue.situation)
        self.wake()

    def _take_in(self) -> None:
        """One tick's share."""
        if self._unheard and self._reading is None:
            self._reading, self._unheard = self._dispatch.take_in(self._unheard), []
        if self._reading and next(self._reading, True):
            self._reading = None

    def state(self) -> State:
        saved = {name: part.state() for name, part in self._saved().items()}
        return saved | {"lessons": self._lessons.state()}

    def restore(self, state: State) -> None:
        for name, part in self._saved().items():
            part.restore(state[name])
        self._lessons.restore(state.get("lessons", []))
        self.wake()

    def _saved(self) -> dict[str, Any]:
        return {
            "lexicon": self._lexicon,
            "visionary": self._book,
            "identity": self.identity,
            "testimonies": self._testimonies,
        }

    def describe(self) -> dict[str, Any]:
        identity = self.identity
        return {
            "trust": {name: identity.trust(name) for name in identity.people},
            "speakers": identity.describe(),
            "goals": self._book.describe(),
            "lessons": [
                {"kind": e.kind, "text": e.text, "speaker": e.speaker, "trust": round(e.trust, 3)}
                for e in self._lessons.all
            ],
        }


def _at_once(reading: Generator[None, None, Reading]) -> Reading:
    while True:
        try:
            next(reading)
        except StopIteration as end:
            return end.value
