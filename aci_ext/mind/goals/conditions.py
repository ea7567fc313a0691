"""Spoken orders that only the facts can fulfil: what still holds of them, and what is left."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from aci_ext.interfaces.body import Fact
from aci_ext.mind.goals.aims import Aim
from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.relations import senses
from aci_ext.mind.thought import Situation

KEPT = (Status.ACTIVE, Status.SUSPENDED, Status.FULFILLED)


def is_due(errand: Errand) -> bool:
    """Whether its turn has just come."""
    ready = errand.grounded and errand.goal.status in KEPT and not errand.order.negated
    return ready and not (errand.begun or errand.waits)


def give_way(earlier: Errand, later: Errand, situation: Situation) -> None:
    """Drop from an earlier order the facts that a later one asks to have changed."""
    asked = reduce(or_, later.aims.values(), Aim())
    moved = {*later.members, *(fact[1] for fact in asked.wanted)}
    supports = {sense.relation.name for sense in senses("on", situation)}
    together = (earlier.turn == later.turn or earlier.goal.open) and earlier not in later.after

    def clashes(fact: Fact, done: bool) -> bool:
        if fact in asked.wanted:
            return False
        if fact in asked.unwanted or (done and fact[1] in moved):
            return True
        if len(fact) < 3 or fact[2] in situation.places:
            return False
        alike = [each for each in asked.wanted if each[0] == fact[0]]
        rivals = (each for each in alike if each[2] == fact[2] or each[1:] == fact[:0:-1])
        if fact[0] in supports and any(rivals):
            return True
        return fact[2] in moved and not (together and alike)

    for member, aim in earlier.aims.items():
        done = member in earlier.settled
        kept = Aim(
            frozenset(fact for fact in aim.wanted if not clashes(fact, done)),
            frozenset()
            if member in moved and (done or later.order.action == "state")
            else aim.unwanted,
        )
        if kept != aim:
            earlier.aims[member] = kept
            earlier.settled.setdefault(member, "overridden")


def pursued(
    errand: Errand, members: Sequence[str], errands: Sequence[Errand], situation: Situation
) -> dict[Aim, list[str]]:
    """The conditions to plan for, each with the members that it is for.

    Facts that share a thing go together, or meeting one would undo the other.
    """
    if errand.order.action == "tower":
        parts = {_whole(errand): list(members)} if members else {}
    else:
        parts = {errand.aims[member]: [member] for member in members}
    kept = (
        _whole(each)
        for each in errands
        if each.begun and each.goal.status in (Status.ACTIVE, Status.FULFILLED)
    )
    pairs = [f for aim in kept for f in aim.wanted if len(f) == 3 and f[2] not in situation.places]
    result: dict[Aim, list[str]] = {}
    for aim, own in parts.items():
        wanted = set(aim.wanted)
        while joined := {
            fact
            for fact in pairs
            if fact not in wanted
            and any(fact[0] == each[0] and set(fact[1:]) & set(each[1:]) for each in wanted)
        }:
            wanted |= joined
        result.setdefault(Aim(frozenset(wanted), aim.unwanted), []).extend(own)
    return result


def _whole(errand: Errand) -> Aim:
    live = (a for m, a in errand.aims.items() if errand.settled.get(m, "done") == "done")
    return reduce(or_, live, Aim())
