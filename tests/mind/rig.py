"""Self-regulation on its own, driven by a scripted working day."""

from functools import cache

import numpy as np

from aci_ext.mind.context import Context
from aci_ext.mind.cycle.regulation import Regulation, TickFacts
from aci_ext.mind.modulation import Stimulus
from aci_ext.mind.thought import Candidate, Proposition
from tests.support import config

settings = cache(config)
WORKING = Stimulus(effort=1.0, goal_pressure=0.6, uncertainty=0.3)


class Rig:
    def __init__(self, *overrides, off=(), seed=0):
        self.config = settings(*overrides)
        self.context = Context(seed=seed, disabled=frozenset(off), tick_hz=self.config.tick_hz)
        self.regulation = Regulation(self.config, self.context)

    def wake(self):
        self.context.life_episode += 1
        self.regulation.wake()
        return self

    def tick(self, stimulus=WORKING, **facts):
        self.modulation = self.regulation.modulate(stimulus)
        return self.regulation.close_tick(TickFacts(**facts))

    def hold(self, seconds, stimulus=WORKING):
        for _ in range(round(seconds * self.config.tick_hz)):
            self.tick(stimulus)
        return self.modulation

    def episode(self, accuracy=0.7, ticks_an_action=30):
        """Three deliveries, and sleep. Returns each tick's metrics."""
        self.wake()
        rng, metrics = self.context.rng("script"), []
        for left in (3, 2, 1):
            choice = delivery(accuracy)
            self.regulation.appraise([choice])
            metrics.append(self.tick(chosen=choice, candidates=[choice], open_goals=left))
            metrics += [self.tick(busy=True, open_goals=left) for _ in range(ticks_an_action)]
            reward = 1.0 if rng.random() < accuracy else -1.0
            self.regulation.close_action(choice, reward)
            error = reward - (2 * accuracy - 1)
            verdict = Stimulus(reward, error, surprise=0.5 * (reward < 0), progress=1.0)
            metrics.append(self.tick(verdict, open_goals=left))
        self.regulation.sleep()
        return metrics

    def life(self, episodes, **script):
        metrics = [tick for _ in range(episodes) for tick in self.episode(**script)]
        return {
            name: np.array([tick[name] for tick in metrics])
            for name in metrics[1]
            if name != "updates"
        }


def delivery(p=0.7, support=1.0, role="deliver", **terms):
    claims = (Proposition("serves", "g", support),)
    return Candidate(
        role, "move it", p_accepted=p, propositions=claims, terms={"utility": p, **terms}
    )


def leaves(state, path=""):
    """A nested state as one flat dict of lists."""
    if isinstance(state, dict):
        return {k: v for name in state for k, v in leaves(state[name], f"{path}/{name}").items()}
    return {path: np.asarray(state, dtype=float).ravel().tolist()}
