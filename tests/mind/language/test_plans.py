"""Questions about the plan are answered from the recorded decisions, and from nothing else."""

import pytest

from aci_ext.mind.thought import Decision, Option, PlanStep, Source
from tests.mind.goals.test_calls import yard

STEPS = ("unstack b10 from a", "pick-up b", "stack b on a")


def working(obstacle="", role="perform", vetoed=""):
    desk = yard(goal={("on", "b", "a")})
    parts = desk.agent.parts
    parts.context.tick = 1
    desk.memory = parts.memory.note("fact", "It slipped.", {}, source=Source.OBSERVED, keep=True)
    plan = tuple(
        PlanStep(text, f"for purpose {n}", f"rule {n}", (desk.memory,) * (n == 2))
        for n, text in enumerate(STEPS, 1)
    )
    options = [Option(STEPS[0], role, "goal", 1.0, {}, detail={"entity": None})]
    if vetoed:
        options.append(Option("pick-up a", "perform", "goal", 0, {}, (), vetoed, {"entity": None}))
    blocked = obstacle or role == "leave"
    fields = (() if blocked else plan, obstacle, (desk.memory,) * bool(obstacle))
    decision = Decision("d1.1", 1, 0.1, "g1", {}, None, tuple(options), None, (), "x", *fields)
    parts.knowledge.log.add(decision)
    return desk


@pytest.mark.parametrize(
    "question",
    ["What is your plan?", "what will you do next", "What's next?", "How will you do it?"],
)
def test_the_plan_is_given_step_by_step(question):
    desk = working()
    assert desk.say(question) == (
        "My plan to make on(b, a) true, as of 0.1 s in episode 1, has 3 steps [d1.1, g1]. "
        f"Step 1: {STEPS[0]}. Step 2: {STEPS[1]} [{desk.memory}]. Step 3: {STEPS[2]}."
    )


@pytest.mark.parametrize(
    ("question", "number"),
    [
        ("Why that step?", 1),
        ("why step 3", 3),
        ("What is the second step for?", 2),
        ("Why the last step?", 3),
        ("Why will you pick up b?", 2),
        ("Why do you need to stack b on a?", 3),
    ],
)
def test_a_step_is_explained_by_its_purpose_its_rule_and_its_memories(question, number):
    answer = working().say(question)
    assert f"is to {STEPS[number - 1]}. I do it for purpose {number} [d1.1]" in answer
    assert f"I go by this rule: rule {number}." in answer
    assert ("It slipped" in answer) == (number == 2)


@pytest.mark.parametrize("question", ["Why step 4?", "Why step 0?", "Why will you honk?"])
def test_a_step_that_is_not_in_the_plan_is_not_made_up(question):
    assert working().say(question).startswith("There is no such step")


@pytest.mark.parametrize(
    "question",
    [
        "Why can't you?",
        "why are you stuck",
        "Why couldn't you do it?",
        "What is stopping you?",
        "What is your plan?",
    ],
)
def test_an_obstacle_is_given_with_its_evidence(question):
    desk = working("nothing that I know makes a clear")
    answer = desk.say(question)
    assert "I cannot make on(b, a) true, because nothing that I know makes a clear" in answer
    assert f"It slipped (episode 1) [{desk.memory}]" in answer


def test_a_veto_a_stop_and_an_impossible_order_are_reasons_too():
    desk = working(role="leave", vetoed="it must never be touched")
    assert "I cannot pick-up a, because it must never be touched" in desk.say("Why can't you?")
    desk.say("Pick up the yellow block.")
    assert "the yellow block: I see no yellow block [g2]" in desk.say("Why can't you?")
    assert "must never be touched" in desk.say("Why can't you pick up a?")
    desk.say("Stop.")
    assert desk.say("Why are you stuck?").startswith("I was told to stop")
    assert "I see no yellow block" in desk.say("Why couldn't you?")


def test_it_claims_no_obstacle_and_no_plan_that_it_does_not_have():
    assert yard().say("What is your plan?").startswith("I have no plan now")
    assert yard().say("Why can't you?").startswith("I have no record of anything in my way")
    desk = working()
    assert desk.say("Why can't you?").startswith("Nothing is in my way that I know of. My plan")
    desk.show(facts={("on", "b", "a")})
    assert "was fulfilled [g1]. My last plan" in desk.say("What is your plan?")
    desk.show(goal={("on", "a", "b")})
    assert desk.say("What is your plan?").startswith("I have no plan yet to make on(a, b) true")
