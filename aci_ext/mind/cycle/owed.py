"""The deliveries that have had no verdict yet, so that a late one goes to the right action."""

from dataclasses import dataclass, field

from aci_ext.interfaces.body import Attributes, Fact, Feedback, Intent, Outcome
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.thought import Candidate
from aci_ext.mind.world_model.answering import Answering
from aci_ext.mind.world_model.state import WorldState

_MARGIN = 1.25  # on the longest delay that it has known
_SURE = 0.8  # a verdict that is foreseen so well is not worth standing still for


@dataclass(eq=False)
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
    carried: bool = False  # its thing has been in the hand
    released: bool = False  # and has left it


class Owed:
    """Lives for one episode."""

    def __init__(self, config: CycleConfig, answering: Answering) -> None:
        self._config, self._answering = config, answering
        self.actions: list[Action] = []  # the oldest first

    def wait_for(self, action: Action) -> float:
        """Seconds to stand still for its verdict, which may change the next choice."""
        answering, p = self._answering, action.candidate.p_accepted
        telling = answering.expected and (p is None or p < _SURE)
        return max(self._config.feedback_wait, _MARGIN * answering.delay * telling)

    def is_awaited(self, now: float) -> bool:
        """Whether a verdict is still to be expected."""
        return self._answering.expected and any(self._in_time(each, now) for each in self.actions)

    def credit(self, feedback: Feedback, running: Action | None, now: float) -> Action | None:
        """Give the verdict to its action; returns that, if it was over."""
        answering = self._answering
        earlier = [each for each in self.actions if each.intent.place == feedback.place]
        timely = [each for each in earlier if self._in_time(each, now)]
        if running and running.intent.place == feedback.place and running.accepted is None:
            prompt = answering.is_always_within(self._config.feedback_wait)
            if not earlier or (running.released and (prompt or not timely)):
                running.accepted = feedback.accepted
                answering.note(now - running.ended if running.outcome else 0.0)
                return None
        if not earlier:
            return None
        late = (timely or earlier)[0]
        late.accepted = feedback.accepted
        answering.note(now - late.ended)
        self.actions.remove(late)
        return late

    def _in_time(self, action: Action, now: float) -> bool:
        patience = max(self._config.verdict_patience, _MARGIN * self._answering.delay)
        return now - action.ended < patience
