"""MiniGrid and BabyAI levels from a blank brain: practice, then unseen layouts with no learning.

python -m benchmarks.minigrid_study LEVEL ... [--practice 30] [--test 200] [KEY=VALUE ...]
"""

import argparse
import io
import tempfile
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from statistics import fmean
from time import process_time

import gymnasium
from minigrid.utils.baby_ai_bot import BabyAIBot

from aci_ext.config import compose
from aci_ext.report.intervals import wilson_interval
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session
from aci_ext.world.outside.grid_world import GridWorld

TEST_SEED = 1_000  # added to the seed of the practice


@dataclass(frozen=True)
class Trial:
    won: bool
    steps: int  # of the environment
    layout: int  # the seed that it was reset with


def live(level: str, episodes: int, keys: Sequence[str]) -> list[Trial]:
    given = ["sim=gymnasium", f"env={level}", f"episodes={episodes}", "outputs.trace=false"]
    trials = []
    with closing(Session(prepare(compose([*given, *keys])), report=False)) as session:
        world = session.arena.body
        assert isinstance(world, GridWorld)
        while session.episodes_left:
            session.begin_episode()
            session.drive()
            trials.append(Trial(bool(session.end_episode()["success"]), world.steps, world.seed))
    return trials


def bots_steps(level: str, layout: int) -> int:
    """BabyAI's own bot, which is written for these levels and reads the mission's structure."""
    with closing(gymnasium.make(level)) as env, redirect_stdout(io.StringIO()):
        env.reset(seed=layout)
        bot, steps, over = BabyAIBot(env), 0, False
        while not over:
            steps, over = steps + 1, any(env.step(bot.replan())[2:4])
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="+", help="levels, and keys of `aci run`")
    parser.add_argument("--practice", type=int, default=30)
    parser.add_argument("--test", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_intermixed_args()
    keys = [word for word in given.words if "=" in word]
    print("| Level | Practice, by fifths | Unseen (95%) | Steps | The bot's | CPU s an episode |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    for level in (word for word in given.words if "=" not in word):
        began = process_time()
        with tempfile.TemporaryDirectory() as out:
            practice = live(level, given.practice, [f"seed={given.seed}", f"out={out}/a", *keys])
            frozen = [f"brain={out}/a/brain.db", "learn=false", f"seed={given.seed + TEST_SEED}"]
            test = live(level, given.test, [*frozen, f"out={out}/b", *keys])
        seconds, size = process_time() - began, len(practice)
        fifths = (practice[n * size // 5 : (n + 1) * size // 5] for n in range(5))
        curve = " ".join(f"{fmean(trial.won for trial in part):.1f}" for part in fifths if part)
        won = [trial for trial in test if trial.won]
        share = wilson_interval(len(won), len(test))
        steps = f"{fmean(trial.steps for trial in won):.1f}" if won else "–"
        has_bot = won and level.startswith("BabyAI")
        bot = f"{fmean(bots_steps(level, trial.layout) for trial in won):.1f}" if has_bot else "–"
        print(
            f"| `{level}` | {curve} | {len(won)}/{len(test)} ({share.low:.2f}–{share.high:.2f}) "
            f"| {steps} | {bot} | {seconds / (size + len(test)):.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
