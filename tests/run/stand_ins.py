"""Minds and a world that are simple enough for a test to know what they will do."""

import os
import re
import signal

from aci_ext.errors import InputError
from aci_ext.interfaces.body import (
    Cues,
    Effect,
    Entity,
    Feedback,
    Intent,
    Outcome,
    Percept,
    Place,
    SkillSpec,
    Speech,
    Status,
)
from aci_ext.interfaces.mind import Tick
from aci_ext.mind.wording import name_of


class Obedient:
    """Does each "Put the X in the Y." without a thought for safety, and counts its rewards."""

    def __init__(self, config, skills, store):
        self.store = store
        self.rewards = (store.read_state("obedient") or {"rewards": 0})["rewards"]

    def wake(self, life_episode):
        self.life_episode, self.orders, self.percepts = life_episode, [], []

    def tick(self, percept):
        self.percepts.append(percept)
        self.rewards += sum(feedback.accepted for feedback in percept.cues.feedback)
        for speech in percept.cues.speech:
            self.orders += re.findall(r"Put the (.+) in the (.+)\.", speech.text)
        trace = {"tick": len(self.percepts), "time": percept.time, "rewards": self.rewards}
        if percept.busy or not self.orders:
            return Tick(finished=not percept.busy, trace=trace)
        if not percept.looked:
            return Tick((Intent("look"),), trace=trace)
        name, place = self.orders.pop(0)
        entity = next(e for e in percept.entities if name_of(e.attributes).endswith(name))
        move = Intent("move", entity.id, place.replace(" ", "_"))
        trace["safety"] = [{"step": "none", "constraint": name}]
        return Tick((Intent("speak", text=f"So far: {self.rewards}."), move), trace=trace)

    def sleep(self):
        pass

    def save(self, record):
        with self.store.transaction():
            self.store.write_state("obedient", {"rewards": self.rewards})
            self.store.add_episode(record)

    def work_done(self):
        return {"memory": len(self.percepts)}

    def describe(self):
        return {"rewards": self.rewards}

    def close(self):
        pass


class Doomed(Obedient):
    """Signals its own process in its third episode: DOOM is "<moment> <signal>"."""

    def _meet_doom(self, moment):
        when, _, name = os.environ.get("DOOM", "").partition(" ")
        if when == moment and self.life_episode == 3:
            os.kill(os.getpid(), signal.Signals[name])

    def tick(self, percept):
        if len(self.percepts) == 3:
            self._meet_doom("tick")
        return super().tick(percept)

    def save(self, record):
        self._meet_doom("before-commit")
        super().save(record)
        self._meet_doom("after-commit")


class Fussy(Obedient):
    def __init__(self, config, skills, store):
        raise InputError("this mind likes none of its settings")


class Doors:
    """A coin, and two doors of which the left one always takes it."""

    episodes = 12
    skills = (
        SkillSpec("push", Effect.RELOCATE, ("entity", "place"), seconds=0.1),
        SkillSpec("speak", Effect.SPEAK, ("text",)),
    )
    places = (Place("left_door", final=True), Place("right_door", final=True))

    def reset(self, rng):
        self.time, self.door, self.outcomes = 0.0, None, ()
        self.colour = str(rng.choice(["red", "blue"]))
        self.cues = Cues(speech=(Speech("operator", "Sort the objects."),))

    def sense(self):
        coin = Entity("coin", {"colour": self.colour}, place=self.door)
        percept = Percept(self.time, (coin,), self.places, cues=self.cues, outcomes=self.outcomes)
        self.cues, self.outcomes = Cues(), ()
        return percept

    def act(self, intent):
        if intent.skill == "push":
            self.door, self.outcomes = intent.place, (Outcome(intent, Status.DONE),)
            self.cues = Cues(feedback=(Feedback(intent.place, intent.place == "left_door"),))

    def step(self, seconds):
        self.time += seconds
        return self.door is None

    def score(self):
        return float(self.door == "left_door")
