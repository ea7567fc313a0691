"""The interface of a skill, for the built-in ones and for users' own."""

from abc import ABC, abstractmethod

from aci_ext.body.skills.hand import Hand
from aci_ext.body.steps import Steps
from aci_ext.interfaces.body import Attributes, Intent, SkillSpec


class Skill(ABC):
    """Built once, with no arguments."""

    spec: SkillSpec

    @abstractmethod
    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes | None]:
        """Yield once a control step, usually with `yield from` a motion of `hand` or `hand.arm`.

        Return any findings when done, or raise `Failed` or `Blocked`. A halt closes the
        generator wherever it is.
        """
