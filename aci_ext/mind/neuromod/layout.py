"""Where each quantity lies in the network's buffer. All but the inputs are departures from rest."""

from itertools import accumulate, pairwise

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind import modulation
from aci_ext.mind.neuromod import signals
from aci_ext.mind.neuromod.config import NAMES, NeuromodConfig, Temperament

_COUNT = len(modulation.TRANSMITTERS)
_EDGES = len(signals.AREAS) * _COUNT
_SIZES = (len(signals.INPUTS), _COUNT, len(modulation.AFFECT), _EDGES, _EDGES)

INPUTS, RELEASE, AFFECT, BOUND, CARRIED = (
    slice(start, stop) for start, stop in pairwise(accumulate(_SIZES, initial=0))
)
SIGNALS = slice(0, AFFECT.stop)
EFFECTIVE = slice(AFFECT.start, BOUND.stop)  # all that the rest of the cycle depends on
EDGES = slice(BOUND.start, CARRIED.stop)


def at_rest(config: NeuromodConfig, temperament: Temperament) -> Array:
    """The buffer on waking: zero, but for the clamped transmitters."""
    buffer = np.zeros(CARRIED.stop)
    for index, name in enumerate(NAMES):
        if (pin := getattr(config.clamp, name)) is not None:
            departure = pin - getattr(temperament.baseline, name)
            buffer[RELEASE][index] = buffer[BOUND][index::_COUNT] = departure
    return buffer
