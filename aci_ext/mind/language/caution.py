"""Whether a sentence may have been a warning that was missed. No phrase is known to be one."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language import mentions
from aci_ext.mind.language.grammar import VERBS
from aci_ext.mind.language.grounding import destinations, places_named
from aci_ext.mind.language.ilo import Said
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.questions import CUE_WORDS, opens
from aci_ext.mind.language.relations import may_hide_things
from aci_ext.mind.language.tree import Claim, Control, Fragment, Order, Question, Tag, Where, Words
from aci_ext.mind.thought import Situation

_ENQUIRING = (
    "remind",
    "show",
    "tell",
    "describe",
    "list",
    "explain",
    "count",
    "why",
    "how",
    "where",
    "who",
)
_EMBEDDING = frozenset(("know", "realise", "realize", "aware", "if", "that"))
_ASIDE = ("MARK", "COMMA", "AND")
_BEGINS_THINGS = ("THE", "ALL", "EVERYTHING", "IT", "THEM", "A")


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
    void = any(_spares_nothing(errand, situation) for errand in given)
    queried = any(errand.question for errand in given)
    if understood and not (strange or void or queried):
        return Need.NONE
    if mentions.denies(tokens) or any(errand.order.negated for errand in given):
        return Need.FIRM
    first, second, *_ = [t for t in tokens if t.kind not in _ASIDE] + 2 * [Token("")]
    orders = first.kind in (*VERBS, "UNABLE", "CANCEL") or "request" in said.parse.marks
    orders |= first.kind == "WORD" and second.kind in _BEGINS_THINGS and not given
    phrase = not _strange(tokens) and any(isinstance(node, Fragment) for node in nodes)
    declined = first.kind == "UNABLE" and (
        second.kind in _BEGINS_THINGS or second.text in ("", "me")
    )
    if not busy and (phrase or declined or (given and (orders or not strange))):
        return Need.NONE
    return Need.FIRM if mentions.refers(tokens) and not (orders or phrase) else Need.SOFT


def _strange(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "WORD" for token in tokens)


def guess(said: Said) -> Order | None:
    """An order to read back, if it names one thing and one place, and denies nothing."""
    tokens = said.parse.tokens
    found, kinds = mentions.mentions(tokens), {token.kind for token in tokens}
    things = [each.things for each in found if not each.is_place and each.things.words]
    places = [each.things.words for each in found if each.is_place]
    if len(things) == len(places) == 1 and not (mentions.denies(tokens) or "UNABLE" in kinds):
        return Order("move", tuple(things), Where("named", tuple(places)))
    return None


def states(said: Said) -> bool:
    """Whether it says something of a thing or a place, which can be kept as it was said."""
    tokens = [token for token in said.parse.tokens if token.kind != "MARK"]
    first = next(iter(mentions.mentions(tokens)), None)
    leads = first is not None and all(t.kind in _BEGINS_THINGS for t in tokens[: first.start])
    if not (leads and first is not None and first.things.words and len(tokens) > first.end + 1):
        return False
    return tokens[first.end].kind in ("IS", "SHOULD", "WORD", "NOT", "UNABLE")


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


def affirms(said: Said) -> bool:
    """ "That is right", unlike "yes", judges what was done."""
    return any(t.kind == "YES" and t.text.startswith("that is") for t in said.parse.tokens)


def tells(question: Question, said: Said) -> bool:
    """A question may tell something too, as "Did you know that the red one is hot?" does."""
    if question.tag in (Tag.SOCIAL, Tag.MATH) and not question.words:
        return False
    tokens = said.parse.tokens
    unknown = [n for n, t in enumerate(tokens) if t.kind == "WORD" and t.text not in CUE_WORDS]
    heads = {each.end for each in mentions.mentions(tokens) if each.start > 1}
    embeds = any(n in heads and t.kind in ("IS", "SHOULD") for n, t in enumerate(tokens))
    embeds |= bool(heads and _EMBEDDING & {*question.words}) and question.topic != "what_if"
    unasked = not said.text.rstrip().endswith("?") and question.words[0] not in _ENQUIRING
    unasked |= not opens(question.words)  # a statement, with "okay?" after it
    denied = mentions.denies(tokens) and question.tag is not Tag.EXPLAIN
    return bool((unknown or denied) and (unasked or embeds)) or (denied and bool(heads))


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


def new_word(said: Sequence[Token], *, verb: bool) -> Words:
    """The one unknown word, if it stands where a verb or else a noun would."""
    tokens = [token for token in said if token.kind not in ("MARK", "COMMA")]
    unknown = [token for token in tokens if token.kind == "WORD"]
    if len(unknown) != 1 or unknown[0].text in CUE_WORDS:
        return ()
    if verb:
        acts = tokens[0] is unknown[0] and tokens[1:2] and tokens[1].kind in (*_BEGINS_THINGS, "UP")
        return (unknown[0].text, *["up"] * (tokens[1].kind == "UP")) if acts else ()
    named = any(a.kind in ("THE", "A", "ALL") and b is unknown[0] for a, b in pairwise(tokens))
    return (unknown[0].value,) if named else ()
