"""PFC-1: dispatches what was said by its tag, and gives the cycle its tasks and its advice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aci_ext.interfaces.body import Attributes, Speech
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context, State
from aci_ext.mind.goals.book import GoalBook, Status
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language import grammar, paraphrase, questions, translation
from aci_ext.mind.language.answers import Answers, Sources
from aci_ext.mind.language.dialogue import Dialogue
from aci_ext.mind.language.grounding import matching
from aci_ext.mind.language.ilo import Ilo, Reading
from aci_ext.mind.language.known import Known
from aci_ext.mind.language.lexicon import Lexicon, split
from aci_ext.mind.language.tree import Claim, Control, Fragment, Order, Question, Unparsed
from aci_ext.mind.llm.translator import LlmTranslator
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.advice import Advice, Testimonies, Testimony
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation, Source, Task


@dataclass(frozen=True)
class Heard:
    replies: tuple[str, ...] = ()
    halt: bool = False
    events: tuple[str, ...] = ()
    danger: bool = False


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
        self._ilo = Ilo(context, self._lexicon)
        self._book = GoalBook(language.epv_weights, language.inquiry_episodes, context)
        self.identity = Identity(language.prior_trust, language.trust_drift, context)
        self.goals = Goals(self._book, context, memory, self.identity)
        self._testimonies = Testimonies(self.identity, config.world_model.reliability)
        sources = Sources(memory, knowledge, self._lexicon, self._book, self.identity)
        self.answers = Answers(language, context, sources)
        grammar.parser()  # built now, so that no tick pays for it
        self.wake()

    def wake(self) -> None:
        self.goals.wake()
        self._dialogue = Dialogue(
            self._context, self._memory, self._lexicon, self.goals, self.identity
        )
        self._unheard: list[Speech] = []  # words about a scene that has not been looked at yet
        self._translating: list[str] = []  # the speakers, in order
        self._halt = self._danger = self._stale = False

    @property
    def pending(self) -> bool:
        """Whether `hear` has something to add though nothing is said and nothing changes."""
        waiting = self._translating or self.answers.searching
        return bool(waiting or self._stale or self._book.events)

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
        dialogue, self._stale = self._dialogue, False
        self._lexicon.learn(situation)
        self.goals.world.see(situation)
        self._unheard += speech
        if situation.looked:
            dialogue.see(situation)
            self._take_in()
        else:
            dialogue.situation = situation
            self._halt |= any(Control("stop") in self._read(each).nodes for each in speech)
        self._collect_translations()
        dialogue.replies += self.answers.collect()
        replies, events = tuple(dict.fromkeys(dialogue.replies)), tuple(self._book.events)
        heard = Heard(replies, self._halt, events, self._danger)
        dialogue.replies, self._book.events, self._halt, self._danger = [], [], False, False
        return heard

    def tasks(self, situation: Situation) -> list[Task]:
        return self.goals.tasks(situation)

    def settle(self, task: Task, status: str) -> None:
        """`status` is "done", "rejected" (by a verdict), "failed", "refused" or "left"."""
        self.goals.settle(task, status)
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
        reading, lines = self._read(Speech("", question)), []
        asked = [node for node in reading.nodes if isinstance(node, Question)]
        if not reading.text:
            return self.answers.declining(
                next((n for n in reading.nodes if isinstance(n, Unparsed)), Unparsed(""))
            )
        if (
            not asked
            and "?" not in question
            and any(isinstance(n, Order | Control) for n in reading.nodes)
        ):
            return "That is an order, and I am at rest. Give it in `aci chat` or in a scenario."
        words = split(reading.text)
        for node in asked or [questions.classify(words, self._lexicon.tokens(words), question)]:
            lines += self.answers.to(node, self._dialogue.situation)
        return "\n".join(lines)

    def sleep(self) -> None:
        self._take_in()  # a standing order counts even if the episode ended before the first look
        self._testimonies.sleep()
        self.identity.inform(f"episode {self._context.life_episode}", "saw")
        self.identity.sleep()
        self.goals.sleep(self._dialogue.situation)
        self.wake()

    def _read(self, speech: Speech) -> Reading:
        if len(speech.text) > self._config.max_characters:
            limit = f"take in more than {self._config.max_characters} characters at once"
            return Reading((Unparsed("", unable=limit),), "")
        return self._ilo.read(speech, tuple(self.identity.people))

    def _take_in(self) -> None:
        unheard, self._unheard = self._unheard, []
        if not unheard:
            return
        readings = [(speech, self._read(speech)) for speech in unheard]
        # "It goes in the left bin" is an order from someone who has asked for nothing else.
        nodes = [node for _, reading in readings for node in reading.nodes]
        alone = len({speech.who for speech in unheard}) == 1 and not any(
            isinstance(node, Order) and not node.negated for node in nodes
        )
        alone &= all(
            e.order.lasting or e.order.negated or e.particular
            for e in self._dialogue.agenda.errands
        )
        for speech, reading in readings:
            self._dispatch(speech, reading, alone)

    def _dispatch(self, speech: Speech, reading: Reading, alone: bool) -> None:
        dialogue, who = self._dialogue, speech.who
        self.identity.meet(who, reading.conduct)
        if self._context.enabled("ilo"):
            self._context.work["ilo"] += 1
        self._book.events += [f"read '{old}' as '{new}'" for old, new in reading.repairs]
        if reading.unsafe:
            self._danger = True
            dialogue.replies.append("I will not do that: it is not safe.")
            text = f"I refused {who}, who said: {speech.text}"
            self._memory.note("safety", text, {"speaker": who}, source=Source.TOLD, keep=True)
        doubt = self._doubt(speech, reading)
        for node in reading.nodes or (Unparsed(speech.text),):
            if node == Control("stop"):
                self._halt = True
            elif reading.unsafe:
                continue
            if isinstance(node, Claim) and alone and node.directs and reading.certainty == 1:
                self._note_claim(node, who, quietly=True)
                node = Order("move", node.things, node.where, negated=node.negated)
            match node:
                case Order():
                    dialogue.order(node, who, doubt="" if node.negated else doubt)
                case Fragment():
                    dialogue.fragment(node, who, doubt=doubt)
                case Control():
                    dialogue.control(node, who)
                case Claim():
                    self._note_claim(node, who)
                case Question():
                    if lines := self.answers.to(node, dialogue.situation, who):
                        dialogue.replies.append(" ".join(lines))
                    dialogue.attend(node.things)
                case Unparsed():
                    self._decline(node, who)

    def _doubt(self, speech: Speech, reading: Reading) -> str:
        if reading.guessed or speech.confidence < self._config.min_confidence:
            return "I am not sure that I heard you right."
        if any(isinstance(node, Unparsed) and node.restricts for node in reading.nodes):
            return "I may have missed a condition."
        return ""

    def _note_claim(self, claim: Claim, who: str, *, quietly: bool = False) -> None:
        dialogue, situation = self._dialogue, self._dialogue.situation
        entities: list[str] = []
        for things in () if claim.lasting else claim.things:
            pool = [
                entity
                for entity in situation.entities.values()
                if things.refers not in ("it", "them") or entity.id in dialogue.focus
            ]
            entities += [entity.id for entity in matching(things, pool, situation)]
        subject = paraphrase.listed(map(paraphrase.noun_phrase, claim.things))
        verb = "does not belong" if claim.negated else "belongs"
        gist = f"{subject} {verb} {paraphrase.destination(claim.where)}"
        text, data = f"{who} said that {gist}.", {"speaker": who}
        memory = self._memory.note("advice", text, data, source=Source.TOLD, keep=claim.lasting)
        self._testimonies.add(Testimony(who, claim, text, memory, tuple(entities)))
        if not quietly:
            dialogue.focus = entities or dialogue.focus
            dialogue.replies.append(f"Noted, {who}.")

    def _decline(self, node: Unparsed, who: str) -> None:
        if self._translator and not node.unable and node.text:
            self._translator.submit(node.text, translation.schema(self._dialogue.situation))
            self._translating.append(who)
        else:
            self._dialogue.replies.append(self.answers.declining(node))

    def _collect_translations(self) -> None:
        dialogue = self._dialogue
        for text, reply in self._translator.collect() if self._translator else ():
            if not self._translating:
                break
            who, orders = self._translating.pop(0), translation.orders(reply, dialogue.situation)
            for order in orders:
                self._book.events.append(f"translated '{text}'")
                dialogue.order(order, who)
            if not orders:
                dialogue.replies.append(self.answers.declining(Unparsed(text)))

    def state(self) -> State:
        return {name: part.state() for name, part in self._saved().items()}

    def restore(self, state: State) -> None:
        for name, part in self._saved().items():
            part.restore(state[name])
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
        }
