"""The tick with the neuromodulators on the CPU, and on CUDA where there is one."""

import torch

from aci_ext.errors import AciError
from aci_ext.lab.bench.job import Figures, Job, milliseconds
from aci_ext.lab.bench.timed import TimedRun
from aci_ext.mind.neuromod.trial import known_fault

_EPISODES = 20


def measure(job: Job) -> Figures:
    episodes = min(_EPISODES, job.config.abstract_episodes)
    runs = {}
    for device in ("cpu", "cuda") if torch.cuda.is_available() else ("cpu",):
        config = job.run_config(device, "sim=abstract", f"episodes={episodes}", f"device={device}")
        runs[device] = TimedRun(config, job.config.timer)
    if "cuda" in runs and (fault := known_fault(torch.device("cuda"))):
        raise AciError(f"CUDA {fault}, so it cannot be timed.")
    for _ in range(episodes):
        for run in runs.values():
            run.live()
    ticks = {device: run.finish()["tick"] for device, run in runs.items()}
    return {
        "devices": {
            device: {
                "name": torch.cuda.get_device_name() if device == "cuda" else "CPU",
                "tick_p50_ms": milliseconds(seconds),
                "tick_p99_ms": milliseconds(seconds, 99),
            }
            for device, seconds in ticks.items()
        }
    }
