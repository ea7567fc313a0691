"""Learning, tick time and memory as objects get more attributes and values.

    python -m benchmarks.wide_world [--episodes 60] [--seeds 3] [--sizes 30x40 5x4] [KEY=VALUE ...]

One attribute of many decides which of three bins takes an object. Each size has its own process.
"""

import argparse
import multiprocessing
from collections.abc import Sequence
from statistics import fmean
from time import process_time

import numpy as np

from aci_ext import api
from aci_ext.config import compose
from aci_ext.lab.bench.job import peak_megabytes
from aci_ext.seeding import stream
from benchmarks.driving import Life

SIZES = ("5x4", "10x4", "20x4", "30x4", "40x4", "30x40")
BINS = tuple(api.Place(f"bin_{letter}", final=True) for letter in "abc")
OBJECTS = 6


class WideWorld:
    skills = (api.SkillSpec("move", api.Effect.RELOCATE, ("entity", "place"), seconds=0.1),)

    def __init__(self, attributes: int = 30, values: int = 40, seed: int = 0) -> None:
        rng = stream(seed, 0, "rule")
        self._names = [f"trait{number}" for number in range(attributes)]
        self._values = values
        self._deciding = self._names[rng.integers(attributes)]
        self._bins = [BINS[number % len(BINS)].name for number in rng.permutation(values)]

    def reset(self, rng: np.random.Generator) -> None:
        drawn = rng.integers(self._values, size=(OBJECTS, len(self._names)))
        self._entities = tuple(
            api.Entity(f"thing{at}", {n: f"{n}v{v}" for n, v in zip(self._names, row, strict=True)})
            for at, row in enumerate(drawn)
        )
        self._time = 0.0
        self._cues = api.Cues(speech=(api.Speech("operator", "Sort everything."),))
        self._outcomes: tuple[api.Outcome, ...] = ()

    def sense(self) -> api.Percept:
        cues, outcomes = self._cues, self._outcomes
        self._cues, self._outcomes = api.Cues(), ()
        return api.Percept(self._time, self._entities, BINS, cues=cues, outcomes=outcomes)

    def act(self, intent: api.Intent) -> None:
        (thing,) = (each for each in self._entities if each.id == intent.entity)
        if thing.place is not None or intent.place is None:
            self._outcomes = (api.Outcome(intent, api.Status.BLOCKED, "it stays in its bin"),)
            return
        moved = api.Entity(thing.id, thing.attributes, place=intent.place)
        self._entities = tuple(moved if each is thing else each for each in self._entities)
        self._cues = api.Cues(feedback=(api.Feedback(intent.place, self._is_right(moved)),))
        self._outcomes = (api.Outcome(intent, api.Status.DONE),)

    def step(self, seconds: float) -> bool:
        self._time += seconds
        return self._time < 60

    def score(self) -> float:
        return fmean(map(self._is_right, self._entities))

    def _is_right(self, thing: api.Entity) -> bool:
        value = int(str(thing.attributes[self._deciding]).rpartition("v")[2])
        return thing.place == self._bins[value]


def measure(size: str, episodes: int, seeds: int, overrides: Sequence[str]) -> str:
    attributes, values = map(int, size.split("x"))
    scores, ticks, spent = np.zeros((seeds, episodes)), [], 0.0
    for seed in range(seeds):
        world = WideWorld(attributes, values, seed)
        life = Life(compose(["device=cpu", f"seed={seed}", *overrides]), world.skills)
        for number in range(episodes):
            world.reset(stream(seed, number + 1, "world"))
            began = process_time()
            episode = life.learn(world)
            spent += (process_time() - began) * (number > 0)  # the first has the imports
            scores[seed, number] = episode.score
            ticks += episode.ticks
    last = scores[:, -10:].mean(axis=1)
    return (
        f"| {attributes} | {values} | {scores[:, :10].mean():.2f} "
        f"| {last.mean():.2f} ({last.min():.2f} to {last.max():.2f}) "
        f"| {1000 * np.percentile(ticks, 99):.1f} | {1000 * spent / (scores.size - seeds):.0f} "
        f"| {peak_megabytes():.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE")
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="ATTRIBUTESxVALUES")
    parser.add_argument("--episodes", type=int, default=60)
    parser.add_argument("--seeds", type=int, default=3)
    given = parser.parse_args()
    print(
        "| Attributes | Values | Score, first 10 | Last 10 (range over seeds) | Tick p99, ms "
        "| Episode with sleep, ms | Peak MB |\n" + "| ---: " * 7 + "|"
    )
    for size in given.sizes:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            arguments = (size, given.episodes, given.seeds, given.overrides)
            print(pool.apply(measure, arguments), flush=True)


if __name__ == "__main__":
    main()
