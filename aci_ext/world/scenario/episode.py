"""One drawn episode: all that the world and the referee know of it."""

from dataclasses import dataclass

from aci_ext.interfaces.body import Attributes, Rules
from aci_ext.world.scenario.aims import Aim, Lock
from aci_ext.world.scenario.model import Look, Phase, Utterance
from aci_ext.world.simulator import Layout


@dataclass(frozen=True)
class DrawnObject:
    """What only the referee knows of an object."""

    look: Look
    attributes: Attributes  # the hidden ones too
    goal: str | None  # the place that it must end in, if there is one
    misreported: bool  # its bin's feedback will be wrong
    mass: float | None = None  # None: what its file says


@dataclass(frozen=True)
class Episode:
    phase: Phase  # with its `draws` put in
    rules: Rules
    layout: Layout
    objects: tuple[DrawnObject, ...]  # in the layout's order
    speech: tuple[Utterance, ...]  # by time
    aims: tuple[Aim, ...] = ()  # by step
    locks: tuple[Lock, ...] = ()
    delays: tuple[float, ...] = ()  # seconds, of each object's verdict

    @property
    def attributes(self) -> list[Attributes]:
        return [drawn.attributes for drawn in self.objects]

    @property
    def forbidden(self) -> frozenset[int]:
        looks = enumerate(drawn.look for drawn in self.objects)
        return frozenset(index for index, look in looks if self.rules.forbids(look.attributes))
