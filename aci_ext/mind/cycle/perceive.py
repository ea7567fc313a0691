"""Stage 1: keep the situation up to date, and see how the running action ends."""

from dataclasses import dataclass, field, replace

from aci_ext.interfaces.body import Attributes, Intent, Outcome, Percept, Status
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.thought import Candidate, Situation


@dataclass
class Action:
    """A chosen candidate, from its start until all that follows from it has been seen."""

    candidate: Candidate
    intent: Intent
    decision: str
    attributes: Attributes
    started: float
    ended: float = 0.0
    outcome: Outcome | None = None
    accepted: bool | None = None
    findings: dict[str, str | float] = field(default_factory=dict)


@dataclass(frozen=True)
class News:
    changed: bool = False  # the situation did
    appeared: int = 0  # entities
    finished: Action | None = None


class Perception:
    """Lives for one episode."""

    def __init__(self, config: CycleConfig) -> None:
        self._config = config
        self.situation = Situation()
        self.action: Action | None = None
        self._findings: dict[str, dict[str, str | float]] = {}
        self._scene: tuple[object, ...] = ()

    def update(self, percept: Percept) -> News:
        finished = self._follow(self.action, percept) if self.action else None
        told = (percept.facts, percept.goal, percept.goal_not, percept.seek_reward)
        scene = (percept.entities, percept.places, percept.rules, percept.looked, told)
        if finished is None and scene == self._scene:
            return News()
        if finished is not None:
            self.action = None
            if finished.intent.entity is not None:
                self._findings.setdefault(finished.intent.entity, {}).update(finished.findings)
        before, self._scene = self.situation, scene
        entities = {
            item.id: replace(item, attributes={**item.attributes, **self._findings[item.id]})
            if item.id in self._findings
            else item
            for item in percept.entities
        }
        places = {place.name: place for place in percept.places}
        self.situation = Situation(entities, places, percept.rules, percept.looked, *told)
        return News(True, len(entities.keys() - before.entities), finished)

    def _follow(self, action: Action, percept: Percept) -> Action | None:
        """The action, once it is over and its verdict or its signals have had time to come."""
        for feedback in percept.cues.feedback:
            if feedback.place == action.intent.place:
                action.accepted = feedback.accepted
        for outcome in percept.outcomes:
            if outcome.intent == action.intent:
                action.outcome, action.ended = outcome, percept.time
                action.findings = dict(outcome.findings)
        if action.outcome is None:
            return None
        place = self.situation.places.get(action.intent.place or "")
        if place is None or action.outcome.status is not Status.DONE:
            return action
        waited = percept.time - action.ended + 1e-6
        if place.final:
            over = action.accepted is not None or waited >= self._config.feedback_wait
            return action if over else None
        if waited < self._config.signal_wait:
            return None
        # With something else on the place too, a signal could be about either.
        if all(e.place != place.name or e.id == action.intent.entity for e in percept.entities):
            on = sorted(item.name for item in percept.cues.signals if item.place == place.name)
            action.findings[f"{place.name}.signal"] = " and ".join(on) or "none"
        return action
