"""Grasps from the seen surface, and moves that are confirmed by looking."""

import math

import pytest

from aci_ext.body.skills.hand import Hand
from aci_ext.interfaces.body import Intent, Status
from aci_ext.world.simulator import ObjectKind, Placement
from benchmarks.body_rig import mujoco_rig
from tests.body.table import block, centre, ended, lay, snatch
from tests.world import meshes

DONE = [("move", "done")]


def pan():
    """Too wide and too solid to hold, but for its handle."""
    body = meshes.turned([(0, 0), (0.045, 0), (0.045, 0.03), (0, 0.03)])
    return body + meshes.trimesh.creation.box(bounds=[(0.044, -0.008, 0.01), (0.09, 0.008, 0.03)])


@pytest.mark.parametrize(
    ("make", "widths"),
    [(meshes.bent_stick, (0.025, 0.035)), (meshes.cup, (0.003, 0.014)), (pan, (0.012, 0.02))],
    ids=["across a bend", "by the rim", "by the handle"],
)
def test_an_object_is_held_where_it_fits_the_hand(tmp_path, make, widths):
    kind = ObjectKind(usd=meshes.saved(make(), tmp_path / "thing.obj"), label="thing")
    rig = mujoco_rig(pool={kind: 1})
    for yaw, place in ((0.7, "left_bin"), (-2.0, "middle_bin")):
        (entity,) = lay(rig, Placement(kind, (0.42, -0.05, 0.0), yaw, None, None, None))
        rig.do(Intent("move", entity, place), until=lambda: rig.entity(0).held)
        assert widths[0] < rig.simulator.joints().position[-2:].sum() < widths[1]
        assert (ended(rig.carry_on()), rig.place_of(0)) == (DONE, place)


@pytest.mark.parametrize(
    ("size", "reason"),
    [((0.1, 0.1, 0.04), "it does not fit my hand"), ((0.3, 0.03, 0.03), "no room for it there")],
)
def test_what_fits_neither_hand_nor_bin_is_not_touched(tmp_path, size, reason):
    slab = meshes.trimesh.creation.box(size)
    kind = ObjectKind(usd=meshes.saved(slab, tmp_path / "slab.stl"), label="slab")
    rig = mujoco_rig(pool={kind: 1})
    (entity,) = lay(rig, Placement(kind, (0.42, 0.0, 0.0), 1.2, None, None, None))
    (outcome,) = rig.do(Intent("move", entity, "left_bin"))
    assert reason in outcome.reason and not rig.touched


@pytest.fixture
def looks(monkeypatch):
    """One entry for each full look."""
    taken, look = [], Hand.look
    monkeypatch.setattr(Hand, "look", lambda hand, **how: taken.append(hand) or look(hand, **how))
    return taken


@pytest.mark.parametrize(("x", "status"), [(0.4, Status.DONE), (-3.0, Status.BLOCKED)])
def test_an_object_snatched_as_it_is_released_is_missed(rig, looks, x, status):
    (entity,) = lay(rig, block(0.45, -0.15))

    def released():
        return rig.place_of(0) == "left_bin" and not rig.simulator.touched_objects()

    rig.do(Intent("move", entity, "left_bin"), until=released)
    looks.clear()
    snatch(rig, 0, x, 0.0)
    (outcome,) = rig.carry_on()
    assert (outcome.status, rig.place_of(0) == "left_bin") == (status, status is Status.DONE)
    assert len(looks) == 1


def test_a_move_that_goes_well_needs_only_a_glance(rig, looks):
    (entity,) = lay(rig, block(0.45, -0.15))
    looks.clear()
    assert (ended(rig.do(Intent("move", entity, "left_bin"))), looks) == (DONE, [])


def test_an_object_snatched_as_it_is_lifted_costs_one_look(rig, looks):
    (entity,) = lay(rig, block(0.45, -0.15))
    start = centre(rig, 0)
    rig.do(Intent("move", entity, "left_bin"), lambda: math.dist(centre(rig, 0), start) > 0.02)
    looks.clear()
    snatch(rig, 0, 0.4, 0.1)
    assert (ended(rig.carry_on()), len(looks)) == (DONE, 1)
