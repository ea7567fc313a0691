import pytest
from pxr import Sdf, UsdUtils

from aci_ext.errors import InputError
from aci_ext.world.scene.objects import MASS, object_model
from aci_ext.world.simulator import ObjectKind
from tests.support import ROOT
from tests.world.stages import COLLIDER, box, usda

JAR = ROOT / "examples/mesh_scene/jar.usda"


def model(path):
    return object_model(ObjectKind(usd=path, label="thing"))


def test_an_object_in_centimetres_with_y_up_is_converted_and_centred(tmp_path):
    UsdUtils.CreateNewUsdzPackage(Sdf.AssetPath(str(JAR)), str(tmp_path / "jar.usdz"))
    for path in (JAR, tmp_path / "jar.usdz"):
        jar = model(path)
        assert jar.half == pytest.approx((0.0222, 0.0222, 0.028), abs=1e-5)
        body, lid = jar.shapes
        assert lid.triangles[..., 2].min() == pytest.approx(0.02, abs=1e-5)
        assert (body.collides, lid.collides, jar.mass) == (True, True, MASS)
        assert body.colour == pytest.approx((0.95, 0.45, 0.05))


def test_an_objects_own_mass_friction_colliders_and_material_count(tmp_path):
    schemas = '["PhysicsRigidBodyAPI", "PhysicsMassAPI", "MaterialBindingAPI"]'
    text = f"""def Xform "mug" (prepend apiSchemas = {schemas}) {{
        float physics:mass = 300; rel material:binding = </mug/glaze>
        def Material "glaze" (prepend apiSchemas = ["PhysicsMaterialAPI"]) {{
            float physics:dynamicFriction = 0.25
            def Shader "shader" {{; color3f inputs:diffuseColor = (0, 0.5, 1);}}
        }}
        {box("cup", (0, 0, 0), (0.04, 0.04, 0.04), COLLIDER)}
        {box("handle", (0.03, 0, 0), (0.02, 0.01, 0.01), "")}
    }}"""
    mug = model(usda(tmp_path / "mug.usda", text, header="kilogramsPerUnit = 0.001"))
    assert (mug.mass, mug.friction) == pytest.approx((0.3, 0.25))
    assert [(shape.collides, shape.colour) for shape in mug.shapes] == [
        (True, (0, 0.5, 1)), (False, (0, 0.5, 1)),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (box("b", (0, 0, 0), (5, 5, 5)), "set metersPerUnit = 0.01"),
        (box("b", (0, 0, 0), (0.05, 0.05, 0)), "not flat"),
        ('def Xform "nothing" {}', "no visible mesh"),
    ],
)
def test_what_cannot_be_an_object_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        model(usda(tmp_path / "thing.usda", text))
