"""What a run needs of a mind. ACI's agent implements it, and so does each baseline."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from aci_ext.interfaces.body import Intent, Percept


@dataclass(frozen=True)
class Tick:
    """What one tick decided."""

    intents: tuple[Intent, ...] = ()
    finished: bool = False  # nothing is left to do, to say or to wait for
    trace: dict[str, Any] = field(default_factory=dict)  # JSON; docs/outputs.md has the keys


class Mind(Protocol):
    def wake(self, life_episode: int) -> None:
        """Begin an episode."""
        ...

    def tick(self, percept: Percept) -> Tick: ...

    def sleep(self) -> None:
        """End the episode and consolidate it."""
        ...

    def save(self, record: Mapping[str, Any]) -> None:
        """Write the episode to the brain in one transaction.

        `record` is the run's own row, filed in the same transaction so that a run can resume.
        It holds the referee's score, so a mind never reads it.
        """
        ...

    def work_done(self) -> dict[str, int]:
        """For each enabled module, how often it did its work since `wake`."""
        ...

    def describe(self) -> dict[str, Any]:
        """What it knows, as `aci inspect --json` prints it."""
        ...

    def close(self) -> None:
        """Stop any background work. The brain file belongs to whoever opened it."""
        ...
