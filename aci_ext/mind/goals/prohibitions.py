"""What the negative orders rule out: for another order, or for a step of a plan."""

from collections.abc import Sequence

from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.grounding import destinations, known_things, places_named
from aci_ext.mind.language.relations import holds
from aci_ext.mind.thought import Situation


class Prohibitions:
    def __init__(self, errands: list[Errand]) -> None:
        """`errands` is the agenda's own list, oldest first."""
        self._errands = errands

    @property
    def in_force(self) -> list[Errand]:
        return [errand for errand in self._errands if errand.order.negated and errand.goal.open]

    def spared(self) -> list[str]:
        """The things that are not to be touched at all."""
        bans = (ban for ban in self.in_force if ban.order.action == "move" and not ban.order.where)
        return [name for ban in bans for name in ban.members if name]

    def binding(self, errand: Errand, member: str | None, situation: Situation) -> list[Errand]:
        """Those that rule out at least one way to do this part of an order."""
        ways = _ways(errand, member, situation).values()
        bans = (ban for ban in self.in_force if not self._lifts(errand, ban))
        return [ban for ban in bans if any(_bars_order(ban, errand, w, situation) for w in ways)]

    def places(self, errand: Errand, member: str | None, situation: Situation) -> list[str] | None:
        """Where it may go; None if it is barred."""
        bans = [ban for ban in self.in_force if not self._lifts(errand, ban)]
        free = [
            place
            for place, way in _ways(errand, member, situation).items()
            if not any(_bars_order(ban, errand, way, situation) for ban in bans)
        ]
        return list(filter(None, free)) if free else None

    def broken_by(
        self, skill: str, arguments: Sequence[str], situation: Situation
    ) -> Errand | None:
        """The prohibition that an action would break, if no later order has lifted it."""
        for ban in self.in_force:
            if _bars(ban, skill, arguments, situation) and not any(
                self._excuses(errand, ban, skill, arguments, situation) for errand in self._errands
            ):
                return ban
        return None

    def _excuses(
        self,
        errand: Errand,
        ban: Errand,
        skill: str,
        arguments: Sequence[str],
        situation: Situation,
    ) -> bool:
        """Whether all that is wrong with the action is what this order asks for."""
        if errand.order.negated or not errand.goal.open:
            return False
        if not self._lifts(errand, ban):
            ours = bool(arguments) and arguments[0] in errand.left
            return ours and _bars_only_the_anchor(ban, errand, skill, arguments, situation)
        for member in errand.left:
            for way in _ways(errand, member, situation).values():
                rest = ["" if name in way else name for name in arguments]
                same = skill == errand.skill if not arguments else member in arguments
                asked = _bars(ban, errand.skill, way, situation)
                if same and asked and not (rest and _bars(ban, skill, rest, situation)):
                    return True
        return False

    def _lifts(self, errand: Errand, ban: Errand) -> bool:
        """A later order for that very thing lifts a hold; a prohibition takes a change of mind."""
        if errand.order.negated or ban.order.lasting:
            return False
        where = errand.order.where
        used = [each.words for each in errand.order.things] + list(where.names if where else ())
        said = (" ".join(words) for words in used)
        if ban.word and any(f" {' '.join(ban.word)}" in f" {words}" for words in said):
            return True  # whoever asks for "the fragile one" knows that it is
        if errand.turn <= ban.turn:
            return False
        if ban.goal.status is not Status.PROPOSED:
            changed = errand.order.despite or (errand.order.replaces and errand.particular)
            return bool(changed) and errand.goal.speaker == ban.goal.speaker
        named = errand.particular and all(each.number != "any" for each in errand.order.things)
        return named and not ban.unsaid


def _ways(errand: Errand, member: str | None, situation: Situation) -> dict[str, tuple[str, ...]]:
    """For each place that would do ("" for none), the arguments of the action that it takes."""
    where, own = errand.order.where, errand.arguments(member)
    if where is None or where.kind in ("table", "related") or errand.order.action == "tower":
        return {"": (*own, *errand.anchors[:1])}
    entity = known_things(situation).get(member or "")
    places = destinations(where, entity.attributes if entity else {}, situation)
    return {place: (*own, place) for place in places}


def _bars_order(ban: Errand, errand: Errand, way: Sequence[str], situation: Situation) -> bool:
    if errand.order.action == "find" or (
        errand.order.action == "weigh" and ban.order.where and ban.order.things
    ):
        return False
    if "state" == ban.order.action == errand.order.action:
        same = holds(ban.order.state, (*way,), situation) == holds(
            errand.order.state, (*way,), situation
        )
        return same and way[0] in ban.members
    barred = _bars(ban, errand.skill, way, situation)
    return barred and not _bars_only_the_anchor(ban, errand, errand.skill, way, situation)


def _bars_only_the_anchor(
    ban: Errand, errand: Errand, skill: str, arguments: Sequence[str], situation: Situation
) -> bool:
    """A thing that is to stay where it is may still be built on, where an order says so."""
    if ban.order.where or ban.order.action != "move" or ban.goal.status is Status.PROPOSED:
        return False
    rest = ["" if n and name in errand.anchors else name for n, name in enumerate(arguments)]
    return not _bars(ban, skill, rest, situation)


def _bars(ban: Errand, skill: str, arguments: Sequence[str], situation: Situation) -> bool:
    """A prohibition on moving binds whatever skill would be used to do it."""
    order, where, named = ban.order, ban.order.where, [n for n in arguments if n in ban.members]
    first = None in ban.members or any(name in ban.members for name in arguments[:1])
    if order.action == "state":
        return len(arguments) == 1 and first and not holds(order.state, (*arguments,), situation)
    if not skill and len(arguments) == 1 and arguments[0] in situation.places:
        return False  # what is set off at a place goes into none
    if order.action == "tower":
        return len(named) > 1
    if order.action != "move":
        rest = zip(arguments[1:], ban.others, strict=False)
        closed = destinations(where, {}, situation) if where and where.names else None
        aimed = closed is None or any(name in closed for name in arguments[1:])
        fits = all(other is None or name in other.names for name, other in rest)
        return skill == ban.skill and first and aimed and fits
    if where is None or where.kind in ("there", "with"):
        return bool(named) or None in ban.members
    if where.kind == "table":
        return first and len(arguments) == 1 and arguments[0] not in situation.places
    if where.kind == "related":
        return bool(named) and any(n in ban.anchors and [n] != named for n in arguments)
    things = known_things(situation)
    if not order.things:  # the place itself, and all that is in it
        shunned = {name for words in where.names for name in places_named(words, situation)}
        inside = (things[name].place for name in arguments if name in things)
        return not shunned.isdisjoint((*arguments, *inside))
    entity = things.get(arguments[0]) if first and arguments else None
    barred = destinations(where, entity.attributes, situation) if entity else ()
    return any(name in barred for name in arguments[1:])
