"""Goals and locks as they fall on one episode's objects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from aci_ext.interfaces.attributes import Attributes
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.handling import BUTTON
from aci_ext.world.scenario.matching import matches, select
from aci_ext.world.scenario.tasks import ANYWHERE, OF_PLACES, GoalRule, LockRule, Want


@dataclass(frozen=True)
class Aim:
    """One item of the score. Objects are given by their indexes in the layout."""

    want: Want
    thing: int | None = None
    place: str | None = None  # for `STAY`, where the thing began
    others: frozenset[int] = frozenset()  # it must be on, or next to, any of these
    step: int = 0


Once = tuple[tuple[Aim, ...], ...]  # met when one aim of each holds


@dataclass(frozen=True)
class Lock:
    place: str
    buttons: frozenset[str] | None = None  # one of them must have been pressed
    load: str | None = None
    keys: frozenset[int] = frozenset()  # one of them must rest on `load`


def aims_of(
    rules: Sequence[GoalRule],
    objects: Sequence[Attributes],
    shares: Sequence[float],
    place_share: float,
) -> tuple[list[Aim], set[int]]:
    """The aims that the rules set, and the objects that any rule matches.

    An object follows the first rule of each step that it matches. The shares, from 0 to 1,
    settle the lists in `to`.
    """
    aims, ruled = [], set[tuple[int, int]]()
    for rule in rules:
        if rule.want in OF_PLACES:
            place = rule.to[int(place_share * len(rule.to))]
            aims.append(Aim(rule.want, None, place, step=rule.step))
            continue
        for index in select(rule.when, objects):
            place = rule.to[int(shares[index] * len(rule.to))]
            if (index, rule.step) not in ruled and place != ANYWHERE:
                aims.append(_aim(rule, index, place, objects))
            ruled.add((index, rule.step))
    return aims, {index for index, _ in ruled}


def once_of(rules: Sequence[GoalRule], objects: Sequence[Attributes]) -> Once:
    return tuple(
        tuple(
            _aim(rule, index, place, objects)
            for index in ([None] if rule.want in OF_PLACES else select(rule.when, objects))
            for place in rule.to
        )
        for rule in rules
    )


def lock_of(
    rule: LockRule, objects: Sequence[Attributes], places: Sequence[Place], paint: Mapping[str, str]
) -> Lock:
    press = rule.press
    if isinstance(press, Mapping):
        colours = {p.name: paint.get(p.name, "grey") for p in places if BUTTON in p.types}
        press = tuple(name for name in colours if matches(press, {"colour": colours[name]}))
    keys = frozenset(() if rule.when is None else select(rule.when, objects))
    return Lock(rule.place, None if press is None else frozenset(press), rule.load, keys)


def _aim(
    rule: GoalRule, thing: int | None, place: str | None, objects: Sequence[Attributes]
) -> Aim:
    others = () if rule.other is None else select(rule.other, objects)
    return Aim(rule.want, thing, place, frozenset(i for i in others if i != thing), rule.step)
