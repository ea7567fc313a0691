"""What this machine offers a run: Isaac Sim's Python, and a renderer."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from aci_ext.errors import InputError

_WITHOUT_RT_CORES = re.compile(r"\b(V100|A30|A100|A800|H20|H100|H200|H800|GH200|G?B[123]00)\b")


def isaac_python() -> Path:
    """The interpreter, or the script that stands for it."""
    named = os.environ.get("ISAAC_SIM_PATH")
    if not named:
        if find_spec("isaacsim"):
            return Path(sys.executable)
        raise InputError(
            "sim=isaac needs NVIDIA Isaac Sim 5.1 or 6.0, and none was found. Set ISAAC_SIM_PATH "
            "to the folder with its python.sh and run scripts/install-isaac (docs/isaac-sim.md), "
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
