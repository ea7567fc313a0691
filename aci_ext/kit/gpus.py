"""Gives each run a GPU to itself."""

import ctypes
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

from filelock import FileLock, Timeout

from aci_ext.errors import InputError


@contextmanager
def free_gpu(gpus: Sequence[int]) -> Iterator[int]:
    """Hold the first of these CUDA devices that no other run holds, waiting for one if need be."""
    folder = Path(os.environ.get("ACI_GPU_LOCKS") or tempfile.gettempdir())
    names, announced = [_identity(gpu) for gpu in gpus], False
    while True:
        for gpu, name in zip(gpus, names, strict=True):
            lock = FileLock(folder / f"aci-gpu-{name}.lock", mode=0o666)  # other users queue too
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            except OSError as error:
                raise InputError(
                    f"Cannot lock {lock.lock_file}: {error.strerror}. "
                    "Set ACI_GPU_LOCKS to a folder that you can write."
                ) from error
            try:
                yield gpu
            finally:
                lock.release()
            return
        if not announced:
            print(f"Waiting for another run to leave GPU {list(gpus)}.", file=sys.stderr)
            announced = True
        time.sleep(0.2)


def _identity(gpu: int) -> str:
    """Its UUID, since under Slurm or in a container every job's own GPU is number 0.

    From the driver itself: this Python's torch may be one for the CPU.
    """
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:  # Isaac Sim will say what it makes of a machine with no driver
        return str(gpu)
    device, uuid = ctypes.c_int(), ctypes.create_string_buffer(16)
    if driver.cuInit(0):
        return str(gpu)
    if driver.cuDeviceGet(ctypes.pointer(device), gpu) or driver.cuDeviceGetUuid_v2(uuid, device):
        raise InputError(
            f"isaac.gpus: CUDA shows this process no GPU {gpu}. They are numbered from 0, among "
            "those that CUDA_VISIBLE_DEVICES leaves."
        )
    return str(UUID(bytes=uuid.raw))
