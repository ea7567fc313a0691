"""Minds that misbehave on cue, for the tests of sweeps."""

import os
import signal
import time
from pathlib import Path

from tests.run.stand_ins import Obedient


class Unlucky(Obedient):
    """Raises with seed 1, and takes its whole process down with seed 2."""

    def __init__(self, config, skills, store):
        super().__init__(config, skills, store)
        self.seed = config.seed

    def sleep(self):
        if self.seed == 1:
            raise ZeroDivisionError("<b>no luck</b>")
        if self.seed == 2:
            os._exit(9)


class Terminator(Unlucky):
    """Sends SIGTERM to the sweep, which leads the process group, while it lives seed 1."""

    def sleep(self):
        if self.seed == 1:
            os.kill(os.getpgrp(), signal.SIGTERM)
            time.sleep(1)


class Assassin(Unlucky):
    """Kills its process group, once, in the second episode of seed 2. Notes each episode lived."""

    def sleep(self):
        notes = Path(os.environ["NOTES"])
        with notes.open("a") as file:
            file.write(f"{self.seed}.{self.life_episode}\n")
        if (self.seed, self.life_episode) == (2, 2) and notes.read_text().count("2.2") == 1:
            os.killpg(0, signal.SIGKILL)
