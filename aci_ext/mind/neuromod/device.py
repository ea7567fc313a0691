"""Where the neuromodulators' tensors live, and the two ways across."""

import numpy as np
import torch
from numpy.typing import ArrayLike

from aci_ext.errors import InputError, suggest
from aci_ext.interfaces.geometry import Array


def resolve_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one, and otherwise the CPU."""
    count = torch.cuda.device_count() if name != "cpu" and torch.cuda.is_available() else 0
    if name == "auto":
        return torch.device("cuda" if count else "cpu")
    present = ["cpu", *(["cuda"] if count else []), *(f"cuda:{n}" for n in range(count))]
    if name in present:
        return torch.device(name)
    if name.startswith("cuda") and not count:
        raise InputError(f"device: '{name}' is not available, as torch sees no GPU. Use 'cpu'.")
    raise InputError(f"device: there is no '{name}'. {suggest(name, ['auto', *present])}")


def upload(values: ArrayLike, device: torch.device) -> torch.Tensor:
    """A float32 copy on the device. It does not wait for the device."""
    return torch.from_numpy(np.array(values, dtype=np.float32)).to(device, non_blocking=True)


def download(tensor: torch.Tensor) -> Array:
    """A copy on the host. This is the only call that waits for the device."""
    return tensor.cpu().numpy().astype(np.float64)
