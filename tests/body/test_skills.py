import math

import numpy as np
import pytest

from aci_ext.interfaces.body import Intent, Status
from benchmarks.move_study import study
from tests.body.table import after, block, centre, ended, lay, snatch

DONE = [("move", "done")]


def test_random_objects_reach_their_bins(rig):
    results = study(rig, "plain", layouts=4, seed=7)
    assert results["delivered"] == results["moves"] > 4
    assert results["guard_interventions"] == 0


def test_an_object_that_is_snatched_at_any_moment_is_fetched_again(rig):
    results = study(rig, "meddling", layouts=3, seed=7)
    assert results["delivered"] == results["moves"] > 8


def test_six_large_objects_go_by_the_pad_into_one_bin_within_a_minute(rig):
    spots = [(x, y) for x in (0.33, 0.48) for y in (-0.15, 0.0, 0.15)]
    entities = lay(rig, *(block(x, y, size="large", yaw=x + 9 * y) for x, y in spots))
    for entity in entities:
        for place in ("pad", "middle_bin"):
            assert ended(rig.do(Intent("move", entity, place))) == DONE
    assert rig.simulator.time < 60
    assert [rig.place_of(index) for index in range(6)] == ["middle_bin"] * 6
    rig.do(Intent("look"))
    assert [(e.id, e.place) for e in rig.body.sense().entities] == [
        (entity, "middle_bin") for entity in sorted(entities)
    ]


def test_six_large_objects_fit_on_the_pad_and_come_off_it_again(rig):
    spots = [(x, y) for x in (0.33, 0.48) for y in (-0.15, 0.0, 0.15)]
    entities = lay(rig, *(block(x, y, size="large") for x, y in spots))
    for place in ("pad", "right_bin"):
        for entity in entities:
            assert ended(rig.do(Intent("move", entity, place))) == DONE
        assert [rig.place_of(index) for index in range(6)] == [place] * 6


def test_an_object_comes_out_of_a_bin_on_to_the_table(rig):
    (entity,) = lay(rig, block(0.4, 0.1))
    rig.do(Intent("move", entity, "left_bin"))
    assert rig.entity(0).place == "left_bin"
    assert rig.simulator.object_states().speeds[0] < 0.005
    assert ended(rig.do(Intent("move", entity))) == DONE
    assert rig.place_of(0) is rig.entity(0).place is None
    assert math.dist(rig.entity(0).position, centre(rig, 0)) < 0.004
    assert centre(rig, 0)[2] == pytest.approx(0.0175, abs=0.001)


@pytest.mark.parametrize(
    ("mass", "weight"),
    [(0.02, "light"), (0.25, "light"), (0.35, "medium"), (1.4, "medium"), (1.9, "heavy")],
)
def test_lifting_weighs_and_puts_back(rig, mass, weight):
    (entity,) = lay(rig, block(0.45, -0.1, mass=mass))
    start = centre(rig, 0)
    (outcome,) = rig.do(Intent("lift", entity))
    assert outcome.status is Status.DONE
    assert outcome.findings == {"weight": weight, "mass": pytest.approx(mass, abs=0.01, rel=0.05)}
    assert math.dist(start, centre(rig, 0)) < 0.005


def test_two_kilograms_are_carried(rig):
    (entity,) = lay(rig, block(0.45, -0.1, mass=2.0, shape="cylinder"))
    (outcome,) = rig.do(Intent("move", entity, "left_bin", vigour=1.3))
    assert (outcome.findings["weight"], rig.place_of(0)) == ("heavy", "left_bin")


@pytest.mark.parametrize("skill", ["move", "lift"])
@pytest.mark.parametrize(
    "physics",
    [
        {"mass": 8.0},
        {"mass": 8.0, "size": "large", "shape": "cylinder"},
        {"mass": 3.0},
        {"mass": 50.0},
        {"friction": 0.005},
        {"mass": 1.0, "friction": 0.1, "size": "large"},
    ],
)
def test_what_cannot_be_lifted_fails_once_and_stays_put(rig, skill, physics):
    (entity,) = lay(rig, block(0.45, 0.1, **physics))
    start = centre(rig, 0)
    (outcome,) = rig.do(Intent(skill, entity, "right_bin" if skill == "move" else None))
    assert outcome.status is Status.FAILED
    assert (outcome.findings["weight"] == "heavy") == (physics.get("mass", 0) > 1.5)
    assert rig.simulator.time < 6
    assert math.dist(start, centre(rig, 0)) < 0.01
    assert not rig.simulator.touched_objects()


@pytest.mark.parametrize("shift", [0.012, 0.03, 0.15])
def test_an_object_moved_after_the_look_is_found_again(rig, shift):
    entity, _ = lay(rig, block(0.42, -0.1, yaw=0.0), block(0.32, 0.15))
    snatch(rig, 0, 0.42, -0.1 + shift)
    assert ended(rig.do(Intent("move", entity, "left_bin"))) == DONE
    assert (rig.place_of(0), rig.place_of(1)) == ("left_bin", None)


def test_an_object_lost_on_the_way_is_fetched_again(rig):
    (entity,) = lay(rig, block(0.45, -0.15))
    rig.do(Intent("move", entity, "left_bin"), until=lambda: centre(rig, 0)[1] > 0)
    assert rig.entity(0).held
    snatch(rig, 0, 0.5, -0.05)
    assert ended(rig.carry_on()) == DONE
    assert rig.place_of(0) == "left_bin"


def test_an_object_that_has_gone_blocks_the_skill_and_leaves_the_percept(rig):
    (entity,) = lay(rig, block(0.45, -0.15))
    snatch(rig, 0, -3.0, 3.0)
    (outcome,) = rig.do(Intent("move", entity, "left_bin"))
    assert (outcome.status, outcome.reason) == (Status.BLOCKED, "I cannot find it")
    assert rig.body.sense().entities == ()


@pytest.mark.parametrize(
    ("intent", "reason"),
    [
        (Intent("move", "e1", "pad"), "out of my reach"),
        (Intent("move", "e1", "attic"), "no such place"),
        (Intent("lift", "e9"), "cannot find"),
        (Intent("lift"), "cannot find"),
        (Intent("juggle"), "no such skill"),
    ],
)
def test_the_impossible_is_blocked_with_a_reason(rig, intent, reason):
    lay(rig, block(0.8, 0.25))
    (outcome,) = rig.do(intent)
    assert outcome.status is Status.BLOCKED
    assert reason in outcome.reason


@pytest.mark.parametrize("seconds", np.arange(0.5, 4.0, 0.3).round(1).tolist())
def test_a_halt_at_any_moment_stops_the_arm_and_the_next_order_works(rig, seconds):
    first, second = lay(rig, block(0.45, -0.15), block(0.35, 0.1, "blue"))
    rig.do(Intent("move", first, "left_bin"), until=after(rig, seconds))
    assert ended(rig.do(Intent("hold"))) == [("move", "interrupted"), ("hold", "done")]
    stopped = after(rig, 0.4)
    while not stopped():
        rig.carry_on()
    assert np.abs(rig.simulator.joints().velocity[:7]).max() < 0.02
    assert ended(rig.do(Intent("move", second, "pad"))) == DONE
    assert rig.place_of(1) == "pad"
    assert centre(rig, 0)[2] < 0.025
    assert rig.entity(0).place == rig.place_of(0)
    assert math.dist(rig.entity(0).position, centre(rig, 0)) < 0.005


def test_a_held_object_is_kept_through_a_look_and_sent_elsewhere(rig):
    (entity,) = lay(rig, block(0.45, -0.15))
    rig.do(Intent("move", entity, "left_bin"), until=lambda: centre(rig, 0)[1] > 0)
    rig.do(Intent("hold"))
    rig.do(Intent("look"))
    assert [(e.id, e.held) for e in rig.body.sense().entities] == [(entity, True)]
    assert ended(rig.do(Intent("move", entity, "right_bin"))) == DONE
    assert rig.place_of(0) == "right_bin"


def test_speech_goes_out_beside_a_running_skill(rig):
    (entity,) = lay(rig, block(0.45, -0.15))
    rig.do(Intent("move", entity, "pad"), until=after(rig, 1.0))
    assert ended(rig.do(Intent("speak", text="On my way."))) == DONE
    assert rig.surroundings.said[-1] == "On my way."


def test_vigour_sets_the_speed_within_bounds(rig):
    seconds = {}
    for vigour in (-1.0, 0.5, 1.0, math.nan, 1.3, math.inf):
        (entity,) = lay(rig, block(0.45, 0.15))
        assert ended(rig.do(Intent("move", entity, "pad", vigour=vigour))) == DONE
        assert rig.body.guard_interventions == 0
        seconds[str(vigour)] = rig.simulator.time
    assert seconds["-1.0"] == seconds["0.5"] > seconds["1.0"] == seconds["nan"] > seconds["1.3"]
    assert seconds["1.3"] == seconds["inf"]
