"""What Isaac Sim's Python has before Kit is up. ISAAC_DOUBLE_VERSION is 5.1 or 6.0."""

import os
import signal
import sys


class SimulationApp:
    def __init__(self, launch_config):
        early = [name for name in sys.modules if name.split(".")[0] in ("pxr", "omni")]
        assert not early, f"{early} were imported before Kit started"  # pitfall 1
        assert not sys.argv[1:], "Kit would take these arguments for its own"
        self._check_gpu(launch_config)
        from double.kit import Kit

        self._kit = Kit(os.environ.get("ISAAC_DOUBLE_VERSION", "6.0"))
        signal.signal(signal.SIGINT, lambda *_: os._exit(0))

    @staticmethod
    def _check_gpu(launch_config):
        """`active_gpu` counts all the machine's GPUs, and only the other setting follows CUDA."""
        visible = (os.environ.get("CUDA_VISIBLE_DEVICES") or "0").split(",")
        chosen, key = launch_config.get("active_gpu"), "--/renderer/multiGpu/activeCudaGpus="
        for argument in launch_config["extra_args"] if chosen is None else ():
            if argument.startswith(key) and argument.endswith(","):
                chosen = visible[int(argument.removeprefix(key)[:-1])]
        assert str(chosen or 0) == visible[launch_config["physics_gpu"]], "CUDA error 700"

    def close(self):
        """Ends the process at once, and with 0."""
        print(*self._kit.bus.errors, file=sys.stderr, end="", flush=True)
        os._exit(0)
