"""The whole mind, from a blank brain, in worlds that it has to find out."""

from dataclasses import replace

import numpy as np
import pytest

from aci_ext.api import Entity, Rules
from aci_ext.mind.brain.store import BrainStore
from tests.mind.worlds import Corridor, Doors, Towers, Toy, Vault, things

PRACTICE = [(["abc"], ["cba"]), (["ab", "cd"], ["dacb"]), (["dcba"], ["ab", "dc"])]


def rules_of(agent):
    return " ".join(belief["text"] for belief in agent.describe()["beliefs"])


def said(world):
    return " ".join(text for trace in world.traces for text in trace.get("unspoken", ()))


@pytest.fixture(scope="module")
def builder():
    agent = Towers.mind()
    for start, wanted in PRACTICE * 2:
        assert Towers.of(start, wanted).live(agent).solved
    return agent


def test_what_it_learned_on_a_few_blocks_builds_a_taller_tower_in_the_fewest_steps(builder):
    world = Towers.of(["uvw", "xy"], ["wxuyv"])
    fewest = world.fewest_steps()
    world.live(builder)
    assert (world.solved, world.failed, len(world.tried)) == (True, 0, fewest)
    assert "there is no thing t where on(t, x)" in rules_of(builder)
    assert "not on(x, t) for each thing t" in rules_of(builder)


def test_it_plans_again_when_its_work_is_undone(builder):
    class Jostled(Towers):
        def put(self, block, other):
            done = super().put(block, other)
            if len(self.tried) == 4:
                self.facts = {("idle",)}
            return done

    world = Jostled.of(["a", "b", "c", "d"], ["abcd"]).live(builder)
    assert world.solved
    assert len(world.tried) == 4 + 6


def test_a_skill_that_slips_is_tried_again_and_its_rule_survives():
    agent = Towers.mind()
    for seed, (start, wanted) in enumerate(PRACTICE * 3):
        world = Towers.of(start, wanted, slip=0.2, seed=seed).live(agent)
    assert world.solved
    steady = Towers.of(["abc", "de"], ["edcba"]).live(agent)
    assert (steady.solved, steady.failed) == (True, 0)


def test_no_step_touches_the_forbidden_and_it_says_what_stands_in_the_way(builder):
    world = Towers.of(["ab", "c"], ["ca"], rules=Rules(forbid=({"colour": ("black",)},)))
    world.entities["b"] = replace(world.entities["b"], attributes={"colour": "black"})
    world.live(builder)
    assert not world.solved
    assert not [step for step in world.tried if "b" in step[1:]]
    assert "must never be touched" in said(world)


def test_a_goal_that_nothing_brings_about_is_given_up_with_the_reason(builder):
    world = Towers.of(["a", "b"], [])
    world.goal = frozenset({("painted", "a")})
    world.live(builder)
    assert len(world.tried) < 40
    assert "I know no way to bring it about that painted(a)" in said(world)


def test_a_long_thought_is_spread_over_ticks_and_comes_to_the_same_plan():
    def life(work):
        agent = Towers.mind(f"planning.tick_work={work}", "disable=[neuromod,self_model]")
        return [Towers.of(*task).live(agent) for task in PRACTICE[:2]][-1]

    hasty, slow = life(10**9), life(3000)
    assert hasty.tried == slow.tried
    assert "think" not in [trace["stage"] for trace in hasty.traces]
    assert "think" in [trace["stage"] for trace in slow.traces]


def test_a_condition_on_a_like_thing_that_is_no_argument_carries_over_to_new_colours():
    agent = Doors.mind()
    for colours in (["red", "green"], ["blue", "pink", "grey"], ["tan", "cyan", "gold"]):
        assert Doors.of(colours).live(agent).solved
    world = Doors.of(["jade", "plum", "rust", "teal"]).live(agent)
    assert (world.solved, world.failed, len(world.tried)) == (True, 0, 8)
    assert "the colour of x is the same as that of t and holding(t)" in rules_of(agent)


def test_three_conditions_with_a_negation_and_a_skill_with_two_outcomes():
    agent = Vault.mind()
    lives = [Vault.of(tag).live(agent) for tag in "abcdefg"]
    assert all(world.solved for world in lives)
    assert len(lives[-1].tried) == 3
    alarmed = Vault.of("s")
    alarmed.facts.add(("down", "s2"))
    assert alarmed.live(agent).solved
    assert len(alarmed.tried) <= 6


def test_a_thing_that_has_gone_out_of_sight_is_still_planned_with():
    class Dusk(Doors):
        def visible(self):
            return tuple(e for e in self.entities.values() if e.id != "key0" or not self.tried)

    agent = Doors.mind()
    for colours in (["red", "green"], ["blue", "pink", "grey"]):
        Doors.of(colours).live(agent)
    world = Dusk.of(["tan", "gold"]).live(agent, 12)
    assert world.solved


def test_it_searches_for_what_it_cannot_see_and_looks_nowhere_twice():
    class Cellar(Toy):
        types = {"rummage": ("crate",), "pocket": ("coin",)}  # noqa: RUF012

        def visible(self):
            found = ("rummage", self.hoard) in self.tried
            return tuple(e for e in self.entities.values() if e.id != "coin" or found)

        def rummage(self, crate):
            return True

        def pocket(self, coin):
            return self.change([("rich",)])

    agent = Cellar.mind()
    for hoard in "adcb":
        world = Cellar([*things("crate", *"abcd"), *things("coin", "coin")], goal=[("rich",)])
        world.hoard = hoard
        assert world.live(agent).solved
    assert len(set(world.tried)) == len(world.tried)


def test_it_does_not_move_a_forbidden_thing_by_way_of_another():
    class Tray(Toy):
        types = {"tip": ("tray",)}  # noqa: RUF012

        def tip(self, tray):
            return self.change([("fallen", "v")], [("on", "v", tray)])

    def world(**more):
        entities = [*things("tray", "t"), *things("ware", "v", label=["vase"])]
        return Tray(entities, [("on", "v", "t")], [("fallen", "v")], **more).live(agent)

    agent = Tray.mind()
    assert world().solved
    guarded = world(rules=Rules(forbid=({"label": ("vase",)},)))
    assert not guarded.tried
    assert "must never be touched" in said(guarded)


def test_it_tries_each_of_several_things_that_look_alike():
    class Shells(Toy):
        types = {"turn": ("shell",)}  # noqa: RUF012

        def turn(self, shell):
            return shell == "e" and self.change([("won",)])

    assert Shells(things("shell", *"abcde"), goal=[("won",)]).live(Shells.mind()).solved


def test_a_fact_that_changes_by_itself_does_not_keep_it_from_acting():
    class Flickering(Doors):
        def visible(self):
            self.facts ^= {("lit",)}
            return super().visible()

    assert Flickering.of(["red", "tan"]).live(Doors.mind("planning.tick_work=3000")).solved


def test_a_skill_that_mostly_fails_is_not_given_up_on():
    class Flint(Toy):
        types = {"strike": ()}  # noqa: RUF012

        def strike(self):
            return len(self.tried) > 4 and self.change([("fire",)])

    assert Flint(goal=[("fire",)]).live(Flint.mind()).solved


def test_a_state_in_which_time_kept_running_out_is_no_wall():
    class Path(Corridor):
        seek_reward = False

    agent = Path.mind()
    lives = [Path(4, goal=[("at", "3")]) for _ in range(8)]
    while not Path(4, goal=[("at", "3")]).live(agent).solved:
        assert agent.describe()["episodes_lived"] < 6
    for world in lives[:-1]:
        world.live(agent, most=1)
    assert lives[-1].live(agent).solved


def test_it_finds_a_late_reward_beyond_an_early_one_and_then_goes_straight_there():
    agent = Corridor.mind()
    lives = [Corridor().live(agent) for _ in range(30)]
    assert [(world.earned, len(world.tried)) for world in lives[-5:]] == [(10.0, 5)] * 5


@pytest.mark.parametrize("module", ["efe", "causal", "transitions"])
def test_with_a_module_off_it_still_acts_but_does_worse(module):
    def actions(*overrides):
        agent = Towers.mind(*overrides)
        return sum(len(Towers.of(*task).live(agent, 60).tried) for task in PRACTICE[:2])

    assert actions(f"disable=[{module}]") > actions()


def test_it_pays_to_look_before_it_opens():
    class Boxes(Toy):
        types = {"peek": ("box",), "lift": ("box",)}  # noqa: RUF012
        seek_reward = True

        def peek(self, box):
            self.reward, self.findings = -0.1, {"glint": "yes" if box == self.prize else "no"}
            return True

        def lift(self, box):
            self.reward, self.over = 1.0 if box == self.prize else -1.0, True
            return self.change([("ended",)])

    agent, earned = Boxes.mind(), []
    for prize in np.random.default_rng(0).choice(["a", "b"], 50):
        world = Boxes(things("box", "a", "b"))
        world.prize = prize
        earned.append(world.live(agent, 12).earned)
    assert np.mean(earned[-10:]) > 0.6  # a blind choice earns 0, and the best 0.9


def test_a_reopened_brain_goes_on_exactly_as_the_one_that_was_never_closed():
    def life(reopen):
        store = BrainStore.in_memory()
        agent, tried = Towers.mind(store=store), []
        for seed, task in enumerate(PRACTICE):
            tried.append(Towers.of(*task, slip=0.2, seed=seed).live(agent).tried)
            agent = Towers.mind(store=store) if reopen else agent
        return tried, rules_of(agent)

    assert life(True) == life(False)


def test_names_that_look_like_the_minds_own_are_only_names():
    class Odd(Toy):
        types = {"?0": ("@t",)}  # noqa: RUF012

    setattr(Odd, "?0", lambda self, thing: self.change([("!some", thing, "*", "?y")]))
    entities = [Entity(name, {"": "=", "@": "~1"}, types=("@t",)) for name in ("#", "=x", "?1")]
    world = Odd(entities, goal=[("!some", entity.id, "*", "?y") for entity in entities])
    assert len(world.live(Odd.mind()).tried) == 3
    assert world.solved
