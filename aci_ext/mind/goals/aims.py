"""The facts that an order asks for, in the terms that the body announces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aci_ext.interfaces.attributes import measures
from aci_ext.interfaces.body import Entity, Fact
from aci_ext.mind.goals.referents import Impossible
from aci_ext.mind.language.grounding import destinations, known_things, matching, places_named
from aci_ext.mind.language.relations import resting, sense_for, senses, shut_places
from aci_ext.mind.language.tree import Order, Things, Where
from aci_ext.mind.language.words import SCALES
from aci_ext.mind.thought import Situation


@dataclass(frozen=True)
class Aim:
    wanted: frozenset[Fact] = frozenset()
    unwanted: frozenset[Fact] = frozenset()

    def __or__(self, other: "Aim") -> "Aim":
        return Aim(self.wanted | other.wanted, self.unwanted | other.unwanted)

    def met(self, situation: Situation) -> bool:
        """A thing in the hand is on nothing, and yet has not been put down."""
        subjects = (situation.entities.get(fact[1]) for fact in self.unwanted)
        held = any(entity and entity.held for entity in subjects)
        return not held and self.wanted <= situation.facts and not self.unwanted & situation.facts


Aiming = Callable[[str, Situation], Aim]  # for one member of an order


def stating(said: str, *others: str) -> Aiming:
    """Raises Impossible if the body can see no such fact about these things."""

    def aim(member: str, situation: Situation) -> Aim:
        sense = sense_for(said, (member, *others), situation)
        if sense is None:
            raise Impossible(cannot(said, relates=bool(others)))
        facts = frozenset([sense.fact(member, *others)])
        return Aim(facts) if sense.truth else Aim(unwanted=facts)

    return aim


def cannot(said: str, *, relates: bool) -> str:
    return f"I cannot put one thing {said} another." if relates else f"I cannot {said} that."


def on_the_table(member: str, situation: Situation) -> Aim:
    others = [name for name in (*known_things(situation), *situation.places) if name != member]
    fitting = ((sense_for(w, (member, o), situation), o) for o in others for w in ("on", "in"))
    return Aim(unwanted=frozenset(sense.fact(member, o) for sense, o in fitting if sense))


def carrying(order: Order, members: Sequence[str], situation: Situation) -> Aiming | None:
    """For an order to put things in one place, if carrying them straight there may not do."""
    where, places = order.where, situation.places.values()
    moving_parts = shut_places(situation) or any(each.mechanism or each.types for each in places)
    under = resting(situation)
    covered = set(under.values()).intersection(members)
    if where and where.kind == "table":  # what is on another thing is in no place, yet not down
        covered |= under.keys() & members
    if where is None or not any(senses("in", situation)) or not (moving_parts or covered):
        return None
    if where.kind == "table":
        return on_the_table
    named = destinations(where, {}, situation) if where.kind == "named" else ()
    return stating("in", named[0]) if len(named) == 1 else None


def stacking(levels: Sequence[str], order: Order, situation: Situation) -> Aiming:
    if not any(senses("on", situation)):
        raise Impossible("I cannot stack things.")
    if len(levels) < 2:
        raise Impossible("A tower takes at least two things.")
    aims = {top: stating("on", under)(top, situation) for under, top in pairwise(levels)}
    if order.where and order.where.kind == "named":
        place = destinations(order.where, {}, situation)[0]
        aims[levels[0]] = stating("on", place)(levels[0], situation)
    return lambda member, _: aims.get(member, Aim())


def piled(things: Iterable[Entity], situation: Situation) -> list[Entity]:
    """An order for things that were given none: the largest lowest, and else as they stand."""
    under = resting(situation)

    def chain(name: str) -> list[str]:
        names = [name]
        while names[-1] in under and under[names[-1]] not in names:
            names.append(under[names[-1]])
        return names

    def rank(entity: Entity) -> tuple[float, int, str, int]:
        size, below = entity.attributes.get("size"), chain(entity.id)
        sizes = SCALES["size"]
        large = sizes.index(str(size)) if size in sizes else measures(entity.attributes).get("edge")
        pile = [name for name in under if chain(name)[-1] == below[-1]]
        return -round(large or 0, 2), -len(pile), below[-1], len(below)

    return sorted(things, key=rank)


def reread(order: Order, situation: Situation) -> Order:
    """What the grammar could not tell without the scene."""
    where, pool = order.where, known_things(situation).values()
    if not (where and order.action == "move" and len(order.things) > 0):
        return order
    last = order.things[-1]
    if where.kind == "named" and len(where.names) == 1 and last.other and not order.lasting:
        # "The red cube on the cube on the pad": the one on the pad may be where it is to go.
        anchor = replace(last.other, at=where.names[0])
        if not matching(last, pool, situation) and matching(anchor, pool, situation):
            things = (*order.things[:-1], replace(last, link="", other=None))
            return replace(
                order, things=things, where=Where("related", beside=anchor, link=last.link)
            )
    between = any(s.relation.types[-1] != "place" for s in senses(where.link, situation))
    if where.kind == "named" and len(where.names) == 1 and between:
        # "On the blue one" reads like a place, and may be a thing.
        anchor = Things(where.names[0], "any" if where.many else "one", int(where.many))
        if anchor.words and (
            matching(anchor, pool, situation) or not places_named(anchor.words, situation)
        ):
            return replace(order, where=Where("related", beside=anchor, link=where.link))
    return order
