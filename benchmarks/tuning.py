"""Tunes the study's rivals, and what is left when a module is off, for each task apart.

    python -m benchmarks.tuning WORK [--only linear surprise] [--tasks sorting life]

It takes each key in turn, keeps its best value, and writes `configs/tuned.yaml`. The seeds are
from 100, and the published study's from 201. WORK keeps each run's figure, to go on from.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import yaml

from aci_ext.config import compose
from aci_ext.lab.study.design import Reading
from aci_ext.lab.study.life import UNREGULATED
from aci_ext.lab.study.measures import MEASURES
from aci_ext.lab.study.modules import PROVING_GROUNDS
from aci_ext.lab.study.rivals import COMPARED, rival_arm
from aci_ext.lab.study.tuned import TUNED
from aci_ext.run import headless

Grid = Mapping[str, Sequence[object]]  # the search starts from each key's first value

FIRST_SEED = 100
_SORTING: dict[str, Grid] = {
    "tabular": {"retention": (0.85, 0.7, 1), "exploration": (0, 0.5), "prior": (0.1, 0.5)},
    "linear": {"linear_retention": (0.97, 0.85, 0.92, 1), "linear_penalty": (0.3, 0.03, 0.1, 1)},
    "bandit": {
        "bandit_history": (120, 20, 40),
        "bandit_rate": (0.3, 0.1, 1),
        "bandit_passes": (2, 1, 5),
        "bandit_greed": (1000, 30),
    },
}
_PLANNING: dict[str, Grid] = {
    "tabular": {"steps_initial": (0.1, 0, 1), "steps_epsilon": (0, 0.1), "steps_rate": (1, 0.3)},
    "model": {
        "model_by_skill": (True, False),
        "model_novelty": (0.3, 0.03, 1),
        "model_focus": (1, 2),
    },
}
_BY_SCENE: Grid = {"scenes": (True,), "weigh": (True,)}
_LIFE: dict[str, Grid] = {
    "model": {**_BY_SCENE, "retention": (0.9,)},
    "linear": {**_BY_SCENE, "linear_retention": (0.97, 0.93), "linear_penalty": (0.1,)},
    "bandit": {**_BY_SCENE, "bandit_history": (120, 40), "bandit_rate": (0.3,)},
}
_OFF: dict[str, Grid] = {
    "causal": {"memory.recency_episodes": (20, 3), "memory.cases": (10, 5)},
    "surprise": {"world_model.half_life": (4, 1, 2, 10)},
    "identity": {"language.prior_trust": (0.6, 0.8)},
}
_UNREGULATED: Grid = {}


@dataclass(frozen=True)
class Search:
    name: str
    reading: Reading
    grid: Grid
    seeds: int

    @property
    def task(self) -> str:
        return Path(self.reading.arm.scenario).stem


def searches() -> Iterator[Search]:
    def rival(agent: str, scenario: str, grid: Grid, seeds: int) -> Search:
        keys = {f"baseline.{key}": values for key, values in grid.items()}
        return Search(agent, rival_arm(agent, scenario).read(), keys, seeds)

    for scenario, agents in COMPARED.items():
        for agent, grid in (_PLANNING if "model" in agents else _SORTING).items():
            yield rival(agent, scenario, grid, 3 if "model" in agents else 5)
    for agent, grid in _LIFE.items():
        yield rival(agent, "life", grid, 1)
    for module, grid in _OFF.items():
        whole = PROVING_GROUNDS[module]
        yield Search(module, whole.of(whole.arm.without(module)), grid, 3)
    yield Search("unregulated", UNREGULATED.read(), _UNREGULATED, 1)


def best(search: Search, kept: Path) -> list[str]:
    def keys(values: Mapping[str, object]) -> list[str]:
        return [f"{key}={json.dumps(value)}" for key, value in values.items()]

    def worth(values: Mapping[str, object]) -> float:
        seeds = range(FIRST_SEED, FIRST_SEED + search.seeds)
        found = fmean(_figure(search.reading, [*keys(values), f"seed={n}"], kept) for n in seeds)
        print(search.name, search.task, *keys(values), f"{found:.3f}", flush=True)
        return MEASURES[search.reading.measure].sign * found

    chosen = {key: values[0] for key, values in search.grid.items()}
    for key, values in search.grid.items():
        chosen = max((chosen | {key: value} for value in values), key=worth)
    return keys(chosen)


def _figure(reading: Reading, more: Sequence[str], kept: Path) -> float:
    arm = reading.arm
    keys = [f"scenario={arm.scenario}", f"disable=[{','.join(arm.off)}]", *arm.settings, *more]
    keys += ["sim=abstract", f"episodes={arm.episodes or 'null'}"]
    figures = json.loads(kept.read_text()) if kept.exists() else {}
    name = " ".join([reading.measure, Path(arm.scenario).stem, *keys[1:]])
    if name not in figures:
        with tempfile.TemporaryDirectory() as out:
            rows = headless.run(compose([*keys, f"out={out}"]), progress=False, report=False)
        figures[name] = fmean(r[reading.measure] for r in rows[reading.first - 1 : reading.last])
        kept.write_text(json.dumps(figures, indent=1))
    return float(figures[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", help="these rivals or modules")
    parser.add_argument("--tasks", nargs="+", help="these scenarios")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    for search in searches():
        wanted = search.name in (given.only or [search.name])
        if wanted and search.task in (given.tasks or [search.task]):
            keys = best(search, given.work / "figures.json")
            found = yaml.safe_load(TUNED.read_text())
            found.setdefault(search.name, {})[search.task] = keys
            text = yaml.safe_dump(found, default_flow_style=None, width=200)
            TUNED.write_text(f"# Written by `python -m benchmarks.tuning`.\n{text}")


if __name__ == "__main__":
    main()
