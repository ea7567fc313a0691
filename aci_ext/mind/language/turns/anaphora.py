"""What an order takes from those before it: "there", "it", and its turn."""

from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.goals.agenda import Agenda
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.grounding import matching
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Order, Where
from aci_ext.mind.thought import Situation


def resolved(order: Order, previous: Errand | None, agenda: Agenda, situation: Situation) -> Order:
    """Spell out "there", and what a standing order's "it" or "the cube" will mean next week."""
    where, things, earlier = order.where, order.things, previous.order if previous else None
    if earlier and (where.kind == "there" if where else order.replaces and not order.negated):
        where = earlier.where if earlier.action == order.action else where
    if where and where.kind == "back":
        where = Where("table")
    if where and where.kind == "with":
        where = _beside(where, agenda, situation)
    if earlier and earlier.things and [(t.refers, t.hints) for t in things] == [("rest", ("one",))]:
        things = (replace(things[0], hints=earlier.things[-1].words[-1:]),)  # "the other one"
    stands = bool(order.lasting) and order.action != "tower"
    unseen = previous is not None and previous.sought and order.action != "state"
    if earlier and (stands or unseen) and [each.refers for each in things] in (["it"], ["them"]):
        things = earlier.things
    if stands:
        kinds = things[:1] if order.links else things
        things = (*(replace(t, number="all", count=0) for t in kinds), *things[len(kinds) :])
    if where and (where.kind == "correct" or where.many):
        things = tuple(replace(t, block=t.block and t.number != "all") for t in things)
    return replace(order, things=things, where=where)


def compared(order: Order, given: Sequence[Errand], focus: list[str]) -> tuple[Order, list[str]]:
    """ "The lighter one" is of those last spoken of, if they were several. Also gives the focus."""
    recent = dict.fromkeys(name for each in given[-2:] for name in each.members if name)
    among = focus if focus[1:] else list(recent)
    refers = "them" if among[1:] else ""
    things = (replace(t, refers=refers) if t.refers == "compared" else t for t in order.things)
    return replace(order, things=tuple(things)), among if refers else focus


def _beside(where: Where, agenda: Agenda, situation: Situation) -> Where:
    """The place that the other thing is in, or is on its way to."""
    assert where.beside is not None
    places: set[str | None] = set()
    for entity in matching(where.beside, situation.entities.values(), situation):
        bound = (e for e in reversed(agenda.errands) if e.goal.open and entity.id in e.left)
        errand = next((each for each in bound if not each.order.negated), None)
        to = agenda.prohibitions.places(errand, entity.id, situation) if errand else None
        places.update(to or filter(None, [entity.place]))
    return Where("named", (meanings(places.pop()),)) if len(places) == 1 else where


def predecessors(errand: Errand, given: Sequence[Errand]) -> tuple[Errand, ...]:
    """What one call or change of state does is often what the next needs."""
    order = errand.order
    if order.then:
        return tuple(each for each in given if not each.order.negated)
    if order.urgent or order.replaces or not given:
        return ()
    previous = given[-1]
    pair, together = (errand, previous), errand.turn == previous.turn
    steps = any(each.order.action in ("state", "find") or each.types is not None for each in pair)
    if all(each.types is not None for each in pair) or (together and steps):
        said = (each for each in given if each.turn == errand.turn or each is previous)
        return tuple(each for each in (*previous.after, *said) if not each.order.negated)
    return previous.after if together else ()
