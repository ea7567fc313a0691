"""The same policies, evaluated by pymdp."""

import numpy as np
from pymdp.legacy import control, utils

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.world_model.efe import PolicyValues, Pomdp

_REST = 0
_NOTHING, _ACCEPTED, _FIRST_READING = 0, 1, 3


def evaluate(pomdp: Pomdp) -> PolicyValues:
    """The factors are the right place and the step being taken; only the step is controlled."""
    states, probes = len(pomdp.belief), len(pomdp.probes)
    places = states - 1
    steps = 1 + probes + places
    observations = _FIRST_READING + max((len(probe) for probe in pomdp.probes), default=0)

    likelihood = np.zeros((observations, states, steps))
    likelihood[_NOTHING, :, _REST] = 1.0
    for step, probe in enumerate(pomdp.probes, start=1):
        likelihood[_FIRST_READING : _FIRST_READING + len(probe), :, step] = probe
    likelihood[_ACCEPTED:_FIRST_READING, :, 1 + probes :] = pomdp.verdicts.transpose(1, 2, 0)
    preferences = np.zeros(observations)
    preferences[_ACCEPTED:_FIRST_READING] = pomdp.preferences

    a, c = _factors(likelihood), _factors(preferences)
    b = _factors(np.eye(states)[:, :, None], np.repeat(np.eye(steps)[:, None, :], steps, axis=1))
    start = _factors(pomdp.belief, np.eye(steps)[_REST])

    def terms(first: int, second: int) -> Array:
        expected = control.get_expected_states(start, b, np.array([[0, first], [0, second]]))
        utility = control.calc_expected_utility(control.get_expected_obs(expected, a), c)
        return np.array([np.sum(utility), control.calc_states_info_gain(a, expected)], dtype=float)

    # pymdp normalises the preferences, which adds a constant: measure from doing nothing.
    values = np.array(
        [[terms(first, 1 + probes + k) for k in range(places)] for first in range(1 + probes)]
    ) - terms(_REST, _REST)
    return PolicyValues(values[..., 0], values[..., 1])


def _factors(*arrays: Array) -> np.ndarray:
    factors: np.ndarray = utils.obj_array(len(arrays))
    for index, array in enumerate(arrays):
        factors[index] = array
    return factors
