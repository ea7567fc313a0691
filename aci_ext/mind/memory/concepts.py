"""Concepts: clusters of cases that share the attributes that matter and came out alike."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.memory.cases import CaseBase
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.embedding import read_cue
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import CONCEPT, INSTANCE_OF, Node
from aci_ext.mind.thought import Source
from aci_ext.mind.wording import name_of, spoken

_DECAY = 0.98  # of a concept's tallies, for each case that it takes in
_TOLERANCE = 1.5  # a concept dissolves at this multiple of the variance that it could form with
_FILTER = 8.0  # the mismatch cost that keeps non-members behind all members

_Shelves = dict[tuple[str, ...], dict[tuple[str | float, ...], int]]


class Concepts:
    def __init__(
        self,
        config: MemoryConfig,
        context: Context,
        store: BrainStore,
        graph: MemoryGraph,
        cases: CaseBase,
    ) -> None:
        self._config = config
        self._context = context
        self._store = store
        self._graph = graph
        self._cases = cases

    @cached_property
    def _catalogue(self) -> dict[str, _Shelves]:
        """Skill -> the names of the defining attributes -> their values -> the concept's number."""
        catalogue: dict[str, _Shelves] = {}
        for number, _, _, cue in self._store.cues(CONCEPT):
            with self._store.decoding("the cue of a concept"):
                skill, definition = read_cue(cue)
            shelf = catalogue.setdefault(skill, {}).setdefault(tuple(definition), {})
            shelf[tuple(definition.values())] = number
        return catalogue

    def prepare(self) -> None:
        _ = self._catalogue

    def covering(self, skill: str, attributes: Attributes) -> list[Node]:
        """The concepts that such a thing falls under, oldest first."""
        if not self._context.enabled("concepts"):
            return []
        numbers = (
            shelf.get(tuple([attributes.get(name, "") for name in names]))
            for names, shelf in self._catalogue.get(skill, {}).items()
        )
        return self._graph.present(sorted(filter(None, numbers)))

    def best(self, skill: str, attributes: Attributes) -> Node | None:
        """The best attested concept of this thing that overlooks nothing known to matter."""
        deciding = set(self._cases.relevance.deciding(skill, attributes))
        sound = (
            c for c in self.covering(skill, attributes) if deciding <= set(c.data["attributes"])
        )
        return max(sound, key=lambda concept: concept.data["cases"], default=None)

    def absorb(self, action: Mapping[str, Any]) -> None:
        """Count a new observation in the concepts that cover it, whether or not it is retained."""
        if _only_a_test(action):
            return
        for concept in self.covering(action["skill"], action["attributes"]):
            surprised = not fits(action, concept)
            _fade(concept.data, 1 - self._config.contradiction if surprised else _DECAY)
            _count(concept.data, action, 1.0)
            concept.data["cases"] += 1
            self._reword(concept)

    def consolidate(self, case: Node) -> tuple[int, int]:
        """File a replayed case under its concept. Returns how many formed and dissolved."""
        skill, attributes = case.data["skill"], case.data["attributes"]
        definition = self._cases.relevance.defining(skill, attributes)
        formed = self._form(skill, definition)
        covering = self.covering(skill, attributes)
        settled = any(concept.data["attributes"] == definition for concept in covering)
        dissolved = 0
        for concept in covering:
            impure = variance(concept.data) > _TOLERANCE * self._config.concept_variance
            if impure or (settled and definition.keys() < concept.data["attributes"].keys()):
                self._dissolve(concept)
                dissolved += 1
            elif fits(case.data, concept):
                self._graph.link(case, concept, INSTANCE_OF, 1.0)
        return formed, dissolved

    def _dissolve(self, concept: Node) -> None:
        definition, shelves = concept.data["attributes"], self._catalogue[concept.data["skill"]]
        del shelves[tuple(definition)][tuple(definition.values())]
        if not shelves[tuple(definition)]:
            del shelves[tuple(definition)]
        self._graph.remove(concept)

    def _form(self, skill: str, shape: Attributes) -> bool:
        if tuple(shape.values()) in self._catalogue.get(skill, {}).get(tuple(shape), {}):
            return False
        size = self._config.concept_size
        found = self._cases.search(skill, shape, dict.fromkeys(shape, _FILTER), 3 * size)
        members = [(n, s) for n, s in found if shape.items() <= n.data["attributes"].items()]
        members = [(node, score) for node, score in members if not _only_a_test(node.data)]
        data: dict[str, Any] = {
            "skill": skill,
            "attributes": shape,
            "cases": sum(node.count for node, _ in members),
            "succeeded": [0.0, 0.0],
            "accepted": {},
            "summary": None,
        }
        if data["cases"] < size:
            return False
        for node, score in members:
            _count(data, node.data, score * node.count)
        if variance(data) > self._config.concept_variance:
            return False
        concept = self._graph.add(CONCEPT, "", self._context.life_episode, Source.INFERRED, data)
        shelf = self._catalogue.setdefault(skill, {}).setdefault(tuple(shape), {})
        shelf[tuple(shape.values())] = concept.number
        self._reword(concept)
        for node, _ in reversed(members[:size]):
            if fits(node.data, concept):
                self._graph.link(node, concept, INSTANCE_OF, 1.0)
        return True

    def _reword(self, concept: Node) -> None:
        data = concept.data
        done, failed = data["succeeded"]
        lessons = [
            f"the {spoken(place)} {'accepts' if yes > no else 'rejects'} it"
            for place, (yes, no) in sorted(data["accepted"].items())
        ]
        if failed > done or not lessons:
            lessons = ["it fails" if failed > done else "it works"]
        lesson = f"When I {spoken(data['skill'])} any {name_of(data['attributes'])}"
        lesson += f", as a rule {' and '.join(lessons)}"
        if not concept.text.startswith(f"{lesson} ("):
            data["summary"] = None  # it summed up something else
        concept.text = f"{lesson} ({data['cases']} cases)."
        self._graph.touch(concept)


def focus(costs: Mapping[str, float], concept: Node) -> dict[str, float]:
    """Mismatch costs that search the concept's members first."""
    defining = concept.data["attributes"]
    return {name: _FILTER if name in defining else cost for name, cost in costs.items()}


def fits(action: Mapping[str, Any], concept: Node) -> bool:
    """False if the action came out against what the concept holds."""
    done, failed = concept.data["succeeded"]
    if action["succeeded"] != (done >= failed):
        return False
    yes, no = concept.data["accepted"].get(action["place"], (0.0, 0.0))
    return action["accepted"] is None or yes == no or action["accepted"] == (yes > no)


def variance(data: Mapping[str, Any]) -> float:
    """Of outcomes coded as +1 and -1: of success, or of the verdicts at each place if more."""

    def pooled(tallies: list[list[float]]) -> float:
        total = sum(yes + no for yes, no in tallies)
        return sum(4 * yes * no / (yes + no) for yes, no in tallies if yes + no) / (total or 1)

    return max(pooled([data["succeeded"]]), pooled(list(data["accepted"].values())))


def _only_a_test(action: Mapping[str, Any]) -> bool:
    """A thing was put on a place to read that place's signal, which is no case of moving it."""
    read = any(name.startswith(f"{action['place']}.") for name in action.get("findings", ()))
    return read and action["accepted"] is None


def _count(data: dict[str, Any], action: Mapping[str, Any], weight: float) -> None:
    data["succeeded"][not action["succeeded"]] += weight
    if action["accepted"] is not None and action["place"] is not None:
        data["accepted"].setdefault(action["place"], [0.0, 0.0])[not action["accepted"]] += weight


def _fade(data: dict[str, Any], factor: float) -> None:
    for tally in (data["succeeded"], *data["accepted"].values()):
        tally[:] = [count * factor for count in tally]
