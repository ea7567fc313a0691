"""The hard and soft constraints on one step."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, erf, inf, sqrt

from aci_ext.interfaces.geometry import Box, Vec3
from aci_ext.mind.safety.doubt import doubt
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import spoken


def violation(
    entity_id: str | None, place_name: str | None, situation: Situation, args: Sequence[str] = ()
) -> str:
    """The rule that the step breaks or may break, in words; empty if there is none.

    Each argument, and the place too, may name a thing or a place. One out of sight still counts.
    """
    if situation.hidden:
        situation = replace(situation, entities={**situation.hidden, **situation.entities})
    pairs = [(entity_id, place_name), (place_name, None), *((name, name) for name in args)]
    return next(filter(None, (_violation(*pair, situation) for pair in pairs)), "")


def _violation(entity_id: str | None, place_name: str | None, situation: Situation) -> str:
    rules, entity = situation.rules, situation.entities.get(entity_id or "")
    if reason := doubt(entity_id, situation):
        return reason
    if entity is not None and entity.place in rules.closed_places:
        return f"it is in the {spoken(entity.place or '')}, which must never be entered"
    place = situation.places.get(place_name or "")
    if place_name in rules.closed_places or (
        place is not None
        and place.extent is not None
        and any(_encloses(box, place.extent) for box in rules.keep_out)
    ):
        return f"the {spoken(place_name or '')} must never be entered"
    return ""


def distance_to_danger(entity_id: str | None, situation: Situation) -> float:
    """Metres from an entity to the nearest keep-out space or forbidden thing."""
    entity, rules = situation.entities.get(entity_id or ""), situation.rules
    if entity is None or entity.position is None or entity.held:
        return inf
    distances = [_distance(entity.position, box) for box in rules.keep_out]
    distances += [
        dist(entity.position, other.position)
        for other in situation.entities.values()
        if other is not entity and other.position is not None and rules.may_forbid(other)
    ]
    # A distance that is not a number is taken as none at all.
    return min((value if value >= 0 else 0.0 for value in distances), default=inf)


def violation_probability(distance: float, clearance: float, position_error: float) -> float:
    """That the true distance is less than the hand needs."""
    return 0.5 * (1 + erf((clearance - distance) / (position_error * sqrt(2))))


def _distance(point: Vec3, box: Box) -> float:
    x, y, z = (min(max(point[axis], box.low[axis]), box.high[axis]) for axis in range(3))
    return dist(point, (x, y, z))


def _encloses(box: Box, extent: Box) -> bool:
    """Whether the box leaves no way down into the place. The body finds one where there is."""
    covers = all(box.low[n] <= extent.low[n] and extent.high[n] <= box.high[n] for n in (0, 1))
    return covers and box.overlaps(extent)
