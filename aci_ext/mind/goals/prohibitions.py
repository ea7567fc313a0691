"""What the negative orders rule out: for another order, or for a step of a plan."""

from collections.abc import Sequence

from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.grounding import destinations
from aci_ext.mind.thought import Situation


class Prohibitions:
    def __init__(self, errands: list[Errand]) -> None:
        """`errands` is the agenda's own list, oldest first."""
        self._errands = errands

    @property
    def in_force(self) -> list[Errand]:
        return [errand for errand in self._errands if errand.order.negated and errand.goal.open]

    def binding(self, errand: Errand, member: str | None) -> list[Errand]:
        arguments = errand.arguments(member)
        bans = (ban for ban in self.in_force if ban.forbids(errand.skill, arguments))
        return [ban for ban in bans if not self._lifts(errand, ban)]

    def broken_by(
        self, skill: str, arguments: Sequence[str], situation: Situation
    ) -> Errand | None:
        """The prohibition that an action would break, if no later order has lifted it."""
        for ban in self.in_force:
            if not ban.forbids(skill, arguments):
                continue
            where, entity = ban.order.where, situation.entities.get(next(iter(arguments), ""))
            if where and where.kind not in ("there", "with"):
                attributes = entity.attributes if entity else {}
                closed = () if where.kind == "table" else destinations(where, attributes, situation)
                if not any(name in closed for name in arguments[1:]):
                    continue
            ordered = (
                errand.arguments(member)
                for errand in self._errands
                if errand.goal.open and self._lifts(errand, ban)
                for member in errand.left
                if ban.forbids(errand.skill, errand.arguments(member))
            )
            lifted = any(each == tuple(arguments) or set(each) & set(arguments) for each in ordered)
            if not lifted:
                return ban
        return None

    def places(self, errand: Errand, member: str | None, situation: Situation) -> list[str] | None:
        """Where it may go; None if it is barred."""
        entity, where = situation.entities.get(member or ""), errand.order.where
        attributes = entity.attributes if entity else {}
        to_table = where is None or where.kind == "table"
        places = list(destinations(where, attributes, situation)) if where and not to_table else []
        for ban in self.binding(errand, member):
            barred = ban.order.where
            if barred is None or barred.kind in ("there", "with"):
                return None
            if barred.kind != "table":
                closed = destinations(barred, attributes, situation)
                places = [name for name in places if name not in closed]
        return places if places or to_table else None

    def _lifts(self, errand: Errand, ban: Errand) -> bool:
        """A later order for that very thing lifts a plain prohibition."""
        wish = errand.particular and not errand.order.negated
        later = self._errands.index(errand) > self._errands.index(ban)
        return wish and later and not ban.order.lasting
