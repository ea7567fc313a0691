"""What has been tried in this episode, so that it is not tried again."""

from collections import Counter
from dataclasses import dataclass, field

from aci_ext.mind.world_model.forecast import Probe

Call = tuple[str, tuple[str, ...]]  # a typed skill, and its arguments
_MOST_BLOCKS = 3


@dataclass
class Attempts:
    probed: set[tuple[str | None, Probe]] = field(default_factory=set)  # (entity, probe)
    blocked: set[tuple[str | None, str | None]] = field(default_factory=set)  # (entity, place)
    on_trial: str | None = None  # the entity last probed: its task is finished before any other
    displaced: set[str | None] = field(default_factory=set)  # entities left on a place by a probe
    barred: dict[Call, str] = field(default_factory=dict)  # with words that follow "because"
    given_up: set[str | None] = field(default_factory=set)  # entities whose task came to nothing
    _blocks: Counter[Call] = field(default_factory=Counter)

    def block(self, call: Call, reason: str, upset: bool) -> None:
        """The body could not try it. If things were `upset` meanwhile, that may have been why."""
        self._blocks[call] += 1
        if not upset or self._blocks[call] >= _MOST_BLOCKS:
            self.barred[call] = reason or "my body could not do it"

    def unblock(self) -> None:
        """Something has been done, so what the body could not try may be possible now."""
        for call, count in self._blocks.items():
            if count < _MOST_BLOCKS:
                self.barred.pop(call, None)
