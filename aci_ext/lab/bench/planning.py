"""The shipped planner beside stock pymdp, on the same random problems."""

from importlib.util import find_spec

import numpy as np

from aci_ext.lab.bench.job import Figures, Job, milliseconds
from aci_ext.mind.world_model.efe import PolicyValues, Pomdp, choose_planner

_PROBLEMS = 100
_PLACES, _PROBES = 3, 2


def measure(job: Job) -> Figures:
    rng, timer = np.random.default_rng(job.run_config("unused").seed), job.config.timer
    names = ("fast", "pymdp") if find_spec("pymdp") else ("fast",)
    planners = {name: choose_planner(name) for name in names}
    seconds: dict[str, list[float]] = {name: [] for name in names}
    gap = 0.0
    for _ in range(_PROBLEMS):
        probes = tuple(rng.dirichlet(np.ones(2), _PLACES + 1).T for _ in range(_PROBES))
        pomdp = Pomdp(rng.dirichlet(np.ones(_PLACES + 1)), probes, reliability=0.9)
        values: list[PolicyValues] = []
        for name, planner in planners.items():
            began = timer()
            values.append(planner(pomdp))
            seconds[name].append(timer() - began)
        ours, theirs = values[0], values[-1]
        differences = (ours.pragmatic - theirs.pragmatic, ours.epistemic - theirs.epistemic)
        gap = max(gap, float(np.abs(differences).max()))
    return {
        "planning": {
            "policies": _PLACES * (1 + _PROBES),
            **{f"{name}_ms": milliseconds(seconds[name]) for name in names},
            "largest_difference": gap if "pymdp" in names else None,
        }
    }
