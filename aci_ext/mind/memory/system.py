"""Memory as the rest of the mind sees it. See docs/memory.md."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Attributes, Place
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.memory import association, export
from aci_ext.mind.memory.cases import CaseBase
from aci_ext.mind.memory.concepts import Concepts
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.intake import Intake, record_of
from aci_ext.mind.memory.node import CHAPTER, CONCEPT, Node, number_of
from aci_ext.mind.memory.recall import Hippocampus, Recollection
from aci_ext.mind.memory.relevance import Relevance
from aci_ext.mind.memory.routines import Routines
from aci_ext.mind.memory.sleep import Sleep
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.thought import Experience, Source

_DESCRIBED = 10  # latest concepts and chapters that `describe` spells out


class Memory:
    """With `memory` off, it holds one episode at a time and leaves the brain's graph alone."""

    def __init__(self, config: MemoryConfig, context: Context, store: BrainStore) -> None:
        self._config = config
        self._context = context
        self._lasting = context.enabled("memory")
        self._attach(store if self._lasting else BrainStore.in_memory())
        self._rng = context.rng("memory.association")

    def _attach(self, store: BrainStore) -> None:
        config, context = self._config, self._context
        self._store = store
        self.graph = MemoryGraph(config, store)
        self.cases = CaseBase(config, context, store, self.graph)
        self._concepts = Concepts(config, context, store, self.graph, self.cases)
        self.routines = Routines(context, store, self.graph)
        self._intake = Intake(config, context, self.graph, self.cases)
        self._hippocampus = Hippocampus(config, self.graph, self.cases, self._concepts)
        self._sleep = Sleep(config, context, self.graph, self.cases, self._concepts)
        self._parts: dict[str, MemoryGraph | Intake | Sleep | Relevance] = {
            "graph": self.graph,
            "relevance": self.cases.relevance,
            "intake": self._intake,
            "sleep": self._sleep,
        }
        if (state := store.read_state("memory")) is not None:
            with store.decoding("the state of memory"):
                for name, part in self._parts.items():
                    part.restore(state[name])

    def wake(self) -> None:
        if not self._lasting:
            self._attach(self._store)
        self.cases.prepare()
        self._concepts.prepare()
        self._intake.wake()
        self._sleep.pending = []
        self._rng = self._context.rng("memory.association")

    def remember(self, experience: Experience, modulation: Modulation) -> str:
        action, text = record_of(experience)
        node = self._intake.remember(action, text, modulation.consolidation)
        self._concepts.absorb(action)
        return self._took_in(node)

    def note(
        self,
        kind: str,
        text: str,
        data: Mapping[str, Any],
        *,
        source: Source,
        keep: bool,
        about: Sequence[str] = (),
    ) -> str:
        """Remember something other than an action. `keep` bypasses retention and pruning."""
        numbers = [number for number in map(number_of, about) if number]
        return self._took_in(self._intake.note(kind, text, data, source, keep, numbers))

    def _took_in(self, node: Node) -> str:
        self._sleep.pending.append(node.number)
        if self._lasting:
            self._context.work["memory"] += 1
        return node.id

    def recall(
        self, attributes: Attributes, skill: str, places: Sequence[Place], modulation: Modulation
    ) -> Recollection:
        """What came of doing this to such things. Recalling changes no memory."""
        if not self._lasting:
            return Recollection(accepted={place.name: (0.5, 0.0) for place in places})
        recollection = self._hippocampus.recall(qualities(attributes), skill, places, modulation)
        if recollection.cases:
            self._context.work["memory"] += 1
            if recollection.cases[0].relation == "concept":
                self._context.work["concepts"] += 1
        return recollection

    def associate(self, node_id: str | None, modulation: Modulation) -> Node | None:
        """One step of a random walk, which starts afresh from no id or a forgotten one."""
        start = self.get(node_id) if node_id else None
        return association.step(self.graph, start, modulation, self._rng)

    def get(self, node_id: str) -> Node | None:
        number = number_of(node_id)
        return self.graph.get(number) if number else None

    def linked(self, node_id: str) -> list[Node]:
        """The memories that an edge joins to this one, the most strongly joined first."""
        node = self.get(node_id)
        edges = sorted(self.graph.edges(node), key=lambda edge: -edge[2]) if node else []
        return self.graph.present(dict.fromkeys(edge[0] for edge in edges))

    def episode(self, life_episode: int) -> list[Node]:
        return self.graph.of_episode(life_episode)

    def nodes(self, kind: str | None = None, limit: int | None = None) -> list[Node]:
        """The latest `limit`, oldest first. With no limit this reads the brain: not for a tick."""
        return self.graph.newest(kind, limit)

    def narrative(self, limit: int | None = None) -> list[Node]:
        return self.nodes(CHAPTER, limit)

    def sleep(self, modulation: Modulation, *, nap: bool = False) -> dict[str, Any]:
        if not nap:
            self._intake.retention.mark(self._context.life_episode)
        if not (self._lasting and self._context.enabled("sleep")):
            return {"concepts_to_summarise": []}
        self._context.work["sleep"] += 1
        return self._sleep.run(modulation.consolidation, nap)

    def set_summary(self, concept_id: str, text: str) -> None:
        """Keep an LLM's wording beside the concept, if that still stands. It is never evidence."""
        concept = self.get(concept_id)
        if concept and concept.kind == CONCEPT:
            concept.data.update(summary=text, summary_source=Source.IMAGINED.value)
            self.graph.touch(concept)

    def save(self) -> None:
        """Write what has changed, inside the caller's transaction."""
        if self._lasting:
            self.graph.save()
            state = {name: part.state() for name, part in self._parts.items()}
            self._store.write_state("memory", state)

    def describe(self) -> dict[str, Any]:
        return {
            "nodes": self.graph.node_count,
            "edges": self.graph.edge_count,
            "edge_bound": self.graph.edge_bound,
            "kinds": self.graph.state()["kinds"],
            "concepts": self.graph.kinds[CONCEPT],
            "cached": self._intake.cached,
            "retention_rate": self._intake.retention.rate,
            "retention_history": [list(point) for point in self._intake.retention.history],
            "attribute_relevance": self.cases.relevance.state(),
            "latest_concepts": [
                {"id": node.id, "text": node.text, "summary": node.data["summary"]}
                for node in self.nodes(CONCEPT, _DESCRIBED)
            ],
            "narrative": [node.text for node in self.narrative(_DESCRIBED)],
        }

    def sample(self, limit: int) -> export.Listing:
        return export.listing(self.graph, limit)

    def export(self, path: str | PathLike[str]) -> None:
        export.write(self.graph, Path(path))
