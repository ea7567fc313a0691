"""Stage 1: keep the situation up to date, and see how the running action ends."""

from dataclasses import dataclass, field
from math import isfinite

from aci_ext.interfaces.body import Attributes, Fact, Intent, Outcome, Percept, Signal, Status
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.thought import Candidate, Situation
from aci_ext.mind.world_model.state import WorldState
from aci_ext.mind.world_model.tracker import Tracker


@dataclass
class Action:
    """A chosen candidate, from its start until all that follows from it has been seen."""

    candidate: Candidate
    intent: Intent
    decision: str
    attributes: Attributes
    started: float
    before: WorldState | None = None
    ended: float = 0.0
    outcome: Outcome | None = None
    accepted: bool | None = None
    findings: dict[str, str | float] = field(default_factory=dict)
    reward: float = 0.0
    cues: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class News:
    changed: bool = False  # the situation did
    appeared: int = 0  # entities
    finished: Action | None = None


class Perception:
    """Lives for one episode."""

    def __init__(self, config: CycleConfig) -> None:
        self._config = config
        self.tracker = Tracker()
        self.action: Action | None = None
        self._reward = 0.0  # what comes between actions goes with the next, which starts from there
        self._signals: tuple[Signal, ...] = ()
        self._lights: set[tuple[str, str]] = set()

    @property
    def situation(self) -> Situation:
        return self.tracker.situation

    def lights(self) -> set[tuple[str, str]]:
        """(place, name) of each signal that was on when nothing lay there."""
        taken = {entity.place for entity in self.situation.entities.values()}
        self._lights = {light for light in self._lights if light[0] in taken}
        self._lights |= {
            (each.place, each.name) for each in self._signals if each.place not in taken
        }
        return self._lights

    def update(self, percept: Percept) -> News:
        self._signals = percept.cues.signals
        self._reward += percept.reward if isfinite(percept.reward) else 0.0
        finished = self._follow(self.action, percept) if self.action else None
        if finished is not None:
            self.action = None
            if entity := finished.intent.entity or finished.candidate.entity:
                self.tracker.find(entity, finished.findings)
        before = self.situation.entities
        if not self.tracker.see(percept) and finished is None:
            return News()
        now = self.situation.entities
        return News(True, 0 if now is before else len(now.keys() - before), finished)

    def _follow(self, action: Action, percept: Percept) -> Action | None:
        """The action, once it is over and its verdict or its signals have had time to come."""
        action.reward, self._reward = action.reward + self._reward, 0.0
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
