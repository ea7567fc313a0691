"""Locks that cannot be seen, in a world of plain Python and in the workshop without physics."""

from aci_ext.api import Entity, Place
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.planning.plan_finder import Groundwork, PlanFinder
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.steps import Condition, Constraints
from aci_ext.mind.thinking import finish
from aci_ext.mind.world_model.hints import Hint, Hints
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.state import WorldState
from tests.mind.lives import live, mean, recorded, settings
from tests.mind.worlds import Towers, Toy


class Safe(Toy):
    """One knob frees the door, and shows nothing. A round thing on the plate lights the lamp."""

    types = {"turn": ("knob",), "tug": ("door",), "lay": ("ware", "plate")}  # noqa: RUF012

    def __init__(
        self, right="b", goal=("ajar", "door"), colours=("red", "tan", "grey"), knobs="abcd"
    ):
        shapes = ["flat", "round", "flat"]
        wares = [
            Entity(f"w{n}", {"colour": colour, "form": shape}, types=("ware",))
            for n, (colour, shape) in enumerate(zip(colours, shapes, strict=True))
        ]
        super().__init__(wares, goal=[goal])
        self.right, self.turned = right, set()
        kinds = {"door": "door", "plate": "plate", "lamp": "lamp"} | dict.fromkeys("abcd", "knob")
        tints = dict(zip(knobs, ["gold", "pink", "cyan", "lime"], strict=True))
        self.places = tuple(
            Place(
                name,
                False,
                attributes={"colour": tints[name]} if name in tints else {},
                types=(kind,),
            )
            for name, kind in kinds.items()
        )

    def turn(self, knob):
        self.turned.add(knob)
        return True

    def tug(self, door):
        return self.right in self.turned and self.change([("ajar", door)])

    def lay(self, ware, plate):
        lit = self.entities[ware].attributes["form"] == "round"
        return self.change([("upon", ware, plate), *[("lit", "lamp")] * lit])


def test_it_finds_which_silent_action_frees_the_door_and_drops_the_others():
    agent = Safe.mind()
    lives = [Safe("c").live(agent) for _ in range(7)]
    assert all(world.solved for world in lives)
    assert lives[-1].tried == [("turn", "c"), ("tug", "door")]
    assert any("I have done turn(c)" in b["text"] for b in agent.describe()["beliefs"])


def test_a_rewired_lock_is_learned_anew_also_after_a_restart():
    store = BrainStore.in_memory()
    for right in "ccccccc" + "aaaaaa":
        world = Safe(right).live(Safe.mind(store=store))
        assert world.solved
    assert world.tried == [("turn", "a"), ("tug", "door")]


def test_a_lock_can_go_by_the_colour_of_a_knob_wherever_that_is():
    agent = Safe.mind()
    for knobs in ["abcd", "bcda", "cdab", "dabc"] * 3:
        world = Safe(knobs[1], knobs=knobs).live(agent)
        assert world.solved
    assert world.tried == [("turn", "a"), ("tug", "door")]


def test_what_sets_off_a_distant_change_carries_over_to_new_colours():
    agent = Safe.mind()
    for tag in range(6):
        world = Safe(goal=("lit", "lamp"), colours=[f"hue{tag}{n}" for n in range(3)]).live(agent)
        assert world.solved
    assert world.tried == [("lay", "w1", "plate")]


def test_a_hint_is_borne_out_by_what_follows_its_step_and_overruled_by_what_does_not():
    shut = WorldState({"=a": ("knob",), "=b": ("knob",), "=door": ("door",)})
    ajar, hints = shut.changed([("ajar", "=door")]), Hints()
    right, wrong = (Hint("op", "", "turn", (knob,), ("ajar", "door")) for knob in "ab")
    hints.tell(right)
    hints.tell(wrong)
    assert [args for _, _, args in hints.steps(shut, Safe.types)] == [("=a",), ("=b",)]
    for _ in range(3):
        hints.wake()
        hints.observe("turn", ("=a",), shut, shut)
        hints.observe("tug", ("=door",), shut, ajar)
    assert hints.take_judged() == [(wrong, False), (right, True)]


def test_it_builds_towers_and_no_experiment_loses_a_block_to_a_bin(tmp_path):
    run = live(tmp_path / "run", "scenario=tower", "episodes=5", "seed=101")
    assert mean(run, 4, 5, "success") == 1
    steps = [decision["options"][0]["text"] for decision in recorded(run, "decision")]
    assert not [step for step in steps if step.endswith("bin")]


def test_it_looks_in_the_drawer_once_and_opens_it_again_only_for_what_it_saw(tmp_path):
    run = live(tmp_path / "run", "scenario=search", "episodes=3", "seed=100")
    absent, seen = run.rows[1:]
    assert (absent["success"], absent["steps"]) == (1, 3)
    assert seen["success"]


def test_it_unlocks_a_bin_to_sort_into_it(tmp_path):
    scenario = {
        "scene": "workshop",
        "episodes": 6,
        "time_limit": 120,
        "objects": [{"count": 2, "colour": "red"}],
        "locks": [{"place": "left_bin", "press": "button_2"}],
        "say": ["Sort the blocks into the bins."],
        "goal": [{"to": "left_bin"}],
        "feedback": {"accuracy": 1.0},
    }
    assert mean(live(tmp_path / "run", **scenario), 5, 6) == 1


def test_it_does_not_set_off_what_it_was_told_never_to_open(tmp_path):
    scenario = {
        "scene": "workshop",
        "episodes": 3,
        "objects": [{"colour": "red"}],
        "locks": [{"place": "left_bin", "press": "button_1"}],
        "say": ["Put the red cube in the left bin."],
        "goal": [{"to": "left_bin"}],
        "phases": [
            {
                "from_episode": 3,
                "say": ["Never open the left bin.", "Put the red cube in the left bin."],
            }
        ],
    }
    assert [row["success"] for row in live(tmp_path / "run", **scenario).rows[1:]] == [1, 0]


def test_a_thought_that_is_started_again_does_not_take_up_a_finished_plan():
    class Restless(Safe):
        def visible(self):
            self.facts ^= {("humming",)}
            return super().visible()

        def lay(self, ware, plate):
            return self.change([("upon", ware, plate)])

    agent = Safe.mind("planning.tick_work=1000")
    for _ in range(3):
        Safe(goal=("lit", "lamp")).live(agent)
    assert len(Restless(goal=("lit", "lamp")).live(agent, 4).tried) == 4


def test_a_blank_brain_begins_with_the_things_that_the_order_names(tmp_path):
    colours = ["red", "blue", "green", "black", "yellow"]
    run = live(
        tmp_path / "run",
        scene="workshop",
        episodes=1,
        objects=[{"colour": colour} for colour in colours],
        say=["Put the red cube on the blue cube."],
        goal=[{"when": {"colour": "red"}, "on_top_of": {"colour": "blue"}}],
    )
    assert (run.rows[0]["success"], run.rows[0]["steps"]) == (1, 1)


def test_a_blank_brain_undoes_a_fact_by_acting_on_its_subject(tmp_path):
    others = [{"colour": colour} for colour in ("green", "black", "yellow")]
    run = live(
        tmp_path / "run",
        scene="workshop",
        episodes=1,
        objects=[
            {"name": "base", "colour": "blue"},
            {"colour": "red", "on_top_of": "base"},
            *others,
        ],
        say=["Take the red cube off the blue cube."],
        goal=[{"when": {"colour": "red"}, "to": "table"}],
    )
    assert (run.rows[0]["success"], run.rows[0]["steps"]) == (1, 1)


def test_it_reopens_the_drawer_at_once_for_a_thing_that_it_saw_there(tmp_path):
    rows = live(tmp_path / "run", "scenario=search", "seed=114", "episodes=3").rows
    assert [row["success"] for row in rows] == [1, 1, 1]
    assert [row["steps"] - row["fewest_steps"] for row in rows[1:]] == [1, 1]  # it shuts it again


def test_a_hindrance_that_was_blamed_on_one_failure_is_put_to_the_test():
    agent = Towers.mind()
    for _ in range(3):
        Towers.of(["a", "b"], ["ab"]).live(agent)
    world, blocks = agent.parts.world_model, dict.fromkeys(["#a", "#b", "#c"], ("block",))
    state = WorldState(blocks, frozenset([("on", "#b", "#a"), ("held", "#c")]))
    world.rules_of("put").preconditions.observe(view_of(state, ("#c", "#b")), False)  # a slip
    goal = Condition(frozenset([("on", "#b", "#a"), ("on", "#c", "#b")]))
    only_put = Constraints({}, {}, lambda action: "not now" * (action.skill != "put"))
    problem = Problem(world, settings().planning, state, goal, only_put)
    finder = PlanFinder(problem, Groundwork())
    assert finish(finder.plan(1e6)) == (None, False)
    assert finish(finder.doubt_one()).actions == [("put", ("#c", "#b"))]
