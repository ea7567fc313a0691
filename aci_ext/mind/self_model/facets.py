"""The self state: fixed facets, each from 0 to 1, so that no learning can shrink their drift."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.modulation import AFFECT, TRANSMITTERS, Modulation
from aci_ext.mind.thought import Proposition

FACETS = (*TRANSMITTERS, *AFFECT, "coherence", "goal_load", "narrative_integrity")
COHERENCE = FACETS.index("coherence")
_VALENCE = FACETS.index("valence")
_DECIDED = 0.2  # weaker support than this counts neither way


def self_state(
    modulation: Modulation, coherence: float, open_goals: float, narrative_integrity: float
) -> Array:
    values = [*modulation.levels.values(), *modulation.affect.values()]
    values[_VALENCE] = (values[_VALENCE] + 1.0) / 2.0
    values += ((coherence + 1.0) / 2.0, open_goals / (open_goals + 3.0), narrative_integrity)
    return np.array(values)


def coherence_of(chain: Sequence[Proposition]) -> float:
    """(supported - contradicted) / length, from -1 to 1."""
    supported = sum(1 for claim in chain if claim.support > _DECIDED)
    contradicted = sum(1 for claim in chain if claim.support < -_DECIDED)
    return (supported - contradicted) / max(1, len(chain))
