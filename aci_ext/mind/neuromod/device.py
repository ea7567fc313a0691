"""Where the neuromodulators' tensors live, and the two ways across."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike
from scipy.special import expit

from aci_ext.errors import InputError, suggest
from aci_ext.interfaces.geometry import Array

View = Any  # a tensor's memory, as `view` gives it


def resolve_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one, and otherwise the CPU."""
    if name != "cpu" and torch.cuda._is_in_bad_fork():
        if name == "auto":
            return torch.device("cpu")
        raise InputError(
            f"device: '{name}' cannot be used in a process forked from one that has used CUDA. "
            "Start it with multiprocessing's 'spawn', or use 'cpu'."
        )
    count = torch.cuda.device_count() if name != "cpu" and torch.cuda.is_available() else 0
    if name == "auto":
        return torch.device("cuda" if count else "cpu")
    present = ["cpu", *(["cuda"] if count else []), *(f"cuda:{n}" for n in range(count))]
    if name in present:
        return torch.device(name)
    if name.startswith("cuda") and not count:
        raise InputError(f"device: '{name}' is not available, as torch sees no GPU. Use 'cpu'.")
    raise InputError(f"device: there is no '{name}'. {suggest(name, ['auto', *present])}")


@contextmanager
def one_thread() -> Iterator[None]:
    """For what torch would share out however small it is, such as a batch of matrices.

    OpenMP's threads do not survive a fork, and a child that calls on them waits for ever.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def upload(values: ArrayLike, device: torch.device) -> torch.Tensor:
    """A float32 copy on the device. It does not wait for the device."""
    return torch.from_numpy(np.array(values, dtype=np.float32)).to(device, non_blocking=True)


def view(tensor: torch.Tensor) -> View:
    """The same memory, for a tick's sums, which use only what tensors and arrays both offer.

    On the CPU it is a NumPy array: at these sizes, torch's dispatch costs far more than the sums.
    """
    return tensor.numpy() if tensor.device.type == "cpu" else tensor


def tanh(values: View) -> View:
    return np.tanh(values) if isinstance(values, np.ndarray) else values.tanh()


def sigmoid(values: View) -> View:
    return expit(values) if isinstance(values, np.ndarray) else values.sigmoid()


def download(values: View) -> Array:
    """A copy on the host. This is the only call that waits for the device."""
    return (values if isinstance(values, np.ndarray) else values.cpu().numpy()).astype(np.float64)
