"""The goals room behind its door, `Conversation`, with the test in the cycle's place."""

from dataclasses import replace

from aci_ext.interfaces.body import Entity, Place, Speech
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.thought import Situation
from aci_ext.world.abstract import SKILLS
from tests.mind.lives import settings

PLACES = [Place(f"{side}_bin", True) for side in ("left", "middle", "right")] + [
    Place("pad", False)
]


def cubes(*colours):
    return [Entity(colour, {"colour": colour, "shape": "cube"}) for colour in colours]


class Desk:
    def __init__(self, entities=(), places=(), skills=SKILLS, store=None, keys=(), **world):
        store = store or BrainStore.in_memory()
        self.agent = Agent(settings("language.embedding_model=null", *keys), skills, store)
        self.agent.wake(store.episodes_lived + 1)
        self.door = self.agent.parts.conversation
        self.situation = Situation(places={place.name: place for place in places}, looked=True)
        self.events = []
        self.show(entities=entities, **world)

    def show(self, entities=None, **changes):
        if entities is not None:
            changes["entities"] = {entity.id: entity for entity in entities}
        changes = {k: frozenset(v) if isinstance(v, set) else v for k, v in changes.items()}
        self.situation = replace(self.situation, **changes)
        return self.say()

    def say(self, *lines, who="operator"):
        heard = self.door.hear([Speech(who, line) for line in lines], self.situation)
        self.events += heard.events
        return " ".join((*heard.replies, *[self.say() for _ in range(self.door.pending)])).strip()

    @property
    def tasks(self):
        return self.door.tasks(self.situation)

    @property
    def moves(self):
        return [(task.entity, *task.places) for task in self.tasks]

    def settle(self, *statuses):
        for status in statuses:
            self.door.settle(self.tasks[0], status)
        self.say()

    def statuses(self):
        return [goal["status"] for goal in self.door.state()["visionary"]["goals"]]

    def end(self):
        self.agent.sleep()
        self.agent.save({})
        return self.statuses()
