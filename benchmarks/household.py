"""Scanned household objects, in physics: `python -m benchmarks.household FOLDER`.

FOLDER has `objects.csv` (name, mass_kg) and NAME/textured.obj for each, as the YCB set's scans are
laid out. The object named `bowl` serves as a bin. Every episode is the whole agent's, scored by
the referee.
"""

import argparse
import csv
import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import yaml

from aci_ext import api
from aci_ext.interfaces.body import Intent
from aci_ext.world.simulator import ObjectKind, Placement
from benchmarks.body_rig import mujoco_rig

BINS = ["left_bin", "middle_bin", "right_bin"]
SORTED = {"banana": BINS[0], "mug": BINS[1], "lemon": BINS[2], "foam_brick": BINS[0]}
FRUIT = ["lemon", "strawberry", "pear"]
BOWL_SCENE = """#usda 1.0
(
    subLayers = [@tabletop.usda@]
)
over "World"
{{
    over "left_bin" (active = false) {{}}
    def "bowl" (references = @{mesh}@)
    {{
        custom token aci:role = "bin"
        double3 xformOp:translate = (0.43, 0.39, 0.001)
        uniform token[] xformOpOrder = ["xformOp:translate"]
    }}
}}
"""


class Study:
    def __init__(self, folder: Path, out: Path, overrides: list[str]) -> None:
        self._folder, self._out, self._overrides = folder.resolve(), out, overrides
        with (folder / "objects.csv").open(encoding="utf-8-sig") as table:
            self.masses = {row["name"]: float(row["mass_kg"]) for row in csv.DictReader(table)}
        self.objects = [name for name in self.masses if name != "bowl"]

    def deliver(self, name: str) -> dict[str, Any]:
        """Alone, in a random pose, to a random bin."""
        scenario = {"objects": [self._object(name)], "goal": [{"to": BINS}]}
        return self._run(name, scenario | {"say": ["Put {object} in {place}."]})

    def sort(self) -> dict[str, Any]:
        """Four at a time. Only the bins' verdicts tell which belongs where."""
        goal = [{"when": {"label": _label(name)}, "to": place} for name, place in SORTED.items()]
        scenario = {"objects": [*map(self._object, SORTED)], "goal": goal, "time_limit": 90}
        return self._run("sort", scenario | {"say": ["Sort everything into the bins."]})

    def bowl(self) -> dict[str, Any]:
        """One fruit into the bowl."""
        scene = self._out / "bowl.usda"
        scene.write_text(BOWL_SCENE.format(mesh=self._object("bowl")["mesh"]))
        fruit = {"mesh": [self._object(name)["mesh"] for name in FRUIT], "label": FRUIT}
        scenario = {"scene": str(scene), "objects": [fruit], "goal": [{"to": "bowl"}]}
        return self._run("bowl", scenario | {"say": ["Put {object} in {place}."]})

    def steps(self) -> dict[str, Any]:
        """CPU milliseconds of each control step, less the camera's, in one move of each object."""
        kinds = [ObjectKind(usd=Path(self._object(n)["mesh"]), label=n) for n in self.objects]
        rig = mujoco_rig(*self._overrides, pool=dict.fromkeys(kinds, 1))
        control, take_frame, times = rig.body.control, rig.simulator.take_frame, [0.0]

        def timed(call: Callable[[], Any], sign: int) -> Any:
            start, result = time.thread_time(), call()
            times[-1] += sign * 1000 * (time.thread_time() - start)
            times.extend([0.0] * (sign > 0))
            return result

        spot = (*rig.scene.spawn_area.centre[:2], rig.scene.spawn_area.low[2])
        for kind in kinds:
            rig.begin([Placement(kind, spot, 1.0, None, self.masses[kind.label], None)])
            rig.do(Intent("look"))
            with (
                patch.object(rig.body, "control", lambda: timed(control, 1)),
                patch.object(rig.simulator, "take_frame", lambda: timed(take_frame, -1)),
            ):
                rig.do(Intent("move", rig.entity(0).id, BINS[0]))
        p99, worst = np.percentile(times, [99, 100]).round(1).tolist()
        return {"task": "steps", "steps": len(times), "p99_ms": p99, "worst_ms": worst}

    def _object(self, name: str) -> dict[str, Any]:
        mesh = str(self._folder / name / "textured.obj")
        return {"mesh": mesh, "label": _label(name), "mass": self.masses[name]}

    def _run(self, name: str, scenario: dict[str, Any]) -> dict[str, Any]:
        file, out = self._out / f"{name}.yaml", self._out / name
        file.write_text(yaml.safe_dump({"time_limit": 40} | scenario))
        api.run(f"scenario='{file}'", f"out='{out}'", "overwrite=true", *self._overrides)
        with (out / "episodes.csv").open() as table:
            rows = list(csv.DictReader(table))
        scores = [float(row["score"]) for row in rows]
        seconds = sum(float(row["sim_seconds"]) for row in rows) / len(rows)
        return {"task": name, "perfect": scores.count(1), "of": len(scores)} | {
            "mean_seconds": round(seconds, 1),
            "scores": scores,
        }


def _label(name: str) -> str:
    """A leading letter only tells the set's variants apart."""
    return name.removeprefix("a_").replace("_", " ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("overrides", nargs="*", help="such as seed=1 episodes=5 robot=FILE")
    parser.add_argument("--only", nargs="+", help="objects' names, `sort`, `bowl` or `steps`")
    parser.add_argument("--out", type=Path, help="keep the runs here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = (arguments.out or Path(scratch)).resolve()
        out.mkdir(parents=True, exist_ok=True)
        study = Study(arguments.folder, out, arguments.overrides)
        special = {"sort": study.sort, "bowl": study.bowl, "steps": study.steps}
        for task in arguments.only or [*study.objects, *special]:
            print(
                json.dumps(special[task]() if task in special else study.deliver(task)), flush=True
            )


if __name__ == "__main__":
    main()
