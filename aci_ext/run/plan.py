"""Checks all of a run's input before anything is built, and changes no file."""

import os
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from aci_ext import plugins
from aci_ext.compat.keys import retired_key_warnings
from aci_ext.config import AGENTS, SIMULATORS, Config
from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.mind import Mind
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.llm.client import check_server
from aci_ext.paths import dated_folder, user_path
from aci_ext.report.folder import BRAIN, SUMMARY, RunFolder
from aci_ext.run.belongings import (
    DATASET,
    RESERVED,
    VIDEO,
    foreign,
    has_held_a_run,
    refuse_if_foreign,
    results_in,
)
from aci_ext.run.fingerprint import fingerprint
from aci_ext.run.resume import check_same_run
from aci_ext.run.worlds import WorldRecipe, check_world_keys, find_world
from aci_ext.world.scenario.model import Scenario
from aci_ext.world.scenario.reader import built_in_scenarios, read_scenario
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Pool


@dataclass(frozen=True)
class Plan:
    config: Config  # resolved: `episodes` is a number, and paths are absolute
    task: Scenario | WorldRecipe
    out: Path
    brain: Path
    episodes: int
    resuming: bool  # `out` holds an earlier part of this run
    warnings: tuple[str, ...]

    @property
    def scenario(self) -> Scenario:
        assert isinstance(self.task, Scenario), "an outside world has no scenario"
        return self.task

    @property
    def scene(self) -> SceneInfo:
        return self.scenario.scene

    @property
    def pool(self) -> Pool:
        return self.scenario.pool

    @property
    def name(self) -> str:
        return self.task.name

    @property
    def digest(self) -> str:
        """Changes with what the scenario means, and not with how it is written."""
        meaning = self.task.phases if isinstance(self.task, Scenario) else self.task.meaning
        return fingerprint(meaning)

    @property
    def agent(self) -> str:
        return AGENTS.get(self.config.agent, self.config.agent)

    @property
    def replaces_brain(self) -> bool:
        return self.config.overwrite and self.config.brain is None


def prepare(config: Config, scene: SceneInfo | None = None) -> Plan:
    """`scene`, such as a stage that is already open, stands in for the scenario's."""
    task: Scenario | WorldRecipe
    warnings: tuple[str, ...] = ()
    check_world_keys(config)
    if config.sim in SIMULATORS:
        task = read_scenario(config.scenario, config.stage, scene, config.robot_choice)
        warnings = task.warnings
        if config.scenario not in built_in_scenarios():
            config = replace(config, scenario=str(task.path))
    else:
        task = find_world(config)
    if config.agent not in AGENTS:
        plugins.load_class(config.agent, "agent", Mind)
    episodes = config.episodes or task.episodes
    out = _absolute("out", config.out or dated_folder(task.name))
    brain = _absolute("brain", config.brain) if config.brain else out / BRAIN
    config = replace(
        config,
        episodes=episodes,
        out=str(out),
        brain=config.brain and str(brain),
        brain_from=config.brain_from and str(_absolute("brain_from", config.brain_from)),
        robot=config.robot and str(_absolute("robot", config.robot)),
        domain=config.domain and str(_absolute("domain", config.domain)),
        problems=config.problems and str(_absolute("problems", config.problems)),
    )
    check_folder(config, out)
    _check_libraries(config)
    warnings += retired_key_warnings(config)
    if not (config.learn or config.brain_from or brain.exists()):
        warnings += (f"learn=false, and there is no brain at {brain}: evaluating a blank one.",)
    resuming = config.resume and (out / SUMMARY).exists()
    plan = Plan(config, task, out, brain, episodes, resuming, warnings)
    if resuming:
        check_same_run(RunFolder(out), config, plan.digest)
    _check_brains(plan)
    check_server(config.llm)
    return plan


def _absolute(key: str, path: str | Path) -> Path:
    return Path(os.path.abspath(user_path(key, path)))


def _check_writable(key: str, folder: Path) -> None:
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise InputError(f"{key}: {existing} is a file, not a folder.")
    if not os.access(existing, os.W_OK | os.X_OK):
        raise InputError(f"{key}: there is no permission to write in {existing}.")


def check_folder(config: Config, out: Path) -> None:
    _check_writable("out", user_path("out", out))
    results = results_in(out)
    if results and not has_held_a_run(out):
        raise foreign(results[0])
    if config.video and not config.resume:
        refuse_if_foreign(out, VIDEO)
    for part in ("", "/data", "/meta", "/videos") if config.outputs.dataset else ():
        if part or not (out / DATASET).is_dir():
            refuse_if_foreign(out, DATASET + part)
    if results and not (config.resume or config.overwrite):
        raise InputError(
            f"out: {out} already holds results ({results[-1].name}). Choose another folder, "
            "or add resume=true to go on with them, or overwrite=true to replace them."
        )
    if results and config.resume and not (out / SUMMARY).exists():
        raise InputError(f"out: {out} has no {SUMMARY}, so its run cannot be resumed.")


def _check_libraries(config: Config) -> None:
    for key, wanted, packages in (
        ("video", config.video, ["imageio_ffmpeg"]),
        ("outputs.tensorboard", config.outputs.tensorboard, ["tensorboard"]),
        ("outputs.dataset", config.outputs.dataset, ["pyarrow", "imageio_ffmpeg"]),
    ):
        if missing := " ".join(name for name in packages if wanted and not find_spec(name)):
            raise AciError(f"{key}=true needs more: pip install {missing.replace('_', '-')}")


def _check_brains(plan: Plan) -> None:
    config, brain = plan.config, plan.brain
    if plan.out.is_relative_to(brain) or brain.is_dir():
        raise InputError(f"brain: {brain} is a folder. Name a file, such as {brain / BRAIN}.")
    kept = os.path.exists(brain) and not plan.replaces_brain
    if kept:
        BrainStore.open(brain, write=False).close()
    elif os.path.exists(brain) and not has_held_a_run(plan.out):
        with BrainStore.open(brain, write=False) as stranger:
            if stranger.episodes_lived:
                raise foreign(brain)
    elif plan.resuming:
        raise InputError(f"brain: {brain} is gone, so the run in {plan.out} cannot be resumed.")
    if brain.parent == plan.out and brain.name in RESERVED:
        raise InputError(f"brain: the run writes its own {brain.name} there. Choose another name.")
    if config.learn or not kept:
        _check_writable("brain", brain.parent)
    if config.brain_from is None or plan.resuming:
        return
    source = Path(config.brain_from)
    if source.is_dir():
        raise InputError(f"brain_from: {source} is a folder. Name a file: {source / BRAIN}?")
    if not source.is_file():
        raise InputError(f"brain_from: there is no file {source}.")
    BrainStore.open(source, write=False).close()
    if os.path.exists(brain) and source.samefile(brain):
        raise InputError(f"brain_from: {source} is also this run's own brain. Use brain= instead.")
    if kept and not config.resume:
        raise InputError(
            f"brain_from would replace the brain at {brain}. Name a new file with brain=, "
            "or leave brain_from out to go on with that one."
        )
