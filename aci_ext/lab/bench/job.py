"""What every part of the bench is given, and the fresh processes in which the parts run."""

import resource
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from aci_ext.config import Config, compose
from aci_ext.lab.bench.config import BenchConfig

Figures = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    config: BenchConfig
    overrides: tuple[str, ...]  # for every run
    scratch: Path

    def run_config(self, name: str, *overrides: str) -> Config:
        config = compose([*self.overrides, *overrides])
        config.out = str(self.scratch / name)
        return config


def fresh_process() -> ProcessPoolExecutor:
    """It shares no imports, heap or caches with any other measurement."""
    return ProcessPoolExecutor(1, get_context("spawn"), initializer=_end_at_ctrl_c)


def apart(function: Callable[..., T], *arguments: object) -> T:
    with fresh_process() as process:
        return process.submit(function, *arguments).result()


def _end_at_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def peak_megabytes() -> float:
    """The most that this process has had resident."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def milliseconds(seconds: Sequence[float], percentile: float = 50) -> float:
    return 1000 * float(np.percentile(seconds, percentile))
