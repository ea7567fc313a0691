"""A world model on its own, taught by a rule."""

from functools import cache

import numpy as np

from aci_ext.interfaces.body import Entity, Percept, Place
from aci_ext.mind.context import Context
from aci_ext.mind.thought import Experience
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.surroundings import cue_facts
from aci_ext.mind.world_model.tracker import Tracker
from aci_ext.world.abstract import SKILLS
from tests.support import config

BINS = ("a", "b", "c")
VALUES = {"finish": ("matt", "gloss", "rough"), "maker": ("x", "y"), "age": ("old", "new")}
settings = cache(config)


class Pupil:
    """Its attributes are none that a shipped body has."""

    def __init__(self, off=(), seed=0):
        self.context = Context(skills=SKILLS, disabled=frozenset(off))
        self.model = WorldModel(settings().world_model, self.context)
        self.model.see([Place(name, True) for name in BINS])
        self.rng = np.random.default_rng(seed)

    def draw(self, values=VALUES):
        return {name: str(self.rng.choice(options)) for name, options in values.items()}

    def guess(self, thing):
        right = self.model.forecast(thing, BINS).right[:-1]
        return BINS[int(np.argmax(right + 1e-9 * self.rng.random(len(BINS))))]

    def tell(self, thing, place, accepted):
        return self.model.learn(Experience("move", thing, place, {}, True, accepted, {}, 4.0), None)

    def fail(self, thing):
        self.model.learn(Experience("move", thing, "a", {}, False, None, {}, 4.0), None)

    def practise(self, rule, episodes, accuracy=0.9, values=VALUES):
        """The share of right guesses in each episode of three things."""
        scores = []
        for _ in range(episodes):
            self.context.life_episode += 1
            right = []
            for thing in (self.draw(values) for _ in range(3)):
                place = self.guess(thing)
                right.append(place == rule(thing))
                self.tell(thing, place, right[-1] == (self.rng.random() < accuracy))
            self.model.sleep(good=sum(right), bad=3 - sum(right))
            scores.append(np.mean(right))
        return scores

    def live(self, things, rule, accuracy=1.0, speaker="sam", mat=None, scored=False):
        """One episode in a whole scene; `rule` is given a thing and all of them."""
        model, tracker, cues = self.model, Tracker(), cue_facts(speaker, ())
        self.context.life_episode += 1
        entities = tuple(Entity(str(number), thing) for number, thing in enumerate(things))
        mats = [Place("mat", False, attributes={"finish": mat})] * bool(mat)
        tracker.see(Percept(0.0, entities, (*(Place(name, True) for name in BINS), *mats)))
        model.orient(tracker.situation, cues)
        right, deliveries = [], []
        for number, thing in enumerate(things):
            where = {"args": (f"#{number}",), "before": tracker.state, "cues": cues}
            model.attend(tracker.state, where["args"])
            place = self.guess(thing)
            right.append(place == rule(thing, things))
            verdict = None if scored else right[-1] == (self.rng.random() < accuracy)
            deliveries.append(Experience("move", thing, place, {}, True, verdict, {}, 4.0, **where))
            model.learn(deliveries[-1], None)
        if scored:
            model.learn_score(deliveries, sum(right), 0)
        model.sleep(good=sum(right), bad=len(right) - sum(right))
        return float(np.mean(right))

    def three(self, values=VALUES):
        return [self.draw(values) for _ in range(3)]
