"""All the goals of one mind, spoken or handed over, as the tasks that they call for."""

import math
from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.context import Context
from aci_ext.mind.goals.agenda import Agenda
from aci_ext.mind.goals.book import Goal, GoalBook, Status
from aci_ext.mind.goals.holds import Holds
from aci_ext.mind.goals.world_orders import WorldOrders
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation, Source, Task


class Goals:
    def __init__(
        self, book: GoalBook, context: Context, memory: Memory, identity: Identity
    ) -> None:
        self.book, self._context, self._memory, self._identity = book, context, memory, identity
        self.wake()

    def wake(self) -> None:
        self.book.events = []
        self.agenda = Agenda(self._context, self.book, self._identity)
        self.holds = Holds(self.book, self.agenda)
        self.world = WorldOrders(self.book, self._memory)
        self.epv = 0.0

    @property
    def wanted(self) -> list[Goal]:
        """The open orders that ask for something to be done, unlike a prohibition."""
        errands = (errand for errand in self.agenda.errands if not errand.order.negated)
        return [errand.goal for errand in errands if errand.goal.open] + self.world.open

    def tasks(self, situation: Situation) -> list[Task]:
        """What a person has asked for comes before the world's own orders."""
        tasks = self.agenda.tasks(situation)
        least = min((task.priority for task in tasks), default=math.inf)
        for task in self.world.tasks(situation):
            tasks.append(task if task.priority <= least else replace(task, priority=least))
        self.epv = max((task.priority for task in tasks), default=0.0) * self.book.enabled
        return tasks

    def settle(self, task: Task, status: str) -> None:
        goal = next((each for each in self.wanted if each.id == task.goal), None)
        if goal and self.holds.open and not task.skill and status in ("left", "refused"):
            self.holds.put_off(goal)
            return
        self.agenda.settle(task, status)
        self.world.settle(task, status)

    @property
    def prohibits(self) -> bool:
        return bool(self.agenda.prohibitions.in_force)

    def prohibition(self, skill: str, arguments: Sequence[str], situation: Situation) -> str:
        """With no skill: of changing the state of that place, by whatever means."""
        ban = self.agenda.prohibitions.broken_by(skill, arguments, situation)
        if ban and ban.goal.status is Status.PROPOSED:
            return f"I have yet to hear whether I should {ban.goal.text}"
        return f"{ban.goal.speaker} told me to {ban.goal.text} [{ban.goal.memory}]" if ban else ""

    @property
    def planning(self) -> bool:
        """Whether steps may be taken that no order names."""
        errands = (errand for errand in self.agenda.errands if errand.goal.open)
        return bool(self.world.open) or any(errand.aims or errand.sought for errand in errands)

    def stop(self) -> None:
        self.world.stopped = self.agenda.stopped = True
        for goal in self.wanted:
            if goal.status is Status.ACTIVE:
                self.book.move(goal, Status.SUSPENDED)

    def resume(self) -> bool:
        """Whether anything had been stopped."""
        self.world.stopped = self.agenda.stopped = False
        stopped = [goal for goal in self.wanted if goal.status is Status.SUSPENDED]
        for goal in stopped:
            self.book.move(goal, Status.ACTIVE, "resumed")
        return bool(stopped)

    def withdraw(self, goals: Sequence[Goal], status: Status) -> None:
        """`status` is CANCELLED, or REPLACED where a new order takes their place."""
        for goal in goals:
            self.book.move(goal, status)
            if goal.memory:
                text, about = f"The order to {goal.text} was {status}.", (goal.memory,)
                self._memory.note(
                    "cancellation", text, {}, source=Source.TOLD, keep=True, about=about
                )

    def sleep(self, situation: Situation) -> None:
        self.agenda.sleep(situation)
        self.world.sleep()
        self.book.sleep()
        self.wake()
