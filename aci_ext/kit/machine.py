"""What this machine offers a run: Isaac Sim's Python, and a GPU to itself."""

import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock, Timeout

from aci_ext.errors import InputError

_WITHOUT_RT_CORES = re.compile(r"\b(V100|A30|A100|A800|H20|H100|H200|H800|GH200|G?B[123]00)\b")


def isaac_python() -> Path:
    """The interpreter, or the script that stands for it."""
    named = os.environ.get("ISAAC_SIM_PATH")
    if not named:
        if find_spec("isaacsim"):
            return Path(sys.executable)
        raise InputError(
            "sim=isaac needs NVIDIA Isaac Sim 5.1 or 6, and none was found. Set ISAAC_SIM_PATH to "
            "the folder with its python.sh and run scripts/install-isaac (docs/isaac-sim.md), "
            "or use sim=mujoco, which needs no GPU."
        )
    folder = Path(named).expanduser().absolute()
    for candidate in (folder / "python.sh", folder / "bin" / "python"):
        if candidate.is_file() and os.access(candidate, os.X_OK):
            return candidate
    raise InputError(
        f"ISAAC_SIM_PATH is '{named}', which has no python.sh or bin/python to run. Set it to "
        "Isaac Sim's folder, or to the environment that pip installed Isaac Sim into."
    )


def gpu_name() -> str:
    import torch  # the supervisor has no need of it

    return torch.cuda.get_device_name() if torch.cuda.is_available() else ""


def can_render(gpu: str) -> bool:
    """False for the server GPUs that lack the RT cores which Isaac Sim's renderer needs."""
    return not _WITHOUT_RT_CORES.search(gpu)


@contextmanager
def free_gpu(gpus: Sequence[int]) -> Iterator[int]:
    """Hold the first of these GPUs that no other run holds, waiting for one if need be."""
    folder = Path(os.environ.get("ACI_GPU_LOCKS") or tempfile.gettempdir())
    announced = False
    while True:
        for gpu in gpus:
            lock = FileLock(folder / f"aci-gpu-{gpu}.lock", mode=0o666)  # other users queue too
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
