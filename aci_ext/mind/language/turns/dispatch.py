"""Reads each utterance, and hands its nodes to whatever deals with their tag."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aci_ext.interfaces.body import Speech
from aci_ext.mind.context import Context
from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.goals.holds import Hold
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.grounding import matching, places_named
from aci_ext.mind.language.reading import mentions
from aci_ext.mind.language.reading.ilo import Ilo, Reading
from aci_ext.mind.language.reading.mdn import Parse
from aci_ext.mind.language.reading.mending import Said
from aci_ext.mind.language.text import meanings, split
from aci_ext.mind.language.tree import (
    Chat,
    Claim,
    Control,
    Definition,
    Fragment,
    Mention,
    Naming,
    Node,
    Note,
    Order,
    Question,
    Rule,
    Things,
    Unparsed,
)
from aci_ext.mind.language.turns import caution, remarks
from aci_ext.mind.language.turns.controls import Controls
from aci_ext.mind.language.turns.dialogue import Dialogue
from aci_ext.mind.language.turns.enquiries import Enquiries
from aci_ext.mind.language.turns.pupil import Pupil
from aci_ext.mind.language.turns.puzzlement import UNSURE, Puzzlement
from aci_ext.mind.language.turns.remarks import Remarks
from aci_ext.mind.language.turns.told_rules import ToldRules
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.advice import Testimonies, Testimony
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Source

_AND_NOW = ("now", "next", "then", "and", "ok", "how about")
_A_TICK = 6  # sentences


class _Company(NamedTuple):
    """Of all that was said in one tick."""

    alone: bool  # it has one speaker, and leaves nothing for advice to decide
    orders: int  # sentences that give one
    broad: int  # sentences that order a whole kind of thing


@dataclass(frozen=True)
class _Turn:
    """One sentence, as it was heard."""

    said: Said
    who: str
    doubt: str  # why its orders must be read back
    directs: bool  # "it goes in the left bin" is an order
    busy: bool  # other orders are open, or come with it
    interrupts: bool  # work was under way before this utterance
    following: Said | None  # in the same utterance


@dataclass
class Dispatch:
    """Lives for one episode."""

    _config: LanguageConfig
    _context: Context
    _memory: Memory
    _ilo: Ilo
    _identity: Identity
    _testimonies: Testimonies
    _goals: Goals
    _dialogue: Dialogue
    _controls: Controls
    _enquiries: Enquiries
    _puzzlement: Puzzlement
    _pupil: Pupil
    _remarks: Remarks
    _rules: ToldRules
    halt: bool = False  # this and `danger` are raised here, and lowered by whoever reads them
    danger: bool = False
    _last: Node | None = Unparsed("")  # what "the blue one too" would add to; None if it is held
    _topic_until: int = 0  # the last turn in which a place alone is where the focus is to go

    def take_in(self, unheard: Sequence[Speech]) -> Iterator[None]:
        """Pauses whenever it has done a tick's share of the work."""
        readings = []
        for speech in unheard:
            readings.append((yield from self._read(speech)))
        orders = sum(caution.orders(said) for each in readings for said in each.sentences)
        # "It goes in the left bin" is an order, unless it is advice on some other order.
        nodes = (node for each in readings for node in each.nodes)
        alone = len({speech.who for speech in unheard}) == 1 and not any(
            map(_leaves_a_choice, nodes)
        )
        alone &= all(
            e.order.lasting or e.order.negated or e.particular for e in self._goals.agenda.errands
        )
        broad = sum(caution.is_broad(said) for each in readings for said in each.sentences)
        version, company = self._ilo.version, _Company(alone, orders, broad)
        for speech, reading in zip(unheard, readings, strict=True):
            yield from self._utterance(speech, (version, reading), company)
            while self._pupil.again:
                yield from self._utterance(self._pupil.again.pop(), (-1, reading), company)

    def _read(self, speech: Speech) -> Generator[None, None, Reading]:
        return self._ilo.read(speech.text, tuple(self._identity.people))

    def _utterance(
        self, speech: Speech, read: tuple[int, Reading], company: _Company
    ) -> Iterator[None]:
        """`read` holds for one version of the lexicon."""
        (version, reading), wondering = read, self._pupil.wondering
        if version != self._ilo.version:
            version, reading = self._ilo.version, (yield from self._read(speech))
        working = any(goal.status is Status.ACTIVE for goal in self._goals.wanted)
        self._begin(speech, reading)
        blank = Said(speech.text, (), Parse((Unparsed(speech.text),), frozenset(), 0))
        for n in range(len(reading.sentences) if reading.nodes else 1):
            if version != self._ilo.version:  # what one sentence teaches, the next may use
                version, reading = self._ilo.version, (yield from self._read(speech))
            elif n and not n % _A_TICK:
                yield
            said, *rest = reading.sentences[n:] if reading.nodes else [blank]
            # Beside an order for all such things, words passed over may be what sets one apart.
            if (
                said.loose
                and caution.orders(said)
                and (company.broad > caution.is_broad(said) or self._is_sweeping)
            ):
                said = said._replace(guessed=True)
            faint = speech.confidence < self._config.min_confidence
            doubt = "I am not sure that I heard you right." * bool(faint or said.repairs) or UNSURE
            taken_on = any(goal.status is not Status.PROPOSED for goal in self._goals.wanted)
            turn = _Turn(
                said,
                speech.who,
                doubt * (faint or said.guessed),
                directs=company.alone and reading.certainty == 1,
                busy=taken_on or company.orders > caution.orders(said),
                interrupts=working,
                following=next(iter(rest), None),
            )
            self._sentence(turn, reading.unsafe)
        self._enquiries.heard = speech.text[: self._config.max_characters]
        if self._pupil.wondering is wondering:
            self._pupil.wondering = None

    @property
    def _is_sweeping(self) -> bool:
        errands = (e for e in self._goals.agenda.errands if e.goal.open and not e.order.negated)
        return any(not errand.particular and errand.left for errand in errands)

    def _begin(self, speech: Speech, reading: Reading) -> None:
        self._dialogue.turn += 1
        self._identity.meet(speech.who, reading.conduct)
        if self._context.enabled("ilo"):
            self._context.work["ilo"] += 1
        if reading.unsafe:
            self.danger = True
            self._dialogue.replies.append("I will not do that: it is not safe.")
            text, data = f"I refused {speech.who}, who said: {speech.text}", {"speaker": speech.who}
            self._memory.note("safety", text, data, source=Source.TOLD, keep=True)

    def _sentence(self, turn: _Turn, unsafe: bool) -> None:
        dialogue, said = self._dialogue, turn.said
        dialogue.book.events += [f"read '{old}' as '{new}'" for old, new in said.repairs]
        before, understood = len(dialogue.given), True
        for node in said.parse.nodes:
            self.halt |= node == Control("stop")
            if unsafe and node != Control("stop"):
                understood = False
                continue
            understood &= self._node(node, turn)
            self._last = node if not isinstance(node, Fragment) else self._last
        given = dialogue.given[before:]
        need = caution.need(said, given, understood, turn.busy, dialogue.situation)
        hold = self._hold(turn, need, given) if need else None
        if not unsafe:
            self._puzzlement.own_up(said, turn.who, given, hold, turn.busy)

    def _hold(self, turn: _Turn, need: caution.Need, given: Sequence[Errand]) -> Hold:
        dialogue, said = self._dialogue, turn.said
        cause = f"I cannot tell whether '{said.text.strip(' .')}' was a warning."
        about = mentions.concern(
            said.parse.tokens, said.text, plain=caution.is_declined(said.parse.tokens)
        )
        first = next(iter(said.parse.nodes), None)
        if isinstance(first, Naming) and first.place and not first.text:
            about = (Mention(Things(first.place), True, 0, 0),)
        hold = self._goals.holds.add(about, cause, turn.who, dialogue.turn, dialogue.situation)
        self._last = self._last if given else None
        for ban in hold.bans:
            ban.unsaid |= need is caution.Need.FIRM
            if about and isinstance(first, Naming):
                ban.word = meanings(" ".join(first.word))
        hold.until = next((e.goal for e in given if e.question and not e.order.negated), None)
        return hold

    def _node(self, node: Node, turn: _Turn) -> bool:
        """Whether it was understood."""
        dialogue, pupil, said, who = self._dialogue, self._pupil, turn.said, turn.who
        match node:
            case Order():
                dialogue.order(node, who, doubt="" if node.negated else turn.doubt)
            case Fragment():
                return self._fragment(node, turn)
            case Control():
                self._control(node, turn)
            case Claim() if not all(places_named(n, dialogue.situation) for n in node.where.names):
                return pupil.note(Note(split(said.text), things=node.things), who)
            case Claim():
                if "only" in said.parse.marks:  # it bars the place to other things too
                    return pupil.note(Note(split(said.text), things=node.things), who)
                return self._claim(
                    node, who, turn.doubt, turn.directs and (node.directs or node.negated)
                )
            case Question():
                self._enquiries.ask(node, who)
                self._topic_until = dialogue.turn * bool(node.things and turn.following)
                return not caution.tells(node, said, turn.interrupts)
            case Chat():
                dialogue.replies.append(self._enquiries.chat(node))
                return not caution.tells(node, said, turn.interrupts and not turn.following)
            case Naming():
                whole = not node.text or mentions.concern(said.parse.tokens, said.text)
                denied = mentions.denies(said.parse.tokens) and not node.negated
                return pupil.name(node, who) and bool(whole) and not denied
            case Definition():
                return pupil.define(node, who) and not caution.withholds(said.parse.tokens)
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

    def _fragment(self, node: Fragment, turn: _Turn) -> bool:
        dialogue, said, who = self._dialogue, turn.said, turn.who
        if node.mode == "also" and isinstance(self._last, Naming):
            return self._pupil.name(replace(self._last, things=node.things), who)
        if node.mode == "also" and self._last is None:
            return False  # it adds to something that was not understood
        named, idle = mentions.spoken_of(said.parse.tokens), not self._goals.wanted
        asks = said.text.rstrip().endswith("?") or said.text.lower().startswith("and")
        if asks and idle and self._enquiries.follow_up(named, who):
            return True
        if said.text.lower().startswith((*_AND_NOW, "another")) and idle:
            node = replace(node, mode=node.mode or "also")
        if dialogue.asking is None and self._pupil.answered(node, who):
            return True
        if node.where and dialogue.turn <= self._topic_until and not turn.busy:
            order = Order("move", (Things(number="one", refers="it"),), node.where)
            dialogue.order(order, who, doubt=turn.doubt)
            return True
        return dialogue.fragment(node, who, doubt=turn.doubt) or self._stray(node, turn)

    def _stray(self, node: Fragment, turn: _Turn) -> bool:
        """A phrase by itself, which is understood only if an order about "it" follows."""
        dialogue, tokens = self._dialogue, turn.said.parse.tokens
        if any(token.kind == "WORD" for token in tokens):
            said = turn.said
            unread = Unparsed(said.text, words=said.words, mentions=mentions.spoken_of(tokens))
            if not (turn.busy or said.parse.nodes[1:]):
                self._puzzlement.decline(unread)
            return False
        bare = node.where.names if node.where and not node.where.link else ()
        if bare and not places_named(bare[0], dialogue.situation):  # "Blue."
            node = Fragment((Things(bare[0], "one"),))
        dialogue.attend(node.things)
        self._topic_until = (dialogue.turn + 1) * bool(node.things)
        if turn.following and "instead" in turn.following.parse.marks:
            return True  # a false start
        later = [*turn.said.parse.nodes, *(turn.following.parse.nodes if turn.following else ())]
        orders = (each for each in later if isinstance(each, Order))
        if not (turn.following or turn.busy or turn.said.parse.nodes[1:]):
            what = paraphrase.listed(map(paraphrase.noun_phrase, node.things))
            dialogue.replies.append(
                f"What should I do with {what}?" if node.things else "What should I put there?"
            )
        return not node.mode and any(t.refers in ("it", "them") for o in orders for t in o.things)

    def _control(self, control: Control, turn: _Turn) -> None:
        dialogue, pupil, action = self._dialogue, self._pupil, control.action
        said, who = turn.said, turn.who
        asked = dialogue.asking or self._goals.holds.asked_before(dialogue.turn)
        affirms = action == "yes" and not asked and caution.affirms(said)
        if (
            action in ("yes", "resume")
            and not (asked or turn.doubt)
            and self._enquiries.accept(who)
        ):
            return
        if action in remarks.ACTIONS or affirms:
            self.halt |= self._remarks.take("right" if affirms else action, who)
        elif action == "cancel" and (lessons := pupil.meant(control, said.parse.tokens)):
            pupil.forget(lessons)
        elif (
            turn.doubt
            and action != "stop"
            and (action == "allow" or (asked and not dialogue.asking))
        ):
            dialogue.replies.append(f"{turn.doubt} Please say that again.")
        else:
            self._controls.take(control, who)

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


def _leaves_a_choice(node: Node) -> bool:
    if not isinstance(node, Order) or node.negated:
        return False
    named = node.where is not None and node.where.kind == "named" and not node.where.many
    return not (named and all(each.number == "one" for each in node.things))
