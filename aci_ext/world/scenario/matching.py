"""Conditions that pick objects out: by their own attributes, or by comparison with the others."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from aci_ext.interfaces.attributes import Attributes
from aci_ext.world.scenario.node import as_number


@dataclass(frozen=True)
class Between:
    """The numbers above one bound and below another."""

    above: float = -math.inf
    below: float = math.inf

    def __contains__(self, value: object) -> bool:
        return self.above < _number(value) < self.below


class Rank(StrEnum):
    """Among the objects that meet the plain part of the condition. Ties all count."""

    LARGEST = "largest"
    SMALLEST = "smallest"
    ODD = "odd"  # it differs from the others, at least two, which are alike


@dataclass(frozen=True)
class Compared:
    """More, or less, than every other object that meets a condition. There must be one."""

    above: "Condition | None" = None
    below: "Condition | None" = None


Words = Mapping[str, tuple[str, ...]]  # attribute -> any of these values
Condition = Mapping[str, tuple[str, ...] | Between | Rank | Compared]


def matches(condition: Condition, attributes: Attributes) -> bool:
    """Whether it meets the plain part of the condition, which needs no other object."""
    return all(
        attributes.get(name) in test
        for name, test in condition.items()
        if not isinstance(test, Rank | Compared)
    )


def select(condition: Condition, objects: Sequence[Attributes]) -> list[int]:
    """The indexes of those that meet all of it."""
    chosen = peers = [index for index, own in enumerate(objects) if matches(condition, own)]
    for name, test in condition.items():
        if isinstance(test, Rank):
            ranked = _ranked(test, {index: objects[index].get(name) for index in peers})
            chosen = [index for index in chosen if index in ranked]
        elif isinstance(test, Compared):
            numbers = [_number(own.get(name)) for own in objects]
            for sign, others in ((1, test.above), (-1, test.below)):
                if others is not None:
                    rivals = select(others, objects)
                    chosen = [index for index in chosen if _beats(index, rivals, numbers, sign)]
    return chosen


def _ranked(rank: Rank, values: Mapping[int, object]) -> set[int]:
    if rank is Rank.ODD:
        listed = list(values.values())
        one_differs = len(listed) > 2 and len(set(listed)) == 2
        return {i for i, value in values.items() if one_differs and listed.count(value) == 1}
    numbers = {i: n for i, value in values.items() if not math.isnan(n := _number(value))}
    best = (max if rank is Rank.LARGEST else min)(numbers.values(), default=None)
    return {index for index, number in numbers.items() if number == best}


def _beats(index: int, rivals: list[int], numbers: list[float], sign: int) -> bool:
    leads = [sign * (numbers[index] - numbers[rival]) for rival in rivals if rival != index]
    return bool(leads) and all(lead > 0 for lead in leads)


def _number(value: object) -> float:
    number = as_number(value) if isinstance(value, str) else value
    return number if isinstance(number, int | float) else math.nan
