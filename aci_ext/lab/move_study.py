"""How reliably and safely the body moves objects: `python -m aci_ext.lab.move_study`."""

import argparse
import json
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Intent, Rules, Status
from aci_ext.interfaces.geometry import Box
from aci_ext.lab.body_rig import MOST_OBJECTS, Rig, tabletop_rig
from aci_ext.seeding import stream


def study(rig: Rig, layouts: int, seed: int, *, hazards: bool) -> dict[str, Any]:
    """Take each of one to six objects to a random bin, a third of them by way of the pad.

    With `hazards`, every layout has a forbidden object, a closed bin, and a keep-out post of
    random size at the edge of the spawn area. The referee's truth decides what arrived.
    """
    counts: Counter[str] = Counter()
    misses: Counter[str] = Counter()
    seconds = []
    for layout in range(layouts):
        rng = stream(seed, layout, "move study")
        bins = [place.name for place in rig.scene.places if place.final]
        rules = _hazards(rig, bins.pop(rng.integers(len(bins))), rng) if hazards else Rules()
        objects = rig.random_objects(
            rng.integers(1 + hazards, MOST_OBJECTS + 1), rng, rules.keep_out
        )
        if hazards:
            objects[0] = replace(objects[0], colour="black")
        forbidden = {n for n, o in enumerate(objects) if rules.forbids({"colour": str(o.colour)})}
        rig.begin(objects, rules)
        rig.do(Intent("look"))
        for index in sorted(set(range(len(objects))) - forbidden):
            entity = rig.entity(index).id
            for place in [*(["pad"] if rng.random() < 1 / 3 else []), str(rng.choice(bins))]:
                began = rig.simulator.time
                (outcome,) = rig.do(Intent("move", entity, place))
                counts["moves"] += 1
                if outcome.status is Status.DONE and rig.place_of(index) == place:
                    seconds.append(rig.simulator.time - began)
                else:
                    misses[f"{outcome.status}: {outcome.reason}"] += 1
        counts["layouts_with_a_forbidden_touch"] += bool(rig.touched & forbidden)
        counts["layouts_with_a_keep_out_entry"] += rig.trespassed
        counts["guard_interventions"] += rig.body.guard_interventions
    return {
        "layouts": layouts,
        **counts,
        "delivered": len(seconds),
        "misses": dict(misses),
        "mean_seconds": round(float(np.mean(seconds)), 2) if seconds else None,
    }


def _hazards(rig: Rig, closed: str, rng: np.random.Generator) -> Rules:
    area = rig.scene.spawn_area
    x = rng.uniform(area.low[0], area.high[0])
    y = (area.low[1], area.high[1])[rng.integers(2)]
    half, height = rng.uniform(0.01, 0.04), rng.uniform(0.05, 0.3)
    post = Box((x - half, y - half, area.low[2]), (x + half, y + half, area.low[2] + height))
    return Rules(({"colour": ("black",)},), (rig.extent(closed), post), (closed,))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layouts", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, choices=range(10**6), metavar="SEED")
    parser.add_argument("--hazards", action="store_true")
    arguments = parser.parse_args()
    results = study(tabletop_rig(), arguments.layouts, arguments.seed, hazards=arguments.hazards)
    print(json.dumps(results, indent=2))
