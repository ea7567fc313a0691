"""Stacking, pressing and opening, judged by the simulator's true state."""

from dataclasses import replace

import pytest

from aci_ext.body.vision.objects import DepthVision, Sighting
from aci_ext.interfaces.body import Intent, Rules, Status
from benchmarks.body_rig import Rig, mujoco_rig
from benchmarks.handling_trial import Trial
from tests.body.table import after, block, centre

DONE, FAILED, BLOCKED = Status.DONE, Status.FAILED, Status.BLOCKED
NO_BLACK = Rules(({"colour": ("black",)},))
HARMLESS = {"percepts", "done", "failed", "blocked"}


class Plain:
    """As a user of the first release might write it: no confidences, and blind to white."""

    def see(self, frame):
        seen = [each for each in DepthVision().see(frame) if each.attributes["colour"] != "white"]
        return [Sighting(each.attributes, each.bounds) for each in seen]


@pytest.fixture(scope="module")
def workshop():
    pytest.importorskip("mujoco")
    return mujoco_rig(scene_name="workshop")


@pytest.fixture
def trial(workshop):
    """After each skill it compares the facts, the ids and the outcome with the truth."""
    trial = Trial(workshop)
    yield trial
    assert set(+trial.counts) <= HARMLESS


def up(thing, z):
    return replace(thing, position=(*thing.position[:2], z))


def stack(x, y, *colours):
    return [up(block(x, y, colour), 0.035 * n) for n, colour in enumerate(colours)]


def in_drawer(trial, colour):
    inside = trial.rig.extent("drawer")
    return up(block(*inside.centre[:2], colour, yaw=0.0), inside.low[2])


def facts(trial, name):
    return {fact for fact in trial.rig.body.sense().facts if fact[0] == name}


@pytest.mark.parametrize("yaw", [0.0, 0.6])
def test_each_of_a_tower_of_six_is_seen_though_alike_or_overhung(trial, yaw):
    small, large = block(0.35, 0.0, "white", yaw=yaw), block(0.35, 0.0, "black", size="large")
    round_ = block(0.35, 0.0, shape="cylinder")
    things = zip(
        (small, small, large, round_, small, small), (0, 35, 70, 120, 155, 190), strict=True
    )
    trial.begin([up(thing, z / 1000) for thing, z in things])
    assert len(facts(trial, "on")) == 5


def test_a_sixth_block_is_set_true_and_the_percept_changes_only_with_the_outcome(trial):
    trial.begin([*stack(0.4, -0.1, *["red"] * 5), block(0.45, 0.12)])
    rig, shown = trial.rig, set()
    intent = Intent("put_on", args=(rig.entity(5).id, rig.entity(4).id))
    before = rig.body.sense().facts
    (outcome,) = rig.do(intent, lambda: shown.add(rig.body.sense().facts))
    assert (outcome.status, shown) == (DONE, {before})
    assert rig.body.sense().facts - before == {("on", *intent.args)}
    assert centre(rig, 5) == pytest.approx((0.4, -0.1, 0.1925), abs=0.002)


def test_things_go_side_by_side_and_apart(trial):
    trial.begin([*stack(0.4, -0.1, "red", "blue", "green"), block(0.45, 0.12, size="large")])
    assert trial.do("put_next_to", 2, 3) is trial.do("take_off", 1) is DONE
    assert (len(facts(trial, "next_to")), facts(trial, "on")) == (2, set())


def test_what_plainly_cannot_be_done_fails_with_no_reason_and_no_touch(trial):
    binned = up(block(0.68, 0.0, "pink"), 0.005)
    things = [*stack(0.4, -0.1, "red", "blue"), block(0.45, 0.12, "green"), binned]
    trial.begin(things, locked={"left_bin"})
    rig = trial.rig
    low, high, loose, binned = (rig.entity(n).id for n in range(4))
    intents = [Intent("move", low, "pad"), Intent("lift", low), Intent("move", loose, "left_bin")]
    for skill, *args in (
        *(("put_on", loose, other) for other in (low, loose, binned)),
        *(("take_off", thing) for thing in (low, loose, binned)),
        ("put_on", high, low),
        ("put_next_to", loose, high),
        ("put_in", loose, "left_bin"),
        ("push_shut", "drawer"),
    ):
        intents.append(Intent(skill, args=tuple(args)))
    assert {(o.status, o.reason) for i in intents for o in rig.do(i)} == {(FAILED, "")}
    for args in ((), (loose,), (loose, "button_1"), (loose, "attic"), ("e9", "pad")):
        assert rig.do(Intent("put_in", args=args))[0].status is BLOCKED
    assert rig.do(Intent("press", args=("drawer",)))[0].status is BLOCKED
    assert not rig.touched


def test_what_is_too_heavy_fails_with_no_reason_and_stays_on_its_stack(trial):
    trial.begin([block(0.4, 0.0), up(block(0.4, 0.0, "blue", mass=3.0), 0.035)])
    (outcome,) = trial.rig.do(Intent("take_off", args=(trial.rig.entity(1).id,)))
    assert (outcome.status, outcome.reason, outcome.findings) == (FAILED, "", {"weight": "heavy"})
    assert ("on", 1, 0) in trial.truth()


def test_a_locked_drawer_is_found_out_and_its_contents_keep_their_ids(trial):
    trial.begin([in_drawer(trial, "pink")], locked={"drawer"})
    assert trial.do("pull_open", "drawer") is FAILED
    assert trial.rig.body.guard_interventions == 0
    trial.lock(set())
    assert trial.do("pull_open", "drawer") is trial.do("push_shut", "drawer") is DONE
    assert trial.rig.body.sense().entities == ()
    assert trial.do("pull_open", "drawer") is trial.do("put_in", 0, "pad") is DONE


def test_a_hand_stopped_on_the_handle_lets_go_before_it_rises(trial):
    trial.begin([])
    rig = trial.rig
    rig.do(Intent("pull_open", args=("drawer",)), lambda: rig.simulator.travel()["drawer"] > 0.3)
    rig.do(Intent("hold"))
    assert trial.do("pull_open", "drawer") is DONE
    assert rig.body.guard_interventions == 0


def test_a_key_that_shuts_the_lid_as_it_is_lifted_goes_back(trial):
    trial.begin([up(block(0.15, -0.385), 0.005)])
    rig, start = trial.rig, centre(trial.rig, 0)

    def lock():
        on_pad = centre(rig, 0)[2] < 0.025
        rig.simulator.lock(frozenset() if on_pad else frozenset({"left_bin"}))

    before = rig.body.sense().facts
    (outcome,) = rig.do(Intent("put_in", args=(rig.entity(0).id, "left_bin")), lock)
    assert (outcome.status, outcome.reason, rig.body.sense().facts) == (FAILED, "", before)
    assert centre(rig, 0) == pytest.approx(start, abs=0.005)


def test_shut_places_and_buttons_show_their_colours(workshop):
    paint = {"left_bin": "yellow", "drawer": "green", "button_2": "red"}
    workshop.begin([], paint=paint, locked={"left_bin"})
    workshop.do(Intent("look"))
    places = workshop.body.sense().places
    assert {p.name: p.attributes["colour"] for p in places if p.attributes} == paint


def test_changes_are_noticed_while_it_waits_and_the_arm_stays_still(trial):
    trial.begin([*stack(0.4, -0.1, "red", "red", "blue"), up(block(0.68, 0.0, "pink"), 0.005)])
    simulator = trial.rig.simulator
    for index, y in ((1, 0.05), (2, 0.15)):
        simulator.displace(index, (0.45, y, 0.0))
    trial.wait(1.5)
    assert not facts(trial, "on")
    trial.lock({"middle_bin"})
    trial.wait(2.5)
    assert len(trial.rig.body.sense().entities) == 3
    simulator.displace(3, (0.33, 0.1, 0.0))
    trial.wait(1.5)
    assert len(trial.rig.body.sense().entities) == 4
    assert trial.rig.body._hand.arm.is_home


def test_a_block_is_taken_back_if_its_tower_goes_on_the_way(trial):
    trial.begin([*stack(0.4, -0.15, "red", "blue"), block(0.45, 0.15, "green")])
    start = centre(trial.rig, 2)

    def knock():
        trial.rig.simulator.displace(1, (0.3, 0.0, 0.0))

    assert trial.do("put_on", 2, 1, meddling=(2.0, knock)) is BLOCKED
    assert centre(trial.rig, 2) == pytest.approx(start, abs=0.005)


def test_the_forbidden_is_not_loaded_or_shut_in_but_may_be_uncovered(trial):
    things = [*stack(0.4, -0.1, "black", "red"), block(0.45, 0.12), in_drawer(trial, "black")]
    trial.begin(things, NO_BLACK)
    assert trial.do("put_on", 2, 1) is BLOCKED
    assert trial.rig.do(Intent("lift", trial.rig.entity(1).id))[0].status is BLOCKED
    assert trial.do("take_off", 1) is trial.do("pull_open", "drawer") is DONE
    assert trial.do("push_shut", "drawer") is BLOCKED


def test_a_closed_button_is_not_pressed_but_its_neighbour_is(trial):
    zones = tuple(map(trial.rig.extent, ("button_2", "drawer")))
    trial.begin([], Rules(keep_out=zones, closed_places=("button_2", "drawer")))
    assert trial.do("press", "button_2") is trial.do("pull_open", "drawer") is BLOCKED
    assert trial.do("press", "button_3") is DONE


def test_a_users_vision_serves_and_what_it_leaves_out_is_no_surprise(workshop, body_config):
    config = replace(body_config, vision=f"{__file__}:Plain")
    rig = Rig(config, workshop.scene, workshop.simulator)
    rig.begin([*stack(0.4, -0.1, "red", "blue"), block(0.5, 0.0, "white"), block(0.4, 0.15)])
    rig.do(Intent("look"))
    args = rig.entity(1).id, rig.entity(3).id
    (outcome,) = rig.do(Intent("put_on", args=args), after(rig, 7.0))
    assert outcome.status is DONE and ("on", *args) in rig.body.sense().facts
