"""The whole agent at a table where every skill works at once, so that only language is tested."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from aci_ext.interfaces.body import (
    Cues,
    Entity,
    Intent,
    Outcome,
    Percept,
    Place,
    SkillSpec,
    Speech,
    Status,
)
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.config import MindConfig
from aci_ext.world.abstract import SKILLS

_MOST_TICKS = 400


@dataclass
class Table:
    """`scene` has `places` and `objects`, each a map from a name to its attributes."""

    scene: Mapping[str, Any]
    replies: list[str] = field(default_factory=list)
    handled: list[Intent] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.places = tuple(
            Place(name, fields.get("final", False), None, _without(fields, "final"))
            for name, fields in self.scene["places"].items()
        )
        self.entities = {
            name: Entity(
                name, _without(fields, "place", "weight"), (0.5, -0.1 * n, 0), fields.get("place")
            )
            for n, (name, fields) in enumerate(self.scene["objects"].items())
        }
        self._time, self._looked = 0.0, False
        self._outcomes: list[Outcome] = []

    def talk(self, agent: Agent, lines: Sequence[str | Speech]) -> None:
        """The lines follow one another before the arm can finish anything; then the agent works."""
        waiting = [Speech("operator", line) if isinstance(line, str) else line for line in lines]
        running: Intent | None = None
        for _ in range(_MOST_TICKS):
            if running and (not waiting or running.skill == "look"):
                self._finish(running)
                running = None
            outcomes, self._outcomes, self._time = tuple(self._outcomes), [], self._time + 0.5
            cues = Cues(speech=(waiting.pop(0),) if waiting else ())
            seen = tuple(self.entities.values()) if self._looked else ()
            tick = agent.tick(
                Percept(
                    self._time,
                    seen,
                    self.places,
                    cues=cues,
                    outcomes=outcomes,
                    busy=bool(running),
                    looked=self._looked,
                )
            )
            for intent in tick.intents:
                if intent.skill == "speak":
                    self.replies.append(intent.text)
                elif intent.skill != "hold":
                    running = intent
                elif running:
                    self._outcomes.append(Outcome(running, Status.INTERRUPTED))
                    running = None
            if tick.finished and not (waiting or running):
                return
        raise TimeoutError(f"The agent never finished with {lines}.")

    def fulfils(self, expectation: str) -> bool:
        """Such as "a=left_bin b=bins c=lift". What is not named must not have been touched."""
        targets = dict(pair.split("=") for pair in expectation.split())
        if {intent.entity for intent in self.handled} != set(targets):
            return False
        allowed: dict[str, Sequence[str | None]] = {
            "bins": [place.name for place in self.places if place.final],
            "table": [None],
        }
        return all(
            all(i.skill == "lift" for i in self.handled if i.entity == name)
            if target == "lift"
            else self.entities[name].place in allowed.get(target, [target])
            for name, target in targets.items()
        )

    def _finish(self, intent: Intent) -> None:
        findings = {}
        if intent.entity is None:
            self._looked = True
        else:
            self.handled.append(intent)
            findings = {"weight": self.scene["objects"][intent.entity].get("weight", "light")}
        if intent.entity and intent.skill == "move":
            self.entities[intent.entity] = replace(self.entities[intent.entity], place=intent.place)
        self._outcomes.append(Outcome(intent, Status.DONE, findings=findings))


def _without(fields: Mapping[str, Any], *names: str) -> dict[str, str]:
    return {name: value for name, value in fields.items() if name not in names}


def trial(
    config: MindConfig, scene: Mapping[str, Any], order: str, skills: Sequence[SkillSpec] = SKILLS
) -> Table:
    """A new agent hears `order`, in which " | " separates utterances."""
    table = Table(scene)
    with closing(BrainStore.in_memory()) as store, closing(Agent(config, skills, store)) as agent:
        agent.wake(1)
        table.talk(agent, order.split(" | "))
    return table
