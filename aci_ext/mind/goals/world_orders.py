"""The goals that a world hands over: a condition on the state, and an order to earn reward."""

from aci_ext.mind.goals.book import Goal, GoalBook, Status
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.thought import Situation, Source, Task
from aci_ext.mind.wording import condition_text

SPEAKER = "the world"
_FEATURES = {"utility": 0.8, "alignment": 0.5}


class WorldOrders:
    """Lives for one episode. Only the facts can fulfil a condition, whatever the cycle says."""

    def __init__(self, book: GoalBook, memory: Memory) -> None:
        self._book, self._memory = book, memory
        self._situation = Situation()
        self._condition: Goal | None = None
        self._reward: Goal | None = None
        self._seen: set[str] = set()  # entities, so that one out of sight is known to be so
        self.stopped = False  # what is handed over meanwhile waits too

    @property
    def open(self) -> list[Goal]:
        return [goal for goal in (self._reward, self._condition) if goal and goal.open]

    def see(self, now: Situation) -> None:
        before, self._situation = self._situation, now
        if now is before:
            return
        if self._condition or now.goal or now.goal_not:
            self._seen.update(now.entities)
        if (now.goal, now.goal_not) != (before.goal, before.goal_not):
            self._change_condition(before, now)
        if goal := self._condition:
            if self._met(now, now):
                if goal.status is not Status.CANCELLED:
                    self._book.move(goal, Status.FULFILLED)
            elif goal.status is Status.FULFILLED and self._unmet(now, now):
                self._book.move(goal, self._starting, "reopened: it was undone")
        if now.seek_reward and not before.seek_reward:
            self._reward = self._adopt("earn as much reward as I can")
        elif self._reward and self._reward.open and not now.seek_reward:
            self._book.move(self._reward, Status.CANCELLED)

    def tasks(self, situation: Situation) -> list[Task]:
        self.see(situation)
        tasks = []
        for goal in reversed(self.open):
            if goal.status is Status.ACTIVE:
                rewarding = goal is self._reward
                task = Task(
                    goal.id,
                    "",
                    priority=self._book.appraise(goal, "", _FEATURES),
                    wanted=frozenset() if rewarding else situation.goal,
                    unwanted=frozenset() if rewarding else situation.goal_not,
                    seek_reward=rewarding,
                )
                tasks.append(task)
        return tasks

    def settle(self, task: Task, status: str) -> None:
        goal = next((each for each in self.open if each.id == task.goal), None)
        if goal is None or (
            goal is self._reward and (task.entity or status in ("done", "rejected"))
        ):
            return  # there is always more to earn
        now = self._situation
        met = status == "done" and not self._unmet(now, now)
        self._book.end(goal, ["done" if met else "unmet" if status == "done" else status])

    def retry(self) -> bool:
        """Whether there was a failed condition to take up afresh."""
        if not (self._condition and self._condition.status is Status.FAILED):
            return False
        self._change_condition(self._situation, self._situation)
        return True

    def sleep(self) -> None:
        if self._reward and self._reward.open:
            self._book.move(self._reward, Status.EXPIRED)  # it has no mark to reach or to miss
        if goal := self._condition:
            if goal.open:
                self._book.end(goal, ["unfinished"])
            self._count(goal)

    @property
    def _starting(self) -> Status:
        return Status.SUSPENDED if self.stopped else Status.ACTIVE

    def _change_condition(self, before: Situation, now: Situation) -> None:
        old, given = self._condition, bool(now.goal or now.goal_not)
        if old and old.open:
            # A world may hand over the next goal in the very percept that meets the last.
            ended = Status.REPLACED if given else Status.CANCELLED
            self._book.move(old, Status.FULFILLED if self._met(before, now) else ended)
        if old:
            self._count(old)
        self._condition = self._adopt(condition_text(now.goal, now.goal_not)) if given else None

    def _count(self, goal: Goal) -> None:
        if goal.status in (Status.FULFILLED, Status.FAILED):
            self._book.count(goal, "", "done" if goal.status is Status.FULFILLED else "failed")

    def _adopt(self, text: str) -> Goal:
        goal = self._book.add("order", text, SPEAKER, {})
        told, data = f"The world told me to {text}.", {"speaker": SPEAKER, "standing": False}
        goal.memory = self._memory.note("order", told, data, source=Source.TOLD, keep=True)
        self._book.move(goal, self._starting, f"adopted: {text}")
        return goal

    def _met(self, asked: Situation, now: Situation) -> bool:
        """A fact about a thing out of sight is not known to be false."""
        if not (asked.goal <= now.facts and asked.goal_not.isdisjoint(now.facts)):
            return False
        return all(now.looked and not self._hidden(fact, now) for fact in asked.goal_not)

    def _unmet(self, asked: Situation, now: Situation) -> bool:
        if not asked.goal_not.isdisjoint(now.facts):
            return True
        return any(not self._hidden(fact, now) for fact in asked.goal - now.facts)

    def _hidden(self, fact: tuple[str, ...], now: Situation) -> bool:
        return any(name in self._seen and name not in now.entities for name in fact[1:])
