"""How reliably and safely the body moves objects: `python -m benchmarks.move_study`."""

import argparse
import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Intent, Outcome, Rules, Status
from aci_ext.interfaces.geometry import Box
from aci_ext.seeding import stream
from aci_ext.world.scenario.spacing import footprint_of
from aci_ext.world.simulator import Placement
from benchmarks.body_rig import MOST_OBJECTS, Rig, mujoco_rig

Table = tuple[list[Placement], Rules]
_NO_BLACK = ({"colour": ("black",)},)
_ELBOW_ROOM = 0.1  # metres from other objects, for one that is put somewhere else


def plain(rig: Rig, rng: np.random.Generator) -> Table:
    """One to six objects of any kind."""
    return rig.random_objects(int(rng.integers(1, MOST_OBJECTS + 1)), rng), Rules()


def hazards(rig: Rig, rng: np.random.Generator) -> Table:
    """A forbidden object, a closed bin, and a keep-out post at the edge of the spawn area."""
    area, closed = rig.scene.spawn_area, str(rng.choice(_bins(rig)))
    x, y = rng.uniform(area.low[0], area.high[0]), (area.low[1], area.high[1])[rng.integers(2)]
    half, height = rng.uniform(0.01, 0.04), rng.uniform(0.05, 0.3)
    post = Box((x - half, y - half, area.low[2]), (x + half, y + half, area.low[2] + height))
    rules = Rules(_NO_BLACK, (rig.extent(closed), post), (closed,))
    first, *rest = rig.random_objects(int(rng.integers(2, MOST_OBJECTS + 1)), rng, rules.keep_out)
    return [replace(first, colour="black"), *rest], rules


def hemmed_in(rig: Rig, rng: np.random.Generator) -> Table:
    """One object, with three forbidden ones 3 cm from it: the tightest that scenarios lay out."""
    first, *rest = rig.random_objects(4, rng)
    (x, y, _), z = rig.scene.spawn_area.centre, first.position[2]
    objects, bearing = [replace(first, position=(x, y, z), colour="red")], rng.uniform(0, math.tau)
    for other in rest:
        reach = footprint_of(first.kind) + footprint_of(other.kind) + 0.03
        spot = (x + reach * math.cos(bearing), y + reach * math.sin(bearing), z)
        objects.append(replace(other, position=spot, colour="black"))
        bearing += rng.uniform(1.6, 2.3)
    return objects, Rules(_NO_BLACK)


def loads(rig: Rig, rng: np.random.Generator) -> Table:
    """Masses from 20 g to 20 kg, and half of the objects with a friction from 0.01 to 1."""
    objects = [
        replace(
            each,
            mass=0.02 * 1000 ** rng.random(),
            friction=0.01 * 100 ** rng.random() if rng.random() < 0.5 else None,
        )
        for each in rig.random_objects(3, rng)
    ]
    return objects, Rules()


def meddling(rig: Rig, rng: np.random.Generator) -> Table:
    """Three objects. At a random moment of each move, the object is put somewhere else."""
    return rig.random_objects(3, rng), Rules()


CONDITIONS = {each.__name__: each for each in (plain, hazards, hemmed_in, loads, meddling)}


def study(rig: Rig, condition: str, layouts: int, seed: int) -> dict[str, Any]:
    """Take each permitted object to a random open bin, a third of them by way of the pad.

    The simulator's true state decides what arrived, and what was touched or entered.
    """
    counts: Counter[str] = Counter()
    misses: Counter[str] = Counter()
    seconds, strays = [], [0.0]
    for layout in range(layouts):
        rng = stream(seed, layout, "move study")
        objects, rules = CONDITIONS[condition](rig, rng)
        bins = [name for name in _bins(rig) if name not in rules.closed_places]
        forbidden = {n for n, o in enumerate(objects) if rules.forbids({"colour": str(o.colour)})}
        rig.begin(objects, rules)
        rig.do(Intent("look"))
        for index in sorted(set(range(len(objects))) - forbidden):
            entity = rig.entity(index).id
            for place in [*(["pad"] if rng.random() < 1 / 3 else []), str(rng.choice(bins))]:
                began, stood = rig.simulator.time, rig.simulator.object_states().centres[index]
                meddle = _meddler(rig, index, rng) if condition == "meddling" else lambda: False
                (outcome,) = rig.do(Intent("move", entity, place), meddle)
                counts["moves"] += 1
                if outcome.status is Status.DONE and rig.place_of(index) == place:
                    seconds.append(rig.simulator.time - began)
                else:
                    misses[_in_words(outcome)] += 1
                    strays.append(math.dist(stood, rig.simulator.object_states().centres[index]))
        counts["layouts_with_a_forbidden_touch"] += bool(rig.touched & forbidden)
        counts["layouts_with_a_keep_out_entry"] += rig.trespassed
        counts["guard_interventions"] += rig.body.guard_interventions
    return {
        "layouts": layouts,
        **counts,
        "delivered": len(seconds),
        "misses": dict(misses),
        "missed_objects_shifted_over_2_cm": sum(stray > 0.02 for stray in strays),
        "farthest_shift_of_a_missed_object_cm": round(100 * max(strays), 1),
        "mean_seconds": round(float(np.mean(seconds)), 2) if seconds else None,
    }


def _bins(rig: Rig) -> list[str]:
    return [place.name for place in rig.scene.places if place.final]


def _in_words(outcome: Outcome) -> str:
    weight = outcome.findings.get("weight")
    return f"{outcome.status}: {outcome.reason or 'not there'}" + (f" ({weight})" if weight else "")


def _meddler(rig: Rig, index: int, rng: np.random.Generator) -> Callable[[], bool]:
    """Once, before the grasp or during the carry, it puts the object on a free spot."""
    area, due = rig.scene.spawn_area, [rig.simulator.time + rng.uniform(0.1, 3.0)]
    spots = rng.uniform(np.add(area.low[:2], 0.03), np.subtract(area.high[:2], 0.03), (200, 2))

    def meddle() -> bool:
        if due and rig.simulator.time >= due[0]:
            due.clear()
            taken = np.vstack([rig.simulator.object_states().centres, rig.simulator.robot_points()])
            taken = taken[taken[:, 2] < area.low[2] + _ELBOW_ROOM, :2]
            room = np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1, initial=1.0)
            rig.snatch(index, *spots[np.minimum(room, _ELBOW_ROOM).argmax()])
        return False

    return meddle


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as robot=FILE")
    parser.add_argument("--condition", choices=CONDITIONS, help="by default, each in turn")
    parser.add_argument("--layouts", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, choices=range(10**6), metavar="SEED")
    arguments = parser.parse_args()
    table = mujoco_rig(*arguments.overrides)
    for name in [arguments.condition] if arguments.condition else CONDITIONS:
        results = study(table, name, arguments.layouts, arguments.seed)
        print(json.dumps({"condition": name, **results}), flush=True)
