"""Build the skills and the vision that the config names."""

from collections.abc import Iterable

from aci_ext import plugins
from aci_ext.body.config import BodyConfig
from aci_ext.body.skills.arranging import PutIn, PutNextTo, PutOn, TakeOff
from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.builtin import Lift, Look, Move
from aci_ext.body.skills.buttons import Press
from aci_ext.body.skills.drawers import PullOpen, PushShut
from aci_ext.body.vision.objects import DepthVision, Vision
from aci_ext.errors import InputError, suggest
from aci_ext.interfaces.body import Place, SkillSpec
from aci_ext.interfaces.handling import HOLD, SPEAK, handling_skills

_PARAMETERS = ("entity", "place", "text")


def load_skills(config: BodyConfig, places: Iterable[Place]) -> dict[str, Skill]:
    """By name. A user's skill replaces a built-in one of the same name."""
    handling = PutIn(), PutOn(), PutNextTo(), TakeOff(), Press(), PullOpen(), PushShut()
    usable = handling_skills(places)
    skills: list[Skill] = [Look(), Move(), Lift()]
    skills += [skill for skill in handling if skill.spec in usable]
    skills += map(_load_skill, config.skills)
    return {skill.spec.name: skill for skill in skills}


def load_vision(config: BodyConfig) -> Vision:
    if config.vision is None:
        return DepthVision()
    kind = plugins.load(config.vision, "body.vision")
    if not isinstance(kind, type) or not callable(getattr(kind, "see", None)):
        raise InputError(f"body.vision: {config.vision} must be a class with a see(frame) method.")
    return kind()


def _load_skill(target: str) -> Skill:
    kind = plugins.load(target, "body.skills")
    if not isinstance(kind, type) or not issubclass(kind, Skill) or kind.run is Skill.run:
        raise InputError(f"body.skills: {target} must subclass aci_ext.api.Skill and define run().")
    spec = getattr(kind, "spec", None)
    if not isinstance(spec, SkillSpec):
        raise InputError(f"body.skills: {target} needs a SkillSpec as its 'spec'.")
    if spec.name in (HOLD.name, SPEAK.name) or spec.effect in (HOLD.effect, SPEAK.effect):
        raise InputError(f"body.skills: {target} cannot replace holding or speaking.")
    for parameter in spec.parameters:
        if parameter not in _PARAMETERS:
            hint = suggest(parameter, _PARAMETERS)
            raise InputError(f"body.skills: {target} has no parameter '{parameter}'. {hint}")
    return kind()
