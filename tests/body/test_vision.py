"""Vision measures what it sees, in any light, and knows when it cannot tell."""

import math
from dataclasses import replace

import numpy as np
import pytest

from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.camera import project
from aci_ext.body.vision.chances import fused
from aci_ext.body.vision.objects import DepthVision, Sighting
from aci_ext.body.vision.places import colour_places
from aci_ext.generators import finish
from aci_ext.interfaces.appearance import COLOURS, SHAPES
from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Entity, Rules
from aci_ext.world.optics.tones import develop
from tests.body.table import block

SPOTS = [(x, y) for x in (0.33, 0.47) for y in np.linspace(-0.18, 0.18, 5).tolist()]
SOMEWHERE = Block((0.4, 0.0, 0.02), (0.02, 0.02, 0.02))


def picture(rig, objects, **options):
    rig.begin(objects, **options)
    rig.simulator.request_frame()
    return rig.simulator.take_frame()


def see(frame, objects):
    """A sighting for each object, in order."""
    seen = DepthVision().see(frame)
    assert len(seen) == len(objects)
    return [
        min(seen, key=lambda s: math.dist(s.bounds.centre[:2], each.position[:2]))
        for each in objects
    ]


def as_entity(seen):
    return Entity("e1", seen.attributes, confidence=seen.confidence, alternatives=seen.alternatives)


def lit(frame, curve, stops=0, warmth=0.0):
    gains = 2.0**stops * np.array([1 + warmth, 1, 1 - warmth])
    return replace(frame, rgb=develop(frame.rgb / 255 * gains, curve))


def every_colour():
    kinds = zip(SPOTS, COLOURS, SHAPES * 5, ["small"] * 5 + ["large"] * 5, strict=True)
    return [block(*spot, colour, shape=shape, size=size) for spot, colour, shape, size in kinds]


@pytest.mark.parametrize(
    "light",
    [
        ("linear", 0, 0.1),
        ("linear", -1, -0.2),
        ("srgb",),
        ("reinhard", -1, 0.25),
        ("aces", 1, -0.2),
    ],
)
def test_colours_hold_under_tone_curves_exposure_and_tint(rig, light):
    objects = every_colour()
    frame = lit(picture(rig, objects, paint={"left_bin": "orange"}), *light)
    assert [seen.attributes["colour"] for seen in see(frame, objects)] == list(COLOURS)
    places = finish(colour_places(frame, rig.scene.places))
    assert len(places) == 4
    painted = {name: place.attributes for name, place in places.items() if place.attributes}
    assert painted == {"left_bin": {"colour": "orange"}}


@pytest.mark.parametrize("colour", COLOURS)
def test_a_lone_thing_in_plain_view_is_surely_of_no_other_colour(rig, colour):
    objects = [block(0.4, 0.1, colour, shape="cylinder")]
    (seen,) = see(picture(rig, objects), objects)
    others = [{"colour": (other,)} for other in COLOURS if other != colour]
    assert not any(Rules((rule,)).may_forbid(as_entity(seen)) for rule in others)


def test_a_burnt_out_picture_leaves_doubt(rig):
    objects = [block(0.4, 0.1, "pink")]
    (seen,) = see(lit(picture(rig, objects), "srgb", 2), objects)
    assert seen.confidence["colour"] < 0.95
    assert Rules(({"colour": ("pink",)},)).may_forbid(as_entity(seen))


def test_sizes_are_measured_and_not_taken_from_a_list(rig):
    edges = (0.028, 0.031, 0.04, 0.046)
    objects = [
        replace(block(*spot, shape=shape, size="large"), edge=edge)
        for spot, shape, edge in zip(SPOTS, SHAPES * 2, edges, strict=False)
    ]
    for seen, edge in zip(see(picture(rig, objects), objects), edges, strict=True):
        assert seen.attributes["edge"] == pytest.approx(edge, abs=0.0011)
        assert seen.bounds.half == pytest.approx((edge / 2,) * 3, abs=0.0006)
        assert seen.attributes["size"] == ("large" if edge > 0.0425 else "small")


def test_shapes_survive_noisy_depth(rig):
    objects = every_colour()
    frame = picture(rig, objects)
    noise = np.random.default_rng(3).normal(0, 0.006, frame.depth.shape).astype(np.float32)
    for seen, true in zip(
        see(replace(frame, depth=frame.depth + noise), objects), objects, strict=True
    ):
        truth = {"colour": true.colour, "shape": true.kind.shape, "size": true.kind.size}
        assert qualities(seen.attributes) == truth
        assert math.dist(seen.bounds.centre[:2], true.position[:2]) < 0.002


@pytest.mark.parametrize("shape", SHAPES)
def test_a_partly_hidden_thing_is_never_surely_the_other_shape(rig, shape):
    objects = [block(0.4, 0.0, shape=shape)]
    frame, rules = picture(rig, objects), Rules(({"shape": (shape,)},))
    (row,), (column,), _ = project(frame, np.array([[0.4, 0.0, 0.02]]))
    rows, columns = np.indices(frame.depth.shape)
    sureness = {}
    for shown in (16, 8, 3, 1):  # rows of pixels, in a slit
        for turn in np.arange(5) * 0.6:
            across = (rows - row) * math.cos(turn) + (columns - column) * math.sin(turn) - 4
            hidden = np.abs(across) > shown / 2
            depth = np.where(hidden, np.float32(0.3), frame.depth)
            (seen,) = see(replace(frame, depth=depth, instances=frame.instances * ~hidden), objects)
            assert rules.may_forbid(as_entity(seen))
            sureness.setdefault(shown, []).append(seen.confidence.get("shape", 1.0))
    assert np.mean(sureness[1]) < 0.85 and np.mean(sureness[16]) > 0.95


def looked(cube):
    chances = sorted({"cube": cube, "cylinder": 1 - cube}.items(), key=lambda item: -item[1])
    (best, confidence), other = chances
    return Sighting(
        {"shape": best}, SOMEWHERE, None, {"shape": confidence}, {"shape": dict([other])}
    )


@pytest.mark.parametrize(
    ("first", "second", "cube"),
    [(0.9, 0.9, 0.9), (0.4, 0.9995, 0.9995), (0.9995, 0.4, 0.9995), (0.9999, 0.0001, 0.5)],
)
def test_a_repeated_look_adds_nothing_a_clear_one_decides_and_a_clash_is_doubt(first, second, cube):
    attributes, confidence, alternatives = fused(looked(first), looked(second))
    entity = Entity("e1", attributes, confidence=confidence, alternatives=alternatives)
    assert entity.chance("shape", ["cube"]) == pytest.approx(cube, abs=1e-4)


@pytest.mark.parametrize(
    ("attributes", "needed", "doubted"),
    [
        ({"shape": "cube"}, "colour", True),
        ({"colour": "red"}, "shape", True),
        ({"colour": "red"}, "label", True),
        ({"label": "mug"}, "shape", False),
        ({"shape": "cube"}, "label", False),
    ],
)
def test_what_a_rule_needs_and_vision_did_not_give_is_in_doubt(attributes, needed, doubted):
    seen = Sighting(attributes, SOMEWHERE).lacking([needed])
    assert Rules(({needed: ("other",)},)).may_forbid(as_entity(seen)) == doubted


def test_any_mask_and_any_holes_in_the_depth_give_sound_sightings(rig):
    frame, rng = picture(rig, every_colour()[:2]), np.random.default_rng(5)
    for _ in range(25):
        instances, depth = frame.instances * (rng.random() < 0.3), frame.depth.copy()
        for number in (7, 8, 9):
            row, column = rng.choice([0, 190, 200, 479]), rng.choice([0, 200, 220, 639])
            height, width = rng.choice([1, 2, 5, 40], 2)
            instances[row : row + height, column : column + width] = number
        depth += rng.choice([0, 0.01]) * rng.standard_normal(depth.shape, np.float32)
        depth[rng.random(depth.shape) < rng.choice([0, 0.5, 0.95])] = rng.choice(
            [0, np.nan, np.inf]
        )
        rgb = np.full_like(frame.rgb, rng.choice([0, 255])) if rng.random() < 0.3 else frame.rgb
        odd = replace(frame, rgb=rgb, depth=depth, instances=instances, labels={9: "thing"})
        with np.errstate(all="raise", under="ignore"):
            sightings = DepthVision().see(odd)
        for seen in sightings:
            assert seen.is_sound
            assert all(0 <= chance <= 1 for chance in seen.confidence.values())


def test_a_thing_on_another_is_measured_where_it_is(rig):
    objects = [block(0.4, 0.0, size="large"), replace(block(0, 0, "blue"), position=(0.4, 0, 0.05))]
    lower, upper = sorted(DepthVision().see(picture(rig, objects)), key=lambda s: s.bounds.top)
    assert qualities(lower.attributes) == {"colour": "red", "shape": "cube", "size": "large"}
    assert qualities(upper.attributes) == {"colour": "blue", "shape": "cube", "size": "small"}
    assert upper.bounds.centre == pytest.approx((0.4, 0, 0.0675), abs=0.002)


@pytest.mark.parametrize("chance", [math.nan, -0.1, 90])
def test_a_confidence_that_is_no_chance_makes_a_sighting_unsound(chance):
    assert not Sighting({"shape": "cube"}, SOMEWHERE, confidence={"shape": chance}).is_sound
