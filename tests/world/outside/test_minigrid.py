import json
import re
from random import Random

import numpy as np
import pytest

from aci_ext.config import compose
from aci_ext.interfaces.body import Intent
from aci_ext.lab.baselines.stepwise import of_type
from aci_ext.run import headless
from aci_ext.world.outside.config import GymnasiumConfig
from aci_ext.world.outside.gymnasium_world import open_environment


def begun(level, seed=0):
    world = open_environment(level, {}, GymnasiumConfig(1, 1))
    world.reset(np.random.default_rng(seed))
    return world


@pytest.mark.parametrize("level", ["MiniGrid-ObstructedMaze-1Dlhb-v0", "BabyAI-PutNextLocal-v0"])
def test_its_own_map_agrees_with_the_true_grid_whatever_it_does(level):
    world, rng, worked = begun(level), Random(0), set()
    truth, known = world._env.unwrapped, world._map
    origin = np.array(truth.agent_pos)
    for _ in range(250):
        percept, skill = world.sense(), rng.choice(world.skills)
        worked |= {each.intent.skill for each in percept.outcomes if each.status == "done"}
        pools = [of_type(percept, kind) for kind in skill.types]
        if all(pools) and not world.ended:
            world.act(Intent(skill.name, args=tuple(map(rng.choice, pools))))
        assert tuple(origin + known.cell) == tuple(truth.agent_pos)
        assert bool(known.carried) == bool(truth.carrying)
        for cell in known.ground:
            real, thing = truth.grid.get(*(origin + cell)), known.at.get(cell)
            expected = (real.type, real.color) if real and real.type != "wall" else None
            assert (thing and (thing.kind, thing.colour)) == expected
    assert worked >= {"approach", "grab", "drop_next_to"}


def test_the_body_neither_sees_through_a_door_nor_opens_it_unasked():
    world = begun("MiniGrid-UnlockPickup-v0")
    assert world.sense().cues.speech[0].text.startswith("pick up the")

    def do(skill, kind):
        world.act(Intent(skill, args=(of_type(world.sense(), kind)[0],)))
        return world.sense().outcomes[0].status

    while do("explore", "area") == "done":
        pass
    percept = world.sense()
    assert (percept.cues.speech, of_type(percept, "box")) == ((), [])
    assert ("in_the_way", *of_type(percept, "door"), *of_type(percept, "area")) in percept.facts
    assert [do("toggle", "door"), do("grab", "door"), do("explore", "key")] == [
        "failed",
        "failed",
        "blocked",
    ]
    assert [do("grab", "key"), do("toggle", "door")] == ["done", "done"]


def test_the_mind_learns_from_a_mission_in_words_to_unlock_a_door(tmp_path):
    keys = ["sim=gymnasium", "env=MiniGrid-Unlock-v0", "episodes=8", f"out={tmp_path}"]
    rows = headless.run(compose([*keys, "outputs.trace=false"]), progress=False, report=False)
    assert all(row["success"] for row in rows[-3:])
    assert min(row["steps"] for row in rows[-3:]) <= 4 < rows[0]["steps"]


def lived(level, episodes, out, *keys):
    """Each episode's row, and then all that it believes."""
    given = ["sim=gymnasium", f"env={level}", f"episodes={episodes}", f"out={out}", *keys]
    given += ["outputs.trace=false", "gymnasium.max_ticks=200"]
    rows = headless.run(compose(given), progress=False, report=False)
    beliefs = json.loads((out / "summary.json").read_text())["knowledge"]["beliefs"]
    return rows, " ".join(each["text"] for each in beliefs)


def test_it_learns_that_a_box_holds_something_and_uses_what_it_finds(tmp_path):
    rows, beliefs = lived("BabyAI-KeyInBox-v0", 5, tmp_path)
    assert all(row["success"] for row in rows[-2:])
    assert re.search(r"Doing toggle\(x\) while [^.]*x is a box[^.]* brings something new", beliefs)


def test_what_it_learns_of_keys_follows_the_worlds_wiring(tmp_path):
    level = "benchmarks.minigrid_keys:ThreeKeys-v0"
    rows, beliefs = lived(level, 8, tmp_path, "env_args.wiring=master")
    assert all(row["success"] and not row["failed_actions"] for row in rows[-2:])
    assert "the colour of t is green and carried(t)" in beliefs


def test_it_searches_room_after_room_with_little_thought(tmp_path):
    rows, _ = lived("BabyAI-GoTo-v0", 5, tmp_path)
    assert all(row["success"] for row in rows[-3:])
    assert max(row["steps"] for row in rows[-3:]) > 10


def test_a_kind_of_thing_is_understood_before_one_has_been_seen(tmp_path):
    rows, _ = lived("BabyAI-PickupLoc-v0", 2, tmp_path)  # the second is "pick up a key"
    assert rows[1]["success"]


def test_a_false_way_past_a_door_does_not_keep_it_from_trying_others(tmp_path):
    """With this seed it first believes that the door could be carried off."""
    rows, _ = lived("MiniGrid-ObstructedMaze-1Dlh-v0", 3, tmp_path, "seed=2")
    assert rows[-1]["success"]
