"""Whether a sentence may have been a warning that was missed. No phrase is known to be one."""

import re
from collections.abc import Sequence
from enum import IntEnum

from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.cues import cue, line
from aci_ext.mind.language.grounding import destinations, places_named
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading import mentions, questions
from aci_ext.mind.language.reading.grammar import VERBS
from aci_ext.mind.language.reading.mending import Said
from aci_ext.mind.language.relations import may_hide_things, row
from aci_ext.mind.language.tree import Chat, Claim, Control, Fragment, Order, Question, Tag
from aci_ext.mind.thought import Situation

_ASIDE = ("MARK", "COMMA", "AND")
_BEGINS_THINGS = ("THE", "ALL", "EVERYTHING", "IT", "THEM", "A")
# With one of these a question is about what is to be, and not only about what is.
_BOUNDING = (
    "LEAVE",
    "SKIP",
    "ALONE",
    "ASIDE",
    "EXCEPT",
    "CANCEL",
    "SHOULD",
    "NEED",
    "RATHER",
    "OUT",
)
_MODAL = "can|could|may|might|allowed|permitted|would|will|possible"
_ONLY_ASKS = (
    "^ can you see|count|remember, still out, odd one out, ^ why did, ^ where|which * should"
)
_CHALLENGES = """i say|ask|tell|mean,
    ^ are|do|must you sure|certain|really|have|need|going|moving|taking"""
_BREAKS_IN = re.compile(r"(?i)(?:\w+\W+)?(?:wait|no) ?[,:—–-]")  # words that a question sheds
_STATES = re.compile(r"(?i)(?:the|that|this|those|these) ")
_OPEN_ENDED = "^ why|what|which|who|how"
_EMBEDS = "know|realise|realize|aware|mention|notice|told|tell|if|that * the|it|that|this|those|my"


class Need(IntEnum):
    """For a hold."""

    NONE = 0
    SOFT = 1  # a later order that names a thing frees it
    FIRM = 2  # only once the speaker has been asked


def need(
    said: Said, given: Sequence[Errand], understood: bool, busy: bool, situation: Situation
) -> Need:
    """`given` are the orders made of it. `busy`: others are open, or come with it."""
    tokens, nodes = said.parse.tokens, said.parse.nodes
    parsed = all(isinstance(node, Order | Claim | Control) for node in nodes)
    strange = parsed and (said.guessed or _strange(tokens))
    strange &= not any(errand.sought for errand in given)
    void = any(_spares_nothing(errand, situation) or _is_astray(errand) for errand in given)
    wished = not any(token.kind in ("PUT", "TAKE", "REMARK") for token in tokens)
    stays = wished and any(_is_there(errand, situation) for errand in given)
    if understood and not (strange or void or stays or any(errand.question for errand in given)):
        return Need.NONE
    if withholds(tokens) or any(errand.order.negated for errand in given):
        named = mentions.refers(tokens) or given
        return Need.FIRM if named else Need.SOFT
    first, second, *_ = [t for t in tokens if t.kind not in _ASIDE] + 2 * [Token("")]
    orders = first.kind in (*VERBS, "UNABLE", "CANCEL") or "request" in said.parse.marks
    spoken_of = mentions.spoken_of(tokens)
    placed = any(each.is_place for each in spoken_of)
    orders |= first.kind == "WORD" and second.kind in _BEGINS_THINGS and placed and not given
    phrase = not (given or _strange(tokens)) and any(isinstance(node, Fragment) for node in nodes)
    limits = any(token.kind in ("EXCEPT", "BUT") or token.text == "only" for token in tokens)
    if (limits and (given or phrase)) or stays:
        return Need.SOFT  # it sets some things apart, whatever else it asks
    declined = is_declined(tokens) and not spoken_of
    if not busy and (phrase or declined or (given and understood and (orders or not strange))):
        return Need.NONE
    if spoken_of and all(each.is_place for each in spoken_of) and not (given or phrase):
        return Need.FIRM  # an order for some thing says nothing of whether the place is free
    talk = all(isinstance(node, Chat | Question) for node in nodes)
    return Need.FIRM if mentions.refers(tokens) and not (orders or phrase or talk) else Need.SOFT


def withholds(tokens: Sequence[Token]) -> bool:
    return mentions.denies(tokens) or any(token.kind in ("LEAVE", "ALONE") for token in tokens)


def _strange(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "WORD" and token.text not in ("me", "us") for token in tokens)


def is_declined(tokens: Sequence[Token]) -> bool:
    """All of it was read, and it asks for what cannot be done."""
    first = next((token for token in tokens if token.kind not in _ASIDE), Token(""))
    whole = not (_strange(tokens) and mentions.refers(tokens))
    return first.kind == "UNABLE" and whole and first.text not in ("hold", "pass")


def _is_there(errand: Errand, situation: Situation) -> bool:
    """ "The blue cube goes on the table", where it is already, may mean that it is to stay."""
    where, loose = errand.order.where, {entity.id for entity in row(situation)}
    to_table = where is not None and where.kind == "table" and not errand.order.negated
    return to_table and errand.particular and bool(errand.members) and loose >= {*errand.members}


def _is_astray(errand: Errand) -> bool:
    """ "Drop the blue one from that" fails as an order, and may not have been one."""
    where = errand.order.where
    return errand.goal.status is Status.FAILED and (where is None or where.kind == "table")


def _spares_nothing(errand: Errand, situation: Situation) -> bool:
    """ "Don't touch the purple one", with none in sight, may mean the one that looks blue."""
    order = errand.order
    if not order.negated or order.lasting or may_hide_things(situation):
        return False
    names = order.where.names if order.where else ()
    nowhere = any(not places_named(words, situation) for words in names)
    particular = any(each.number == "one" or each.at or each.link for each in order.things)
    return nowhere or (particular and not errand.members)


def orders(said: Said) -> bool:
    return any(isinstance(node, Order) and not node.negated for node in said.parse.nodes)


def is_broad(said: Said) -> bool:
    wanted = (node for node in said.parse.nodes if isinstance(node, Order) and not node.negated)
    return any(things.number != "one" for order in wanted for things in order.things)


def affirms(said: Said) -> bool:
    """ "That is right", unlike "yes", judges what was done."""
    return any(t.kind == "YES" and t.text.startswith("that is") for t in said.parse.tokens)


def tells(node: Question | Chat, said: Said, interrupts: bool) -> bool:
    """A question may tell something too, as "Did you know that the red one is hot?" does."""
    if isinstance(node, Chat) and (node.harmless or not node.asked):
        return not node.harmless or (node.alarms and interrupts)
    if isinstance(node, Question) and not node.words:
        return False
    if interrupts and _BREAKS_IN.match(said.text):
        return True
    tokens, words = said.parse.tokens, line(said.words)
    unknown = any(t.kind == "WORD" and t.text not in questions.CUE_WORDS for t in tokens)
    # "Fine" and "good" are no mere courtesy once a thing has been named.
    after = tokens[min((each.end for each in mentions.mentions(tokens)), default=len(tokens)) :]
    unknown |= any(t.kind == "MARK" and t.value in ("okay", "praise", "back") for t in after)
    if interrupts and _STATES.match(said.text):  # in "The red one is stuck, right?" no word asks
        unknown |= any(token.kind in ("WORD", "REMARK") for token in tokens)
    # It cannot see what is the speaker's own, so that is news.
    unknown |= interrupts and " my " in words and bool(mentions.spoken_of(tokens))
    plain = isinstance(node, Question) and (node.tag is Tag.EXPLAIN or node.has("^ which|how"))
    denied = mentions.denies(tokens) and not plain
    bounds = any(token.kind in _BOUNDING for token in tokens) or bool(cue(_MODAL).search(words))
    bounds = bounds and not cue(_ONLY_ASKS).search(words)
    unasked = isinstance(node, Question) and not questions.is_put_as_one(node)
    unknown |= interrupts and bool(cue(_CHALLENGES).search(words))
    if isinstance(node, Question) and node.topic == "bans" and not node.has(_OPEN_ENDED):
        # "The red one is forbidden, right?" may be the first that it hears of it.
        pointed = any(token.kind in ("IT", "THEM") for token in tokens)
        bounds |= pointed or bool(mentions.spoken_of(tokens))
    if mentions.spoken_of(tokens) or unasked or cue(_EMBEDS).search(words):
        return bool(unknown or denied or bounds)
    return bool(mentions.refers(tokens) and (bounds or denied))


def gainsays(
    claim: Claim, entities: Sequence[str], who: str, given: Sequence[Errand], situation: Situation
) -> bool:
    """Advice chooses among bins. Where it is at odds with an order, it may be a correction."""
    if claim.where.kind in ("table", "related", "with") and not claim.negated:
        return True
    said = set(destinations(claim.where, {}, situation))
    for errand in given:
        where, ours = errand.order.where, errand.goal.open and errand.goal.speaker == who
        ours = ours and bool(set(entities) & set(errand.left))
        ordered = destinations(where, {}, situation) if where and where.kind == "named" else ()
        if ours and ordered and said.isdisjoint(ordered) != claim.negated:
            return True
    return False
