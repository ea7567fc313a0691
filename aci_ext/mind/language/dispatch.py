"""Reads each utterance, and hands its nodes to whatever deals with their tag."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import Context
from aci_ext.mind.language import paraphrase, translation
from aci_ext.mind.language.answers import Answers
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.dialogue import Dialogue
from aci_ext.mind.language.grounding import matching
from aci_ext.mind.language.ilo import Ilo, Reading
from aci_ext.mind.language.tree import Claim, Control, Fragment, Order, Question, Unparsed
from aci_ext.mind.llm.translator import LlmTranslator
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.advice import Testimonies, Testimony
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Source


@dataclass
class Dispatch:
    """Lives for one episode."""

    _config: LanguageConfig
    _context: Context
    _memory: Memory
    _ilo: Ilo
    _identity: Identity
    _testimonies: Testimonies
    _answers: Answers
    _dialogue: Dialogue
    _translator: LlmTranslator | None
    halt: bool = False  # this and `danger` are raised here, and lowered by whoever reads them
    danger: bool = False
    translating: list[str] = field(default_factory=list)  # the speakers, in order

    def read(self, speech: Speech) -> Reading:
        if len(speech.text) > self._config.max_characters:
            limit = f"take in more than {self._config.max_characters} characters at once"
            return Reading((Unparsed("", unable=limit),), "")
        return self._ilo.read(speech, tuple(self._identity.people))

    def take_in(self, unheard: Sequence[Speech]) -> None:
        readings = [(speech, self.read(speech)) for speech in unheard]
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
        self._identity.meet(who, reading.conduct)
        if self._context.enabled("ilo"):
            self._context.work["ilo"] += 1
        dialogue.book.events += [f"read '{old}' as '{new}'" for old, new in reading.repairs]
        if reading.unsafe:
            self.danger = True
            dialogue.replies.append("I will not do that: it is not safe.")
            text = f"I refused {who}, who said: {speech.text}"
            self._memory.note("safety", text, {"speaker": who}, source=Source.TOLD, keep=True)
        doubt = self._doubt(speech, reading)
        for node in reading.nodes or (Unparsed(speech.text),):
            if node == Control("stop"):
                self.halt = True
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
                    if lines := self._answers.to(node, dialogue.situation, who):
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
            self.translating.append(who)
        else:
            self._dialogue.replies.append(self._answers.declining(node))

    def collect_translations(self) -> None:
        dialogue = self._dialogue
        for text, reply in self._translator.collect() if self._translator else ():
            if not self.translating:
                break
            who, orders = self.translating.pop(0), translation.orders(reply, dialogue.situation)
            for order in orders:
                dialogue.book.events.append(f"translated '{text}'")
                dialogue.order(order, who)
            if not orders:
                dialogue.replies.append(self._answers.declining(Unparsed(text)))
