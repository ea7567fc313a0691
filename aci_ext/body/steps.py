"""Work that is spread over control steps: a generator that yields after each step's share."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
