"""The book of goals and hypotheses: their life cycle and their expected prospective value."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from aci_ext.interfaces.attributes import Attributes, qualities
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import Context, State

_GAINS = ("utility", "feasibility", "alignment", "novelty")
_MOST_CLOSED = 50
_MOST_HYPOTHESES = 20
_RECORD_DECAY = 0.95  # an episode
_SETBACKS = {
    "rejected": "a delivery was rejected",
    "failed": "what I tried did not work",
    "refused": "it was not permitted",
    "left": "I gave it up",
    "unmet": "what I did left it unmet",
    "unfinished": "the episode ended first",
}


class Status(StrEnum):
    PROPOSED = "proposed"  # waits for a look, an answer or a yes
    ACTIVE = "active"
    SUSPENDED = "suspended"  # stopped or interrupted, and may resume
    FULFILLED = "fulfilled"
    FAILED = "failed"
    REPLACED = "replaced"  # a later order took its place
    CANCELLED = "cancelled"
    EXPIRED = (
        "expired"  # nothing was to be reached, as with a prohibition or an unanswered question
    )


@dataclass
class Goal:
    id: str
    kind: str  # "order", "standing" or "hypothesis"
    text: str
    speaker: str
    life_episode: int
    content: State  # the order's tree, or the attributes that a hypothesis is about
    memory: str = ""  # the id of the memory of being told
    status: Status = Status.PROPOSED
    epv: float = 0.0
    due: int = 0  # tasks that it has called for
    done: int = 0
    plan: list[str] = field(default_factory=list)  # the steps that are left, in words
    reason: str = ""  # why it failed

    @property
    def open(self) -> bool:
        return self.status in (Status.PROPOSED, Status.ACTIVE, Status.SUSPENDED)

    @property
    def verdict(self) -> str:
        """Such as "the goal to honk has failed: I gave it up"."""
        verb = (
            "is"
            if self.open
            else "has"
            if self.status in (Status.FAILED, Status.EXPIRED)
            else "was"
        )
        return f"the goal to {self.text} {verb} {self.status}{self.reason and ': ' + self.reason}"


_GOAL_SHAPE = {
    **dict.fromkeys(("id", "kind", "text", "speaker", "memory"), str),
    **dict.fromkeys(("life_episode", "due", "done"), int),
    "epv": float,
    "content": dict,
}


class GoalBook:
    """With `visionary` off, every goal ends with its episode and all are valued alike."""

    def __init__(self, weights: Mapping[str, float], patience: int, context: Context) -> None:
        self._weights, self._patience, self._context = weights, patience, context
        self.enabled = context.enabled("visionary")
        self.goals: list[Goal] = []  # oldest first, with the latest closed ones
        self.events: list[str] = []  # for the trace, until they are taken
        self._made = 0
        self._record: dict[str, list[float]] = {}  # skill -> [tasks done, tasks tried]

    def add(self, kind: str, text: str, speaker: str, content: State) -> Goal:
        self._made += 1
        goal = Goal(f"g{self._made}", kind, text, speaker, self._context.life_episode, content)
        self.goals.append(goal)
        if len(self.goals) > 10 * _MOST_CLOSED:
            self._trim()
        self._worked()
        return goal

    def move(self, goal: Goal, status: Status, event: str = "", reason: str = "") -> None:
        """The one way in which an order's status changes, so that the trace has each change."""
        if status is not goal.status:
            goal.status, goal.reason = status, reason
            goal.plan = goal.plan if goal.open else []
            self.events.append(f"goal {goal.id} {event or status}{reason and ': ' + reason}")

    def end(self, goal: Goal, outcomes: Collection[str]) -> None:
        """Close it by how its tasks ended. A task that another order took over is "overridden"."""
        setbacks = sorted(set(outcomes) - {"done", "overridden"})
        if setbacks:
            reason = " and ".join(_SETBACKS.get(each, each) for each in setbacks)
            self.move(goal, Status.FAILED, reason=reason)
        else:
            self.move(goal, Status.FULFILLED if "done" in outcomes else Status.REPLACED)

    def open(self, kind: str | None = None) -> list[Goal]:
        return [goal for goal in self.goals if goal.open and kind in (None, goal.kind)]

    def appraise(self, goal: Goal, skill: str, features: Mapping[str, float]) -> float:
        """EPV: the weighted gains less the weighted costs, each feature from 0 to 1."""
        if not self.enabled:
            return 1.0
        done, tried = self._record.get(skill, (0.0, 0.0))
        known = {"feasibility": (done + 1) / (tried + 2), "novelty": 1 / (1 + goal.done)}
        goal.epv = sum(
            self._weights.get(name, 0.0) * (value if name in _GAINS else -value)
            for name, value in {**known, **features}.items()
        )
        return goal.epv

    def count(self, goal: Goal, skill: str, outcome: str) -> None:
        """One of the goal's tasks is over, which refits the feasibility of its skill."""
        goal.due += 1
        goal.done += outcome == "done"
        record = self._record.setdefault(skill, [0.0, 0.0])
        record[0] += outcome in ("done", "rejected")
        record[1] += 1
        self._worked()

    def suppose(self, text: str, attributes: Attributes) -> None:
        attributes = qualities(attributes)
        if not self.enabled or attributes in self.suppositions():
            return
        goal = self.add("hypothesis", text, "", dict(attributes))
        goal.status = Status.ACTIVE
        self.appraise(goal, "", {})
        for old in self.open("hypothesis")[:-_MOST_HYPOTHESES]:
            old.status = Status.EXPIRED

    def suppositions(self) -> list[State]:
        return [goal.content for goal in self.open("hypothesis")]

    def resolve(self, attributes: Attributes) -> None:
        for goal in self.open("hypothesis"):
            if goal.content.items() <= qualities(attributes).items():
                goal.status = Status.FULFILLED

    def sleep(self) -> None:
        for goal in self.open():
            goal.plan = []
            age = self._context.life_episode - goal.life_episode
            lasts = age < self._patience if goal.kind == "hypothesis" else goal.kind == "standing"
            kept = lasts and self.enabled and goal.status is not Status.PROPOSED
            goal.status = Status.ACTIVE if kept else Status.EXPIRED
        self._trim()
        for record in self._record.values():
            record[:] = [_RECORD_DECAY * value for value in record]

    def _trim(self) -> None:
        # Standing orders that ended are worth more room than each day's plain ones.
        closed = sorted((g for g in self.goals if not g.open), key=lambda g: g.kind == "standing")
        dropped = {goal.id for goal in closed[:-_MOST_CLOSED]}
        self.goals = [goal for goal in self.goals if goal.id not in dropped]

    def _worked(self) -> None:
        if self.enabled:
            self._context.work["visionary"] += 1

    def state(self) -> State:
        return {
            "goals": [vars(goal) | {"plan": []} for goal in self.goals],
            "made": self._made,
            "record": {skill: list(record) for skill, record in self._record.items()},
        }

    def restore(self, state: State) -> None:
        expect(state, {"goals": [_GOAL_SHAPE], "made": int, "record": {str: (float, float)}})
        self.goals = [Goal(**goal | {"status": Status(goal["status"])}) for goal in state["goals"]]
        self._made = state["made"]
        self._record = {skill: list(record) for skill, record in state["record"].items()}

    def describe(self) -> list[State]:
        shown = (asdict(goal) | {"epv": round(goal.epv, 3)} for goal in self.open())
        return [
            {key: goal[key] for key in goal if key not in ("content", "reason")} for goal in shown
        ]
