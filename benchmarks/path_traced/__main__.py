"""Vision on Mitsuba's pictures: `python -m benchmarks.path_traced FOLDER`.

The objects have shadows and gloss, and a third are textured. Each picture is developed at -1, 0
and +1 stop, in neutral, warm and cool light. The calibration error is the mean gap between
confidence and accuracy, over 15 bins.
"""

import argparse
import json
import math
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from aci_ext.body.vision.objects import DepthVision
from aci_ext.body.vision.places import colour_places
from aci_ext.generators import finish
from aci_ext.interfaces.body import Entity
from aci_ext.interfaces.robot import Frame
from aci_ext.world.optics.tones import develop
from aci_ext.world.raycast.pinhole import Pinhole
from benchmarks.body_rig import mujoco_rig
from benchmarks.naming import Marks
from benchmarks.path_traced.studio import Plate, plate

_SETS = {"tuning": 10, "reported": 18}  # scenes; vision was developed on the first set alone
_TONES = ("srgb", "reinhard", "aces")
# Roughly 4,500 K and 10,000 K, before a camera that is balanced for daylight.
_LIGHTS = {"neutral": (1.0, 1.0, 1.0), "warm": (1.28, 0.94, 0.66), "cool": (0.88, 1.0, 1.35)}
_LEVELS = 2048  # for each unit of light, in the table that develops a picture


def study(folder: Path, name: str) -> dict[str, Any]:
    rig: Any = mujoco_rig()
    camera, vision = rig.simulator.view.camera, DepthVision()
    marks = {key: Marks() for key in ("all", "textured", "places", *_TONES)}
    for number in range(_SETS[name]):
        scene = plate(rig, camera, folder, name, number)
        for tone, frame in _pictures(scene, camera):
            sightings = vision.see(frame)
            for thing in scene.objects:
                near = [s for s in sightings if math.dist(s.bounds.centre, thing["centre"]) < 0.02]
                truth = {key: thing[key] for key in ("colour", "shape", "edge")}
                for key in ("all", tone, *["textured"] * thing["textured"]):
                    marks[key].add(truth, near[0] if near else None)
            for place in finish(colour_places(frame, rig.scene.places)).values():
                seen = Entity(place.name, place.attributes)
                marks["places"].add({"colour": scene.paint.get(place.name)}, seen)
    return {key: each.summary() for key, each in marks.items()}


def _pictures(scene: Plate, camera: Pinhole) -> Iterator[tuple[str, Frame]]:
    for tone, stops, tint in product(_TONES, (-1, 0, 1), _LIGHTS.values()):
        table = develop(np.arange(8 * _LEVELS) / _LEVELS, tone)
        levels = np.rint(scene.light * (2.0**stops * _LEVELS * np.array(tint))).astype(np.intp)
        images = table.take(levels, mode="clip"), scene.depth, scene.instances
        yield tone, Frame(0.0, *images, {}, camera.intrinsics, camera.pose)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the renders are kept between runs")
    parser.add_argument("--set", choices=_SETS, default="reported")
    arguments = parser.parse_args()
    print(json.dumps(study(arguments.folder, arguments.set), indent=2))
