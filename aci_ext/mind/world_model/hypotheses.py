"""A hypothesis says which cases fare alike. Each of its cells is the condition of one rule."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from aci_ext.mind.world_model.atoms import ANY, Atom, Family, Literal, View, attribute_of
from aci_ext.mind.world_model.standing import is_standing
from aci_ext.mind.world_model.state import ATTRIBUTE, NAME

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
        if self is ALIKE:
            return kind_in(view)
        families = view.families
        return tuple([families.get(family, ()) for family in self.splits])

    @property
    def atoms(self) -> list[Atom]:
        return [atom for guard in self.guards for atom, _ in guard]

    @property
    def tests(self) -> list[Atom | Family]:
        return [*self.splits, *self.atoms]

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
            not values and is_own(family) for family, values in zip(self.splits, cell, strict=True)
        )


def is_own(family: Family) -> bool:
    """It is an attribute of an argument, so one that is missing is only unknown."""
    return family[0].startswith(ATTRIBUTE) and family[1][0] == "?"


@lru_cache(maxsize=4096)
def attributes_of(hypothesis: Hypothesis) -> tuple[str, ...]:
    return tuple(sorted(set(map(attribute_of, hypothesis.tests)) - {""}))


class Condition(NamedTuple):
    having: Guard = ()
    unless: tuple[Guard, ...] = ()


CONSTANT = Hypothesis()
EVERYTHING = Hypothesis(splits=(("!everything", "?0"),))
HIDDEN = Hypothesis(splits=((ATTRIBUTE, "?0"),))  # an attribute that has never been seen decides
ALIKE = Hypothesis(splits=(("!alike", "?0"),))  # things that look just alike fare alike
UNSPOKEN = frozenset((EVERYTHING, HIDDEN, ALIKE))  # they predict, but state no rule


class Gist(NamedTuple):
    form: Hypothesis
    apart: bool | None  # each of its cells has a place of its own; None if that cannot be told


class Bias(NamedTuple):
    """What earlier contexts lead one to expect of another."""

    boosts: Mapping[str, float] = {}  # on the prior of each attribute
    forms: Mapping[Hypothesis, float] = {}  # added to the prior of each
    relations: Mapping[str, float] = {}  # that each picks the place; only those that are on offer
    trust: tuple[float, ...] = ()  # the chance of each level of reliability
    apart: float = 0.0  # the chance that things which the rules tell apart share no place


UNBIASED = Bias()


def canonical(hypothesis: Hypothesis) -> Hypothesis:
    return next((each for each in (EVERYTHING, ALIKE) if each == hypothesis), hypothesis)


@lru_cache(maxsize=4096)
def kind_in(view: View) -> frozenset[Atom]:
    """The words that describe the thing itself."""
    own = (atom for atom in view.atoms if attribute_of(atom) and atom[-1][0] == NAME)
    return frozenset(atom for atom in own if not is_standing(atom[0]))
