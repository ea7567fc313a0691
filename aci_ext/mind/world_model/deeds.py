"""An action that changes nothing in sight may change something out of it, as a press frees a lock.

So the state remembers that it was done, as a fact that other rules can ask for.
"""

from aci_ext.interfaces.body import Fact
from aci_ext.mind.world_model.state import ATTRIBUTE, LASTING, NAME, WorldState

DID = "!did "  # and the skill's name


def deed(skill: str, args: tuple[str, ...]) -> Fact:
    return (DID + skill, *args)


def is_deed(fact: Fact) -> bool:
    return fact[0].startswith(DID)


def places_done_to(state: WorldState) -> list[tuple[str, list[Fact]]]:
    """The predicate of each deed to a place, with that place's attributes."""
    return [
        (fact[0], [each for each in state.about[fact[1]] if each[0][0] == ATTRIBUTE])
        for fact in state.about[LASTING]
        if is_deed(fact) and len(fact) == 2 and fact[1][0] == NAME and fact[1] in state.things
    ]
