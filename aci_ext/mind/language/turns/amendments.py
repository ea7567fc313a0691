"""What an answer, a correction or a cancellation does to the orders before it."""

from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.grounding import destinations, matching, places_named, words_for
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.reading.clauses import as_place
from aci_ext.mind.language.reading.phrases import excepting
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Control, Fragment, Order, Things, Where
from aci_ext.mind.language.words import ADJECTIVES, SCALES
from aci_ext.mind.thought import Situation


def amended(errand: Errand, fragment: Fragment, situation: Situation) -> Order | None:
    """The order as a phrase with no verb leaves it; None if the phrase says nothing about it."""
    order, question, found = errand.order, errand.question, fragment.things
    about = question.about if question else ""
    bare = (
        Things(fragment.where.names[0], "one") if fragment.where and fragment.where.names else None
    )
    if bare and about != "where" and not (fragment.where and fragment.where.link):
        named = matching(bare, situation.entities.values(), situation)
        if bare.words and named and not places_named(bare.words, situation):  # "I said blue"
            fragment, found = replace(fragment, where=None), (bare,)
    where = fragment.where or (None if about == "things" else as_place(found))
    if about == "where" and not where and len(found) == 1 and found[0].words:
        where = (
            Where("named", (found[0].words,)) if places_named(found[0].words, situation) else None
        )
    if about == "where" and not where and [(t.number, t.words) for t in found] == [("any", ())]:
        free = (place.name for place in situation.places.values() if not place.final)
        where = Where("named", (meanings(next(free, "bin")),), many=True)  # what can be undone
        if order.where and destinations(order.where, {}, situation):
            where = replace(order.where, many=True)
    replaces = order.replaces if question else "instead"
    if where and order.links:  # another thing in the last position
        if where.kind != "named" or len(order.links) < 2 or not (question or fragment.mode):
            return None
        things = (*order.things[:-1], Things(where.names[0], "one"))
        return replace(order, things=things, replaces=replaces)
    if where:
        return replace(order, where=where, replaces=replaces) if question or fragment.mode else None
    if question and question.things and about in ("things", "exception"):
        asked = question.things
        if about == "exception":
            answer: tuple[Things, ...] = (replace(asked, without=found),)
        else:
            answer = tuple(_narrowed(asked, each, situation) for each in found)
        if order.where and order.where.beside == asked:
            return replace(order, where=replace(order.where, beside=answer[0]))
        if order.links or order.action == "tower":  # each phrase has its position
            return replace(
                order, things=tuple(answer[0] if t == asked else t for t in order.things)
            )
        kept = tuple(each for each in order.things if each != asked)
        return replace(order, things=kept + answer)
    if order.links and fragment.mode != "except":  # another thing in the first position
        if len(found) != 1 or not (fragment.mode or question):
            return None
        replaces = "" if fragment.mode == "also" else replaces and "only"
        return replace(order, things=found + order.things[1:], replaces=replaces)
    if fragment.mode == "except":
        return replace(order, things=excepting(order.things, found), replaces="only")
    if fragment.mode == "also":
        return replace(order, things=found, replaces="", then=False)
    if fragment.mode or question:
        return replace(order, things=found, replaces=replaces and "only")
    return None


def _narrowed(asked: Things, answer: Things, situation: Situation) -> Things:
    words = tuple(
        sorted(
            {*answer.words, *asked.words},
            key=lambda w: (w not in ADJECTIVES, w not in SCALES["size"], w),
        )
    )
    if answer.name:
        return answer
    both = replace(answer, words=words, at=answer.at or asked.at, refers="", hints=())
    return both if matching(both, situation.entities.values(), situation) else answer


def consented(errand: Errand, lexicon: Lexicon) -> Order:
    """The order that a yes agrees to: without the word that was queried, if one was."""
    queried = errand.question.things if errand.question else None
    things = tuple(
        replace(each, words=tuple(filter(lexicon.knows, each.words))) if each == queried else each
        for each in errand.order.things
    )
    despite = errand.question is not None and errand.question.about == "despite"
    return replace(errand.order, things=things, despite=despite)


def superseded(errand: Errand, earlier: Sequence[Errand], given: Sequence[Errand]) -> list[Errand]:
    """The open orders that a new one does away with altogether."""
    order = errand.order
    live = [old for old in earlier if old.goal.open and not old.question]
    ended = []
    for old in live:
        same = _kinds(old.order) == _kinds(order) and old.skill == errand.skill
        same &= old.order.action == order.action and bool(
            order.things or order.where == old.order.where
        )
        opposed = old.order.negated != order.negated
        if not (same and old.order.lasting):
            continue
        if opposed:
            ban, wish = (order, old.order) if order.negated else (old.order, order)
            ends = ban.where in (None, wish.where) and not order.passing
            ends &= bool(order.lasting or (order.negated and order.where))
        else:
            ends = bool(order.lasting) and (not order.negated or order.where == old.order.where)
        if ends:
            ended.append(old)
    if order.replaces and not order.negated:
        accepted = [old for old in earlier if old in given and old.goal.memory]
        last = next((old for old in reversed(accepted) if not old.order.negated), None)
        if last in live and last not in ended and (order.lasting or not last.order.lasting):
            shares = set(last.members) & set(errand.members)
            if order.replaces == "only" or not shares:
                ended.append(last)
    return ended


def _kinds(order: Order) -> set[tuple[frozenset[str], tuple[Things, ...]]]:
    return {(frozenset((*each.words, each.name)), each.without) for each in order.things}


def withdrawn(
    control: Control, errands: Sequence[Errand], given: Sequence[Errand], situation: Situation
) -> list[Errand]:
    """The open orders that a cancellation is about."""
    live = [errand for errand in errands if errand.goal.open]
    if "standing" in control.scope:
        live = [errand for errand in live if errand.order.lasting]
    described = any(each.words or each.name for each in control.things)
    if described or control.where:
        live = [errand for errand in live if _concerns(control, errand, situation)]
        return [errand for errand in live if not errand.order.negated] or live
    if control.scope in ("all", "every standing"):
        return live
    if control.scope == "last" and given and not given[-1].goal.open:
        return [errand for errand in live if errand in given][-1:]
    return live[-1:]


def _concerns(control: Control, errand: Errand, situation: Situation) -> bool:
    where, ours = control.where, errand.order.where
    if where and ours and where.kind == ours.kind == "named":
        meant = set(destinations(where, {}, situation))
        if meant.isdisjoint(destinations(ours, {}, situation)):
            return False
    if ids := [each.name for each in control.things if each.name]:
        return any(set(ids) <= set(errand.arguments(member)) for member in errand.left)
    named = [set(each.words) for each in control.things if each.words]
    own = [set(each.words) for each in errand.order.things if each.words]
    seen = [situation.entities[m] for m in errand.left if m and m in situation.entities]
    if seen and not errand.order.lasting:
        return all(any(words_for(e) >= words for words in named or [set()]) for e in seen)
    return not named or any(a <= b or b <= a for a in named for b in own)


def allowed(
    control: Control, bans: Sequence[Errand], focus: Sequence[str], situation: Situation
) -> list[Errand]:
    """The prohibitions that are about just what a permission names."""
    pointed = any(each.refers for each in control.things)
    pool = [entity for entity in situation.entities.values() if entity.id in focus or not pointed]
    freed = {entity.id for each in control.things for entity in matching(each, pool, situation)}
    places = set(destinations(control.where, {}, situation)) if control.where else set()

    def is_about(ban: Errand) -> bool:
        if control.where and ban.order.where:
            return {*destinations(ban.order.where, {}, situation)} == places
        return bool(ban.members) and set(ban.members) <= freed

    return list(filter(is_about, bans))
