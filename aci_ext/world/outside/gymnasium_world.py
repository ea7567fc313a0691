"""`sim=gymnasium`. Observations are facts and actions are skills; nothing else is looked at."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Any

import numpy as np

from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.body import Effect, Fact, Intent, Percept, SkillSpec, Status
from aci_ext.world.outside.config import GymnasiumConfig
from aci_ext.world.outside.env_world import EnvWorld

try:
    import gymnasium
    from gymnasium import spaces
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise AciError('sim=gymnasium needs Gymnasium: pip install "aci-ext[worlds]".') from error

Path = tuple[Any, ...]  # the keys that lead from an observation to one of its components


def open_environment(name: str, arguments: Mapping[str, Any], config: GymnasiumConfig) -> EnvWorld:
    """A MiniGrid gets a walking body. It is known by its observations, whatever its name."""
    if re.match(r"(MiniGrid|BabyAI)-", name):
        _register_minigrid()
    env = _make(name, arguments)
    space = env.observation_space
    if isinstance(space, spaces.Dict) and space.keys() == {"image", "direction", "mission"}:
        from aci_ext.world.outside.grid_world import GridWorld

        return GridWorld(name, env, config)
    if env.spec is None or env.spec.max_episode_steps is None:
        env = gymnasium.wrappers.TimeLimit(env, config.max_steps)
    return GymnasiumWorld(name, env, config)


class GymnasiumWorld(EnvWorld):
    def __init__(self, name: str, env: "gymnasium.Env[Any, Any]", config: GymnasiumConfig) -> None:
        super().__init__(name, env, config)
        try:
            if not isinstance(env.action_space, spaces.Discrete):
                kind = type(env.action_space).__name__
                raise InputError(f"env: {name} has a {kind} action space. ACI takes Discrete.")
            self._components = dict(_components(name, env.observation_space, "observation", ()))
        except InputError:
            env.close()
            raise
        first, count = int(env.action_space.start), int(env.action_space.n)
        self._actions = {f"action_{number}": number for number in range(first, first + count)}
        self.skills = tuple(SkillSpec(skill, Effect.OTHER, types=()) for skill in self._actions)

    def _begin(self, rng: np.random.Generator, episode: int) -> Percept:
        return Percept(0.0, facts=self._facts(self._reset_env(rng)), seek_reward=True)

    def _perform(self, intent: Intent) -> Status:
        self._show(self._facts(self._step_env(self._actions[intent.skill])))
        return Status.DONE

    def _facts(self, observation: Any) -> frozenset[Fact]:
        facts = []
        for name, path in self._components.items():
            value = observation
            for key in path:
                value = value[key]
            facts.append((name, str(int(value))))
        return frozenset(facts)


def _register_minigrid() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import_module("minigrid")
    except ModuleNotFoundError as error:
        if error.name != "minigrid":
            raise
        raise AciError('This environment needs MiniGrid: pip install "aci-ext[worlds]".') from error


def _make(name: str, arguments: Mapping[str, Any]) -> "gymnasium.Env[Any, Any]":
    limit = arguments.get("max_episode_steps")
    if limit is not None and (type(limit) is not int or limit < 1):
        raise InputError(f"env_args.max_episode_steps must be 1 or more, not {limit}.")
    make: Callable[..., gymnasium.Env[Any, Any]] = gymnasium.make
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return make(name, **arguments)
    except (gymnasium.error.Error, ImportError) as error:
        raise InputError(f"env: cannot make {name}: {_cause(error)}.") from error
    except Exception as error:  # an environment refuses an argument in whatever way it likes
        key = f"env_args: {name} cannot take {dict(arguments)}" if arguments else f"env: {name}"
        raise InputError(f"{key}: {type(error).__name__}: {_cause(error)}.") from error


def _cause(error: Exception) -> str:
    return " ".join(str(error).split(" was raised from the environment")[0].split()).rstrip(".")


def _components(env: str, space: Any, name: str, path: Path) -> Iterator[tuple[str, Path]]:
    """The name of each discrete part of an observation, and where it is."""
    if isinstance(space, spaces.Discrete):
        yield name, path
    elif isinstance(space, spaces.MultiDiscrete | spaces.MultiBinary):
        for index in np.ndindex(space.shape):
            yield ".".join((name, *map(str, index))), path + index
    elif isinstance(space, spaces.Tuple | spaces.Dict):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        for key, part in parts:
            yield from _components(env, part, f"{name}.{key}", (*path, key))
    else:
        raise InputError(
            f"env: {env}'s {name} is a {type(space).__name__} space. ACI takes Discrete, "
            "MultiDiscrete and MultiBinary, and a Tuple or Dict of those."
        )
