"""The lab's own keys. The defaults are in `configs/sweep.yaml` and `configs/ablate.yaml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Generic, TypeVar

import orjson
import yaml

from aci_ext import overrides as typed
from aci_ext.config import OUTSIDE, Config, check_out
from aci_ext.errors import InputError, require_known, suggest
from aci_ext.mind.context import MODULES
from aci_ext.paths import user_path
from aci_ext.resources import CONFIGS

ENTRIES = ".jobs"  # in `out`: the records that let a sweep or a study resume
ASKED = "asked.json"  # in there: `BatchConfig.asked`

# They change where and how fast the runs are made, and not what is found.
_LOGISTICS = ("out", "resume", "overwrite", "workers", "keep_runs", "publish", "brief", "hydra")


@dataclass
class BatchConfig:
    out: str | None
    resume: bool
    overwrite: bool
    workers: int | None
    asked: list[str]  # the command line's overrides, less those of `_LOGISTICS`

    def __post_init__(self) -> None:
        check_out(self.out, resume=self.resume, overwrite=self.overwrite)
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers must be 1 or more, not {self.workers}.")


@dataclass
class SweepConfig(BatchConfig):
    curriculum: list[str]


@dataclass
class AblateConfig(BatchConfig):
    sim: str
    seeds: int
    seed: int
    life_seeds: int
    modules: list[str]
    sections: list[str]
    scenario: str | None
    measure: str | None
    from_episode: int
    episodes: int | None
    disable: list[str]
    keep_runs: bool
    publish: str | None
    brief: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        for key in ("seeds", "life_seeds"):
            if (count := getattr(self, key)) < 2:
                raise InputError(f"{key} must be 2 or more, to give an interval, not {count}.")
        if self.episodes is not None and self.episodes < 1:
            raise InputError(f"episodes must be 1 or more, not {self.episodes}.")
        if self.from_episode < 1:
            raise InputError(f"from_episode must be 1 or more, not {self.from_episode}.")
        if self.from_episode > (self.episodes or self.from_episode):
            raise InputError(f"from_episode is past the last of the {self.episodes} episodes.")
        for key in ("modules", "disable"):
            for module in getattr(self, key):
                require_known(key, module, MODULES)

    @property
    def simulator(self) -> str:
        """Its name, which for a user's own world is that of the class."""
        return self.sim.rpartition(":")[2]

    @property
    def task(self) -> str | None:
        """The user's own scenario or world, if the study is of one."""
        return self.simulator if ":" in self.sim or self.sim in OUTSIDE else self.scenario


T = TypeVar("T")
Batch = TypeVar("Batch", bound=BatchConfig)


@dataclass(frozen=True)
class Arguments(Generic[T]):
    """A command line, sorted by whom it is for."""

    config: T
    launcher: tuple[str, ...]  # Hydra's launcher and its settings
    run: tuple[str, ...]  # for every run


def parse_batch(schema: type[Batch], name: str, argv: Sequence[str]) -> Arguments[Batch]:
    """As `parse`; but a resume that does not say what to run goes on with what was asked before."""
    asked = [item for item in argv if re.split(r"[./]", typed.split(item)[0])[0] not in _LOGISTICS]
    arguments = parse(schema, name, argv, asked=asked)
    config = arguments.config
    if asked or not (config.resume and config.out):
        return arguments
    record = user_path("out", config.out) / ENTRIES / ASKED
    if not record.is_file():
        return arguments
    try:
        command, *asked = map(str, orjson.loads(record.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{record} is damaged. Give the first command's keys again.") from error
    if command != schema.__name__:
        raise InputError(f"out: {config.out} was not written by `aci {name}`.")
    return parse(schema, name, [*asked, *argv], asked=asked)


def parse(schema: type[T], name: str, argv: Sequence[str], **fixed: object) -> Arguments[T]:
    """`name` is that of the command, and of its defaults in `configs/`. `fixed` are not keys."""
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
    return Arguments(typed.build(schema, values | fixed), tuple(launcher), tuple(run))


def help_text(name: str, usage: str, page: str = "lab") -> str:
    defaults = (CONFIGS / f"{name}.yaml").read_text(encoding="utf-8")
    more = f"The keys of `aci run` go to every run. docs/{page}.md says more."
    return f"{usage}\n\n{defaults}\n{more}"
