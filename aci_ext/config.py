"""The settings of a run. Hydra composes the defaults in `configs/`; overrides go on top."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from hydra import compose as hydra_compose
from hydra import initialize_config_dir
from hydra.core.global_hydra import GlobalHydra
from omegaconf import OmegaConf

from aci_ext import overrides as typed
from aci_ext.body.config import BodyConfig
from aci_ext.errors import InputError, require_known
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import MODULES
from aci_ext.resources import CONFIGS
from aci_ext.run.baseline_config import BaselineConfig
from aci_ext.run.isaac_config import IsaacConfig
from aci_ext.world.optics.config import OpticsConfig
from aci_ext.world.outside.config import GymnasiumConfig, PddlConfig
from aci_ext.world.robot.config import ArmConfig, RobotChoice
from aci_ext.world.scene.config import Marks

SIMULATORS = ("mujoco", "isaac", "abstract")  # these run scenarios
OUTSIDE = {"pddl": ("domain", "problems"), "gymnasium": ("env",)}  # and the keys that each needs
AGENTS = {
    "aci": "aci_ext.mind.agent:Agent",
    "random": "aci_ext.lab.baselines.by_world:random",
    "tabular": "aci_ext.lab.baselines.by_world:tabular",
    "linear": "aci_ext.lab.baselines.by_world:linear",
    "bandit": "aci_ext.lab.baselines.by_world:bandit",
    "model": "aci_ext.lab.baselines.by_world:model",
    "pymdp": "aci_ext.lab.baselines.pymdp:PymdpMind",
    "llm": "aci_ext.lab.baselines.llm:LlmMind",
    "ideal": "aci_ext.lab.baselines.ideal:IdealMind",
}
GROUPS = ("llm", "temperament")


@dataclass
class OutputsConfig:
    trace: bool
    trace_megabytes: float
    photos: bool
    picture_size: list[int]
    tensorboard: bool = False
    dataset: bool = False

    def __post_init__(self) -> None:
        if self.trace_megabytes <= 0:
            raise InputError("outputs.trace_megabytes must be above 0; or set outputs.trace=false.")
        size = self.picture_size
        if len(size) != 2 or any(side % 2 or not 16 <= side <= 4096 for side in size):
            raise InputError(
                f"outputs.picture_size: {size} should be [width,height], even and 16 to 4096."
            )


@dataclass
class Config(MindConfig):
    scenario: str
    episodes: int | None
    out: str | None
    resume: bool
    overwrite: bool
    brain: str | None
    brain_from: str | None
    learn: bool
    sim: str
    camera: str
    viewer: bool
    video: bool
    agent: str
    outputs: OutputsConfig
    body: BodyConfig
    optics: OpticsConfig
    stage: Marks
    robot: str | None
    robot_base: list[float] | None
    arm: ArmConfig
    isaac: IsaacConfig
    baseline: BaselineConfig
    domain: str | None
    problems: str | None
    env: str | None
    env_args: dict[str, Any]
    pddl: PddlConfig
    gymnasium: GymnasiumConfig

    def __post_init__(self) -> None:
        check_out(self.out, resume=self.resume, overwrite=self.overwrite)
        for key in ("scenario", "brain", "brain_from", "robot"):
            if getattr(self, key) == "":
                raise InputError(f"{key} is empty. Give it a value, or leave the key out.")
        if self.seed < 0:
            raise InputError(f"seed must be 0 or more, not {self.seed}.")
        if self.episodes is not None and self.episodes < 1:
            raise InputError(f"episodes must be 1 or more, not {self.episodes}.")
        if not 5 <= self.tick_hz <= 20:
            raise InputError(f"tick_hz must be from 5 to 20, not {self.tick_hz:g}.")
        if not re.fullmatch(r"cuda:\d+", self.device):
            require_known("device", self.device, ("auto", "cpu", "cuda"))
        for module in self.disable:
            require_known("disable", module, MODULES)
        require_known("planner", self.planner, ("fast", "pymdp"))
        require_known("camera", self.camera, ("auto", "raycast", "rtx"))
        if ":" not in self.sim:
            require_known("sim", self.sim, (*SIMULATORS, *OUTSIDE))
        if ":" not in self.agent:
            require_known("agent", self.agent, AGENTS)
        self._refuse_conflicts()

    @property
    def robot_choice(self) -> RobotChoice:
        return RobotChoice(self.robot, self.robot_base, self.arm)

    def _refuse_conflicts(self) -> None:
        if self.robot_choice != RobotChoice() and self.sim not in SIMULATORS:
            raise InputError(
                f"robot, robot_base and arm need a scene, and sim={self.sim} has none."
            )
        if self.camera == "rtx" and self.sim != "isaac":
            raise InputError("camera=rtx needs sim=isaac.")
        shown = {
            "viewer": self.viewer,
            "video": self.video,
            "outputs.dataset": self.outputs.dataset,
        }
        for key, wanted in shown.items():
            if wanted and self.sim not in ("mujoco", "isaac"):
                raise InputError(f"{key}=true needs physics, and sim={self.sim} has none to show.")


def check_out(out: str | None, *, resume: bool, overwrite: bool) -> None:
    """The three keys that runs, sweeps and studies share."""
    if out == "":
        raise InputError("out is empty. Give it a value, or leave the key out.")
    if resume and overwrite:
        raise InputError("resume=true keeps the results and overwrite=true replaces them.")
    if resume and out is None:
        raise InputError("resume=true needs out=DIR, the folder to go on with.")


def compose(overrides: Sequence[str] = (), base: Mapping[str, Any] | None = None) -> Config:
    """The config for these `key=value` overrides. `base`, a saved config, replaces the defaults."""
    pairs = [typed.split(override) for override in overrides]
    chosen = {key: value.strip("'\"") for key, value in pairs if key in GROUPS}
    for group, choice in chosen.items():
        require_known(group, choice, [path.stem for path in (CONFIGS / group).glob("*.yaml")])
    values = deepcopy(_defaults(tuple(sorted(chosen.items()))))
    _overlay(values, {key: value for key, value in (base or {}).items() if key not in chosen})
    for key, text in pairs:
        if key not in GROUPS:
            typed.assign(Config, values, key, text)
    return typed.build(Config, typed.interpolate(values))


def _overlay(values: dict[str, Any], saved: Mapping[str, Any]) -> None:
    """A key that is newer than the saved config keeps its default."""
    for key, value in saved.items():
        if isinstance(value, Mapping) and isinstance(values.get(key), dict):
            _overlay(values[key], value)
        else:
            values[key] = deepcopy(value)


@cache
def _defaults(groups: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    # A caller may itself be a Hydra application, and Hydra allows one instance at a time.
    outer = GlobalHydra.instance().hydra
    GlobalHydra.instance().clear()
    try:
        with initialize_config_dir(str(CONFIGS), version_base="1.3"):
            tree = hydra_compose("config", [f"{group}={choice}" for group, choice in groups])
    finally:
        GlobalHydra.instance().hydra = outer
    values = OmegaConf.to_container(tree)
    assert isinstance(values, dict)
    return {str(key): value for key, value in values.items()}
