"""`agent=random` and `agent=tabular` each have a form for deliveries and one for other worlds."""

from collections.abc import Sequence

from aci_ext.config import Config
from aci_ext.interfaces.body import SkillSpec
from aci_ext.interfaces.mind import Mind
from aci_ext.lab.baselines.random import RandomMind
from aci_ext.lab.baselines.stepwise import QLearner, RandomWalk, is_stepwise
from aci_ext.lab.baselines.tabular import TabularMind
from aci_ext.mind.brain.store import BrainStore


def random(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    return (RandomWalk if is_stepwise(skills) else RandomMind)(config, skills, store)


def tabular(config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    return (QLearner if is_stepwise(skills) else TabularMind)(config, skills, store)
