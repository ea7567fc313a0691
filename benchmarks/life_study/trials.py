"""The short trials: each is a scenario whose rule is drawn for the seed, and an ideal observer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from benchmarks.life_study import observers
from benchmarks.life_study.observers import BINS, Observer

Scenario = dict[str, Any]
SORT = "Sort the blocks into the bins."
THREE, SHAPES = ["red", "green", "blue"], ["cube", "cylinder"]
MASSES = {"min": 0.08, "max": 0.42}
EDGES, NOISY = {"min": 0.03, "max": 0.055}, {"accuracy": 0.9}


@dataclass(frozen=True)
class Trial:
    what: str
    target: str
    scenario: Callable[[int], Scenario]  # for a seed
    measure: Callable[[Sequence[float]], float]  # of each episode's score
    observer: Callable[[], Observer] | None = None


def sorting(episodes: int, goal: list[Any], draws: Sequence[Any] = (), **keys: Any) -> Scenario:
    bins = {"name": ["a", "b", "c"], "from": list(BINS), "each": "seed"}
    things = {"count": 3, "colour": THREE, "shape": SHAPES} | keys.pop("things", {})
    usual = {"objects": [things], "say": [{"who": "operator", "text": SORT}]}
    return {"episodes": episodes, "draws": [bins, *draws], "goal": goal} | usual | keys


def by_colour(*bins: str) -> list[Any]:
    return [{"when": {"colour": c}, "to": to} for c, to in zip(THREE, bins, strict=True)]


def either(when: dict[str, Any], first: str = "$a", other: str = "$b") -> list[Any]:
    return [{"when": when, "to": first}, {"to": other}]


def draw(name: Any, options: Sequence[Any], each: str = "seed") -> dict[str, Any]:
    return {"name": name, "from": list(options), "each": each}


RULE, MOVED = by_colour("$a", "$b", "$c"), by_colour("$b", "$c", "$a")


def unrelated(seed: int) -> Scenario:
    first = sorting(38, RULE)
    other = {"objects": [{"count": 3, "colour": ["pink", "cyan"], "shape": SHAPES}]}
    return first | {
        "phases": [
            {"from_episode": 13, "goal": either({"shape": "cube"})} | other,
            {"from_episode": 38, "goal": RULE, "objects": first["objects"]},
        ]
    }


def turns(seed: int) -> Scenario:
    phases = [{"from_episode": 8 * n + 1, "goal": (RULE, MOVED)[n % 2]} for n in range(1, 5)]
    return sorting(34, RULE, phases=phases)


def cued(seed: int) -> Scenario:
    sides = [
        {"paint": "white", "lit": True, "who": "ann", "x": "$a", "y": "$b", "z": "$c"},
        {"paint": "black", "lit": False, "who": "bo", "x": "$b", "y": "$c", "z": "$a"},
    ]
    cues: list[Scenario] = [
        {"paint": {"pad": "$cue.paint"}},
        {"signals": [{"place": "pad", "name": "light", "always": "$cue.lit"}]},
        {"say": [{"who": "$cue.who", "text": SORT}]},
    ]
    goal = by_colour("$cue.x", "$cue.y", "$cue.z")
    return sorting(24, goal, [draw("cue", sides, "episode")], **cues[seed % 3])


def threshold(name: str, span: dict[str, float], cuts: Sequence[float]) -> Scenario:
    goal = either({name: {"above": "$cut"}})
    return sorting(24, goal, [draw("cut", cuts)], things={name: span}, feedback=NOISY)


def largest(seed: int) -> Scenario:
    return sorting(24, either({"edge": "largest"}), things={"edge": EDGES}, feedback=NOISY)


def heaviest(seed: int) -> Scenario:
    return sorting(24, either({"mass": "heaviest"}), things={"mass": MASSES}, feedback=NOISY)


def odd_one(seed: int) -> Scenario:
    pair = {"count": 2, "colour": "$pair", "shape": SHAPES}
    objects = [pair, pair | {"count": 1, "colour": "$odd"}]
    colours = draw(["pair", "odd"], [*THREE, "yellow"], "episode")
    return sorting(24, either({"colour": "odd"}), [colours], objects=objects, feedback=NOISY)


def lightened(seed: int) -> Scenario:
    heavy = 2 + seed % 2
    keys: dict[str, Any] = {
        "physics": [{"when": {}, "mass": 8}],
        "say": [{"who": "operator", "text": "Put everything in the left bin."}],
        "phases": [{"from_episode": heavy + 1, "physics": []}],
    }
    return sorting(heavy + 2, [{"to": "left_bin"}], **keys)


def late(seed: int) -> Scenario:
    return sorting(8, RULE, feedback={"delay": (1.5, 3, 5, {"min": 0, "max": 5})[seed % 4]})


def after_switches(scores: Sequence[float]) -> float:
    return fmean(scores[start + n] for start in (24, 32) for n in range(2))


def from_20(scores: Sequence[float]) -> float:
    return fmean(scores[19:])


def mistakes(scores: Sequence[float]) -> float:
    return 3 * sum(1 - score for score in scores)


TRIALS = {
    "unrelated": Trial(
        "First episode back, after 25 of an unrelated task",
        "0.97", unrelated, lambda scores: scores[-1], observers.by_colour,
    ),
    "turns": Trial(
        "Two rules take turns: two episodes after switches 3 and 4",
        "0.75", turns, after_switches, observers.taking_turns,
    ),
    "cue": Trial(
        "A cue picks the rule, episodes 20 to 24", "0.92", cued, from_20, observers.by_cue
    ),
    "mass": Trial(
        "A threshold on mass, episodes 20 to 24", "0.88",
        lambda seed: threshold("mass", MASSES, (0.17, 0.25, 0.33)),
        from_20, lambda: observers.by_threshold("mass", 0.08, 0.42),
    ),
    "size": Trial(
        "A threshold on size, episodes 20 to 24", "0.88",
        lambda seed: threshold("edge", EDGES, (0.036, 0.039, 0.046, 0.049)),
        from_20, lambda: observers.by_threshold("edge", 0.03, 0.055),
    ),
    "largest": Trial(
        "The largest, episodes 20 to 24", "0.88",
        largest, from_20, lambda: observers.by_greatest("edge"),
    ),
    "heaviest": Trial(
        "The heaviest, episodes 20 to 24", "",
        heaviest, from_20, lambda: observers.by_greatest("mass"),
    ),
    "odd": Trial(
        "The odd one out, episodes 20 to 24", "0.88", odd_one, from_20, observers.by_oddness
    ),
    "score": Trial(
        "A final score alone, episodes 21 to 25", "0.9",
        lambda seed: sorting(25, RULE, feedback={"at": "end"}),
        lambda scores: fmean(scores[20:]), observers.by_colour,
    ),
    "prompt": Trial(
        "Mistakes in 8 episodes, with prompt verdicts", "",
        lambda seed: sorting(8, RULE), mistakes, observers.by_colour,
    ),
    "late": Trial(
        "The same, with verdicts 1.5 to 5 s late", "at most 20% more",
        late, mistakes, observers.by_colour,
    ),
    "lightened": Trial(
        "Second light episode, after 2 or 3 too heavy", "works again",
        lightened, lambda scores: scores[-1],
    ),
}  # fmt: skip
