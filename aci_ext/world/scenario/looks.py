"""Draws the objects' looks so that each one that speech may name is the only one of its name."""

from collections.abc import Sequence

import numpy as np

from aci_ext.world.scenario.model import Group, Look, Phase, matches


def draw_looks(phase: Phase, groups: Sequence[Group], rng: np.random.Generator) -> list[Look]:
    """A look for each object, given as the group it is from."""
    wishes = []
    for group in groups:
        looks = group.looks
        wishes.append([looks[index] for index in rng.permutation(len(looks))])
    drawn = _assign(wishes, _nameable(phase))
    assert drawn is not None, "the reader refuses objects that cannot be told apart"
    return drawn


def can_be_told_apart(phase: Phase) -> bool:
    if not phase.names_objects:
        return True
    wishes = [group.looks for group in phase.objects for _ in range(max(group.counts))]
    return _assign(wishes, _nameable(phase)) is not None


def _nameable(phase: Phase) -> set[str]:
    """The names of the looks that an object with a goal may have."""
    names: set[str] = set()
    if not phase.names_objects:
        return names
    for group in phase.objects:
        for rule in phase.goal:
            hidden = (name for name in rule.when if name in group.hidden)
            if any(rule.to) and all(set(rule.when[n]) & set(group.hidden[n]) for n in hidden):
                seen = {name: rule.when[name] for name in rule.when if name not in group.hidden}
                names.update(look.name for look in group.looks if matches(seen, look.attributes))
    return names


def _assign(wishes: list[list[Look]], unique: set[str]) -> list[Look] | None:
    """Each object's first free wish. Where none is free, an earlier object makes way."""
    chosen: dict[int, Look] = {}
    owners: dict[str, int] = {}

    def settle(index: int, asked: set[str]) -> bool:
        for look in sorted(wishes[index], key=lambda look: look.name in owners):
            if look.name in asked:
                continue
            if look.name in unique:
                asked.add(look.name)
                if look.name in owners and not settle(owners[look.name], asked):
                    continue
                owners[look.name] = index
            chosen[index] = look
            return True
        return False

    if all(settle(index, set()) for index in range(len(wishes))):
        return [chosen[index] for index in range(len(wishes))]
    return None
