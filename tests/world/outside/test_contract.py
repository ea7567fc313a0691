"""What the mind may rely on in any world, and what a user may rely on in any run."""

import math
from dataclasses import replace
from itertools import pairwise

import pytest

from aci_ext import api
from aci_ext.config import compose
from aci_ext.interfaces.body import Effect
from aci_ext.lab.baselines.by_world import random
from aci_ext.plugins import load
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.resume import compose_run
from benchmarks.kill_study import outcome_of
from tests.support import ROOT

DOORS = ROOT / "examples/pddl/doors"
PDDL = ["sim=pddl", f"domain={DOORS}/domain.pddl", f"problems={DOORS}", "pddl.max_actions=40"]
OUTSIDE = {
    "pddl": PDDL,
    "pddl that slips": [*PDDL, "pddl.failure_rate=0.3"],
    "lake": ["sim=gymnasium", "env=FrozenLake-v1"],
    "cliff": ["sim=gymnasium", "env=CliffWalking-v1", "gymnasium.max_steps=30"],
    "blackjack": ["sim=gymnasium", "env=Blackjack-v1"],
    "dial": ["sim=gymnasium", "env=tests.world.outside.envs:Dial-v0"],
}
WORLDS = OUTSIDE | {
    "t-maze": [f"sim={ROOT}/examples/tmaze/world.py:TMaze"],
    "abstract": ["sim=abstract", "scenario=sorting"],
}
every_world = pytest.mark.parametrize("world", WORLDS)
outside_worlds = pytest.mark.parametrize("world", OUTSIDE)


class Spy:
    """The random baseline, which keeps each episode's percepts and intents."""

    pause = 0  # ticks that it lets pass before each of its own

    def __init__(self, config, skills, store):
        self.mind = random(config, skills, store)
        Spy.skills, Spy.episodes = skills, []

    def wake(self, life_episode):
        self.mind.wake(life_episode)
        self.episodes.append([])

    def tick(self, percept):
        ticks = self.episodes[-1]
        tick = self.mind.tick(replace(percept, busy=True) if self.pausing(ticks) else percept)
        ticks.append((percept, tick.intents))
        return tick

    def pausing(self, ticks):
        return len(ticks) % (self.pause + 1) < self.pause

    def sleep(self):
        self.mind.sleep()

    def save(self, record):
        self.mind.save(record)

    def work_done(self):
        return {}

    def describe(self):
        return self.mind.describe()

    def close(self):
        self.mind.close()


class SlowSpy(Spy):
    pause = 3


def live(out, world, *more, agent=f"{__file__}:Spy"):
    keys = [*WORLDS[world], f"agent={agent}", "episodes=4", "device=cpu", f"out={out}", *more]
    return headless.run(compose(keys), progress=False, report=False)


def spied(out, world, *more, spy="Spy"):
    rows = live(out, world, *more, agent=f"{__file__}:{spy}")
    seen = load(f"{__file__}:Spy", "agent")
    return rows, seen.skills, seen.episodes


@every_world
def test_percepts_are_well_formed_and_each_intent_gets_one_outcome(tmp_path, world):
    rows, skills, episodes = spied(tmp_path, world)
    assert len({skill.name for skill in skills}) == len(skills)
    speaking = {skill.name for skill in skills if skill.effect is Effect.SPEAK}
    for row, ticks in zip(rows, episodes, strict=True):
        percepts = [percept for percept, _ in ticks]
        assert percepts[0].time == 0
        assert not percepts[0].outcomes
        assert all(a.time < b.time for a, b in pairwise(percepts))
        for percept in percepts:
            names = [each.id for each in percept.entities] + [p.name for p in percept.places]
            assert len(set(names)) == len(names)
            assert math.isfinite(percept.reward)
            facts = percept.facts | percept.goal | percept.goal_not
            assert all(type(word) is str for fact in facts for word in fact)
        sent = [each for _, intents in ticks[:-1] for each in intents if each.skill not in speaking]
        assert sent
        assert [outcome.intent for p in percepts for outcome in p.outcomes] == sent
        verdicts = sum(1 if told.accepted else -1 for p in percepts for told in p.cues.feedback)
        assert row["reward"] == sum(percept.reward for percept in percepts) + verdicts
        assert 0 <= row["score"] <= 1
    assert RunFolder(tmp_path).rows == rows


@every_world
def test_a_seed_repeats_and_a_resumed_run_is_the_unbroken_one(tmp_path, world):
    live(tmp_path / "whole", world, agent="random")
    live(tmp_path / "parts", world, "episodes=1", agent="random")
    rest = compose_run([f"out={tmp_path / 'parts'}", "resume=true", "episodes=4"])
    headless.run(rest, progress=False, report=False)
    assert outcome_of(tmp_path / "parts") == outcome_of(tmp_path / "whole")
    seen = [list(spied(tmp_path / str(seed), world, f"seed={seed}")[2]) for seed in (0, 1)]
    assert seen[0] != seen[1]


@outside_worlds
def test_the_world_waits_while_the_agent_thinks(tmp_path, world):
    quick, _, _ = spied(tmp_path / "quick", world)
    slow, _, episodes = spied(tmp_path / "slow", world, spy="SlowSpy")
    for column in ("actions", "failed_actions", "reward", "score"):
        assert [row[column] for row in slow] == [row[column] for row in quick]
    for ticks in episodes:
        for (before, intents), (after, _) in pairwise(ticks):
            assert len(after.outcomes) == len(intents)
            assert after.entities is before.entities
            assert intents or (after.facts is before.facts and after.reward == 0)


@outside_worlds
def test_an_agent_that_never_acts_runs_out_of_ticks(tmp_path, world):
    _, _, episodes = spied(
        tmp_path, world, "pddl.max_ticks=2", "gymnasium.max_ticks=2", spy="SlowSpy"
    )
    assert [len(ticks) for ticks in episodes] == [3] * 4


@pytest.mark.parametrize("world", ["pddl", "lake"])
def test_the_whole_mind_lives_there_and_gets_a_report(tmp_path, world):
    run = api.run(*WORLDS[world], "episodes=2", "device=cpu", f"out={tmp_path}")
    assert [row["simulator"] for row in run.rows] == [run.summary["config"]["sim"]] * 2
    assert run.summary["scenario"] in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("agent", ["ideal", "pymdp"])
def test_a_baseline_that_cannot_act_there_says_so(tmp_path, agent):
    with pytest.raises(api.InputError, match="agent=random"):
        live(tmp_path / "out", "pddl", agent=agent)
    assert not (tmp_path / "out").exists()
