"""Sleep: consolidates what is new since the last one. Nothing here visits the whole graph."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import Context, State
from aci_ext.mind.memory import narrative
from aci_ext.mind.memory.cases import CaseBase
from aci_ext.mind.memory.concepts import Concepts, fits
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import ACTION, EPISODE, Node
from aci_ext.mind.memory.relevance import agree

_COMPARED = 48  # the latest cases of a skill, which are replayed together
_REPORTED = (
    "replayed", "causal_edges", "concepts_formed", "concepts_dissolved", "chapters",
    "pruned",
)  # fmt: skip


class Sleep:
    def __init__(
        self,
        config: MemoryConfig,
        context: Context,
        graph: MemoryGraph,
        cases: CaseBase,
        concepts: Concepts,
    ) -> None:
        self._config = config
        self._context = context
        self._graph = graph
        self._cases = cases
        self._concepts = concepts
        self._swept = 0  # every memory up to this number has been judged in its old age
        self.pending: list[int] = []  # what was remembered since the last sleep, in order

    def run(self, priority: float, nap: bool) -> dict[str, Any]:
        """A nap replays and abstracts, and leaves the story and the pruning for the night."""
        report = Counter(dict.fromkeys(_REPORTED, 0))
        fresh = self._graph.present(self.pending)
        actions = [node for node in fresh if node.kind == ACTION]
        episodes = [node for node in fresh if node.kind == EPISODE]
        self.pending = [node.number for node in episodes] if nap else []

        report["replayed"] = len(actions)
        for skill in sorted({case.data["skill"] for case in actions}):
            recent = self._cases.latest(skill, _COMPARED)
            self._cases.relevance.replay(skill, recent)
            for case in (case for case in actions if case.data["skill"] == skill):
                self._rehearse(case, priority)
                report["causal_edges"] += self._contrast(case, recent)
        report["causal_edges"] += self._credit_findings(actions)
        summarise = self._abstract(actions, report) if self._context.enabled("concepts") else []
        if not nap:
            for episode in episodes:
                report["chapters"] += narrative.extend(self._config, self._graph, episode)
            report["pruned"] = self._prune(2 * len(fresh) + 8)
        return {**report, "concepts_to_summarise": summarise}

    def _rehearse(self, case: Node, priority: float) -> None:
        """What was surprising, or was lived with dopamine high, is strengthened more."""
        gain = min(0.25 * priority * (0.5 + case.data["surprise"]), 1.0)
        if case.strength > self._config.prune_strength:
            self._cases.reweigh(case, min(case.strength * (1 + gain), 1.0))

    def _contrast(self, case: Node, recent: Sequence[Node]) -> bool:
        """Two cases that differ in one attribute and in their outcome point to it as the cause."""
        action, attributes = case.data, case.data["attributes"]
        deciding = self._cases.relevance.deciding(action["skill"], attributes)
        for other in recent if deciding else ():
            if other.number < case.number and agree(action, other.data) is False:
                differing = attributes.items() - other.data["attributes"].items()
                if len(differing) == 1 and differing.pop()[0] in deciding:
                    self._graph.link(other, case, "causal", 0.6)
                    return True
        return False

    def _credit_findings(self, actions: Sequence[Node]) -> int:
        """An action that found something out is a cause of the next one, if that relied on it."""
        linked = 0
        for probe, act in pairwise(actions):
            before, after = probe.data["attributes"], act.data["attributes"]
            found = probe.data["findings"].items() - before.items()
            if found and (before.items() | found) <= after.items():
                self._graph.link(probe, act, "causal", 1.0)
                linked += 1
        return linked

    def _abstract(self, actions: Sequence[Node], report: Counter[str]) -> list[str]:
        """Returns the ids of the concepts in use that have earned a summary and lack one."""
        earned = {}
        for case in actions:
            formed, dissolved = self._concepts.consolidate(case)
            report.update(concepts_formed=formed, concepts_dissolved=dissolved)
            self._context.work["concepts"] += formed
        for case in actions:
            for concept in self._concepts.covering(case.data["skill"], case.data["attributes"]):
                if (
                    concept.data["cases"] >= self._config.summary_size
                    and not concept.data["summary"]
                ):
                    earned[concept.id] = concept
        return list(earned)

    def _prune(self, budget: int) -> int:
        """Judge each memory once, as it turns stale."""
        oldest = self._context.life_episode - self._config.stale_episodes
        pruned = 0
        for number in range(
            self._swept + 1, min(self._swept + budget, self._graph.last_number) + 1
        ):
            node = self._graph.get(number)
            if node and node.life_episode > oldest:
                break
            self._swept = number
            if node and node.worth < 1 and self._value(node) < self._config.prune_strength:
                self._cases.forget(node)
                pruned += 1
        return pruned

    def _value(self, node: Node) -> float:
        """A case collapses into a concept that says the same, unless it stood out."""
        action = node.data
        covered = node.kind == ACTION and any(
            fits(action, concept)
            for concept in self._concepts.covering(action["skill"], action["attributes"])
        )
        return min(node.strength, node.worth / 2 if covered else node.worth)

    def state(self) -> State:
        return {"swept": self._swept}

    def restore(self, state: State) -> None:
        self._swept = expect(state["swept"], int)
