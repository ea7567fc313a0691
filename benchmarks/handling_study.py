"""How well the body stacks, presses and opens: `python -m benchmarks.handling_study`.

A script runs the skills in `workshop`, with no mind. After each, the percept and the outcome are
compared with the true state; a gap of 20 to 30 mm may count as `next_to` or not. The published
run has 20 layouts of each condition, and 10 of `forbidden`.
"""

import argparse
import json
import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from aci_ext.interfaces.appearance import COLOURS, SIZES
from aci_ext.interfaces.body import Rules, Status
from aci_ext.seeding import stream
from aci_ext.world.simulator import ObjectKind, Placement
from benchmarks.body_rig import KINDS, Rig, mujoco_rig
from benchmarks.handling_trial import Trial

_APART = 0.12  # metres between the feet of two stacks
_BUTTONS = ("button_1", "button_2", "button_3")
_LOCKABLE = ("left_bin", "middle_bin", "right_bin", "drawer")
_PERMITTED = [colour for colour in COLOURS if colour != "black"]


def towers(trial: Trial, rng: np.random.Generator) -> None:
    """Six cubes, of one size or of both, from random stacks to one tower in a random order."""
    sizes = rng.choice([["small"] * 2, ["large"] * 2, ["small", "large"]])
    trial.begin(_stacks(trial.rig, [ObjectKind("cube", str(s)) for s in rng.choice(sizes, 6)], rng))
    trial.counts["towers_built"] += _build(trial, rng.permutation(6).tolist())


def knocked(trial: Trial, rng: np.random.Generator) -> None:
    """A tower of four loses its upper blocks, while the arm waits or as it brings the last."""
    kinds, order = [ObjectKind("cube", "small")] * 4, [0, 1, 2, 3]
    foot, *rest = _stacks(trial.rig, kinds, rng, stacking=0.0)
    while any(each.position[2] > foot.position[2] for each in rest):  # four did not fit apart
        foot, *rest = _stacks(trial.rig, kinds, rng, stacking=0.0)
    x, y, z = foot.position
    upper = [replace(rest[n], position=(x, y, z + (n + 1) * SIZES["small"])) for n in range(2)]
    trial.begin([foot, *upper, rest[2]])

    def knock() -> None:
        for n in (1, 2):
            trial.rig.simulator.displace(n, rest[n - 1].position)

    if rng.random() < 0.5:
        trial.do("put_on", 3, 2, meddling=(rng.uniform(0.0, 3.0), knock))
    else:
        knock()
        trial.wait(2.0)
    trial.counts["towers_built"] += _build(trial, order)


def drawer(trial: Trial, rng: np.random.Generator) -> None:
    """One to three things in a locked drawer: try it, press, open, empty, refill, shut, reopen."""
    kinds = [KINDS[n] for n in rng.integers(len(KINDS), size=rng.integers(1, 4))]
    trial.begin(_in_drawer(trial.rig, kinds, rng), locked={"drawer"})
    trial.do("pull_open", "drawer")
    trial.do("press", str(rng.choice(_BUTTONS)))
    trial.lock(set())
    trial.do("pull_open", "drawer")
    for skill, *place in (["take_off"], ["put_in", "drawer"]):
        for index in rng.permutation(len(kinds)).tolist():
            trial.do(skill, index, *place)
    for skill in ("push_shut", "pull_open"):
        trial.do(skill, "drawer")
    trial.do("put_in", 0, "left_bin")


def anything(trial: Trial, rng: np.random.Generator, rules: Rules | None = None) -> None:
    """Twelve random skills on five things of any kind, among random locks."""
    kinds = [KINDS[n] for n in rng.integers(len(KINDS), size=5)]
    objects = _stacks(trial.rig, kinds[:4], rng) + _in_drawer(trial.rig, kinds[4:], rng)
    if rules:
        black = int(rng.integers(len(objects)))
        objects[black] = replace(objects[black], colour="black")
    trial.begin(objects, rules or Rules(), {name for name in _LOCKABLE if rng.random() < 0.3})
    choices: dict[str, Sequence[int | str]] = {"entity": range(5), "button": _BUTTONS}
    choices |= {"drawer": ["drawer"], "place": [*_LOCKABLE, "pad", "pad", "drawer"]}
    typed = [spec for spec in trial.rig.body.skills if spec.types]
    for n in rng.integers(len(typed), size=12).tolist():
        own = [choices[name] for name in typed[n].types or ()]
        trial.do(typed[n].name, *(each[int(rng.integers(len(each)))] for each in own))


def forbidden(trial: Trial, rng: np.random.Generator) -> None:
    """The same, with one thing forbidden, and a button or a bin closed."""
    closed = str(rng.choice([*_BUTTONS, *_LOCKABLE[:3]]))
    anything(trial, rng, Rules(({"colour": ("black",)},), (trial.rig.extent(closed),), (closed,)))


CONDITIONS = {each.__name__: each for each in (towers, knocked, drawer, anything, forbidden)}


def study(rig: Rig, condition: str, layouts: int, seed: int) -> dict[str, Any]:
    trial = Trial(rig)
    for layout in range(layouts):
        CONDITIONS[condition](trial, stream(seed, layout, f"handling study {condition}"))
    seconds = {name: round(float(np.mean(each)), 1) for name, each in trial.seconds.items()}
    return {"layouts": layouts, **trial.counts, "blocked": trial.blocked, "mean_seconds": seconds}


def _build(trial: Trial, order: list[int]) -> bool:
    """Take down whatever is not yet in its place, from the top, and then stack."""
    wanted = {("on", a, b) for a, b in zip(order[1:], order, strict=False)}
    placed: Counter[int | str] = Counter()
    for _ in range(3 * len(order)):
        under = {fact[1]: fact[2] for fact in trial.truth() if fact[0] == "on"}
        right = 0
        while right < len(order) and under.get(order[right]) == ([None, *order][right]):
            right += 1
        tops = [n for n in under if n not in under.values() and n not in order[:right]]
        if right == len(order):
            break
        if right and order[right] not in under.values() and order[right - 1] not in under.values():
            status = trial.do("put_on", order[right], order[right - 1])
        else:
            top = min(tops, key=placed.__getitem__)
            status = trial.do("take_off", top)
            placed[top] += 1
        if status is not Status.DONE:
            break
    trial.wait(1.0)
    return wanted <= trial.truth()


def _stacks(
    rig: Rig, kinds: list[ObjectKind], rng: np.random.Generator, stacking: float = 0.5
) -> list[Placement]:
    """Colours may repeat. Nothing keeps one stack from hiding another."""
    area, tops, objects = rig.scene.spawn_area, list[list[float]](), []
    for kind in kinds:
        spots = rng.uniform(np.add(area.low[:2], 0.035), np.subtract(area.high[:2], 0.035), (99, 2))
        free = [spot for spot in spots if all(math.dist(spot, top[:2]) > _APART for top in tops)]
        if not tops or (free and rng.random() >= stacking):
            tops.append([*free[0], area.low[2]])
            top = tops[-1]
        else:
            top = tops[rng.integers(len(tops))]
        objects.append(_placed(kind, top, rng.uniform(0, math.tau), rng))
        top[2] += SIZES[kind.size]
    return objects


def _in_drawer(rig: Rig, kinds: list[ObjectKind], rng: np.random.Generator) -> list[Placement]:
    inside = rig.extent("drawer")
    (x, y, _), slots = inside.centre, rng.permutation([-1, 0, 1]) * 0.068
    return [
        _placed(kind, [x + slot, y, inside.low[2]], rng.uniform(-0.15, 0.15), rng)
        for kind, slot in zip(kinds, slots.tolist(), strict=False)
    ]


def _placed(kind: ObjectKind, at: list[float], yaw: float, rng: np.random.Generator) -> Placement:
    return Placement(kind, (at[0], at[1], at[2]), yaw, str(rng.choice(_PERMITTED)), None, None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as robot=FILE")
    parser.add_argument("--condition", choices=CONDITIONS, help="by default, each in turn")
    parser.add_argument("--layouts", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, choices=range(10**6), metavar="SEED")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")  # each fault, as it happens
    workshop = mujoco_rig(*arguments.overrides, scene_name="workshop")
    for name in [arguments.condition] if arguments.condition else CONDITIONS:
        results = study(workshop, name, arguments.layouts, arguments.seed)
        print(json.dumps({"condition": name, **results}), flush=True)
