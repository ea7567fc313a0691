import math

import mujoco
import numpy as np
import pytest

from aci_ext.world.mujoco.loader import LoadedStage
from aci_ext.world.scene.files import open_stage
from tests.support import ROOT
from tests.world.stages import COLLIDER, at, box, usda

BODY = '(prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsMassAPI"])'
LOOSE = '(prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"])'
TENTH = (0.1, 0.1, 0.1)
ARM = f'def Xform "arm" {BODY} {{; {box("bar", (0.5, 0, 0), TENTH)} }};'


@pytest.fixture
def load(tmp_path):
    return lambda text: LoadedStage(open_stage(usda(tmp_path / "stage.usda", text)))


def after(seconds, spec):
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, round(seconds / model.opt.timestep))
    return data


@pytest.mark.parametrize(
    ("on_body", "on_collider", "kilograms"),
    [
        ("float physics:mass = 5", "", 5),
        ("float physics:mass = 5", "float physics:mass = 2", 5),
        ("", "float physics:mass = 2", 2),
        ("float physics:density = 500", "", 0.5),
        ("", "", 1),
    ],
)
def test_mass_follows_usds_order_of_precedence(load, on_body, on_collider, kilograms):
    part = box("part", (0, 0, 0), TENTH, more=on_collider)
    model = load(f'def Xform "b" {BODY} {{; {on_body}; {part}}}').spec.compile()
    assert model.body("/b").mass[0] == pytest.approx(kilograms)


def test_friction_comes_through_a_physics_binding(load):
    material = """def Material "ice" (prepend apiSchemas = ["PhysicsMaterialAPI"]) {
        float physics:dynamicFriction = 0.125; float physics:staticFriction = 0.125;};"""
    schemas = '(prepend apiSchemas = ["PhysicsCollisionAPI", "MaterialBindingAPI"])'
    slab = box("slab", (0, 0, 0), TENTH, schemas, "rel material:binding:physics = </ice>")
    assert load(material + slab).spec.compile().geom_friction[0, 0] == 0.125


def test_a_drives_gain_is_per_degree_and_its_force_is_limited(load):
    def sag(limit):
        joint = f"""def PhysicsRevoluteJoint "j" {{
            rel physics:body1 = </arm>; uniform token physics:axis = "Y"
            float physics:lowerLimit = -30; float physics:upperLimit = 30
            float drive:angular:physics:stiffness = 5; float drive:angular:physics:damping = 0.3
            float drive:angular:physics:maxForce = {limit};}}"""
        return math.degrees(after(2, load(ARM + joint).spec).qpos[0])

    assert sag(100) == pytest.approx(1 * 9.81 * 0.5 / 5, rel=0.01)  # kg * g * m / (N m a degree)
    assert sag(1) == pytest.approx(30, abs=0.1)


def test_a_joints_frames_place_its_child(load):
    joint = """def PhysicsPrismaticJoint "j" {
        rel physics:body1 = </arm>; uniform token physics:axis = "X"
        point3f physics:localPos0 = (1, 2, 3); point3f physics:localPos1 = (0.5, 0, 0)
        quatf physics:localRot0 = (0.7071068, 0, 0, 0.7071068);}"""
    model = load(ARM + joint).spec.compile()
    data = mujoco.MjData(model)
    data.qpos[0] = 0.25
    mujoco.mj_kinematics(model, data)
    assert data.geom_xpos[0] == pytest.approx((1, 2.25, 3), abs=1e-6)


@pytest.mark.parametrize(("filtered", "contacts"), [("", True), ("</a>", False)])
def test_a_filtered_pair_does_not_collide(load, filtered, contacts):
    schemas = LOOSE.replace("]", ', "PhysicsFilteredPairsAPI"]')
    other = box("b", (0.09, 0, 0), TENTH, schemas, f"rel physics:filteredPairs = [{filtered}]")
    assert bool(after(0.002, load(box("a", (0, 0, 0), TENTH, LOOSE) + other).spec).ncon) == contacts


def test_a_ball_falls_into_a_hollow_mesh_and_not_onto_its_hull(load):
    bench = ROOT / "examples/mesh_scene/workbench.usda"
    crate = f'def "crate" (references = @{bench}@</World/crate>) {{}};'
    ball = f'def Sphere "ball" {LOOSE} {{; double radius = 0.01; {at((0.33, 0.42, 0.82))}}}'
    loaded = load(crate + ball)
    assert after(0.5, loaded.spec).qpos[2] == pytest.approx(0.75 + 0.006 + 0.01, abs=0.001)
    assert loaded.warnings == []
    (warning,) = load(crate.replace("(ref", f"{LOOSE[:-1]}; ref")).warnings
    assert "/crate: it collides as its convex hull" in warning


def test_gravity_is_the_scenes(load):
    moon = 'def PhysicsScene "s" {; float physics:gravityMagnitude = 1.5;}'
    assert np.allclose(load(moon).spec.option.gravity, (0, 0, -1.5))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('def PhysicsSphericalJoint "x" {}', "PhysicsSphericalJoint is left out"),
        ('def PhysicsCollisionGroup "x" {}', "collision groups are ignored"),
        ('def BasisCurves "x" {}', "neither drawn nor collided with"),
        ('def Material "x" {; float physics:restitution = 0.5;}', "restitution = 0.5 is ignored"),
        (box("x", (0, 0, 0), TENTH, LOOSE, "vector3f physics:velocity = (1,0,0)"), "velocity"),
        ('def PhysicsRevoluteJoint "x" {}', "its body1 is not a rigid body"),
        ('def PhysicsScene "x" {; uint physxScene:timeStepsPerSecond = 60;}', "500 steps"),
        (
            box("x", (0, 0, 0), TENTH, COLLIDER, "double3 xformOp:translate.timeSamples = "
                "{0: (0,0,0), 9: (1,0,0)}"),
            "animation is ignored",
        ),
    ],
    ids=range(8),
)  # fmt: skip
def test_what_cannot_be_honoured_is_reported_with_its_prim(load, text, warning):
    (said,) = load(text).warnings
    assert said.startswith("/x: ")
    assert warning in said
