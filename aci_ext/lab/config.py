"""The lab's own keys. The defaults are in `configs/sweep.yaml` and `configs/ablate.yaml`."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Generic, TypeVar

import yaml

from aci_ext import overrides as typed
from aci_ext.config import Config
from aci_ext.errors import InputError, suggest
from aci_ext.mind.context import MODULES
from aci_ext.resources import CONFIGS


@dataclass
class BatchConfig:
    out: str | None
    resume: bool
    overwrite: bool
    workers: int | None

    def __post_init__(self) -> None:
        if self.out == "":
            raise InputError("out is empty. Give it a value, or leave the key out.")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers must be 1 or more, not {self.workers}.")
        if self.resume and self.overwrite:
            raise InputError("resume=true keeps the results and overwrite=true replaces them.")
        if self.resume and self.out is None:
            raise InputError("resume=true needs out=DIR, the folder to go on with.")


@dataclass
class SweepConfig(BatchConfig):
    curriculum: list[str]


@dataclass
class AblateConfig(BatchConfig):
    sim: str
    seeds: int
    seed: int
    modules: list[str]
    sections: list[str]
    scenario: str | None
    measure: str | None
    from_episode: int
    episodes: int | None
    disable: list[str]
    keep_runs: bool
    publish: str | None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.seeds < 2:
            raise InputError(f"seeds must be 2 or more, to give an interval, not {self.seeds}.")
        if self.from_episode < 1:
            raise InputError(f"from_episode must be 1 or more, not {self.from_episode}.")
        if self.from_episode > (self.episodes or self.from_episode):
            raise InputError(f"from_episode is past the last of the {self.episodes} episodes.")
        for key in ("modules", "disable"):
            for module in getattr(self, key):
                if module not in MODULES:
                    raise InputError(f"{key}: '{module}' is not known. {suggest(module, MODULES)}")

    @property
    def simulator(self) -> str:
        """Its name, which for a user's own world is that of the class."""
        return self.sim.rpartition(":")[2]

    @property
    def task(self) -> str | None:
        """The user's own scenario or world, if the study is of one."""
        return self.simulator if ":" in self.sim else self.scenario


T = TypeVar("T")


@dataclass(frozen=True)
class Arguments(Generic[T]):
    """A command line, sorted by whom it is for."""

    config: T
    launcher: tuple[str, ...]  # Hydra's launcher and its settings
    run: tuple[str, ...]  # for every run


def parse(schema: type[T], name: str, argv: Sequence[str]) -> Arguments[T]:
    """`name` is that of the command, and of its defaults in `configs/`."""
    values = yaml.safe_load((CONFIGS / f"{name}.yaml").read_text(encoding="utf-8"))
    run_keys = [field.name for field in fields(Config)]
    launcher, run = [], []
    for override in argv:
        key, text = typed.split(override)
        head = key.split(".")[0]
        if key == "hydra/launcher" or key.startswith("hydra.launcher."):
            launcher.append(override)
        elif key == "brain":
            raise InputError(
                f"brain: each run of `aci {name}` has a brain of its own. "
                "To start them all from copies of one, use brain_from."
            )
        elif key in values:
            typed.assign(schema, values, key, text)
        elif head in run_keys:
            run.append(f"{key}={text}")
        else:
            keys = [*values, *run_keys, "hydra/launcher"]
            raise InputError(f"There is no key '{key}'. {suggest(head, keys)}")
    if any(item.lstrip("+").startswith("hydra.launcher.n_jobs=") for item in launcher):
        values["workers"] = None
    return Arguments(typed.build(schema, values), tuple(launcher), tuple(run))


def help_text(name: str, usage: str) -> str:
    defaults = (CONFIGS / f"{name}.yaml").read_text(encoding="utf-8")
    return f"{usage}\n\n{defaults}\nThe keys of `aci run` go to every run. docs/lab.md says more."
