"""The recent decisions, kept in the brain so that "why" can be answered after a restart."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import State
from aci_ext.mind.thought import Decision, Option, PlanStep

_EPISODES = 50  # each has a slot of its own, so that a save writes one
_PER_EPISODE = 200


class DecisionLog:
    def __init__(self, store: BrainStore) -> None:
        self._store = store
        self._current: list[Decision] = []

    def wake(self) -> None:
        self._current = []

    def add(self, decision: Decision) -> None:
        """Keep the options about the winner's entity; the trace has them all."""
        entity = decision.options[0].detail["entity"]
        kept = [
            number
            for number, item in enumerate(decision.options)
            if item.detail["entity"] == entity or "args" in item.detail or number == decision.rival
        ]
        options = tuple(decision.options[n] for n in kept)
        rival = None if decision.rival is None else kept.index(decision.rival)
        self._current.append(replace(decision, options=options, rival=rival))
        del self._current[:-_PER_EPISODE]

    def all(self) -> list[Decision]:
        """Oldest first."""
        slots = (self._store.read_state(f"decisions.{slot}") for slot in range(_EPISODES))
        stored = [_from_json(item) for slot in slots if slot for item in slot["decisions"]]
        return sorted(stored + self._current, key=lambda item: (item.life_episode, item.time))

    def newest_first(self) -> Iterator[Decision]:
        """Reads no more of the brain than is asked for."""
        yield from reversed(self._current)
        for back in range(_EPISODES):
            slot = self._store.read_state(
                f"decisions.{(self._store.episodes_lived - back) % _EPISODES}"
            )
            yield from map(_from_json, reversed(slot["decisions"] if slot else ()))

    def save(self, life_episode: int) -> None:
        decisions = [as_json(decision) for decision in self._current]
        self._store.write_state(f"decisions.{life_episode % _EPISODES}", {"decisions": decisions})
        self._current = []


def as_json(decision: Decision) -> dict[str, Any]:
    return vars(decision) | {
        "options": [dict(vars(option)) for option in decision.options],
        "plan": [dict(vars(step)) for step in decision.plan],
    }


def _from_json(data: State) -> Decision:
    options = tuple(
        Option(**item | {"evidence": tuple(item["evidence"])}) for item in data["options"]
    )
    plan = tuple(
        PlanStep(**item | {"evidence": tuple(item["evidence"])}) for item in data.get("plan", ())
    )
    fields: State = data | {
        "options": options,
        "deciding_terms": tuple(data["deciding_terms"]),
        "plan": plan,
        "obstacle_evidence": tuple(data.get("obstacle_evidence", ())),
    }
    return Decision(**fields)
