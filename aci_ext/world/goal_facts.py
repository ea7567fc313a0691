"""`goal_as_facts`: hands an agent the goal in its own terms, so that it needs no language."""

from dataclasses import replace

from aci_ext.interfaces.body import Fact, Percept
from aci_ext.interfaces.handling import IN, NEXT_TO, ON, OPEN
from aci_ext.world.referee import Referee
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.speech import targets
from aci_ext.world.scenario.tasks import Want

_RELATIONS = {Want.ON_TOP_OF: ON.name, Want.NEXT_TO: NEXT_TO.name}


class GoalFacts:
    """It gives the first step that is not yet met, with the goals that have no step."""

    def __init__(self, episode: Episode, referee: Referee) -> None:
        self._episode, self._referee = episode, referee
        self._targets = targets(episode.aims)
        self._ids: dict[int, str] = {}

    def added_to(self, percept: Percept) -> Percept:
        for entity in percept.entities:
            new = entity.id not in self._ids.values() and entity.position
            if new and (index := self._referee.object_at(new)) is not None:
                self._ids[index] = entity.id
        wanted, unwanted = set[Fact](), set[Fact]()
        for aim in self._episode.aims:
            if aim.step not in (0, self._referee.step):
                continue
            if aim.want in (Want.OPEN, Want.SHUT):
                (wanted if aim.want is Want.OPEN else unwanted).add((OPEN.name, str(aim.place)))
            elif aim.thing is not None and aim.others:
                (other,) = self._targets[aim]
                wanted.add((_RELATIONS[aim.want], self._id(aim.thing), self._id(other)))
            elif aim.thing is not None and aim.want is Want.TO and aim.place:
                wanted.add((IN.name, self._id(aim.thing), aim.place))
            elif aim.thing is not None and aim.want is Want.TO:  # the table
                unwanted.update((IN.name, self._id(aim.thing), p.name) for p in percept.places)
        return replace(percept, goal=frozenset(wanted), goal_not=frozenset(unwanted))

    def _id(self, index: int) -> str:
        return self._ids.get(index, f"unseen_{index + 1}")
