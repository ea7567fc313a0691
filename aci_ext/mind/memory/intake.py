"""Waking experience into the graph: merging, contradiction, retention and the first edges."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.mind.brain.codec import expect, to_json
from aci_ext.mind.context import Context, State
from aci_ext.mind.memory.cases import CaseBase, mismatch
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.embedding import cosine, embed_action, embed_note
from aci_ext.mind.memory.graph import MemoryGraph
from aci_ext.mind.memory.node import ACTION, EPISODE, OWN_KINDS, Node
from aci_ext.mind.memory.relevance import agree
from aci_ext.mind.memory.retention import Features, Retention
from aci_ext.mind.thought import Experience, Source
from aci_ext.mind.wording import name_of, spoken

FRESH_STRENGTH = 0.8
_CONFIRMATION = 0.3  # share of its missing strength that a like outcome gives a memory
_NEAR = 0.25  # least similarity at which one outcome bears on another
_SIMILAR_EDGES = 2
_LINK_OPERATIONS = 1000  # in the scheduler's units
_RECENT_NOTES = 24
_MUST_MATCH = ("place", "succeeded", "accepted", "transition")  # for two memories to merge


class Intake:
    def __init__(
        self, config: MemoryConfig, context: Context, graph: MemoryGraph, cases: CaseBase
    ) -> None:
        self._config = config
        self._context = context
        self._graph = graph
        self._cases = cases
        self.retention = Retention(config.retention)
        self._cache: list[int] = []  # what was not retained, oldest first
        self._notes: list[int] = []  # the latest, among which duplicates are sought
        self._begin()

    def wake(self) -> None:
        self._begin()
        self._graph.present(self._notes)  # read them now, not in a tick
        self.expire()

    def _begin(self) -> None:
        self._rng = self._context.rng("memory.retention")
        self._previous: int | None = None  # the episode's last retained memory
        self._order: int | None = None  # and its last order
        self._actions: list[int] = []

    def remember(self, action: dict[str, Any], text: str, priority: float) -> Node:
        skill, attributes = action["skill"], action["attributes"]
        costs = self._cases.relevance.costs(skill, attributes)
        near = [
            node for node, _ in self._cases.search(skill, attributes, costs, self._config.cases)
        ]
        closeness = [math.exp(-mismatch(attributes, node, costs)) for node in near]
        embedding = embed_action(action)
        cosines = [cosine(embedding, embed_action(node.data)) for node in near]
        for other, similarity in zip(near, closeness, strict=True):
            self._confront(other, action, similarity)

        for other, alike in zip(near, cosines, strict=True):
            same = all(other.data.get(key) == action.get(key) for key in _MUST_MATCH)
            if same and alike >= self._config.duplicate_cosine and self._merge(other):
                self._actions.append(other.number)
                return other

        node = self._cases.add(text, action, FRESH_STRENGTH)
        self._actions.append(node.number)
        ranked = sorted(zip(cosines, near, strict=True), key=lambda pair: -pair[0])
        for alike, other in ranked[:_SIMILAR_EDGES]:
            link = partial(self._link_alike, other.number, node.number, alike)
            self._context.updates.append(("memory", _LINK_OPERATIONS, link))
        self._relate(node, [self._order] if self._order else [], 0.7)
        setback = not action["succeeded"] or action["accepted"] is False
        features = Features(
            salience=action["surprise"] + 0.5 * setback,
            novelty=1 - max(closeness, default=0.0),
            task=0.5 * bool(action["goal"]) + 0.5 * (action["accepted"] is not None or setback),
            duplication=max(cosines, default=0.0),
            cost=math.log1p(len(text)),
        )
        self._admit(node, features, priority)
        return node

    def note(
        self,
        kind: str,
        text: str,
        data: Mapping[str, Any],
        source: Source,
        keep: bool,
        about: Sequence[int],
    ) -> Node:
        if kind in OWN_KINDS:
            raise ValueError(f"Memory makes its own nodes of kind {kind!r}.")
        saved = json.loads(to_json(dict(data)))  # as a reopened brain would have it
        earlier = [node for node in self._graph.present(self._notes) if node.kind == kind]
        # Words must match exactly: one of them can turn an order round.
        twins = (n for n in earlier[::-1] if (n.text, n.source, n.data) == (text, source, saved))
        node = next(twins, None) if kind != EPISODE else None
        if node is None or not self._merge(node):
            node = self._graph.add(kind, text, self._context.life_episode, source, saved)
            self._notes = [*self._notes[1 - _RECENT_NOTES :], node.number]
            features = None if keep else _note_features(node, earlier, about)
            self._admit(node, features, 1.0)
        if keep:
            node.worth = 1.0
            if node.number in self._cache:
                self._cache.remove(node.number)
        self._relate(node, about, 1.0)
        if kind == EPISODE:
            self._relate(node, self._actions[-self._config.max_degree // 2 :], 0.5)
        elif kind == "order":
            self._order = node.number
        return node

    def expire(self) -> None:
        """Forget what has overstayed in the cache."""
        oldest = self._context.life_episode - self._config.cache_episodes
        while self._cache:
            node = self._graph.get(self._cache[0])
            if node and len(self._cache) <= self._config.cache_size and node.life_episode > oldest:
                break
            del self._cache[0]
            if node:
                self._cases.forget(node)

    @property
    def cached(self) -> int:
        return len(self._cache)

    def _confront(self, case: Node, action: Mapping[str, Any], similarity: float) -> None:
        """A new outcome confirms or contradicts a case, by as much as the two are alike."""
        confirmed = agree(case.data, action)
        if similarity < _NEAR or confirmed is None:
            return
        if confirmed:
            change = _CONFIRMATION * (1 - case.strength)
        else:
            change = -self._config.contradiction * case.strength
        self._cases.reweigh(case, case.strength + similarity * change)

    def _link_alike(self, earlier: int, later: int, likeness: float) -> None:
        """The scheduler runs this when a tick has room, by when either may be forgotten."""
        if len(ends := self._graph.present([earlier, later])) == 2:
            self._graph.link(ends[0], ends[1], "similarity", likeness)

    def _merge(self, node: Node) -> bool:
        now = self._context.life_episode
        if not 0 <= now - node.life_episode < self._config.duplicate_episodes:
            return False
        node.repeats.append(now)
        self._graph.touch(node)
        self._follow(node)
        return True

    def _admit(self, node: Node, features: Features | None, priority: float) -> None:
        """Without features, the memory is kept for certain."""
        kept = True
        if features:
            kept, chance = self.retention.judge(features, priority, self._rng.random())
            node.worth = min(round(chance, 3), 0.999)
        if not kept:
            self._cache.append(node.number)
        self._follow(node)
        self.expire()

    def _follow(self, node: Node) -> None:
        for previous in self._graph.present([self._previous] if self._previous else []):
            self._graph.link(previous, node, "temporal", 0.5)
        if node.number not in self._cache:  # so that forgetting does not break the chain
            self._previous = node.number

    def _relate(self, node: Node, numbers: Sequence[int], weight: float) -> None:
        for other in self._graph.present(numbers):
            self._graph.link(other, node, "relevance", weight)

    def state(self) -> State:
        return {"retention": self.retention.state(), "cache": self._cache, "notes": self._notes}

    def restore(self, state: State) -> None:
        self.retention.restore(state["retention"])
        self._cache = expect(state["cache"], [int])
        self._notes = expect(state["notes"], [int])


def _note_features(node: Node, earlier: Sequence[Node], about: Sequence[int]) -> Features:
    embedding = embed_note(node.kind, node.text)
    cosines = [cosine(embedding, embed_note(other.kind, other.text)) for other in earlier]
    return Features(
        salience=0.2 * (node.source is not Source.IMAGINED),
        novelty=1 - sum(cosines) / max(len(cosines), 1),
        task=0.5 * bool(about),
        duplication=max(cosines, default=0.0),
        cost=math.log1p(len(node.text)),
    )


def record_of(experience: Experience) -> tuple[dict[str, Any], str]:
    """The data and the text of an action's node."""
    action: dict[str, Any] = {
        "skill": experience.skill,
        "attributes": dict(sorted(qualities(experience.attributes).items())),
        "place": experience.place,
        "place_attributes": qualities(experience.place_attributes),
        "succeeded": bool(experience.succeeded),
        "accepted": None if experience.accepted is None else bool(experience.accepted),
        "findings": qualities(experience.findings),
        "seconds": round(float(experience.seconds), 2),
        "surprise": min(float(experience.surprise), 1.0) if experience.surprise > 0 else 0.0,
        "goal": experience.goal,
        "decision": experience.decision,
    }
    # Numbers are kept beside the cue, never in it, or no two memories would be alike.
    if measured := measures({**experience.attributes, **experience.findings}):
        action["measures"] = measured
    if (before := experience.before) and (after := experience.after):
        action["transition"] = {
            "args": list(experience.args),
            "added": [list(fact) for fact in sorted(after.facts - before.facts)],
            "deleted": [list(fact) for fact in sorted(before.facts - after.facts)],
            "reward": float(experience.reward),
        }
    where = f" to the {spoken(experience.place)}" if experience.place else ""
    text = f"{spoken(experience.skill)} the {name_of(experience.attributes)}{where}"
    return expect(action, OWN_KINDS[ACTION]), experience.text or f"{text}: {outcome_of(action)}"


def outcome_of(action: Mapping[str, Any]) -> str:
    if not action["succeeded"]:
        return "failed"
    return {None: "done", True: "accepted", False: "rejected"}[action["accepted"]]
