"""The worlds that have no scenario: PDDL, Gymnasium, and a user's own."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from aci_ext import plugins
from aci_ext.config import OUTSIDE, Config
from aci_ext.errors import InputError
from aci_ext.interfaces.world import World
from aci_ext.world.outside.pddl_reader import read_pddl
from aci_ext.world.outside.pddl_world import PddlWorld
from aci_ext.world.scenario.reader import DEFAULT_EPISODES


@dataclass(frozen=True)
class WorldRecipe:
    name: str
    build: Callable[[], World]
    episodes: int  # the default length of a run
    meaning: object  # its repr changes when the task does


def check_world_keys(config: Config) -> None:
    """A key of another simulator would be ignored, and the wrong task run."""
    for sim, keys in OUTSIDE.items():
        for key in keys:
            if config.sim == sim and not getattr(config, key):
                raise InputError(f"sim={sim} needs {' and '.join(f'{k}=...' for k in keys)}.")
            if config.sim != sim and getattr(config, key):
                raise InputError(f"{key} needs sim={sim}, and this run has sim={config.sim}.")
    if config.env_args and config.sim != "gymnasium":
        raise InputError(f"env_args needs sim=gymnasium, and this run has sim={config.sim}.")


def find_world(config: Config) -> WorldRecipe:
    """Checks all that the config says of the world."""
    if config.sim == "pddl":
        return _pddl(config)
    if config.sim == "gymnasium":
        return _gymnasium(config)
    own = plugins.load_class(config.sim, "sim", World)
    return WorldRecipe(own.__name__, own, getattr(own, "episodes", DEFAULT_EPISODES), own.__name__)


def _pddl(config: Config) -> WorldRecipe:
    assert config.domain and config.problems
    domain, problems = read_pddl(config.domain, config.problems)
    # Sorted, as the order of a set differs from one process to the next.
    tasks = [(p.objects, *map(sorted, (p.start, p.goal, p.goal_not))) for p in problems]
    build = partial(PddlWorld, domain, problems, config.pddl)
    return WorldRecipe(domain.name, build, len(problems), (domain, tasks))


def _gymnasium(config: Config) -> WorldRecipe:
    from aci_ext.world.outside.gymnasium_world import open_environment  # an optional dependency

    assert config.env
    build = partial(open_environment, config.env, config.env_args, config.gymnasium)
    with closing(build()):
        meaning = (config.env, sorted(config.env_args.items()))
        return WorldRecipe(config.env, build, DEFAULT_EPISODES, meaning)
