"""What, beside a thing's own attributes, may bear on how a skill or a verdict goes for it."""

from collections.abc import Collection, Mapping, Sequence
from math import isclose
from typing import NamedTuple

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Fact, Place
from aci_ext.mind.world_model.atoms import Atom, attribute_of
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.standing import standing
from aci_ext.mind.world_model.state import (
    ENTITY,
    IN,
    NAME,
    UNSEEN,
    WorldState,
    attribute_facts,
)

SPEAKER, SIGNAL = "asked_by", "signal"
_ALIKE = 0.1


class Surroundings(NamedTuple):
    near: frozenset[Atom] = frozenset()  # could stand in a skill's way
    telling: frozenset[Atom] = frozenset()  # could only tell which place is right


def surroundings(
    state: WorldState,
    term: str,
    bins: Collection[str],
    cues: Collection[Fact],
    landmarks: Sequence[tuple[str, str]],
    felt: Collection[str],
) -> Surroundings:
    """What is already in a bin is compared with, but is otherwise out of the picture."""
    others = [each for each in state.things if each[0] == ENTITY and each != term]
    gone = [
        other
        for other in others
        if any(f[0] == UNSEEN or (f[0] == IN and f[2][1:] in bins) for f in state.about[other])
    ]
    left = state.changed(deletes=(fact for other in gone for fact in state.about[other]))
    near = frozenset(atom for atom in view_of(left, (term,)).atoms if not attribute_of(atom))
    stands = standing_of(state, term, landmarks, felt)
    return Surroundings(near, frozenset([*attribute_facts("?0", stands), *cues]))


def standing_of(
    state: WorldState, term: str, landmarks: Sequence[tuple[str, str]], felt: Collection[str]
) -> dict[str, str]:
    """What only acting shows is compared once it is known of all, and if it differs at all."""
    things = {each: state.attributes(each) for each in state.things if each[0] == ENTITY}
    numbers = list(map(measures, things.values()))
    for name in felt:
        known = [each[name] for each in numbers if name in each]
        if len(known) < len(things) or not known or isclose(min(known), max(known), rel_tol=_ALIKE):
            for attributes in things.values():
                attributes.pop(name, None)
    return standing(things.pop(term, {}), list(things.values()), landmarks)


def cue_facts(speaker: str, signals: Collection[tuple[str, str]]) -> tuple[Fact, ...]:
    """`signals` are (place, name)."""
    lit = [(SIGNAL, NAME + place, NAME + name) for place, name in sorted(signals)]
    return (*[(SPEAKER, NAME + speaker)] * bool(speaker), *lit)


def cue_values(places: Mapping[str, Place], cues: Collection[Fact]) -> dict[str, str]:
    """Each cue by its name in words."""
    values = {
        f"the {name} of {place.name}": value
        for place in places.values()
        for name, value in qualities(place.attributes).items()
    }
    for fact in cues:
        name = "the speaker" if fact[0] == SPEAKER else f"the signal at {fact[1][1:]}"
        values[name] = f"{values.get(name, '')} {fact[-1][1:]}".strip()
    return values
