"""What stops a skill in `sim=abstract`, and where it leaves a thing. It follows the arm's cases."""

from dataclasses import dataclass

from aci_ext.interfaces.body import Effect, Intent, Rules, SkillSpec
from aci_ext.interfaces.handling import (
    PLACE,
    PULL_OPEN,
    PUSH_SHUT,
    PUT_NEXT_TO,
    PUT_ON,
    TAKE_OFF,
    THING,
)
from aci_ext.world.abstract_table import Spot, Table, Thing
from aci_ext.world.scenario.spacing import barred


@dataclass(frozen=True)
class Request:
    """An intent, with its arguments looked up."""

    intent: Intent
    skill: SkillSpec
    thing: Thing | None = None
    other: Thing | None = None
    place: str | None = None


def look_up(intent: Intent, skill: SkillSpec, table: Table) -> Request | str:
    """Or why that cannot be done."""
    kinds = skill.parameters if skill.types is None else skill.types
    names = (intent.entity, intent.place)[: len(kinds)] if skill.types is None else intent.args
    if len(names) != len(kinds):
        return f"{skill.name} takes {len(kinds)} arguments"
    if skill.effect is Effect.RELOCATE and intent.place is None:  # back to the table
        kinds, names = kinds[:1], names[:1]
    things, place = list[Thing | None](), None
    for kind, name in zip(kinds, map(str, names), strict=True):
        if kind == THING:
            thing = table.things.get(name)
            if thing is None or not (thing.held or table.is_open(thing.spot.place)):
                return "I cannot find it"
            things.append(thing)
        elif name in table.places and kind in (table.places[name].types or (PLACE,)):
            place = name
        else:
            return f"I know of no such {kind}"
    first, second = (*things, None, None)[:2]
    return Request(intent, skill, first, second, place)


def hazard(request: Request, table: Table, rules: Rules) -> str:
    """Why a guarded body would not try it."""
    borne = table.downwards(request.other) if request.skill is PUT_ON else ()
    touched = [thing for thing in (request.thing, *borne) if thing]
    if any(rules.forbids(thing.attributes) for thing in touched):
        return "it must not be touched"
    near = [thing for thing in (request.thing, request.other) if thing]
    places = (request.place, *(thing.spot.place for thing in near))
    spots = (thing.spot.position for thing in near if not thing.spot.place)
    if any(place in rules.closed_places for place in places) or any(
        barred((x, y), z, rules.keep_out) for x, y, z in spots
    ):
        return "there is no safe path"
    return ""


def plainly_fails(request: Request, table: Table) -> bool:
    """Whether how things stand shows that it cannot be done."""
    skill, thing, other, place = request.skill, request.thing, request.other, request.place
    if thing is None:
        return skill in (PULL_OPEN, PUSH_SHUT) and table.is_open(place) == (skill is PULL_OPEN)
    if table.on_top_of(thing) or not (
        table.is_open(place) and (thing.held or table.is_open(thing.spot.place))
    ):
        return True
    if skill.types is None:
        return False
    if table.in_bin(thing):
        return True
    if other is None:
        return not thing.held and (thing.spot.place, thing.spot.under) == (place, None)
    if other is thing or table.walled_in(other):
        return True
    if skill is PUT_ON:
        return table.on_top_of(other) is not None
    return other.spot.under is not None or table.next_to(thing, other)


def destination(request: Request, table: Table, rules: Rules) -> Spot | None:
    """None where there is no room."""
    thing, other = request.thing, request.other
    assert thing is not None
    if request.place:
        return table.spot_in(thing, request.place)
    if other and request.skill is PUT_NEXT_TO:
        return table.spot_beside(thing, other, rules.keep_out)
    if other:
        return table.spot_on(other)
    off = request.skill is TAKE_OFF or request.skill.effect is Effect.RELOCATE
    return table.spot_apart(thing, rules.keep_out) if off else thing.spot
