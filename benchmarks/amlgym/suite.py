"""The scrambled domains in a work folder, which also keeps each finished part of the study."""

import json
import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from aci_ext.world.outside.pddl_model import Domain, Problem
from aci_ext.world.outside.pddl_reader import read_pddl
from benchmarks.amlgym.generators import GENERATORS, generate
from benchmarks.amlgym.scramble import Scrambler

Task = tuple[Domain, tuple[Problem, ...]]
KINDS = ("learning", "solving")


@dataclass(frozen=True)
class Entry:
    name: str
    folder: Path
    tuning: bool

    @property
    def domain_file(self) -> Path:
        return self.folder / "domain.pddl"

    def files(self, kind: str) -> list[Path]:
        return sorted((self.folder / kind).glob("*.pddl"))

    @cached_property
    def tasks(self) -> dict[str, Task]:
        path = self.folder / "tasks.pickle"
        if not path.exists():
            read = {kind: read_pddl(self.domain_file, self.folder / kind) for kind in KINDS}
            path.write_bytes(pickle.dumps(read))
        tasks: dict[str, Task] = pickle.loads(path.read_bytes())
        return tasks

    def result(self, part: str) -> Any:
        path = self.folder / f"{part}.json"
        return json.loads(path.read_text()) if path.exists() else None

    def keep(self, part: str, result: Any) -> None:
        (self.folder / f"{part}.json").write_text(json.dumps(result))


def open_suite(package: Path, work: Path) -> list[Entry]:
    """`package` is where amlgym's wheel was unpacked. Every third domain is for tuning."""
    data = package / "amlgym" / "benchmarks"
    names = sorted(path.stem for path in (data / "domains").glob("*.pddl"))
    if not names:
        raise SystemExit(f"No domains in {data}: pip install --no-deps --target {package} amlgym")
    entries = [Entry(name, work / name, at % 3 == 0) for at, name in enumerate(names)]
    for entry in entries:
        if not entry.domain_file.exists():
            _write(entry, data)
    return entries


def _write(entry: Entry, data: Path) -> None:
    scrambler = Scrambler(entry.name)
    domain = scrambler.domain((data / "domains" / f"{entry.name}.pddl").read_text())
    for kind in KINDS:
        if entry.name in GENERATORS:
            texts = [generate(entry.name, level, Random(f"{kind}{level}")) for level in range(10)]
        else:
            files = sorted((data / "problems" / kind / entry.name).glob("*.pddl"))
            texts = [text for path in files if (text := path.read_text())]  # visitall has blanks
        (entry.folder / kind).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts):
            (entry.folder / kind / f"{number}.pddl").write_text(scrambler.problem(text))
    entry.domain_file.write_text(domain)
