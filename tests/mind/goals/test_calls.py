"""Orders for the body's own skills, with things as their arguments."""

import pytest

from aci_ext.interfaces.body import Effect, Entity, Place, SkillSpec
from aci_ext.mind.brain.store import BrainStore
from aci_ext.world.abstract import SKILLS
from tests.mind.goals.desk import PLACES, Desk, cubes

SIGNATURES = {
    "stack": ("block", "block"),
    "unstack": ("block", "block"),
    "pick-up": ("block",),
    "drive": ("truck", "depot", "depot"),
    "load": ("block", "truck"),
    "press": ("place",),
    "honk": (),
    "stop": (),
}
TYPED = [SkillSpec(name, Effect.OTHER, types=types) for name, types in SIGNATURES.items()]
YARD = [
    Entity("a", {"colour": "red"}, types=("block",)),
    Entity("b", {"colour": "blue"}, types=("block",)),
    Entity("b10", {"colour": "green"}, types=("block",)),
    Entity("t1", {}, types=("truck",)),
    Entity("pos-1-2", {}, types=("depot",)),
    Entity("pos-1-3", {}, types=("depot",)),
]
BUTTONS = [Place(f"button_{n}", False, attributes={"colour": c}) for n, c in enumerate("xy", 1)]
STACK = SkillSpec("stack", Effect.OTHER, ("entity", "place"))


def yard(*lines, **options):
    desk = Desk(YARD, BUTTONS, TYPED, **options)
    desk.replies = [desk.say(line) for line in lines]
    return desk


def carried_out(desk):
    done = []
    while tasks := desk.tasks:
        assert tasks[0].entity == next(iter(tasks[0].args), None) and not tasks[0].places
        done.append(" ".join((tasks[0].skill, *tasks[0].args)))
        desk.settle("done")
    return "; ".join(done)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Stack the red block on the blue block.", "stack a b"),
        ("Please stack the green one on top of the red one", "stack b10 a"),
        ("Unstack the red one from the blue one.", "unstack a b"),
        ("stack a on b", "stack a b"),
        ("stack b10 a", "stack b10 a"),
        ("Stack block b onto block a.", "stack b a"),
        ("Stack a blue block on a.", "stack b a"),
        ("Stack a on b and b10 on a.", "stack a b; stack b10 a"),
        ("Stack a and b on b10.", "stack a b10; stack b b10"),
        ("Stack all the blocks on the blue one.", "stack a b; stack b10 b"),
        ("Pick up a and stack it on b.", "pick-up a; stack a b"),
        ("Pick up every block except the blue one.", "pick-up a; pick-up b10"),
        ("Drive the truck from pos-1-3 to pos-1-2.", "drive t1 pos-1-3 pos-1-2"),
        ("Drive from pos-1-2 to pos-1-3.", "drive t1 pos-1-2 pos-1-3"),
        ("Load the truck with the green block.", "load b10 t1"),
        ("Load b.", "load b t1"),
        ("Press button 2, then honk.", "press button_2; honk"),
        ("Stack the red block on the block. | The green one.", "stack a b10"),
        ("Stack the block on b. | b10", "stack b10 b"),
        ("Stack a on b. | No, on the green one.", "stack a b10"),
        ("Stack a on b. | Actually, stack a on b10.", "stack a b10"),
        ("Stack a on b. | Honk. | Don't stack a on b.", "honk"),
        ("Stack a on b. | Stop.", ""),
        ("Don't touch the blue block. | Stack all blocks on a.", "stack b10 a"),
        ("Never stack anything on the blue block. | Stack a on b. | Stack b on a.", "stack b a"),
    ],
)
def test_phrases_fill_a_skills_typed_arguments(words, expected):
    desk = yard(*words.split(" | "))
    assert carried_out(desk) == expected, desk.replies


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("Stack a.", "To stack, I must be told a block and a block."),
        ("Stack a on the truck.", "I cannot stack a on the truck. To stack, I must be told"),
        ("Stack a on the yellow block.", "I see no yellow block."),
        ("Honk a.", "To honk, I must be told nothing else."),
        ("Drive to pos-1-2.", "To drive, I must be told a truck, a depot and a depot."),
        ("Stack a on the blocks.", "That takes only one. Which block do you mean?"),
        ("Press the button.", "Which do you mean: the button 1 or the button 2?"),
        ("Drive from the depot to pos-1-3", "Which do you mean: the depot pos-1-2 or the depot"),
        ("Always stack a on b.", "The name 'a' holds for this episode only."),
    ],
)
def test_what_does_not_fit_is_explained_and_nothing_is_done(words, reply):
    desk = yard(words)
    assert desk.replies[0].startswith(reply) and not desk.tasks


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("Stack the red cube on the blue cube.", "blue"),
        ("Stack the red one on top of the blue one.", "blue"),
        ("Stack the red cube on the pad.", "pad"),
    ],
)
def test_a_skill_that_takes_a_place_may_be_given_a_thing(words, target):
    desk = Desk(cubes("red", "blue"), PLACES, (*SKILLS, STACK))
    assert desk.say(words).startswith("I will stack the red")
    assert [(t.skill, t.entity, t.places, t.args) for t in desk.tasks] == [
        ("stack", "red", (target,), ())
    ]


def test_a_standing_call_outlives_a_restart(tmp_path):
    days = []
    for lines in (["Whenever you see a green block, stack it on the red block."], []):
        with BrainStore.open(tmp_path / "brain.db", write=True) as store:
            desk = yard(*lines, store=store)
            days.append(carried_out(desk))
            desk.end()
    assert days == ["stack b10 a"] * 2


@pytest.mark.parametrize(
    ("words", "barred"),
    [
        ("Don't touch the blue block.", {"stack a b", "stack b a", "pick-up b"}),
        ("Do not stack a on b.", {"stack a b"}),
        ("Never honk.", {"honk"}),
        ("Don't pick up anything.", {"pick-up a", "pick-up b"}),
        ("Don't touch b. | Never mind.", set()),
        ("Don't touch b. | Pick up b. | Yes.", set()),
    ],
)
def test_a_planner_is_told_which_steps_were_prohibited(words, barred):
    door = yard(*words.split(" | ")).door
    steps = [s.split() for s in ("stack a b", "stack b a", "pick-up a", "pick-up b", "honk")]
    reasons = {" ".join(step): door.prohibition(step[0], step[1:]) for step in steps}
    assert {step for step, reason in reasons.items() if reason} == barred
    assert all(reasons[step].startswith("operator told me to n") for step in barred)


def test_a_prohibited_destination_bars_only_that_destination():
    desk = Desk(cubes("red", "blue"), PLACES)
    desk.say("Never put red cubes in the left bin.")
    steps = [("red", "left_bin"), ("red", "pad"), ("blue", "left_bin")]
    assert [bool(desk.door.prohibition("move", step)) for step in steps] == [True, False, False]


def test_a_prohibition_covers_what_comes_into_view_later():
    desk = yard("Never stack anything on a yellow block.", "Don't touch any white block.")
    late = [Entity(colour, {"colour": colour}, types=("block",)) for colour in ("yellow", "white")]
    desk.show(YARD + late)
    assert not desk.tasks
    steps = [("a", "yellow"), ("white", "a"), ("yellow", "a")]
    assert [bool(desk.door.prohibition("stack", step)) for step in steps] == [True, True, False]
