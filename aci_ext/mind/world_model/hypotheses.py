"""A hypothesis says which cases fare alike. Each of its cells is the condition of one rule."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from aci_ext.mind.world_model.atoms import ANY, Family, Literal, View, attribute_of
from aci_ext.mind.world_model.state import ATTRIBUTE

Guard = tuple[Literal, ...]  # a conjunction


class Hypothesis(NamedTuple):
    """A case falls to the first guard that it meets, or else goes by its values in the splits."""

    guards: tuple[Guard, ...] = ()
    splits: tuple[Family, ...] = ()

    def cell(self, view: View) -> Hashable:
        """A guard's index, or the values. If every view is a case apart, the view itself."""
        for index, guard in enumerate(self.guards):
            for atom, holds in guard:
                if view.holds(atom) != holds:
                    break
            else:
                return index
        if self is EVERYTHING:
            return view
        families = view.families
        return tuple([families.get(family, ()) for family in self.splits])

    def condition(self, cell: Hashable) -> "Condition":
        if isinstance(cell, int):
            return Condition(self.guards[cell], self.guards[:cell])
        assert isinstance(cell, tuple)
        having: list[Literal] = []
        for family, values in zip(self.splits, cell, strict=True):
            having += [((*family, value), True) for value in values] or [((*family, ANY), False)]
        return Condition(tuple(having), self.guards)

    def lacks_a_value(self, cell: Hashable) -> bool:
        """Whether the cell holds things that would be told apart, if only more were known."""
        return isinstance(cell, tuple) and any(
            not values and family[0].startswith(ATTRIBUTE)
            for family, values in zip(self.splits, cell, strict=True)
        )


@lru_cache(maxsize=4096)
def attributes_of(hypothesis: Hypothesis) -> tuple[str, ...]:
    tests = [*hypothesis.splits, *(atom for guard in hypothesis.guards for atom, _ in guard)]
    return tuple(sorted(set(map(attribute_of, tests)) - {""}))


class Condition(NamedTuple):
    having: Guard = ()
    unless: tuple[Guard, ...] = ()


CONSTANT = Hypothesis()
EVERYTHING = Hypothesis(splits=(("!everything", "?0"),))
HIDDEN = Hypothesis(splits=((ATTRIBUTE, "?0"),))  # an attribute that has never been seen decides
UNSPOKEN = frozenset((EVERYTHING, HIDDEN))  # they predict, but make no rule that can be stated


def canonical(hypothesis: Hypothesis) -> Hypothesis:
    return EVERYTHING if hypothesis == EVERYTHING else hypothesis
