from statistics import fmean

import numpy as np
import pytest

from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.body import Intent, Status
from aci_ext.report.comparison import comparison_document, from_run
from aci_ext.report.folder import RunFolder
from aci_ext.report.page import run_document
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.recap import in_words
from aci_ext.run.resume import compose_run
from tests.support import config

DIAL = "env=tests.world.outside.envs:Dial-v0"


def world_of(*keys):
    world = prepare(config("sim=gymnasium", *keys)).task.build()
    world.reset(np.random.default_rng(0))
    return world


def live(out, *keys):
    return headless.run(config("sim=gymnasium", f"out={out}", *keys), progress=False, report=False)


def test_nested_spaces_become_facts_and_the_last_percept_has_the_last_reward():
    world = world_of(DIAL)
    assert [(s.name, s.types) for s in world.skills] == [(f"action_{n}", ()) for n in (-1, 0, 1)]
    world.act(Intent("action_1"))
    percept = world.sense()
    assert (percept.reward, percept.seek_reward, world.step(0.1)) == (-0.25, True, True)
    assert percept.facts == {
        ("observation.dial", "1"),
        ("observation.rest.0.0", "0"),
        ("observation.rest.0.1", "1"),
        ("observation.rest.1.0.0", "1"),
        ("observation.rest.1.1.0", "7"),
    }
    for skill in ("jump", "action_1", "action_-1"):
        world.act(Intent(skill))
    assert not world.step(0.1)
    last = world.sense()
    statuses = [outcome.status for outcome in last.outcomes]
    assert statuses == [Status.BLOCKED, Status.DONE, Status.INTERRUPTED]
    assert (last.reward, world.score()) == (0.75, 1.0)


@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        (["env=CliffWalking-v1"], 200),
        (["env=CliffWalking-v1", "env_args.max_episode_steps=300"], 300),
        (["env=FrozenLake-v1", "env_args.is_slippery=false", "gymnasium.max_steps=5"], 100),
    ],
)
def test_every_episode_has_a_limit_and_reaching_it_is_no_success(keys, steps):
    world, taken = world_of(*keys), 0
    while world.step(0.1):
        world.act(Intent("action_0"))
        taken += 1
    assert (taken, world.score()) == (steps, 0.0)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ([], "needs env="),
        (["env=FrozenLak-v1"], "Did you mean: `FrozenLake`"),
        (["env=Taxi-v1"], "deprecated"),
        (["env=no_such_module:Lake-v0"], "no_such_module"),
        (["env=CartPole-v1"], "observation is a Box space"),
        (["env=Pendulum-v1"], "Box action space"),
        (
            ["env=FrozenLake-v1", "env_args.slippery=false"],
            "unexpected keyword argument 'slippery'",
        ),
        (["env=FrozenLake-v1", "env_args.map_name=5x5"], "env_args: .*5x5"),
        (["env=FrozenLake-v1", "env_args.max_episode_steps=0"], "1 or more"),
        (["env=FrozenLake-v1", "sim=abstract"], "env needs sim=gymnasium"),
    ],
)
def test_what_it_cannot_take_is_refused_before_anything_is_written(tmp_path, keys, message):
    with pytest.raises(InputError, match=message):
        live(tmp_path / "out", *keys)
    assert not (tmp_path / "out").exists()


def test_a_reward_that_is_no_number_stops_the_run(tmp_path):
    with pytest.raises(AciError, match="reward of nan"):
        live(tmp_path, DIAL, "env_args.prize=nan", "agent=random")


def test_a_run_does_not_resume_with_other_arguments(tmp_path):
    live(tmp_path, "env=FrozenLake-v1", "agent=random", "episodes=1")
    with pytest.raises(InputError, match="FrozenLake"):
        prepare(compose_run([f"out={tmp_path}", "resume=true", "env_args.is_slippery=false"]))


def test_q_learning_crosses_an_open_lake_and_keeps_its_table(tmp_path):
    lake = ("env=FrozenLake-v1", "env_args.desc=[SFF,FHF,FFG]", "env_args.is_slippery=false")
    live(tmp_path / "a", *lake, "agent=tabular", "episodes=40")
    frozen = (f"brain={tmp_path / 'a/brain.db'}", "learn=false")
    rows = live(tmp_path / "b", *lake, "agent=tabular", *frozen)
    assert {(row["reward"], row["actions"]) for row in rows} == {(1, 4)}
    assert fmean(row["reward"] for row in live(tmp_path / "c", *lake, "agent=random")) < 0.5


def test_reports_show_the_return_under_the_environments_name(tmp_path):
    cliff = ("env=CliffWalking-v1", "episodes=10")
    returns = {
        agent: fmean(row["reward"] for row in live(tmp_path / agent, *cliff, f"agent={agent}"))
        for agent in ("random", "tabular")
    }
    assert returns["random"] < returns["tabular"] < -13
    assert f"mean return was {returns['tabular']:.2f}" in in_words(RunFolder(tmp_path / "tabular"))
    assert "mean return" in run_document(tmp_path / "tabular").summary[1]
    page = comparison_document([from_run(tmp_path / agent) for agent in returns])
    best = f"{returns['tabular']:.2f}, with agent=tabular."
    assert page.summary[1] == f"In CliffWalking-v1, the highest mean return is {best}"
