"""What Isaac Sim's Python has before Kit is up. ISAAC_DOUBLE_VERSION is 5.1 or 6.0."""

import os
import signal
import sys


class SimulationApp:
    def __init__(self, launch_config):
        early = [name for name in sys.modules if name.split(".")[0] in ("pxr", "omni")]
        assert not early, f"{early} were imported before Kit started"  # pitfall 1
        assert not sys.argv[1:], "Kit would take these arguments for its own"
        from double.kit import Kit

        self._kit = Kit(os.environ.get("ISAAC_DOUBLE_VERSION", "6.0"))
        signal.signal(signal.SIGINT, lambda *_: os._exit(0))

    def close(self):
        """Ends the process at once, and with 0."""
        print(*self._kit.bus.errors, file=sys.stderr, end="", flush=True)
        os._exit(0)
