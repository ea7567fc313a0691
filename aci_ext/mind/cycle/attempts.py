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

    @property
    def hampered(self) -> list[Call]:
        """What the body could not try, and is only barred until something has been done."""
        return [c for c, count in self._blocks.items() if count < _MOST_BLOCKS and c in self.barred]

    def unblock(self) -> None:
        for call in self.hampered:
            del self.barred[call]
