"""A read-only view of what the mind knows, for explanations and for the monologue."""

from collections.abc import Iterator, Sequence
from typing import Any

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.decisions import DecisionLog
from aci_ext.mind.cycle.regulation import Regulation
from aci_ext.mind.language.chronicle import Chronicle
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.thought import Belief, Decision
from aci_ext.mind.world_model.hints import Hints
from aci_ext.mind.world_model.model import WorldModel


class Knowledge:
    def __init__(
        self,
        store: BrainStore,
        world: WorldModel,
        memory: Memory,
        regulation: Regulation,
        context: Context,
    ) -> None:
        self._store, self._world, self._memory, self._regulation = store, world, memory, regulation
        self.log, self.chronicle = DecisionLog(store), Chronicle(store, context)

    @property
    def decisions(self) -> Sequence[Decision]:
        return self.log.all()

    def latest_decisions(self) -> Iterator[Decision]:
        return self.log.newest_first()

    @property
    def place_names(self) -> Sequence[str]:
        return self._world.verdicts.patterns.places

    @property
    def hints(self) -> Hints:
        return self._world.hints

    def changes(self) -> list[int]:
        return self._world.changes()

    def beliefs(self) -> list[Belief]:
        return self._world.beliefs()

    def what_if(self, attributes: Attributes, place: str) -> tuple[float, tuple[str, ...]] | None:
        """The chance that the place would accept such a thing; None with nothing to go on."""
        if place not in self.place_names or self._world.verdicts.blank:
            return None
        forecast = self._world.forecast(attributes, [place])
        (evidence,) = forecast.evidence
        return (float(forecast.accepted[0]), evidence) if evidence else None

    def self_description(self) -> dict[str, Any]:
        return self._regulation.describe() | {"episodes_lived": self._store.episodes_lived}

    def texts(self, decision: Decision) -> dict[str, str]:
        """The beliefs and memories that a decision cites, as they stand now."""
        cited = dict.fromkeys(item for option in decision.options for item in option.evidence)
        beliefs = self._world.citations.recent
        texts = {}
        for item in cited:
            if belief := beliefs.get(item):
                texts[item] = (
                    f"{belief.text} {belief.mean:.2f} ({belief.low:.2f} to {belief.high:.2f})"
                )
            elif node := self._memory.get(item):
                texts[item] = node.text
        return texts
