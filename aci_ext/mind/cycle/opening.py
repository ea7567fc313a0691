"""The goal within a goal: to open the place that a thing is to be taken to."""

from collections.abc import Sequence

from aci_ext.interfaces.body import Fact
from aci_ext.mind.thought import Candidate, Situation, Task


class Opening:
    """Lives for one episode."""

    def __init__(self) -> None:
        self._task: Task | None = None
        self._hopeless: dict[frozenset[Fact], str] = {}  # with words that follow "because"

    def begin(self, chosen: Candidate, situation: Situation) -> bool:
        """Whether the chosen delivery has to wait."""
        lacking, task = _lacking(chosen.place, situation), chosen.task
        if task is None or chosen.role != "deliver" or not lacking or lacking in self._hopeless:
            return False
        self._task = Task(task.goal, "", speaker=task.speaker, trust=task.trust, wanted=lacking)
        return True

    def pending(self, tasks: Sequence[Task], situation: Situation) -> Task | None:
        task = self._task
        if task and (task.wanted <= situation.facts or all(t.goal != task.goal for t in tasks)):
            self._task = None
        return self._task

    def give_up(self, reason: str) -> None:
        assert self._task is not None
        self._hopeless[self._task.wanted] = reason or "I found no way to open it"
        self._task = None

    def bar(self, place: str | None, situation: Situation) -> str:
        """Why nothing can be taken there, if it has tried and failed to open it."""
        return self._hopeless.get(_lacking(place, situation), "") if self._hopeless else ""


def _lacking(name: str | None, situation: Situation) -> frozenset[Fact]:
    """What the body can see of such a place, and does not see of this one."""
    place = situation.places.get(name or "")
    if place is None:
        return frozenset()
    kinds = [(kind,) for kind in place.types or ("place",)]
    seen = {(each.name, place.name) for each in situation.relations if each.types in kinds}
    return frozenset(seen - situation.facts)
