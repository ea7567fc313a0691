"""What has been tried in this episode, so that it is not tried again."""

from dataclasses import dataclass, field

from aci_ext.mind.world_model.forecast import Probe


@dataclass
class Attempts:
    probed: set[tuple[str | None, Probe]] = field(default_factory=set)  # (entity, probe)
    blocked: set[tuple[str | None, str | None]] = field(default_factory=set)  # (entity, place)
    on_trial: str | None = None  # the entity last probed: its task is finished before any other
    displaced: set[str | None] = field(default_factory=set)  # entities left on a place by a probe
