"""Words, facts, verbs and verdicts: taught once, and used after a restart."""

import pytest

from aci_ext.mind.brain.store import BrainStore
from benchmarks.language_study.bench import Table
from benchmarks.talk_study import rules
from tests.mind.goals.desk import PLACES, Desk, cubes
from tests.mind.goals.test_conditions import Workshop
from tests.mind.language.test_orders import SCENE
from tests.mind.lives import awake

STASH = "To stash something means put it on the pad."


def days(*episodes):
    """The desk on the last of them. Each has a new agent, on the same brain."""
    store = BrainStore.in_memory()
    for n, lines in enumerate(episodes, start=1):
        desk = Desk(cubes("red", "blue", "pink"), PLACES, store=store)
        desk.replies = [desk.say(line) for line in lines.split(" | ") if line]
        if n < len(episodes):
            desk.end()
    return desk


def done(desk):
    steps = []
    while tasks := desk.tasks:
        steps.append(" ".join((tasks[0].entity, *tasks[0].places)))
        desk.settle("done")
    return ", ".join(steps)


@pytest.mark.parametrize(
    ("lesson", "order", "expected"),
    [
        ("The blue cube is called a dax.", "Put the dax on the pad.", "blue pad"),
        ("Let's call the pink one Rosa.", "Put Rosa on the pad.", "pink pad"),
        ("A blicket is a red cube.", "Put all blickets on the pad.", "red pad"),
        ("'Crimson' means red.", "Put the crimson cube on the pad.", "red pad"),
        ("Call the right bin the trash.", "Put the red cube in the trash.", "red right_bin"),
        ("The blue one is fragile.", "Put the fragile one on the pad.", "blue pad"),
        (
            "The blue one is fragile. | The red one is fragile.",
            "Put everything except the fragile ones on the pad.",
            "pink pad",
        ),
        ("The blue one is fragile.", "Put everything on the pad.", "red pad, pink pad"),
        (
            "The blue one is fragile. | Put the cubes on the pad. | No.",
            "Put everything on the pad.",
            "red pad, blue pad, pink pad",
        ),
        ("The pink cube is heavy.", "Put the heavy pink cube on the pad.", "pink pad"),
        (STASH, "Stash the red cube and the pink cube.", "red pad, pink pad"),
        ("Yeet means throw.", "Yeet the red cube into the left bin.", "red left_bin"),
        ("To reset means that the red cube is on the pad.", "Please reset.", "red pad"),
        (
            f"{STASH} | To tidy up means stash the pink cube, then put red in the left bin.",
            "Tidy up.",
            "pink pad, red left_bin",
        ),
        (
            f"{STASH} | To wrap up means stash the red cube. | To stash something means weigh it.",
            "Wrap up.",
            "red",
        ),
        ("To fop means weigh the red cube and put it on the pad.", "Don't fop.", ""),
        ("To fop means weigh the red cube. | To fop means fop and fop.", "Fop.", ""),
        ("The blue cube is called a dax. | Forget that.", "Put the dax on the pad.", ""),
        (f"{STASH} | Hello. | Forget how to stash.", "Stash the red cube.", ""),
        ("Put the dax on the pad. | The blue cube.", "Weigh the dax.", "blue"),
        ("Zorp the red cube. | It means put it on the pad.", "Zorp the blue one.", "blue pad"),
        (
            "Call the blue cube the dax. | No, the dax is the red one.",
            "Put the dax on the pad.",
            "red pad",
        ),
        (
            "The red cube is wet. | Forget what I said about the red cube.",
            "Put the wet one on the pad.",
            "",
        ),
        ("This is called a dax. | The pink one.", "Put the dax on the pad.", "pink pad"),
    ],
)
def test_a_lesson_is_used_after_a_restart(lesson, order, expected):
    desk = days(lesson, order)
    assert done(desk) == expected, desk.replies


def test_the_order_that_lacked_a_word_is_carried_out_once_it_is_known():
    desk = days("Zorp the red cube. | It means put it on the pad.")
    assert desk.replies[0] == "I do not know 'zorp'. What does it mean?"
    assert done(desk) == "red pad"


@pytest.mark.parametrize(
    ("lesson", "question", "answer"),
    [
        ("Hi, I'm Ada.", "What is my name?", "Your name is Ada, as operator told me [m1]."),
        ("Remember that I like pink.", "What is my favourite colour?", "You like pink"),
        (STASH, "What does stash mean?", "To stash something means: put it on the pad"),
        ("The blue one is fragile.", "Is the red cube fragile?", "No."),
        ("The blue one is fragile.", "Is the blue cube fragile?", "Yes."),
        ("Hello.", "What is my name?", "I do not know"),
        ("Hello.", "The red cube is blue.", "To me, the red cube is red."),
        ("Hello.", "To fop means wibble the cube.", "I could not follow what 'fop' means."),
    ],
)
def test_it_tells_what_it_was_taught(lesson, question, answer):
    assert days(lesson, question).replies[0].startswith(answer)


def test_a_lesson_is_kept_as_told_with_the_trust_in_its_teacher():
    memory = days("The blue one is fragile.", "").agent.parts.memory
    (node,) = memory.nodes("lesson")
    assert (node.source, node.data) == ("told", {"speaker": "operator", "trust": 0.6})


@pytest.mark.parametrize(
    ("verdict", "rises"), [("No, that was wrong.", False), ("That's right.", True)]
)
def test_a_told_verdict_reaches_the_learner(verdict, rises):
    agent, table = awake(), Table(SCENE)
    table.talk(agent, ["Put the red cube in the left bin."])

    def chance():
        bins = ["left_bin", "middle_bin", "right_bin"]
        return agent.parts.world_model.forecast(table.entities["a"].attributes, bins).right[0]

    before = chance()
    table.talk(agent, [verdict])
    assert (chance() > before) == rises and chance() != before


def test_undo_puts_a_thing_back_unless_it_is_in_a_bin():
    agent, table = awake(), Table(SCENE)
    for line in ("Put the red cube on the pad.", "Undo that."):
        table.talk(agent, [line])
    assert [intent.place for intent in table.handled] == ["pad", None]
    for line in ("Put the red cube in the left bin.", "Undo that."):
        table.talk(agent, [line])
    assert len(table.handled) == 3 and table.replies[-1].startswith("I cannot undo that")


def test_it_asks_for_help_when_stuck_and_tries_again_when_told():
    shop = Workshop("Open the drawer.")
    shop.door.settle(shop.tasks[0], "left")
    assert "Can you help" in shop.say() and not shop.tasks
    shop.say("Try again.")
    assert shop.work() == "open drawer"


RED, CUBE_ON_PAD = ("press", ({"colour": "red"},)), ("put_in", ({"shape": "cube"}, "pad"))


@pytest.mark.parametrize(
    ("words", "steps", "place"),
    [
        ("The red button opens the drawer.", [RED], "drawer"),
        ("Pressing button 2 unlocks the drawer.", [("press", ("button_2",))], "drawer"),
        ("To open the drawer, press the red button.", [RED], "drawer"),
        ("If you push the red button, the left bin will open.", [RED], "left_bin"),
        ("A cube on the pad opens the left bin.", [CUBE_ON_PAD], "left_bin"),
        (
            "The left bin opens when you press the red button and a cube is on the pad.",
            [RED, CUBE_ON_PAD],
            "left_bin",
        ),
        ("The red cube opens the drawer.", [], ""),
        ("The red button opens the drawer. | Forget that.", [], ""),
    ],
)
def test_a_told_rule_becomes_hints_for_the_planner(words, steps, place):
    shop = Workshop(*words.split(" | "))
    hints = shop.agent.parts.world_model.hints.told
    assert [(hint.skill, hint.args) for hint in hints] == steps, shop.replies
    assert all(hint.brings == ("open", place) for hint in hints) and not shop.tasks


def test_a_false_rule_is_overruled_aloud_and_costs_its_teller_trust():
    (day,) = rules.locks(0, "falsely", 1, [])
    assert "I no longer believe it" in day.replies and day.trust < 0.5
