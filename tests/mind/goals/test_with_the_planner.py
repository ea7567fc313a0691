"""Goals and language end to end, in a world of blocks that the agent has had to learn."""

import re
import shutil

import pytest

from aci_ext import api, cli
from tests.mind.goals.blocks import COLOURS, SKILLS, Blocks, practise

KEYS = ["language.embedding_model=null"]
IDS = {colour: name for name, colour in COLOURS.items()}
A_ON_C = [("on", "a", "c")]


@pytest.fixture(scope="module")
def practised(tmp_path_factory):
    brain = tmp_path_factory.mktemp("blocks") / "brain.db"
    with api.open_agent(SKILLS, brain, KEYS) as agent:
        practise(agent)
    return brain


@pytest.fixture
def agent(practised, tmp_path):
    with api.open_agent(SKILLS, shutil.copy(practised, tmp_path), KEYS) as agent:
        yield agent


def test_a_spoken_call_is_planned_for(agent):
    world = Blocks(agent, ["abc"]).run("Stack the red block on the green block.")
    assert world.tried == ["unstack c b", "unstack b a", "stack a c"]
    assert "I chose to stack(the red" in world.ask("Why did you stack the red block?")
    assert "I chose to unstack(the green" in world.ask("Why did you unstack c?")


def test_the_plan_that_it_states_is_the_one_that_it_follows_and_its_sources_can_be_read(agent):
    world = Blocks(agent, ["abc"], A_ON_C)
    while not world.tried:
        world.tick()
    plan, last = agent.answer("What is your plan?"), agent.answer("Why the last step?")
    stated = re.findall(r"Step \d: (\w+)\(the (\w+) object, the (\w+) object\)", plan)
    assert [" ".join(IDS.get(word, word) for word in step) for step in stated] == world.run().tried
    assert "on(a, c), which the goal needs" in last
    cited = set(re.findall(r"\b[bm]\d+", last))
    assert {item[0] for item in cited} == {"b", "m"}
    assert all(f"[{item}]" in agent.answer(f"What is {item}?") for item in cited)


def test_a_prohibition_binds_the_plan_and_is_the_reason_given_later(agent, tmp_path, capsys):
    world = Blocks(agent, ["abc"], A_ON_C).run("Don't touch the blue block.")
    assert not [step for step in world.tried if "b" in step.split()]
    assert "told me to not touch the blue block" in world.ask("Why can't you?")
    world.end()
    Blocks(agent, ["abc"], A_ON_C).run().end()
    for question, answer in [
        ("Why couldn't you do it?", "told me to not touch the blue block"),
        ("Why did you unstack b from a?", "I chose to unstack(the blue"),
        ("What have you learned?", "unstack(block x, block y) works if"),
    ]:
        assert cli.main(["ask", str(tmp_path / "brain.db"), question, "--model", "none"]) == 0
        assert answer in capsys.readouterr().out


def test_stop_halts_a_plan_for_the_worlds_goal_until_told_to_carry_on(agent):
    world = Blocks(agent, ["abc"], A_ON_C).run("Stop!")
    assert not world.tried
    assert world.run("Carry on.").facts >= set(A_ON_C)


def test_an_experiment_is_explained_as_one():
    with api.open_agent(SKILLS, overrides=KEYS) as agent:
        world = Blocks(agent, ["abc"], A_ON_C)
        while not world.tried:
            world.tick()
        assert agent.answer("What is your plan?").startswith("I have no plan that reaches the goal")
        skill, *args = world.tried[0].split()
    assert f"is to {skill}(the {COLOURS[args[0]]} object" in agent.answer("Why that step?")


def test_a_skill_that_takes_a_place_is_sent_the_other_things_id():
    stack = api.SkillSpec("stack", api.Effect.OTHER, ("entity", "place"))
    cubes = tuple(api.Entity(c[0], {"colour": c, "shape": "cube"}) for c in ("red", "blue"))
    cues = api.Cues((api.Speech("operator", "Stack the red cube on the blue cube"),))
    with api.open_agent([stack], overrides=KEYS) as agent:
        agent.wake(1)
        (intent,) = agent.tick(api.Percept(0.0, cubes, cues=cues)).intents
        assert (intent.skill, intent.entity, intent.place) == ("stack", "r", "b")
        done = (api.Outcome(intent, api.Status.DONE),)
        events = [agent.tick(api.Percept(t, cubes, outcomes=done[: t == 1])).trace for t in (1, 2)]
        assert "goal g1 fulfilled" in [e for trace in events for e in trace.get("events", ())]
