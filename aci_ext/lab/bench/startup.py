"""Wall time from launching a process to the agent's first tick, and to `aci --help`."""

import subprocess
import sys
import time

from aci_ext.lab.bench.job import Figures, Job, apart


def measure(job: Job) -> Figures:
    began = time.time()
    subprocess.run([sys.executable, "-m", "aci_ext", "--help"], capture_output=True, check=True)
    seconds = {"help": time.time() - began}
    for sim in ("abstract", "mujoco"):
        began = time.time()
        seconds[sim] = apart(_first_tick, job, sim) - began
    return {"startup_s": seconds}


def _first_tick(job: Job, sim: str) -> float:
    from aci_ext.run.plan import prepare
    from aci_ext.run.session import Session

    session = Session(prepare(job.run_config(f"startup-{sim}", f"sim={sim}")), report=False)
    session.begin_episode()
    session.drive(lambda: session.on_step() and not session.last_trace)
    ticked = time.time()
    session.close()
    return ticked
