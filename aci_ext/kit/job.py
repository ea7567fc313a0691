"""The scratch folder through which a supervisor and its Isaac Sim process talk.

The exit code goes through a file because python.sh turns every failure into 1, and closing
Isaac Sim 5.1 ends the process with 0.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import aci_ext


@dataclass(frozen=True)
class Order:
    overrides: list[str]
    gpu: int
    kit_args: list[str]
    window: bool
    supervisor_pid: int
    doctor_report: str | None  # None: live episodes. Otherwise check the simulator, and write here
    progress: bool
    report: bool


@dataclass(frozen=True)
class Result:
    exit_code: int
    message: str = ""


class Job:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.launcher = folder / "launch.py"

    def post(self, order: Order) -> None:
        (self._folder / "order.json").write_text(json.dumps(asdict(order)))
        # A script's folder is first on its path. The link brings in this very package and nothing
        # else of this Python's, whose NumPy and USD would break Isaac Sim.
        (self._folder / "aci_ext").symlink_to(Path(aci_ext.__file__).resolve().parent)
        self.launcher.write_text("from aci_ext.kit.omni_worker import main\n\nmain(__file__)\n")

    def order(self) -> Order:
        return Order(**json.loads((self._folder / "order.json").read_text()))

    def beat(self) -> None:
        (self._folder / "heartbeat").touch()

    def last_beat(self) -> int | None:
        """A value that changes with every beat; None before the first."""
        path = self._folder / "heartbeat"
        return path.stat().st_mtime_ns if path.exists() else None

    def finish(self, result: Result) -> None:
        draft = self._folder / "result.draft"
        draft.write_text(json.dumps(asdict(result)))
        draft.replace(self._folder / "result.json")

    def result(self) -> Result | None:
        path = self._folder / "result.json"
        return Result(**json.loads(path.read_text())) if path.exists() else None
