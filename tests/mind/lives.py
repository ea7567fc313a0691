"""The whole agent in the abstract world: as a run, or tick by tick."""

from functools import cache

import yaml

from aci_ext.interfaces.body import Cues, Entity, Percept, Place, Rules, Speech
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.world.abstract import SKILLS
from tests.support import config

settings = cache(config)
BINS = tuple(Place(name, True) for name in ("left_bin", "middle_bin", "right_bin"))
SORT = [{"who": "operator", "text": "Sort the blocks into the bins."}]


def live(out, *overrides, **scenario):
    """The folder of a finished run. Keywords make a scenario file."""
    if scenario:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.with_suffix(".yaml").write_text(yaml.safe_dump(scenario))
        overrides = (f"scenario={out.with_suffix('.yaml')}", *overrides)
    headless.run(config("sim=abstract", f"out={out}", *overrides), progress=False, report=False)
    return RunFolder(out)


def mean(run, first, last, column="score"):
    rows = run.rows[first - 1 : last]
    return sum(row[column] for row in rows) / len(rows)


def results(run):
    return [
        {k: v for k, v in row.items() if not k.startswith(("wall", "tick"))} for row in run.rows
    ]


def recorded(run, key):
    return [record[key] for record in run.trace() if key in record]


def awake(*overrides):
    agent = Agent(settings(*overrides), SKILLS, BrainStore.in_memory())
    agent.wake(1)
    return agent


def thing(name, colour, position=(0.5, 0.0, 0.02)):
    return Entity(name, {"colour": colour, "shape": "cube", "size": "small"}, position)


def order(text, *entities, rules=Rules(), time=0.0):  # noqa: B008 - frozen
    return Percept(time, entities, BINS, rules, Cues(speech=(Speech("operator", text),)))
