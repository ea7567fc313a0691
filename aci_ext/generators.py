"""The body and the mind both spread their work over time, as generators."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")


def finish(work: Generator[object, None, T]) -> T:
    """Do it all at once."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
