"""Wandering's useful half: idle ticks go to thought that a later choice would otherwise lack."""

from aci_ext.mind.context import Context
from aci_ext.mind.thinking import Thinking

_MOST_TICKS = 15  # that one tick stands for, in a world that moves the clock by seconds at a time


class Idling:
    """Lives for one episode. With nothing to think about, it costs a tick nothing."""

    def __init__(self, context: Context, tick_work: int) -> None:
        self._context, self._tick_work = context, tick_work
        self._thought: Thinking[None] | None = None
        self._time = 0.0

    def take_up(self, thought: Thinking[None]) -> None:
        """In place of the last, which is out of date."""
        if self._context.enabled("wandering"):
            self._thought, self._time = thought, self._context.time

    def step(self) -> None:
        if self._thought is None:
            return
        context = self._context
        ticks, self._time = round((context.time - self._time) * context.tick_hz), context.time
        left = self._tick_work * (1 if context.realtime else min(max(ticks, 1), _MOST_TICKS))
        for work in self._thought:
            left -= work
            if left <= 0:
                return
        self._thought = None
