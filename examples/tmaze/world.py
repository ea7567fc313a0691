"""pymdp's T-maze as a world for the unchanged mind.

    aci run sim=examples/tmaze/world.py:TMaze

One arm holds a reward, drawn anew each episode, and only the cue place shows which. The mind
is told nothing of this: it sees a mouse, two places that are final and one that is not.
"""

import numpy as np
from pymdp.legacy.envs import TMazeEnvNullOutcome

from aci_ext.api import (
    Cues,
    Effect,
    Entity,
    Feedback,
    Intent,
    Outcome,
    Percept,
    Place,
    Signal,
    SkillSpec,
    Speech,
    Status,
)

# pymdp's numbers for the locations, the reward observation and the cue observations.
LOCATIONS = {None: 0, "right_arm": 1, "left_arm": 2, "cue": 3}
REWARD = 1
CUES = {1: "right", 2: "left"}

PLACES = (Place("left_arm", final=True), Place("right_arm", final=True), Place("cue", final=False))


class TMaze:
    episodes = 30
    time_limit = 20.0
    skills = (SkillSpec("walk", Effect.RELOCATE, ("entity", "place"), seconds=0.1),)

    def __init__(self) -> None:
        self.maze = TMazeEnvNullOutcome()

    def reset(self, rng: np.random.Generator) -> None:
        np.random.seed(rng.integers(2**32))  # pymdp draws from NumPy's global generator
        self.maze.reset()
        self.time = 0.0
        self.place: str | None = None
        self.walking: Intent | None = None
        self.signals: tuple[Signal, ...] = ()
        self.speech: tuple[Speech, ...] = (Speech("experimenter", "Sort everything."),)
        self.feedback: tuple[Feedback, ...] = ()
        self.outcomes: tuple[Outcome, ...] = ()

    def sense(self) -> Percept:
        percept = Percept(
            time=self.time,
            entities=(Entity("mouse", {"label": "mouse"}, place=self.place),),
            places=PLACES,
            cues=Cues(self.speech, self.feedback, self.signals),
            outcomes=self.outcomes,
            busy=self.walking is not None,
        )
        self.speech, self.feedback, self.outcomes = (), (), ()
        return percept

    def act(self, intent: Intent) -> None:
        self.walking = intent

    def step(self, seconds: float) -> bool:
        self.time += seconds
        if self.walking is not None:
            self.place = self.walking.place
            _, reward, cue = self.maze.step([LOCATIONS[self.place], 0])
            self.signals = (Signal("cue", CUES[cue]),) if cue else ()
            if reward:
                self.feedback = (Feedback(str(self.place), accepted=bool(reward == REWARD)),)
            self.outcomes, self.walking = (Outcome(self.walking, Status.DONE),), None
        return self.place not in ("left_arm", "right_arm")

    def score(self) -> float:
        return float(LOCATIONS[self.place] == self.maze.reward_condition + 1)
