"""Scanned household objects, in physics: `python -m benchmarks.household FOLDER`.

FOLDER has `objects.csv` (name, mass_kg) and NAME/textured.obj for each, as the YCB set's scans are
laid out. The object named `bowl` serves as a bin. Every episode is the whole agent's, scored by
the referee.
"""

import argparse
import csv
import json
import tempfile
from pathlib import Path
from typing import Any

import yaml

from aci_ext import api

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
    parser.add_argument("--only", nargs="+", help="objects' names, `sort` or `bowl`")
    parser.add_argument("--out", type=Path, help="keep the runs here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = (arguments.out or Path(scratch)).resolve()
        out.mkdir(parents=True, exist_ok=True)
        study = Study(arguments.folder, out, arguments.overrides)
        special = {"sort": study.sort, "bowl": study.bowl}
        for task in arguments.only or [*(n for n in study.masses if n != "bowl"), *special]:
            print(
                json.dumps(special[task]() if task in special else study.deliver(task)), flush=True
            )


if __name__ == "__main__":
    main()
