"""Stage 1: keep the situation up to date, and see how the running action ends."""

from dataclasses import dataclass
from math import isfinite

from aci_ext.interfaces.body import Percept, Signal, Status
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.cycle.owed import Action, Owed
from aci_ext.mind.thought import Situation
from aci_ext.mind.world_model.answering import Answering
from aci_ext.mind.world_model.tracker import Tracker

__all__ = ["Action", "News", "Perception"]


@dataclass(frozen=True)
class News:
    changed: bool = False  # the situation did
    appeared: int = 0  # entities
    finished: Action | None = None
    judged: tuple[Action, ...] = ()  # earlier ones, whose verdicts have only now come


class Perception:
    """Lives for one episode."""

    def __init__(self, config: CycleConfig, answering: Answering | None = None) -> None:
        self._config = config
        self.tracker = Tracker()
        self.action: Action | None = None
        self.owed = Owed(config, answering or Answering())
        self.score: float | None = None  # of the whole episode, if it was told
        self.reward = 0.0  # what comes between actions goes with the next, which starts from there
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
        if percept.cues.score is not None and 0 <= percept.cues.score <= 1:
            self.score = percept.cues.score
        elif isfinite(percept.reward):
            self.reward += percept.reward
        if self.action:
            self._follow(self.action, percept)
        late = [self.owed.credit(f, self.action, percept.time) for f in percept.cues.feedback]
        judged = tuple(filter(None, late))
        finished = self._if_over(self.action, percept) if self.action else None
        if finished is not None:
            self.action = None
            if entity := finished.intent.entity or finished.candidate.entity:
                self.tracker.find(entity, finished.findings)
        before = self.situation.entities
        if not self.tracker.see(percept) and finished is None:
            return News(judged=judged)
        now = self.situation.entities
        return News(True, 0 if now is before else len(now.keys() - before), finished, judged)

    def _follow(self, action: Action, percept: Percept) -> None:
        action.reward, self.reward = action.reward + self.reward, 0.0
        for outcome in percept.outcomes:
            if outcome.intent == action.intent:
                action.outcome, action.ended = outcome, percept.time
                action.findings = dict(outcome.findings)
        held = any(each.held and each.id == action.intent.entity for each in percept.entities)
        action.carried |= held
        action.released = action.outcome is not None or (action.carried and not held)

    def _if_over(self, action: Action, percept: Percept) -> Action | None:
        """The action, once it is over and its verdict or its signals have had time to come."""
        if action.outcome is None:
            return None
        place = self.situation.places.get(action.intent.place or "")
        if place is None or action.outcome.status is not Status.DONE:
            return action
        waited = percept.time - action.ended + 1e-6
        if place.final:
            if action.accepted is None and waited < self.owed.wait_for(action):
                return None
            self.owed.actions += [action] * (action.accepted is None)
            return action
        if waited < self._config.signal_wait:
            return None
        # With something else on the place too, a signal could be about either.
        if all(e.place != place.name or e.id == action.intent.entity for e in percept.entities):
            on = sorted(item.name for item in percept.cues.signals if item.place == place.name)
            action.findings[f"{place.name}.signal"] = " and ".join(on) or "none"
        return action
