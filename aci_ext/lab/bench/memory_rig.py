"""Memory on its own, with no body and the transmitters at rest: for studies, benches and tests."""

from collections.abc import Iterable, Sequence
from typing import Any

from aci_ext.interfaces.body import Attributes, Place
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.modulation import AFFECT, RELATIONS, TRANSMITTERS, Modulation
from aci_ext.mind.thought import TERMS, Experience, Source

SKILL = "move"
BINS = tuple(Place(name, final=True) for name in ("left_bin", "middle_bin", "right_bin"))
AT_REST = Modulation(
    levels=dict.fromkeys(TRANSMITTERS, 0.5),
    affect=dict.fromkeys(AFFECT, 0.0),
    weights=dict.fromkeys(TERMS, 1.0),
    relations=dict.fromkeys((*RELATIONS, "social", "positive"), 1.0),
    beam_width=4,
    beam_depth=2,
    recall_breadth=1.0,
    consolidation=1.0,
    attention_threshold=0.0,
    vigour=1.0,
    wander_gate=False,
    sleep_due=False,
)


class MemoryRig:
    def __init__(
        self, config: MemoryConfig, store: BrainStore, *, seed: int = 0, off: Iterable[str] = ()
    ) -> None:
        self.store = store
        self.context = Context(
            seed=seed, disabled=frozenset(off), life_episode=store.episodes_lived
        )
        self.memory = Memory(config, self.context, store)

    def wake(self) -> None:
        self.context.life_episode += 1
        self._tally = {"accepted": 0, "rejected": 0, "failed": 0}
        self.memory.wake()

    def act(self, experience: Experience) -> str:
        if not experience.succeeded:
            self._tally["failed"] += 1
        elif experience.accepted is not None:
            self._tally["accepted" if experience.accepted else "rejected"] += 1
        node_id = self.memory.remember(experience, AT_REST)
        while self.context.updates:
            self.context.updates.pop(0)[-1]()
        return node_id

    def recall(
        self, attributes: Attributes, skill: str = SKILL, places: Sequence[Place] = BINS
    ) -> Recollection:
        return self.memory.recall(attributes, skill, places, AT_REST)

    def sleep(self) -> dict[str, Any]:
        """Note the episode, consolidate it and save. Returns sleep's report."""
        text = f"Episode {self.context.life_episode}: {self._tally['accepted']} accepted."
        self.memory.note("episode", text, self._tally, source=Source.OBSERVED, keep=True)
        report = self.memory.sleep(AT_REST)
        with self.store.transaction():
            self.memory.save()
            self.store.add_episode({})
        return report


def delivery(attributes: Attributes, place: str, accepted: bool | None) -> Experience:
    return Experience(SKILL, attributes, place, {}, True, accepted, {}, seconds=4.0, goal="g1")
