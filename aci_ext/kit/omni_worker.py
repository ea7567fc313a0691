"""The process that a supervisor starts. Nothing may import pxr or omni before Kit is up."""

import os
import signal
import sys
import time
import traceback
from pathlib import Path

from aci_ext.errors import AciError
from aci_ext.kit.job import Job, Order, Result

_BEAT_SECONDS = 0.5


def main(launcher: str) -> None:
    job = Job(Path(launcher).parent)
    order = job.order()
    try:
        from isaacsim import SimulationApp
    except ModuleNotFoundError as error:
        problem = f"{sys.executable} is not Isaac Sim's Python ({error}). Check ISAAC_SIM_PATH."
        job.finish(Result(2, problem))
        return
    app = SimulationApp(
        {
            "headless": not order.window,
            "physics_gpu": order.gpu,
            "multi_gpu": False,
            "disable_viewport_updates": not order.window,  # the robot's camera does not need them
            # Not `active_gpu`, which counts graphics devices and ignores CUDA_VISIBLE_DEVICES.
            # The comma keeps the setting a string.
            "extra_args": [f"--/renderer/multiGpu/activeCudaGpus={order.gpu},", *order.kit_args],
        }
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Isaac Sim's exits without saving
    job.finish(_attempt(job, order))
    sys.stdout.flush()
    app.close()  # ends the process


def _attempt(job: Job, order: Order) -> Result:
    try:
        job.beat()
        from aci_ext.kit.work import carry_out

        return Result(carry_out(order, _Pulse(job, order.supervisor_pid)))
    except AciError as error:
        return Result(error.exit_code, str(error))
    except KeyboardInterrupt:
        return Result(128 + signal.SIGINT, "interrupted.")
    except ModuleNotFoundError as error:
        traceback.print_exc()
        own = str(error.name).startswith(("isaacsim", "omni", "carb"))
        mend = "ACI is written for 5.1 and 6.0" if own else "Run scripts/install-isaac"
        return Result(2, f"Isaac Sim's Python lacks {error.name}. {mend}.")
    except Exception:  # noqa: BLE001 - the supervisor shows it, and exits 1
        return Result(1, f"The run failed in Isaac Sim.\n\n{traceback.format_exc()}")


class _Pulse:
    """Shows the supervisor that the run goes on, and stops the run if the supervisor is gone."""

    def __init__(self, job: Job, supervisor: int) -> None:
        self._job, self._supervisor, self._due = job, supervisor, 0.0

    def __call__(self) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _BEAT_SECONDS
        try:
            os.kill(self._supervisor, 0)
        except ProcessLookupError:  # its lock on the GPU went with it
            self._due = float("inf")
            signal.raise_signal(signal.SIGINT)
        else:
            self._job.beat()
