"""Work that can be put down at the end of a tick, and taken up in the next."""

from collections.abc import Generator
from typing import TypeVar

from aci_ext.generators import finish

__all__ = ["Thinking", "finish", "within"]

T = TypeVar("T")
# It yields the work that it has just done, in units of about a microsecond.
Thinking = Generator[int, None, T]


def within(thinking: Thinking[T], limit: float) -> Thinking[tuple[bool, T | None]]:
    """Go on with it for that much work; returns whether it ended, and with what."""
    while limit > 0:
        try:
            work = next(thinking)
        except StopIteration as end:
            return True, end.value
        limit -= work
        yield work
    return False, None
