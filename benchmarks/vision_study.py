"""How well vision names and places objects: `python -m benchmarks.vision_study`."""

import argparse
import json
import math
from collections import Counter
from typing import Any

import numpy as np

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Intent
from aci_ext.seeding import stream
from benchmarks.body_rig import MOST_OBJECTS, Rig, mujoco_rig


def study(rig: Rig, objects: int, seed: int) -> dict[str, Any]:
    """Look at random layouts with painted places. An object that is not seen counts as wrong."""
    right: Counter[str] = Counter()
    errors: list[float] = []
    colours: Counter[str] = Counter()
    layouts = 0
    while len(errors) < objects:
        rng = stream(seed, layouts, "vision study")
        layouts += 1
        placements = rig.random_objects(min(MOST_OBJECTS, objects - len(errors)), rng)
        paint = {
            place.name: str(rng.choice(list(COLOURS)))
            for place in rig.scene.places
            if rng.random() < 0.7
        }
        rig.begin(placements, paint=paint)
        rig.do(Intent("look"))
        for place in rig.body.sense().places:
            right["places"] += place.attributes.get("colour") == paint.get(place.name)
        for index, centre in enumerate(rig.simulator.object_states().centres):
            entity, true = rig.entity(index), placements[index]
            errors.append(math.dist(entity.position or (math.inf,) * 3, centre))
            names = {"colour": true.colour, "shape": true.kind.shape, "size": true.kind.size}
            right["objects"] += errors[-1] < 0.02 and qualities(entity.attributes) == names
            colours[str(true.colour)] += 1
    return {
        "objects": objects,
        "colours": dict(sorted(colours.items())),
        "named_rightly": right["objects"] / objects,
        "within_5_mm": float(np.mean(np.array(errors) <= 0.005)),
        "median_error_mm": round(1000 * float(np.median(errors)), 2),
        "worst_error_mm": round(1000 * max(errors), 2),
        "places_named_rightly": right["places"] / (layouts * len(rig.scene.places)),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=500, choices=range(1, 100_001), metavar="N")
    parser.add_argument("--seed", type=int, default=0, choices=range(10**6), metavar="SEED")
    arguments = parser.parse_args()
    print(json.dumps(study(mujoco_rig(), arguments.objects, arguments.seed), indent=2))
