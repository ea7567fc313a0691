"""A world model on its own, taught by a rule."""

from functools import cache

import numpy as np

from aci_ext.interfaces.body import Place
from aci_ext.mind.context import Context
from aci_ext.mind.thought import Experience
from aci_ext.mind.world_model.model import WorldModel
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
