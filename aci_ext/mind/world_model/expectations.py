"""What a skill is expected to need, from what it does and from what other skills need."""

from collections.abc import Sequence

from aci_ext.mind.world_model.atoms import OTHER, Literal, equalities
from aci_ext.mind.world_model.outcomes import Outcome

# Priors that a literal is needed: one that the skill deletes, or adds; that other skills need;
# and that two arguments differ.
_USED_UP, _NOT_YET, _USUAL, _APART = 0.9, 0.2, 0.4, 0.1


def expected_needs(
    outcomes: Sequence[Outcome], arity: int, usual: frozenset[Literal]
) -> dict[Literal, float]:
    """It likely needs what it makes false, and may need what it makes true to be false."""
    outcomes = [each for each in outcomes if each.changes]
    deletes = [each.used_up for each in outcomes] or [{}]
    common = {a: share for a, share in deletes[0].items() if all(a in each for each in deletes)}
    expected = {(atom, False): _NOT_YET for each in outcomes for atom in each.effects.adds}
    expected |= {(atom, False): _APART for atom in equalities(arity)} | dict.fromkeys(usual, _USUAL)
    # What must be so of every other thing is likely to go for the other argument too.
    pair = ("?0", "?1") if arity == 2 else ()
    ties = (tie for (_, tie), _ in usual)
    for atom in (tuple(arg if t == OTHER else t for t in tie) for tie in ties for arg in pair):
        expected[atom, False] = _USUAL
    expected |= {(atom, True): _USED_UP * share for atom, share in common.items()}
    return expected
