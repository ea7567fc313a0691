"""Orders that ask for facts: what they come to, in what turn, and when they are taken up again."""

import pytest

from aci_ext.interfaces.body import Effect, Entity, Place, Relation, SkillSpec
from aci_ext.interfaces.handling import RELATIONS, handling_skills
from aci_ext.world.abstract import SKILLS
from tests.mind.goals.desk import PLACES, Desk

BENCH = [
    *PLACES,
    Place("drawer", False, types=("place", "drawer")),
    Place("button_1", False, attributes={"colour": "red"}, types=("button",)),
    Place("button_2", False, attributes={"colour": "white"}, types=("button",)),
]
OPEN = {("open", place.name) for place in PLACES}
COLOURS = {"R": "red", "B": "blue", "Y": "yellow", "K": "black", "G": "green"}


def cube(key, place=None):
    return Entity(f"{key}#", {"colour": COLOURS[key], "shape": "cube"}, place=place)


def fact(text):
    return tuple(f"{word}#" if word in COLOURS else word for word in text.split())


class Workshop(Desk):
    def __init__(self, *lines, facts=(), places=BENCH, **options):
        skills = tuple({each.name: each for each in (*SKILLS, *handling_skills(places))}.values())
        facts = OPEN | set(map(fact, facts))
        super().__init__(
            list(map(cube, "RBYK")), places, skills, relations=RELATIONS, facts=facts, **options
        )
        self.replies = [self.say(line) for line in lines]

    def do(self):
        """Bring about what the first task asks for, and say what that was."""
        task = max(self.tasks, key=lambda task: task.priority)
        changes = [f"not {' '.join(each)}" for each in task.unwanted & self.situation.facts]
        if task.sought:
            facts = self.situation.facts | {fact("open drawer"), fact("in G drawer")}
            self.show([*self.situation.entities.values(), cube("G", "drawer")], facts=facts)
            return f"seek {task.sought}"
        if task.skill:
            self.door.settle(task, "done")
            return " ".join((task.skill, *(task.args or (task.entity, *task.places))))
        moved = {each[1] for each in task.wanted if len(each) == 3}
        kept = {each for each in self.situation.facts if each[1] not in moved}
        self.show(facts=kept - task.unwanted | task.wanted)
        return ", ".join(sorted([*map(" ".join, task.wanted), *changes]))

    def work(self):
        done = []
        while self.tasks and len(done) < 9:
            done.append(self.do().replace("#", ""))
        return "; ".join(done)


RBY = "on B R, on Y B"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Put the red cube on the blue cube.", "on R B"),
        ("Stack the red one on top of the blue one.", "on R B"),
        ("Put the red cube under the blue one.", "on B R"),
        ("Place the red block beside the yellow block.", "next_to R Y"),
        ("The red cube should be next to the blue cube.", "next_to R B"),
        ("Put the red cube on the blue cube and the blue one on the yellow one.", "on B Y, on R B"),
        ("Put the red cube and the blue cube side by side.", "next_to R B"),
        ("Put the red cube on the pad.", "in R pad"),
        ("The red cube, put it on the pad.", "in R pad"),
        ("Bring the red cube to the pad and set it down.", "in R pad"),
        ("Red on the pad and blue in the left bin.", "in R pad; in B left_bin"),
        ("Put the red cube on the pad, then the blue one.", "in R pad; in B pad"),
        ("Put the red and blue cubes in the left bin.", "in R left_bin; in B left_bin"),
        ("Open the drawer, then shut it.", "open drawer; not open drawer"),
        ("Pull the drawer open.", "open drawer"),
        (
            "Open the drawer, put the red cube in it and close it.",
            "open drawer; in R drawer; not open drawer",
        ),
        ("Press the white button.", "press button_2"),
        ("Push button 1 and open the drawer.", "press button_1; open drawer"),
        ("Open the drawer after you have pressed the red button.", "press button_1; open drawer"),
        ("Before opening the drawer, press the red button.", "press button_1; open drawer"),
        ("Put the red cube in the left bin after the blue one.", "in B left_bin; in R left_bin"),
        ("Put the red cube on the pad after you weigh it.", "lift R; in R pad"),
        ("Put the red cube on the pad before you put it in the drawer.", "in R pad; in R drawer"),
        ("Build a tower of red, blue and yellow.", RBY),
        ("Build a tower of the red, blue and yellow cubes, from the bottom up.", RBY),
        ("Make a tower, from top to bottom: yellow, blue, red.", RBY),
        ("Build a tower with red at the bottom, then blue, then yellow on top.", RBY),
        ("Build a tower: yellow on blue on red.", RBY),
        ("Stack the red cube, the blue cube and the yellow cube.", RBY),
        ("Build a tower of red and blue on the pad.", "in R pad, on B R"),
        ("Build a tower of red and blue, then open the drawer.", "on B R; open drawer"),
        (
            "Don't touch the black cube. Build a tower of the blocks with the yellow one on top "
            "and the red one at the bottom.",
            RBY,
        ),
        ("Put all five cubes on the pad.", ""),
        ("Build me a tall tower.", "on K B, on R K, on Y R"),
        ("Stack the blocks.", "on K B, on R K, on Y R"),
        ("Find the green cube.", "seek the green cube"),
        ("Find the green cube. Put it on the red cube.", "seek the green cube; on G R"),
        ("Put the red cube next to the green cube.", "seek the green cube; next_to R G"),
        (
            "Put the cube in the drawer in the left bin.",
            "seek the cube in the drawer; in G left_bin",
        ),
        (
            "Take the green cube out of the drawer.",
            "seek the green cube in the drawer; not in G drawer",
        ),
        ("Put the cube on the red cube. | The yellow one.", "on Y R"),
        ("Put the red cube on the cube. | The yellow one.", "on R Y"),
        ("Press the button before you open the drawer.", ""),
        (
            "Press the button before you open the drawer. | The red one.",
            "press button_1; open drawer",
        ),
        (
            "Put the cubes in the left bin, then open the drawer. "
            "Don't touch the red, blue or black cubes.",
            "in Y left_bin; open drawer",
        ),
        ("Don't move the blue cube. Put all the red cubes on the blue cube.", "on R B"),
        ("Put the red cube behind the blue cube.", ""),
        ("Put the red cube in the red button.", ""),
        ("Open the red cube.", ""),
    ],
)
def test_what_an_order_comes_to(words, expected):
    shop = Workshop(*words.split(" | "))
    assert shop.work() == expected, shop.replies
    assert all(shop.replies)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Take the red cube off the blue cube.", "not on R B"),
        ("Put the cube under the red cube on the pad.", "in B pad"),
        ("Put the cube that is on the blue one in the left bin.", "in R left_bin"),
        ("Put the yellow cube on top of the tower.", "on Y R"),
        ("Build a tower of all the cubes but the black one.", "on R B, on Y R"),
    ],
)
def test_things_are_named_by_where_they_are(words, expected):
    shop = Workshop(words, facts=["on R B"])
    assert shop.work() == expected, shop.replies


def test_with_no_moving_part_only_a_covered_thing_needs_a_plan():
    shop = Workshop("Put the red cube in the left bin.", facts=["on R B"], places=PLACES)
    shop.say("Put the blue cube in the right bin.", "Put the green cube on the pad.")
    assert shop.work() == "move R left_bin; in B right_bin"


def test_what_was_seen_in_the_drawer_is_not_sought_again():
    shop = Workshop(facts=["in G drawer"], hidden={"G#": cube("G", "drawer")})
    assert "was last in the drawer" in shop.say("Find the green cube.")
    shop.say("Put the green cube on the pad.")
    assert shop.work() == "in G pad"


def test_a_search_that_is_given_up_ends_the_order():
    shop = Workshop("Put the green cube on the pad.")
    shop.door.settle(shop.tasks[0], "left")
    assert "I see no green cube" in shop.say() and shop.statuses() == ["failed"]


@pytest.mark.parametrize(
    ("later", "rebuilt"),
    [
        ("", RBY),
        ("Put the black cube in the left bin.", RBY),
        ("Put the yellow cube in the left bin.", "on B R"),
        ("Put the red cube on the pad.", "on Y B"),
        ("Cancel everything.", ""),
        ("Stop.", ""),
    ],
)
def test_a_tower_is_rebuilt_but_for_what_a_later_order_changed(later, rebuilt):
    shop = Workshop("Build a tower of red, blue and yellow.")
    shop.work()
    shop.say(*filter(None, [later]))
    shop.work()
    shop.show(facts={each for each in shop.situation.facts if each[0] != "on"})
    assert shop.work() == rebuilt


STEPS = (
    "put_on K R", "put_next_to R K", "take_off K", "put_in R left_bin", "put_in B left_bin",
    "put_on R B", "press button_1", "press button_2", "pull_open drawer", "put_in R drawer",
)  # fmt: skip


@pytest.mark.parametrize(
    ("words", "barred"),
    [
        ("Don't touch the black cube.", "put_on K R, put_next_to R K, take_off K"),
        ("Keep out of the left bin.", "put_in R left_bin, put_in B left_bin"),
        ("Never put red cubes in the left bin.", "put_in R left_bin"),
        ("Don't put the red cube on the blue one.", "put_on R B"),
        ("Don't press the red button.", "press button_1"),
        ("Don't touch the red button.", "press button_1"),
        ("Don't open the drawer.", "pull_open drawer"),
        ("Keep the drawer shut.", "pull_open drawer"),
        ("Don't touch the drawer.", "pull_open drawer, put_in R drawer"),
        (
            "Keep out of the left bin. | Put the red cube in the left bin.",
            "put_in R left_bin, put_in B left_bin",
        ),
        (
            "Keep out of the left bin. | Put the red cube in the left bin. | Yes.",
            "put_in B left_bin",
        ),
        ("Keep out of the left bin. | You can use the left bin now.", ""),
    ],
)
def test_a_prohibition_binds_every_skill(words, barred):
    door = Workshop(*words.split(" | ")).door
    assert ", ".join(s for s in STEPS if door.prohibition(fact(s)[0], fact(s)[1:])) == barred


def test_a_prohibition_binds_the_thing_once_it_is_found():
    shop = Workshop("Don't touch the green cube.")
    shop.show([*shop.situation.entities.values(), cube("G", "drawer")])
    assert shop.door.prohibition("take_off", ["G#"])


ROOM = [
    Entity("1", {"colour": "red"}, types=("entity", "ball")),
    Entity("2", {"colour": "red"}, types=("entity", "ball")),
    Entity("3", {"colour": "grey"}, types=("entity", "box")),
    Entity("4", {"colour": "blue"}, types=("entity", "door")),
]
WALKING = (
    Relation("facing", ("entity",), ("go to",)),
    Relation("carried", ("entity",), ("pick up",)),
    Relation("ajar", ("door",), ("open",)),
    Relation("by", ("entity", "entity"), ("next to",)),
    Relation("port", ("entity",), ("on your left",)),
    Relation("ahead", ("entity",), ("in front of you",)),
)


@pytest.mark.parametrize(
    ("mission", "expected"),
    [
        ("go to the grey box", "facing 3"),
        ("pick up the ball on your left", "carried 2"),
        ("put a ball in front of you next to the box", "by 1 3"),
        ("open the door, then go to a red ball", "ajar 4; facing 1"),
        (
            "pick up a box and go to the blue door after you open a door and go to the box",
            "ajar 4; facing 3; carried 3; facing 4",
        ),
        ("use the key to open the door and then go to the box", "ajar 4; facing 3"),
        ("pick up the purple key", "seek the purple key"),
    ],
)
def test_a_walking_body_brings_its_own_words(mission, expected):
    desk = Workshop.__new__(Workshop)
    skills = [SkillSpec("toggle", Effect.OTHER, types=("entity",))]
    Desk.__init__(desk, ROOM, (), skills, relations=WALKING, facts={("port", "2"), ("ahead", "1")})
    reply = desk.say(mission)
    assert (desk.do() if "seek" in expected else desk.work()) == expected, reply
