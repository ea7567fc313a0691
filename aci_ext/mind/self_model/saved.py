"""Saving and restoring the learned attributes of a small model."""

from copy import deepcopy
from typing import ClassVar

from aci_ext.mind.context import State


class Saved:
    """`SAVED` names the attributes that outlive an episode: arrays and JSON values."""

    SAVED: ClassVar[tuple[str, ...]]

    def state(self) -> State:
        return {name: deepcopy(getattr(self, name)) for name in self.SAVED}

    def restore(self, state: State) -> None:
        for name in self.SAVED:
            setattr(self, name, deepcopy(state[name]))
