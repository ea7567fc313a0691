"""Questions as turns of the talk: "And the blue one?", an offer to weigh, an answer that waits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.answering.answers import Answers
from aci_ext.mind.language.answering.looking import whereabouts
from aci_ext.mind.language.tree import Chat, Mention, Order, Question, Things
from aci_ext.mind.language.turns.dialogue import Dialogue

_FIND_OUT = re.compile(
    r"(?i)(?:please |(?:can|could) you )*(?:(?:find|work|figure) out|determine|check|test)"
)
_MAY_WAIT = ("scene", "goals", "search", "episode")


class Offer(NamedTuple):
    order: Order
    turn: int
    question: Question | None = None  # to be answered afterwards


@dataclass
class Enquiries:
    """Lives for one episode."""

    _answers: Answers
    _dialogue: Dialogue
    replied: str = "I have said nothing yet."
    heard: str = "nothing yet."
    offer: Offer | None = None
    _last: tuple[Question, int] | None = None  # and its turn
    _waiting: list[tuple[Question, str, Sequence[Errand]]] = field(default_factory=list)

    @property
    def ready(self) -> bool:
        return any(map(_is_over, (errands for _, _, errands in self._waiting)))

    def chat(self, talk: Chat) -> str:
        situation = self._dialogue.situation
        seen = [name for name in self._dialogue.focus[:3] if name in situation.entities]
        focus = " ".join(whereabouts(name, situation) for name in seen)
        text = self._answers.filled(talk.reply, heard=self.heard, replied=self.replied, focus=focus)
        return text.replace("  ", " ")

    def ask(self, question: Question, who: str) -> None:
        """One that comes after an order, in the same breath, is about what that will bring."""
        dialogue, last = self._dialogue, self._just_asked
        ordered = [e for e in dialogue.given if e.turn == dialogue.turn and not e.order.negated]
        if question.topic in _MAY_WAIT and not _is_over(ordered):
            self._waiting.append((question, who, ordered))
        elif last and question.topic == "doubt":
            dialogue.replies.append("As far as I can tell:")
            self._answer(last, who)
        elif question.has("^ what about") and question.things and self._was_weighing:
            dialogue.order(Order("weigh", (question.mentions[0].things,)), who)
        elif not (question.has("^ what|how about") and self.follow_up(question.mentions, who)):
            self._answer(question, who, first=not question.unknown)

    def follow_up(self, named: Sequence[Mention], who: str) -> bool:
        """Puts the last question again, of something else."""
        if not (last := self._just_asked) or len(named) != 1:
            return False
        new, old = named[0], list(last.mentions)
        alike = (n for n, m in enumerate(old) if m.is_place == new.is_place and m.things.words)
        at = next(alike, None)
        old[at or 0 : 0 if at is None else at + 1] = [new]
        words = tuple(word for word in last.words if word not in ("it", "them", "they"))
        told = {"place" if new.is_place else "things": new.things.words}
        self._answer(replace(last, mentions=tuple(old), words=words, **told), who)  # type: ignore[arg-type]
        return True

    def accept(self, who: str) -> bool:
        """Whether there was an offer for a yes to take up."""
        dialogue, offer = self._dialogue, self.offer
        if offer is None or offer.turn != dialogue.turn - 1:
            return False
        self._take_up(offer, who)
        return True

    def _take_up(self, offer: Offer, who: str) -> None:
        dialogue, self.offer = self._dialogue, None
        before = len(dialogue.given)
        dialogue.order(offer.order, who)
        if offer.question:
            self._waiting.append((offer.question, who, dialogue.given[before:]))

    def collect(self) -> None:
        for each in [each for each in self._waiting if _is_over(each[2])]:
            self._waiting.remove(each)
            self._answer(*each[:2])
        self._dialogue.replies += self._answers.recollection.collect()

    @property
    def _was_weighing(self) -> bool:
        last = self._dialogue.given[-1:]
        return any(e.order.action == "weigh" and e.turn == self._dialogue.turn - 1 for e in last)

    @property
    def _just_asked(self) -> Question | None:
        dialogue, last = self._dialogue, self._last
        fresh = (
            last and last[1] >= dialogue.turn - 1 and all(e.turn <= last[1] for e in dialogue.given)
        )
        return last[0] if last and fresh else None

    def _answer(self, question: Question, who: str, *, first: bool = False) -> None:
        dialogue = self._dialogue
        answer = self._answers.to(question, dialogue.situation, who, dialogue.focus)
        dialogue.replies += [" ".join(answer.lines)] * bool(answer.lines)
        if question.words:
            self._last = question, dialogue.turn
            dialogue.focus = list(answer.about) or dialogue.focus
        if answer.unweighed:
            things = tuple(Things(number="one", name=name) for name in answer.unweighed)
            self.offer = Offer(Order("weigh", things), dialogue.turn, question)
            # An order by name lifts a hold, and the speaker has named none of these.
            bans = dialogue.agenda.prohibitions
            held = any(bans.broken_by("", [name], dialogue.situation) for name in answer.unweighed)
            if first and not held and _FIND_OUT.match(question.text):
                del dialogue.replies[-1]
                self._take_up(self.offer, who)


def _is_over(errands: Sequence[Errand]) -> bool:
    return not any(each.goal.open and not each.order.lasting for each in errands)
