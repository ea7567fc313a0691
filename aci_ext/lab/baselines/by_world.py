"""The baselines that have a form for deliveries, and one for tasks that need a plan."""

from collections.abc import Mapping, Sequence
from typing import Any

from aci_ext.config import Config
from aci_ext.errors import InputError
from aci_ext.interfaces.body import Percept, SkillSpec
from aci_ext.interfaces.mind import Mind, Tick
from aci_ext.lab.baselines.base import BaselineMind
from aci_ext.lab.baselines.ground_model import GroundModelLearner
from aci_ext.lab.baselines.linear import LinearMind
from aci_ext.lab.baselines.random import RandomMind
from aci_ext.lab.baselines.relational import RelationalQLearner
from aci_ext.lab.baselines.stepwise import QLearner, RandomWalk, is_stepwise
from aci_ext.lab.baselines.tabular import TabularMind
from aci_ext.mind.brain.store import BrainStore


def random(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    walker = RandomWalk(config, skills, store)
    return walker if is_stepwise(skills) else Either(RandomMind(config, skills, store), walker)


def tabular(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    takes_arguments = any(skill.types for skill in skills)
    learner = (RelationalQLearner if takes_arguments else QLearner)(config, skills, store)
    return learner if is_stepwise(skills) else Either(TabularMind(config, skills, store), learner)


def model(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    """A table of verdicts is already a model of deliveries with no lifting."""
    learner = GroundModelLearner(config, skills, store)
    if not is_stepwise(skills):
        return Either(TabularMind(config, skills, store), learner)
    if not any(skill.types for skill in skills):
        raise InputError(
            "agent=model plans for goals, with skills that take arguments. "
            "This world's baselines are agent=random and agent=tabular."
        )
    return learner


def linear(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    return Either(LinearMind(config, skills, store), GroundModelLearner(config, skills, store))


def bandit(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    from aci_ext.lab.baselines.bandit import BanditMind  # needs an extra

    return Either(BanditMind(config, skills, store), GroundModelLearner(config, skills, store))


class Either:
    """For a body that can do both. An episode that gives its goal as facts goes to `stepwise`."""

    def __init__(self, delivering: BaselineMind, stepwise: RandomWalk) -> None:
        self._delivering, self._stepwise = delivering, stepwise
        self.work_done, self.describe = delivering.work_done, delivering.describe
        self.close = delivering.close

    def wake(self, life_episode: int) -> None:
        self._in_charge: BaselineMind | RandomWalk = self._delivering
        self._delivering.wake(life_episode)
        self._stepwise.wake(life_episode)

    def tick(self, percept: Percept) -> Tick:
        if percept.goal or percept.goal_not:
            self._in_charge = self._stepwise
        return self._in_charge.tick(percept)

    def sleep(self) -> None:
        self._in_charge.sleep()

    def save(self, record: Mapping[str, Any]) -> None:
        self._delivering.save(record, also=self._stepwise.keep)
