"""Runs the bench's sections, each in a fresh process, and writes their figures."""

import os
import platform
import sys
from collections.abc import Sequence
from dataclasses import asdict
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from aci_ext import __version__
from aci_ext.config import compose
from aci_ext.errors import AciError, InputError
from aci_ext.lab.bench.config import SECTIONS, BenchConfig
from aci_ext.lab.bench.job import Figures, Job, apart
from aci_ext.lab.bench.tables import markdown
from aci_ext.lab.bench.targets import judge
from aci_ext.paths import dated_folder, user_path
from aci_ext.run.belongings import foreign
from aci_ext.run.files import json_text, replace_file, writing

FIGURES, TABLES = "bench.json", "bench.md"
_NOT_FOR_A_BENCH = ("sim", "agent", "brain_from", "resume", "learn", "realtime", "viewer")
_IN_MUJOCO = {"startup", "physics", "scale"}


def run_bench(config: BenchConfig, overrides: Sequence[str], command: str) -> tuple[Path, Figures]:
    sections = [name for name in SECTIONS if name in (config.sections or SECTIONS)]
    _check(sections, overrides)
    out = _folder(config)
    figures: Figures = {"command": command, "config": asdict(config), "machine": _machine()}
    with TemporaryDirectory(prefix="scratch-", dir=out) as scratch:  # saves hit the user's disk
        job = Job(config, tuple(overrides), Path(scratch))
        for number, name in enumerate(sections, start=1):
            print(f"Measuring {name} ({number} of {len(sections)})", file=sys.stderr)
            figures |= apart(_measure, name, job)
            figures["targets"] = [asdict(v) | {"met": v.met} for v in judge(figures)]
            replace_file(out / FIGURES, json_text(figures))
            replace_file(out / TABLES, markdown(figures).encode())
    return out, figures


def _measure(section: str, job: Job) -> Figures:
    figures: Figures = import_module(f"aci_ext.lab.bench.{section}").measure(job)
    return figures


def _check(sections: Sequence[str], overrides: Sequence[str]) -> None:
    for override in overrides:
        key = override.partition("=")[0]
        if key in _NOT_FOR_A_BENCH or key.startswith("hydra"):
            raise InputError(f"{key}: `aci bench` sets this itself. Leave it out.")
    compose(overrides)
    if _IN_MUJOCO.intersection(sections) and not find_spec("mujoco"):
        raise AciError(
            'The bench needs MuJoCo: pip install "aci-ext[mujoco]". '
            "Without it, there is 'sections=[planning,devices,endurance]'."
        )


def _folder(config: BenchConfig) -> Path:
    out = user_path("out", config.out) if config.out else dated_folder("bench")
    if os.path.exists(out / FIGURES) and not config.overwrite:
        raise InputError(
            f"out: {out} already holds results ({FIGURES}). Choose another folder, or add "
            "overwrite=true to replace them."
        )
    if os.path.exists(out / TABLES) and not os.path.exists(out / FIGURES):
        raise foreign(out / TABLES)
    if os.path.isfile(out):
        raise InputError(f"out: {out} is a file, not a folder.")
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
    return out.resolve()


def _machine() -> Figures:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "processor": next(names, platform.processor() or platform.machine()),
        "cores": os.cpu_count(),
        "load": os.getloadavg()[0],
        "python": platform.python_version(),
        "aci": __version__,
    }
