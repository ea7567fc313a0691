"""The bench's own keys. The defaults are in `configs/bench.yaml`."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from aci_ext.config import check_out
from aci_ext.errors import InputError, require_known

SECTIONS = ("startup", "physics", "scale", "planning", "devices", "endurance")
_CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}
_LEAST = {"physics_episodes": 1, "abstract_episodes": 1, "cues": 1, "long_episodes": 10}


@dataclass
class BenchConfig:
    out: str | None
    overwrite: bool
    publish: str | None
    sections: list[str]
    clock: str
    memories: list[int]
    physics_episodes: int
    abstract_episodes: int
    cues: int
    long_episodes: int

    def __post_init__(self) -> None:
        check_out(self.out, resume=False, overwrite=self.overwrite)
        for section in self.sections:
            require_known("sections", section, SECTIONS)
        require_known("clock", self.clock, _CLOCKS)
        for key, least in _LEAST.items():
            if getattr(self, key) < least:
                raise InputError(f"{key} must be {least} or more, not {getattr(self, key)}.")
        self.memories = sorted(set(self.memories))
        if not self.memories or not 10 <= self.memories[0] <= self.memories[-1] <= 1_000_000:
            raise InputError(f"memories: {self.memories} should be sizes from 10 to 1000000.")

    @property
    def timer(self) -> Callable[[], float]:
        return _CLOCKS[self.clock]
