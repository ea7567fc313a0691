"""Owns up to what was not understood: asks for a word, reads a guess back, or has it translated."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aci_ext.interfaces.body import Speech
from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.goals.holds import Hold
from aci_ext.mind.language.answering.answers import Answers
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading import mentions
from aci_ext.mind.language.reading.mending import Said
from aci_ext.mind.language.reading.questions import CUE_WORDS
from aci_ext.mind.language.reading.speller import is_english
from aci_ext.mind.language.tree import Order, Unparsed, Where, Words
from aci_ext.mind.language.turns import declining, translation
from aci_ext.mind.language.turns.dialogue import Dialogue
from aci_ext.mind.language.turns.enquiries import Enquiries, Offer
from aci_ext.mind.language.turns.pupil import Pupil, Wondering
from aci_ext.mind.llm.translator import LlmTranslator

UNSURE = "I am not sure that I understood."
_BEGINS_THINGS = ("THE", "ALL", "EVERYTHING", "IT", "THEM", "A")


@dataclass
class Puzzlement:
    """Lives for one episode."""

    _answers: Answers
    _dialogue: Dialogue
    _enquiries: Enquiries
    _pupil: Pupil
    _translator: LlmTranslator | None
    translating: list[tuple[Unparsed, str, Hold | None]] = field(default_factory=list)

    def own_up(
        self, said: Said, who: str, given: Sequence[Errand], hold: Hold | None, busy: bool
    ) -> None:
        dialogue, tokens = self._dialogue, said.parse.tokens
        unparsed = next((node for node in said.parse.nodes if isinstance(node, Unparsed)), None)
        failed = any(errand.goal.status is Status.FAILED for errand in given)
        word = _new_word(tokens, verb=bool(unparsed)) if unparsed or failed else ()
        if hold and busy:
            return  # the hold's own question says it
        if word:
            self._pupil.wondering = Wondering(word, speech=Speech(who, said.text), hold=hold)
        if word and not unparsed:
            dialogue.replies.append(f"If it is here, what do you mean by '{' '.join(word)}'?")
        if unparsed is None or given:
            return
        asks = self._translator and unparsed.text and not mentions.denies(tokens)
        if self._translator and asks and (word or not unparsed.unable):
            self._translator.submit(unparsed.text, translation.schema(dialogue.situation))
            self.translating.append((unparsed, who, hold))
        elif not word and (order := _guess(tokens, unparsed)):
            self._read_back([order], who, hold)
        elif word and not (unparsed.unable and is_english(word[0])):
            dialogue.replies.append(f"I do not know '{' '.join(word)}'. What does it mean?")
        elif word and unparsed.mentions:
            dialogue.replies.append(
                f"I cannot {unparsed.unable}, unless you tell me what '{' '.join(word)}' means."
            )
        elif unparsed.unable or len(said.parse.nodes) == 1 or not dialogue.replies:
            self.decline(unparsed)

    def collect(self) -> None:
        """A model may turn a warning into an order, so what it gives is only read back."""
        dialogue = self._dialogue
        for text, reply in self._translator.collect() if self._translator else ():
            if not self.translating:
                break
            unparsed, who, hold = self.translating.pop(0)
            if orders := translation.orders(reply, dialogue.situation):
                dialogue.book.events.append(f"translated '{text}'")
                self._read_back(orders, who, hold)
            else:
                self.decline(unparsed)

    def _read_back(self, orders: Sequence[Order], who: str, hold: Hold | None) -> None:
        dialogue = self._dialogue
        for order in orders:
            dialogue.order(order, who, doubt=UNSURE)
        if hold and dialogue.asking:
            hold.until = dialogue.asking.goal

    def decline(self, unparsed: Unparsed) -> None:
        dialogue = self._dialogue
        declined = declining.decline(unparsed, dialogue.situation)
        dialogue.replies.append(self._answers.declining(declined))
        if declined.offer:
            self._enquiries.offer = Offer(declined.offer, dialogue.turn)
        dialogue.attend(each.things for each in unparsed.mentions[:1] if not each.is_place)


def _guess(tokens: Sequence[Token], unparsed: Unparsed) -> Order | None:
    """An order to read back, if it names one thing and one place, and denies nothing."""
    things = [each.things for each in unparsed.mentions if not each.is_place and each.things.words]
    places = [each.things.words for each in unparsed.mentions if each.is_place]
    refused = mentions.denies(tokens) or any(token.kind == "UNABLE" for token in tokens)
    if len(things) == len(places) == 1 and not refused:
        return Order("move", tuple(things), Where("named", tuple(places)))
    return None


def _new_word(said: Sequence[Token], *, verb: bool) -> Words:
    """The one unknown word, if it stands where a verb or else a noun would."""
    tokens = [token for token in said if token.kind not in ("MARK", "COMMA")]
    unknown = [n for n, token in enumerate(tokens) if token.kind == "WORD"]
    if len(unknown) != 1 or tokens[unknown[0]].text in CUE_WORDS:
        return ()
    at, kinds = unknown[0], [token.kind for token in tokens] + [""]
    if verb:
        acts = not at and kinds[1] in (*_BEGINS_THINGS, "UP")
        return (tokens[0].text, *["up"] * (kinds[1] == "UP")) if acts else ()
    return (tokens[at].value,) if at and kinds[at - 1] in ("THE", "A", "ALL") else ()
