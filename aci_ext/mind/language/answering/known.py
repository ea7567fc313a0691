"""What answers are read from, and how they cite it."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.language.chronicle import Chronicle
from aci_ext.mind.memory.node import Node
from aci_ext.mind.thought import Belief, Decision, Source
from aci_ext.mind.wording import times
from aci_ext.mind.world_model.hints import Hints


class Known(Protocol):
    @property
    def chronicle(self) -> Chronicle: ...

    @property
    def hints(self) -> Hints: ...

    def changes(self) -> Sequence[int]:
        """The life episodes in which the rules changed."""
        ...

    @property
    def decisions(self) -> Sequence[Decision]: ...

    def latest_decisions(self) -> Iterable[Decision]:
        """Newest first."""
        ...

    @property
    def place_names(self) -> Sequence[str]: ...

    def beliefs(self) -> list[Belief]: ...

    def what_if(
        self, attributes: Attributes, place: str
    ) -> tuple[float, tuple[str, ...]] | None: ...

    def self_description(self) -> dict[str, Any]: ...


def cited(text: str, ids: Iterable[str]) -> str:
    """The sentence, with its sources before the full stop."""
    sources = ", ".join(dict.fromkeys(filter(None, ids)))
    return f"{text.rstrip('.')}{f' [{sources}]' if sources else ''}."


def memory_text(node: Node) -> str:
    hedge = "Only imagined: " * (node.source is Source.IMAGINED)
    again = f", and {times(node.count - 1)} since" * (node.count > 1)
    return cited(f"{hedge}{node.text.rstrip('.')} (episode {node.life_episode}{again})", [node.id])


def belief_text(belief: Belief) -> str:
    sureness = "confident" if belief.confident else "not sure"
    figures = f"{belief.mean:.0%}, 95% interval {belief.low:.0%} to {belief.high:.0%}"
    tries = f"{belief.observations:.0f} {'try' if round(belief.observations) == 1 else 'tries'}"
    return cited(f"{belief.text.rstrip('.')}: {figures}, from {tries}; {sureness}", [belief.id])
