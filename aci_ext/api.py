"""The public Python API. docs/extending.md shows it in use; every other module is internal."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from os import PathLike

from aci_ext.body.ending import Blocked, Failed
from aci_ext.body.motion.shape import Block
from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.hand import Hand
from aci_ext.body.steps import Steps
from aci_ext.body.vision.objects import DepthVision, Sighting, Vision
from aci_ext.compat.keys import retired_key_warnings
from aci_ext.config import compose
from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.body import (
    Attributes,
    Body,
    Cues,
    Effect,
    Entity,
    Feedback,
    Intent,
    Outcome,
    Percept,
    Place,
    Rules,
    Signal,
    SkillSpec,
    Speech,
    Status,
)
from aci_ext.interfaces.geometry import Box
from aci_ext.interfaces.mind import Mind, Tick
from aci_ext.interfaces.robot import Frame
from aci_ext.interfaces.world import World
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.cycle.regulation import Regulation
from aci_ext.mind.cycle.wandering import Wandering
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.llm.client import check_server
from aci_ext.mind.llm.monologue import Monologue
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.resume import compose_run

__all__ = [  # noqa: RUF022 - by purpose
    "run", "open_agent", "RunFolder", "AciError", "InputError",
    # Your own body, world or mind
    "Body", "World", "Mind", "Tick", "SkillSpec", "Effect", "Intent", "Outcome", "Status",
    "Percept", "Entity", "Place", "Rules", "Box", "Cues", "Speech", "Feedback", "Signal",
    # The arm's skills and vision
    "Skill", "Hand", "Steps", "Attributes", "Failed", "Blocked",
    "Vision", "DepthVision", "Frame", "Sighting", "Block",
    # The parts that `replace` can name
    "Memory", "WorldModel", "Regulation", "Conversation", "Safety", "Wandering", "Monologue",
]  # fmt: skip


def run(*overrides: str, progress: bool = False) -> RunFolder:
    """Do what `aci run` does with these `key=value` overrides, in this process."""
    plan = prepare(compose_run(overrides))
    headless.run(plan, progress=progress)
    return RunFolder(plan.out)


@contextmanager
def open_agent(
    skills: Sequence[SkillSpec],
    brain: str | PathLike[str] | None = None,
    overrides: Sequence[str] = (),
) -> Iterator[Agent]:
    """ACI's mind, for a loop of your own. With no `brain`, what it learns is not kept."""
    config = compose(overrides)
    for warning in retired_key_warnings(config):
        warnings.warn(warning, stacklevel=3)
    check_server(config.llm)
    store = BrainStore.in_memory() if brain is None else BrainStore.open(brain, write=True)
    with store, closing(Agent(config, skills, store)) as agent:
        yield agent
