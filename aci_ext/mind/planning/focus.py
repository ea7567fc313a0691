"""In a crowd, the few things that a goal is likely to turn on. Plans try those alone first."""

from collections.abc import Iterable, Sequence

from aci_ext.mind.world_model.atoms import OTHER, SAME, SOME, Atom
from aci_ext.mind.world_model.lifting import others
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.state import ENTITY, UNSEEN, WorldState

_TOOLS = 4  # of one description
_CROWD = 4  # things that are left out, from which that is worth it


def focus(
    terms: Iterable[str], state: WorldState, operators: Sequence[Operator]
) -> frozenset[str] | None:
    """Those things, the places, what a skill could use, and whatever facts tie to any of them.

    None if that is nearly everything.
    """
    made = {atom[0] for operator in operators for atom in operator.effects.adds}
    used = {atom[0] for o in operators for atom in o.effects.deletes if (atom, True) in o.needs}
    ready = (fact[1] for fact in state.facts if len(fact) == 2 and fact[0] in used & made)
    near = _tied({*terms, *ready, *(term for term in state.things if term[0] != ENTITY)}, state)
    if len(state.things) - len(near) < _CROWD:
        return None
    near = _tied(near.union(*(_tools(each, near, state, made) for each in operators)), state)
    return frozenset(near) if len(state.things) - len(near) >= _CROWD else None


def _tied(terms: set[str], state: WorldState) -> set[str]:
    found = terms & state.things.keys()
    waiting = list(found)
    while waiting:
        new = {term for fact in state.about[waiting.pop()] for term in fact[1:]}
        new = (new & state.things.keys()) - found
        found |= new
        waiting += new
    return found


def _tools(operator: Operator, near: set[str], state: WorldState, made: set[str]) -> set[str]:
    """Where it needs something to be done to some other thing: those that fit the description."""
    parts: set[Atom] = set()
    for atom, holds in operator.needs:
        if holds and atom[0] == SOME and any(part[0] in made for part in atom[1:]):
            parts.update(atom[1:])
    if not parts:
        return set()
    lasting = {part for part in parts if part[0] not in made and OTHER in part}
    lasting = {part for part in lasting if part[0] != SAME or part[2] == "?0"}
    wanted = [atom for atom, holds in operator.needs if holds and atom[1:2] == ("?0",)]
    wanted = [atom for atom in wanted if len(atom) == 2 and atom[0] not in made]
    tools = set[str]()
    for subject in near:
        if all((atom[0], subject) in state.facts for atom in wanted):
            signatures = others(state, (subject,)).items()
            fitting = [term for term, signature in signatures if lasting <= signature]
            tools.update([term for term in fitting if (UNSEEN, term) not in state.facts][-_TOOLS:])
    return tools
