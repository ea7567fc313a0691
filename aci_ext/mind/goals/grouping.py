"""Sorting by some quality, where nothing says which bin is meant for which."""

from collections.abc import Sequence

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Entity
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language.grounding import matching
from aci_ext.mind.thought import Situation


def grouped(
    errand: Errand, member: str | None, places: Sequence[str], situation: Situation, judged: bool
) -> Sequence[str]:
    """Like goes with like, and apart from the rest while there is an empty bin."""
    where, entity = errand.order.where, situation.entities.get(member or "")
    if not (where and where.many and where.attribute and entity):
        return places
    if where.kind == "matching" and judged:  # the verdicts say which is meant for which
        return places

    def group(thing: Entity) -> object:
        known = qualities(thing.attributes)
        if where.kind == "named":
            return thing.id if where.attribute == "apart" else thing.id in errand.members
        if where.attribute != "kind":
            return known.get(where.attribute)
        if errand.order.things[1:]:
            return [bool(matching(each, [thing], situation)) for each in errand.order.things]
        return known.get("label") or known.get("shape")

    placed = [each for each in situation.entities.values() if each.place in places]
    alike = [each.place for each in placed if group(each) == group(entity)]
    empty = [name for name in places if all(each.place != name for each in placed)]
    return [name for name in places if name in alike][:1] or empty or places
