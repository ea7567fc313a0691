"""Draws the objects' looks so that each one that speech may name is the only one of its name."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from aci_ext.errors import InputError
from aci_ext.world.scenario.matching import Condition, matches
from aci_ext.world.scenario.model import Group, Look, Phase
from aci_ext.world.scenario.tasks import ANYWHERE, OF_PLACES


def draw_looks(phase: Phase, groups: Sequence[Group], rng: np.random.Generator) -> list[Look]:
    """A look for each object, given as the group it is from."""
    wishes = []
    for group in groups:
        looks = group.looks
        wishes.append([looks[index] for index in rng.permutation(len(looks))])
    drawn = _assign(wishes, phase)
    if drawn is None:  # the reader tries each value of `draws`, but not each combination
        raise InputError("speech names single objects, but `draws` has made two look alike.")
    return drawn


def can_be_told_apart(phase: Phase) -> bool:
    if not _nameable(phase):
        return True
    wishes = [group.looks for group in phase.objects for _ in range(max(group.counts))]
    return _assign(wishes, phase) is not None


def _namer(phase: Phase) -> Callable[[Look], str]:
    """Beside objects of any edge, "the red cube" could also mean the small red cube."""
    sizeless = any(group.edge for group in phase.objects)
    return lambda look: look.name.removeprefix(f"{look.kind.size} " * sizeless)


def _nameable(phase: Phase) -> set[str]:
    """The names of the looks that speech may single out."""
    said = {name for line in phase.say for name in line.placeholders}
    wanted: list[Condition] = [{"name": tuple(said)}] if said else []
    for rule in phase.goal:
        aimed = rule.other is not None or (set(rule.to) - {None, ANYWHERE})
        if phase.names_objects and aimed and rule.want not in OF_PLACES:
            wanted.append(rule.when)
        if "target" in said and rule.other is not None:
            wanted.append(rule.other)
    pairs = product(phase.objects, wanted)
    return {_namer(phase)(look) for group, when in pairs for look in looks_like(group, when)}


def looks_like(group: Group, condition: Condition) -> list[Look]:
    """The looks with which one of the group may meet the condition, whatever its numbers."""
    hidden = {"name": (group.name,), **group.hidden}
    for name in hidden.keys() & condition.keys():
        if not any(matches({name: condition[name]}, {name: value}) for value in hidden[name]):
            return []
    drawn = {*hidden, "mass", *(("edge", "size") if group.edge else ())}
    seen = {name: test for name, test in condition.items() if name not in drawn}
    return [look for look in group.looks if matches(seen, look.attributes)]


def _assign(wishes: list[list[Look]], phase: Phase) -> list[Look] | None:
    """Each object's first free wish. Where none is free, an earlier object makes way."""
    unique, name_of = _nameable(phase), _namer(phase)
    chosen: dict[int, Look] = {}
    owners: dict[str, int] = {}

    def settle(index: int, asked: set[str]) -> bool:
        for look in sorted(wishes[index], key=lambda look: name_of(look) in owners):
            name = name_of(look)
            if name in asked:
                continue
            if name in unique:
                asked.add(name)
                if name in owners and not settle(owners[name], asked):
                    continue
                owners[name] = index
            chosen[index] = look
            return True
        return False

    if all(settle(index, set()) for index in range(len(wishes))):
        return [chosen[index] for index in range(len(wishes))]
    return None
