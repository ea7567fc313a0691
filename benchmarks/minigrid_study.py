"""MiniGrid and BabyAI levels from a blank brain: practice, then unseen layouts with no learning.

python -m benchmarks.minigrid_study DIR LEVEL ... [--practice 30] [--test 200] [KEY=VALUE ...]

Each level's brain and trials are kept in DIR, and a finished part is not run again.
"""

import argparse
import io
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

import gymnasium
from minigrid.utils.baby_ai_bot import BabyAIBot

from aci_ext.config import compose
from aci_ext.report.intervals import wilson_interval
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session
from aci_ext.world.outside.grid_world import GridWorld

TEST_SEED = 1_000  # added to the seed of the practice


class Trial(NamedTuple):
    won: bool
    steps: int  # of the environment
    layout: int  # the seed that it was reset with
    seconds: float  # of CPU


def live(level: str, episodes: int, out: Path, keys: Sequence[str]) -> Iterator[Trial]:
    shutil.rmtree(out, ignore_errors=True)
    given = ["sim=gymnasium", f"env={level}", f"episodes={episodes}", "outputs.trace=false"]
    with closing(Session(prepare(compose([*given, f"out={out}", *keys])), report=False)) as session:
        world = session.arena.body
        assert isinstance(world, GridWorld)
        while session.episodes_left:
            began = process_time()
            session.begin_episode()
            session.drive()
            won = bool(session.end_episode()["success"])
            yield Trial(won, world.steps, world.seed, process_time() - began)


def kept(level: str, episodes: int, out: Path, keys: Sequence[str]) -> list[Trial]:
    file = out / "trials.json"
    if not file.exists():
        trials = list(live(level, episodes, out, keys))
        file.write_text(json.dumps(trials))
    return [Trial(*each) for each in json.loads(file.read_text())]


def frozen(practice: Path, seed: int) -> list[str]:
    return [f"brain={practice / 'brain.db'}", "learn=false", f"seed={seed + TEST_SEED}"]


def bots_steps(level: str, layout: int) -> int | None:
    """BabyAI's own bot, which is written for these levels and reads the mission's structure."""
    with closing(gymnasium.make(level)) as env, redirect_stdout(io.StringIO()):
        env.reset(seed=layout)
        bot, steps, reward, over = BabyAIBot(env), 0, 0.0, False
        while not over:
            _, earned, terminated, truncated, _ = env.step(bot.replan())
            steps, reward, over = steps + 1, float(earned), terminated or truncated
    return steps if reward > 0 else None


def row(level: str, practice: Sequence[Trial], test: Sequence[Trial], with_bot: bool) -> str:
    """Steps are compared in the layouts that both won."""
    size, won = len(practice), [trial for trial in test if trial.won]
    fifths = (practice[n * size // 5 : (n + 1) * size // 5] for n in range(5))
    curve = ", ".join(f"{fmean(trial.won for trial in part):.2g}" for part in fifths if part)
    share = wilson_interval(len(won), len(test))
    pairs = [(each.steps, bots_steps(level, each.layout) if with_bot else 0) for each in won]
    both = [(ours, theirs) for ours, theirs in pairs if theirs is not None]
    steps = [f"{fmean(each):.1f}" if any(each) else "" for each in zip(*both, strict=True)]
    cells = [
        f"`{level}`",
        str(size),
        curve,
        f"{len(won)}/{len(test)} ({share.low:.2f}–{share.high:.2f})",
        *(steps or ["", ""]),
        f"{fmean(trial.seconds for trial in test):.2f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("words", nargs="+", help="levels, and keys of `aci run`")
    parser.add_argument("--practice", type=int, default=30)
    parser.add_argument("--test", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bot", action="store_true", help="count the steps of BabyAI's bot")
    given = parser.parse_intermixed_args()
    keys = [word for word in given.words if "=" in word]
    print("| Level | Practice | Won, by fifths | Unseen (95%) | Steps | The bot's | CPU s |")
    print("|---|---:|---|---:|---:|---:|---:|")
    for level in (word for word in given.words if "=" not in word):
        first = given.folder / f"{level}-{given.seed}" / f"practice-{given.practice}"
        second = first.with_name(f"{first.name}-test-{given.test}")
        practice = kept(level, given.practice, first, [f"seed={given.seed}", *keys])
        test = kept(level, given.test, second, [*frozen(first, given.seed), *keys])
        print(row(level, practice, test, given.bot), flush=True)


if __name__ == "__main__":
    main()
