"""Draws the objects' looks so that each one that speech may name is the only one of its name."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from aci_ext.world.scenario.model import Group, Look, Phase, matches


def draw_looks(phase: Phase, groups: Sequence[Group], rng: np.random.Generator) -> list[Look]:
    """A look for each object, given as the group it is from."""
    wishes = []
    for group in groups:
        looks = group.looks
        wishes.append([looks[index] for index in rng.permutation(len(looks))])
    drawn = _assign(wishes, phase)
    assert drawn is not None, "the reader refuses objects that cannot be told apart"
    return drawn


def can_be_told_apart(phase: Phase) -> bool:
    if not phase.names_objects:
        return True
    wishes = [group.looks for group in phase.objects for _ in range(max(group.counts))]
    return _assign(wishes, phase) is not None


def _namer(phase: Phase) -> Callable[[Look], str]:
    """Beside objects of any edge, "the red cube" could also mean the small red cube."""
    sizeless = any(group.edge for group in phase.objects)
    return lambda look: look.name.removeprefix(f"{look.kind.size} " * sizeless)


def _nameable(phase: Phase) -> set[str]:
    """The names of the looks that an object with a goal may have."""
    names: set[str] = set()
    if not phase.names_objects:
        return names
    for group, rule in product(phase.objects, phase.goal):
        hidden = {name: values for name, values in group.hidden.items() if name in rule.when}
        drawn = {*hidden, "mass", *(("edge", "size") if group.edge else ())}
        if any(rule.to) and all(any(v in rule.when[n] for v in hidden[n]) for n in hidden):
            seen = {name: values for name, values in rule.when.items() if name not in drawn}
            wanted = (look for look in group.looks if matches(seen, look.attributes))
            names.update(map(_namer(phase), wanted))
    return names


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
