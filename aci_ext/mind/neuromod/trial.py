"""A few ticks on the GPU, held against the CPU, before a run is trusted to it."""

import warnings
from collections.abc import Callable

import numpy as np
import torch

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.mind.neuromod import layout
from aci_ext.mind.neuromod.network import Network

_TICKS = 8
_TOLERANCE = 2e-3  # of levels from 0 to 1, in float32
_HOST = torch.device("cpu")
_faults: dict[torch.device, str] = {}  # each device is tried once in a process


def proven(device: torch.device, build: Callable[[torch.device], Network]) -> torch.device:
    """The device if it computes what the CPU does, and otherwise the CPU, with a warning."""
    if device.type != "cuda":
        return device
    if device not in _faults:
        _faults[device] = _fault_of(device, build)
        if _faults[device]:
            warnings.warn(
                f"device: {device} {_faults[device]}, so the CPU takes its place. "
                "device=cpu skips this check.",
                RuntimeWarning,
                stacklevel=2,
            )
    return _HOST if _faults[device] else device


def known_fault(device: torch.device) -> str:
    """Why the CPU has taken this device's place; empty if it has not."""
    return _faults.get(device, "")


def _fault_of(device: torch.device, build: Callable[[torch.device], Network]) -> str:
    expected = _short_life(build(_HOST))
    try:
        found = _short_life(build(device))
    except Exception as error:  # noqa: BLE001 - drivers fail in many ways; the warning tells how
        return f"failed in a trial ({type(error).__name__}: {' '.join(str(error).split())[:200]})"
    gap = float(np.abs(found - expected).max())
    return "" if gap <= _TOLERANCE else f"differs from the CPU by {gap:.2g} in a trial"


def _short_life(network: Network) -> Array:
    """It reaches every kind of operation: ticks, both kinds of learning, sleep, and ticks again."""
    rng, count, results = np.random.default_rng(0), len(TRANSMITTERS), []
    for _ in range(2):
        network.wake()
        network.explore(rng)
        for inputs in rng.uniform(size=(_TICKS, layout.INPUTS.stop - layout.INPUTS.start)):
            results.append(network.step(inputs.tolist(), 1.0))
        network.credit(rng.uniform(size=(count, 4)), 0.5)
        network.learn_actor()
        network.learn_edge()
        network.sleep(rng.uniform(-0.1, 0.1, count))
    return np.concatenate([*results, *(array.ravel() for array in network.state().values())])
