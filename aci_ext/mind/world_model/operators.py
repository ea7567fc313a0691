"""Rules as the planner uses them: conditions, and one outcome's effects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from aci_ext.interfaces.body import Fact
from aci_ext.mind.world_model.atoms import ANY, OTHER, Atom, Literal
from aci_ext.mind.world_model.lifting import Args, others
from aci_ext.mind.world_model.state import ENTITY, LASTING, WorldState


@dataclass(frozen=True)
class SideEffect:
    """A change to every other thing that the selector describes; or to a place, if it holds."""

    atom: Atom
    becomes: bool
    selector: tuple[Atom, ...]


@dataclass(frozen=True)
class Effects:
    adds: tuple[Atom, ...] = ()
    deletes: tuple[Atom, ...] = ()
    sides: tuple[SideEffect, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.adds or self.deletes or self.sides)

    def apply(self, state: WorldState, args: Args) -> WorldState:
        adds = [bound(atom, args) for atom in self.adds]
        deletes = [fact for atom in self.deletes for fact in _matches(bound(atom, args), state)]
        for term, signature in others(state, args).items() if self.sides else ():
            for side in self.sides:
                if signature.issuperset(side.selector):
                    (adds if side.becomes else deletes).append(bound(side.atom, args, term))
        return state.changed(adds, deletes)


@dataclass(frozen=True)
class Operator:
    skill: str  # empty for a state in which the episode ends
    types: tuple[str, ...]
    needs: tuple[Literal, ...] = ()
    effects: Effects = Effects()
    chance: float = field(default=1.0, compare=False)  # of this outcome, if the skill works
    successes: float = field(default=inf, compare=False)  # behind its conditions


def bound(atom: Atom, args: Sequence[str], other: str = OTHER) -> Fact:
    """The atom with things in place of its variables."""
    terms = (other if t == OTHER else args[int(t[1:])] if t[0] == "?" else t for t in atom[1:])
    return (atom[0], *terms)


def _matches(fact: Fact, state: WorldState) -> list[Fact]:
    if fact[-1] != ANY or len(fact) == 1:
        return [fact]
    key = next((term for term in fact[1:-1] if term[0] == ENTITY), LASTING)
    return [each for each in state.about[key] if each[:-1] == fact[:-1] and each[-1][0] != ENTITY]
