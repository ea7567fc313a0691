"""Reads each utterance, and hands its nodes to whatever deals with their tag."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import Context
from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.goals.holds import Hold
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language import caution, ilo, mentions, paraphrase, remarks, translation
from aci_ext.mind.language.answers import Answers
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.dialogue import Dialogue
from aci_ext.mind.language.grounding import matching, places_named
from aci_ext.mind.language.ilo import Ilo, Reading, Said
from aci_ext.mind.language.mdn import Parse
from aci_ext.mind.language.pupil import Pupil, Wondering
from aci_ext.mind.language.remarks import Remarks
from aci_ext.mind.language.text import split
from aci_ext.mind.language.told_rules import ToldRules
from aci_ext.mind.language.tree import (
    Claim,
    Control,
    Definition,
    Fragment,
    Naming,
    Node,
    Note,
    Order,
    Question,
    Rule,
    Unparsed,
)
from aci_ext.mind.llm.translator import LlmTranslator
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.advice import Testimonies, Testimony
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Source

_AND_NOW = ("now", "next", "then", "and", "ok")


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
    _goals: Goals
    _dialogue: Dialogue
    _pupil: Pupil
    _remarks: Remarks
    _rules: ToldRules
    _translator: LlmTranslator | None
    halt: bool = False  # this and `danger` are raised here, and lowered by whoever reads them
    danger: bool = False
    translating: list[tuple[str, Hold | None]] = field(default_factory=list)  # with the speakers
    replied: str = "I have said nothing yet."
    _last: Node | None = Unparsed("")  # what "the blue one too" would add to; None if it is held
    _heard: str = "nothing yet."

    def read(self, speech: Speech) -> Reading:
        if len(speech.text) > self._config.max_characters:
            return ilo.unread(speech.text, self._config.max_characters)
        return self._ilo.read(speech, tuple(self._identity.people))

    def take_in(self, unheard: Sequence[Speech]) -> None:
        readings = [self.read(speech) for speech in unheard]
        orders = sum(caution.orders(said) for each in readings for said in each.sentences)
        # "It goes in the left bin" is an order from someone who has asked for nothing else.
        alone = len({speech.who for speech in unheard}) == 1 and not orders
        alone &= all(
            e.order.lasting or e.order.negated or e.particular for e in self._goals.agenda.errands
        )
        for speech in unheard:
            self._utterance(speech, alone, orders)
            while self._pupil.again:
                self._utterance(self._pupil.again.pop(), alone, orders)

    def _utterance(self, speech: Speech, alone: bool, orders: int) -> None:
        dialogue, who, reading = self._dialogue, speech.who, self.read(speech)
        dialogue.turn += 1
        self._identity.meet(who, reading.conduct)
        if self._context.enabled("ilo"):
            self._context.work["ilo"] += 1
        if reading.unsafe:
            self.danger = True
            dialogue.replies.append("I will not do that: it is not safe.")
            text = f"I refused {who}, who said: {speech.text}"
            self._memory.note("safety", text, {"speaker": who}, source=Source.TOLD, keep=True)
        wondering, faint = self._pupil.wondering, speech.confidence < self._config.min_confidence
        blank = Said(speech.text, Parse((Unparsed(speech.text),), frozenset(), 0))
        for n in range(len(reading.sentences) if reading.nodes else 1):
            # What one sentence teaches, the next may use.
            said = self.read(speech).sentences[n] if reading.nodes else blank
            dialogue.book.events += [f"read '{old}' as '{new}'" for old, new in said.repairs]
            taken_on = any(goal.status is not Status.PROPOSED for goal in self._goals.wanted)
            busy = taken_on or orders > caution.orders(said)
            doubt = "I am not sure that I heard you right." * (faint or said.guessed)
            before, understood = len(dialogue.given), True
            for node in said.parse.nodes:
                if node == Control("stop"):
                    self.halt = True
                elif reading.unsafe:
                    understood = False
                    continue
                directs = alone and reading.certainty == 1
                understood &= self._node(node, said, who, doubt, directs)
                self._last = node if not isinstance(node, Fragment) else self._last
            given = dialogue.given[before:]
            hold = None
            if need := caution.need(said, given, understood, busy, dialogue.situation):
                cause = f"I cannot tell whether '{said.text.strip(' .')}' was a warning."
                about = mentions.concern(said.parse.tokens)
                hold = self._goals.holds.add(about, cause, who, dialogue.turn, dialogue.situation)
                self._last = self._last if given else None
                for ban in hold.bans:
                    ban.unsaid |= need is caution.Need.FIRM
                asked = (e.goal for e in given if e.question and not e.order.negated)
                hold.until = next(asked, None)
            if not reading.unsafe:
                self._own_up(said, who, given, hold, busy, understood)
        self._heard = speech.text[: self._config.max_characters]
        if self._pupil.wondering is wondering:
            self._pupil.wondering = None

    def _node(self, node: Node, said: Said, who: str, doubt: str, directs: bool) -> bool:
        """Whether it was understood."""
        dialogue, pupil = self._dialogue, self._pupil
        match node:
            case Order():
                dialogue.order(node, who, doubt="" if node.negated else doubt)
            case Fragment(mode="also") if isinstance(self._last, Naming):
                return pupil.name(replace(self._last, things=node.things), who)
            case Fragment(mode="also") if self._last is None:
                return False  # it adds to something that was not understood
            case Fragment():
                if said.text.lower().startswith(_AND_NOW) and not self._goals.wanted:
                    node = replace(node, mode=node.mode or "also")
                taken = dialogue.asking is None and pupil.answered(node, who)
                return taken or dialogue.fragment(node, who, doubt=doubt)
            case Control():
                self._control(node, said, who, doubt)
            case Claim() if not all(places_named(n, dialogue.situation) for n in node.where.names):
                return pupil.note(Note(split(said.text)), who)  # "it belongs to Sam"
            case Claim():
                return self._claim(node, who, doubt, directs and node.directs)
            case Question():
                if lines := self.answer(node, who):
                    dialogue.replies.append(" ".join(lines))
                dialogue.attend(node.things)
                return not caution.tells(node, said)
            case Naming():
                return pupil.name(node, who)
            case Definition():
                return pupil.define(node, who) and not mentions.denies(said.parse.tokens)
            case Note():
                return pupil.note(node, who)
            case Rule():
                if not self._rules.tell(node, who):
                    return False
                if len(said.parse.nodes) == 1 and self._remarks.is_stuck:
                    self._remarks.take("retry", who)
            case Unparsed():
                return False
        return True

    def answer(self, question: Question, who: str) -> list[str]:
        if question.topic == "small talk":
            return [question.text.format(heard=self._heard, replied=self.replied)]
        return self._answers.to(question, self._dialogue.situation, who)

    def _control(self, control: Control, said: Said, who: str, doubt: str) -> None:
        dialogue, pupil, action = self._dialogue, self._pupil, control.action
        asked = dialogue.asking or self._goals.holds.asked_before(dialogue.turn)
        affirms = action == "yes" and not asked and said.parse.tokens[-1:] and caution.affirms(said)
        if action in remarks.ACTIONS or affirms:
            self.halt |= self._remarks.take("right" if affirms else action, who)
        elif action == "cancel" and (lessons := pupil.meant(control, said.parse.tokens)):
            pupil.forget(lessons)
        elif doubt and asked and action != "stop" and not dialogue.asking:
            dialogue.replies.append(f"{doubt} Please say that again.")
        else:
            dialogue.control(control, who)

    def _claim(self, claim: Claim, who: str, doubt: str, directs: bool) -> bool:
        dialogue, situation = self._dialogue, self._dialogue.situation
        entities: list[str] = []
        for things in claim.things:
            pool = [
                entity
                for entity in situation.entities.values()
                if things.refers not in ("it", "them") or entity.id in dialogue.focus
            ]
            entities += [entity.id for entity in matching(things, pool, situation)]
            for word in things.words if claim.where.kind != "table" and not claim.negated else ():
                self._pupil.settle(word, False)  # such things are to be moved, so it is no warning
        subject = paraphrase.listed(map(paraphrase.noun_phrase, claim.things))
        verb = "does not belong" if claim.negated else "belongs"
        gist = f"{subject} {verb} {paraphrase.destination(claim.where)}"
        text, data = f"{who} said that {gist}.", {"speaker": who}
        memory = self._memory.note("advice", text, data, source=Source.TOLD, keep=claim.lasting)
        about = () if claim.lasting else tuple(entities)
        self._testimonies.add(Testimony(who, claim, text, memory, about))
        if directs:
            order = Order("move", claim.things, claim.where, negated=claim.negated)
            dialogue.order(order, who, doubt="" if order.negated else doubt)
            return True
        dialogue.focus = list(about) or dialogue.focus
        dialogue.replies.append(f"Noted, {who}.")
        return not caution.gainsays(claim, entities, who, dialogue.given, situation)

    def _own_up(
        self,
        said: Said,
        who: str,
        given: Sequence[Errand],
        hold: Hold | None,
        busy: bool,
        understood: bool,
    ) -> None:
        """Say what was not understood, and ask for the word that was missing."""
        dialogue, tokens = self._dialogue, said.parse.tokens
        unparsed = next((node for node in said.parse.nodes if isinstance(node, Unparsed)), None)
        unknown = tuple(token.text for token in tokens if token.kind == "WORD")
        stray = not understood and any(isinstance(node, Fragment) for node in said.parse.nodes)
        unparsed = Unparsed(said.text, unknown=unknown) if stray and unknown else unparsed
        failed = any(errand.goal.status is Status.FAILED for errand in given)
        word = caution.new_word(tokens, verb=bool(unparsed)) if unparsed or failed else ()
        if hold and busy:
            dialogue.replies += [self._answers.declining(unparsed, brief=True)] if unparsed else []
        elif (
            unparsed
            and self._translator
            and unparsed.text
            and not unparsed.unable
            and not mentions.denies(tokens)
        ):
            self._translator.submit(unparsed.text, translation.schema(dialogue.situation))
            self.translating.append((who, hold))
        elif unparsed and not word and (order := caution.guess(said)):
            dialogue.order(order, who, doubt="I am not sure that I understood.")
            if hold:
                hold.until = dialogue.given[-1].goal if dialogue.asking else None
        elif unparsed and caution.states(said):
            dialogue.replies.append("I do not fully understand that.")
            self._pupil.note(Note(split(said.text)), who)
        elif word:
            self._pupil.wondering = Wondering(word, speech=Speech(who, said.text), hold=hold)
            quoted = f"'{' '.join(word)}'"
            dialogue.replies.append(
                f"I do not know {quoted}. What does it mean?"
                if unparsed
                else f"If it is here, what do you mean by {quoted}?"
            )
        elif unparsed:
            dialogue.replies.append(
                self._answers.declining(unparsed, chat=not mentions.mentions(tokens))
            )
        elif stray:
            dialogue.replies.append("What should I do with that?")

    def collect_translations(self) -> None:
        dialogue = self._dialogue
        for text, reply in self._translator.collect() if self._translator else ():
            if not self.translating:
                break
            (who, hold), orders = (
                self.translating.pop(0),
                translation.orders(reply, dialogue.situation),
            )
            if hold and orders:
                self._goals.holds.answer([hold], leave=False)
            for order in orders:
                dialogue.book.events.append(f"translated '{text}'")
                dialogue.order(order, who)
            if not orders:
                dialogue.replies.append(self._answers.declining(Unparsed(text)))
