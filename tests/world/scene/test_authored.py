"""USD as people author it: each way to bind a colour, to give a mass and to build a face."""

import numpy as np
import pytest
from PIL import Image
from pxr import Sdf, Usd, UsdUtils

from aci_ext.errors import InputError
from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.geometry import Box
from aci_ext.world.scene.authoring import author_object
from aci_ext.world.scene.objects import object_model
from aci_ext.world.scene.shapes import read_shapes
from aci_ext.world.scene.solids import bounds, face_areas
from aci_ext.world.simulator import ObjectKind
from tests.world.stages import COLLIDER, at, box, scene_with, usda

RED, BLUE = (0.8, 0.05, 0.05), (0.05, 0.05, 0.8)
PAINTED = (1.0, 0.2159, 0.0)  # the picture's (255, 128, 0), in linear light
CUBE = """int[] faceVertexCounts = [4, 4, 4, 4, 4, 4]
    int[] faceVertexIndices = [3,2,1,0, 4,5,6,7, 0,1,5,4, 1,2,6,5, 2,3,7,6, 3,0,4,7]
    point3f[] points = [(0,0,0), (.04,0,0), (.04,.04,0), (0,.04,0),
        (0,0,.04), (.04,0,.04), (.04,.04,.04), (0,.04,.04)];"""
BOUND = "rel material:binding = </Looks/m>"
SIDE = (0.04, 0.04, 0.04)


def applying(schemas):
    return f"(prepend apiSchemas = [{schemas}])" if schemas else ""


def read(folder, inside, outside="", *, schemas="", header="", unit=1):
    text = f'def Xform "thing" {applying(schemas)} {{;{inside};}};{outside}'
    path = usda(folder / "thing.usda", text, unit=unit, header=f'defaultPrim = "thing"\n{header}')
    return object_model(ObjectKind(usd=path))


def cube(more="", name="cube", schemas='"MaterialBindingAPI"'):
    return f'def Mesh "{name}" {applying(schemas)} {{;{CUBE}{more};}};'


def shader(name, kind, *inputs):
    outputs = "token outputs:out; float3 outputs:rgb"
    return f'def Shader "{name}" {{;token info:id = "{kind}";{";".join(inputs)};{outputs};}};'


def material(*nodes, context="", name="m"):
    surface = f"token outputs:{context}surface.connect = </Looks/{name}/s.outputs:out>"
    return f'def Material "{name}" {{;{surface};{";".join(nodes)};}};'


def plain(colour, name="m"):
    surface = shader("s", "UsdPreviewSurface", f"color3f inputs:diffuseColor = {colour}")
    return material(surface, name=name)


def fed(port, source="t.outputs:rgb", kind="UsdPreviewSurface"):
    joint = "" if source.startswith(".") else "/"
    return shader("s", kind, f"color3f inputs:{port}.connect = </Looks/m{joint}{source}>")


def looks(*materials):
    return f'def Scope "Looks" {{;{"".join(materials)}}}'


PICTURE = "asset inputs:file = @paint.png@"
TEXTURED = material(fed("diffuseColor"), shader("t", "UsdUVTexture", PICTURE))
SURFACE = "ND_standard_surface_surfaceshader"
COLLECTED = """rel collection:all:includes = </thing/cube>
    rel material:binding:collection:all = [</thing.collection:all>, </Looks/m>];"""
SUBSET = f"""def GeomSubset "all" {{; uniform token elementType = "face"
    int[] indices = [0, 1, 2, 3, 4, 5]; {BOUND};}}"""
BINDINGS = {
    "inherited displayColor": (f"color3f[] primvars:displayColor = [{RED}];{cube()}", "", RED),
    "indexed displayColor": (
        cube(f"""color3f[] primvars:displayColor = [{BLUE}, {RED}] (interpolation = "uniform")
            int[] primvars:displayColor:indices = [1, 1, 1, 1, 1, 1]"""), "", RED),
    "on the parent": (f"{BOUND};{cube()}", plain(RED), RED),
    "stronger parent": (
        f'{BOUND} (bindMaterialAs = "strongerThanDescendants");'
        + cube("rel material:binding = </Looks/b>"), plain(RED) + plain(BLUE, "b"), RED),
    "collection": (COLLECTED + cube(), plain(RED), RED),
    "full purpose": (
        cube("rel material:binding = </Looks/b>; rel material:binding:full = </Looks/m>"),
        plain(RED) + plain(BLUE, "b"), RED),
    "preview purpose": (cube("rel material:binding:preview = </Looks/m>"), plain(RED), RED),
    "subset": (cube(SUBSET), plain(RED), RED),
    "no schema": (cube(BOUND, schemas=""), plain(RED), RED),
    "material's input": (
        cube(BOUND), material(f"color3f inputs:c = {RED}", fed("diffuseColor", ".inputs:c")), RED),
    "primvar": (
        cube(f"{BOUND}; color3f primvars:tint = {RED}"),
        material(fed("diffuseColor"),
                 shader("t", "UsdPrimvarReader_float3", 'string inputs:varname = "tint"')), RED),
    "texture": (cube(BOUND), TEXTURED, PAINTED),
    "Windows path": (cube(BOUND), TEXTURED.replace("@paint", "@.\\paint"), PAINTED),
    "tiles": (cube(BOUND), TEXTURED.replace("paint", "paint.<UDIM>"), PAINTED),
    "MaterialX": (
        cube(BOUND),
        material(shader("s", SURFACE, f"color3f inputs:base_color = {RED}"), context="mtlx:"), RED),
    "MaterialX image": (
        cube(BOUND),
        material(fed("base_color", kind=SURFACE), shader("t", "ND_image_color3", PICTURE),
                 context="mtlx:"), PAINTED),
    "OmniPBR": (
        cube(BOUND),
        material(shader("s", "", f"color3f inputs:diffuse_color_constant = {RED}"), context="mdl:"),
        RED),
    "OmniPBR texture": (
        cube(BOUND),
        material(shader("s", "", "asset inputs:diffuse_texture = @paint.png@",
                        f"color3f inputs:diffuse_color_constant = {BLUE}",
                        "color3f inputs:diffuse_tint = (0.5, 1, 1)"), context="mdl:"),
        (0.5, *PAINTED[1:])),
}  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    for name in ("paint.png", "paint.1001.png"):
        Image.new("RGB", (2, 2), (255, 128, 0)).save(tmp_path / name)
    return tmp_path


@pytest.mark.parametrize("way", BINDINGS)
def test_each_way_to_bind_a_colour(folder, capfd, way):
    inside, materials, colour = BINDINGS[way]
    model = read(
        folder, inside, looks(materials), schemas='"MaterialBindingAPI", "CollectionAPI:all"'
    )
    assert model.shapes[0].colour == pytest.approx(colour, abs=1e-3)
    assert (model.asset.warnings, capfd.readouterr().err) == ((), "")


@pytest.mark.parametrize("way", ["collection", "subset", "no schema", "texture", "MaterialX image"])
def test_a_colour_survives_the_copy_that_isaac_sim_gets(folder, way):
    inside, materials, colour = BINDINGS[way]
    schemas = '"MaterialBindingAPI", "CollectionAPI:all"'
    stage = Usd.Stage.CreateInMemory()
    body = stage.DefinePrim("/body", "Xform")
    author_object(body, read(folder, inside, looks(materials), schemas=schemas))
    seen, solid = read_shapes(body)
    assert (seen.visible, seen.collides, solid.visible, solid.collides) == (
        True,
        False,
        False,
        True,
    )
    assert seen.colour == pytest.approx(colour, abs=1e-3)
    assert bounds([seen]) == bounds([solid]) == Box((-0.02,) * 3, (0.02,) * 3)


@pytest.mark.parametrize("name", COLOURS)
def test_the_referee_names_each_shipped_colour(tmp_path, name):
    assert (
        read(tmp_path, cube(f"color3f[] primvars:displayColor = [{COLOURS[name]}]")).colour == name
    )


@pytest.mark.parametrize(
    ("colour", "name"),
    [('value="0.05, 0.05, 8e-1"', "blue"), ('nodegraph="graph" output="tinted"', "red")],
)
def test_a_materialx_file_gives_its_colour(folder, capfd, colour, name):
    (folder / "look.mtlx").write_text(f"""<materialx version="1.38">
        <nodegraph name="graph"><input name="tint" type="color3" value="1, 0.1, 1"/>
          <image name="i" type="color3"><input name="file" type="filename" value="paint.png"/>
          </image>
          <multiply name="x" type="color3"><input name="in1" nodename="i"/>
            <input name="in2" interfacename="tint"/></multiply>
          <output name="tinted" nodename="x"/></nodegraph>
        <standard_surface name="s"><input name="base_color" {colour}/></standard_surface>
        <surfacematerial name="m"><input name="surfaceshader" nodename="s"/></surfacematerial>
        </materialx>""")
    model = read(
        folder, cube(BOUND), 'def "Looks" (references = @look.mtlx@</MaterialX/Materials>) {}'
    )
    (warning,) = model.asset.warnings
    assert "/Looks: this build of USD cannot read look.mtlx" in warning
    assert (model.colour, capfd.readouterr().err) == (name, "")


def test_a_texture_inside_a_package(folder):
    read(folder, cube(BOUND), looks(TEXTURED))
    UsdUtils.CreateNewUsdzPackage(Sdf.AssetPath(str(folder / "thing.usda")), str(folder / "t.usdz"))
    (folder / "paint.png").unlink()
    assert object_model(ObjectKind(usd=folder / "t.usdz")).colour == "orange"


def test_the_colour_that_covers_most_is_the_objects(folder):
    lid = SUBSET.replace("0, 1, 2, 3, 4, 5", "1")
    model = read(
        folder, cube(f"color3f[] primvars:displayColor = [{BLUE}];{lid}"), looks(plain(RED))
    )
    (shape,) = model.shapes
    on_top = (shape.triangles[..., 2] > 0).all(axis=1)
    assert np.allclose(shape.texels[on_top], RED) and np.allclose(shape.texels[~on_top], BLUE)
    assert model.colour == "blue"


@pytest.mark.parametrize(
    ("materials", "cause"),
    [
        (looks(), "/thing/c0 (and 10 more like it): it is bound to /Looks/m, which is no material"),
        (looks(TEXTURED.replace("paint", "gone")), "gone.png is missing"),
        (looks(TEXTURED.replace("paint.png", "thing.usda")), "cannot be read as a picture"),
        (looks(TEXTURED.replace("UsdUVTexture", "ND_noise3d")), "ND_noise3d is not evaluated"),
        (looks(material(shader("s", "Brushed"), context="mdl:")), "no input that is known"),
        ('def "Looks" (references = @look.mtlx@</MaterialX/Materials>) {}', "look.mtlx"),
        (looks('def Material "m" (references = @library/gone.usd@) {};'), "/Looks/m"),
    ],
    ids=range(7),
)
def test_looks_that_cannot_be_read_earn_one_warning(folder, capfd, materials, cause):
    spare = f"{BOUND}; color3f[] primvars:displayColor = [{RED}]"
    model = read(folder, "".join(cube(spare, f"c{n}", "") for n in range(11)), materials)
    (warning,) = model.asset.warnings
    assert cause in warning and "thing.usda" in warning
    assert (model.colour, capfd.readouterr().err) == ("red", "")


BODY = '"PhysicsRigidBodyAPI", "PhysicsMassAPI"'
STEEL = """def Material "steel" (prepend apiSchemas = ["PhysicsMaterialAPI"]) {
    float physics:density = 7800;}; rel material:binding:physics = </thing/steel>;"""


def part(name, x, more=""):
    return box(name, (x, 0, 0), SIDE, COLLIDER, more)


def body(name, inside):
    return f'def Xform "{name}" (prepend apiSchemas = [{BODY}]) {{;{inside}}};'


@pytest.mark.parametrize(
    ("inside", "masses"),
    [
        ("float physics:density = 7800;" + cube(), [0.4992]),
        ("float physics:density = 7800;" + part("a", 0, "float physics:density = 500"), [0.032]),
        (STEEL + part("a", 0), [0.4992]),
        (STEEL + "float physics:density = 500;" + part("a", 0), [0.032]),
        (part("a", 0, "float physics:mass = 0.3") + part("b", 0.04), [0.3, 0.064]),
        ("float physics:mass = 1;" + part("a", 0, "float physics:density = 3000") + part("b", 0.04),
         [0.75, 0.25]),
        (body("a", "float physics:mass = 0.2;" + part("c", 0))
         + body("b", "float physics:mass = 0.3;" + part("c", 0.04)), [0.2, 0.3]),
        ("float physics:mass = 0.1;" + part("a", 0)
         + body("b", "float physics:mass = 0.3;" + part("c", 0.04)), [0.1, 0.3]),
        ("float physics:mass = 0.1;" + part("a", 0)
         + body("b", "float physics:mass = 0.3;"), [0.4]),
    ],
    ids=range(9),
)  # fmt: skip
def test_each_way_to_give_a_mass(tmp_path, inside, masses):
    model = read(tmp_path, inside, schemas=f'{BODY}, "MaterialBindingAPI"')
    assert [model.mass * share for _, share in model.colliders] == pytest.approx(masses, rel=1e-4)


def test_a_density_is_in_the_files_units(tmp_path):
    inside = "float physics:density = 7.8;" + box("a", (0, 0, 0), (4, 4, 4))
    model = read(tmp_path, inside, schemas=BODY, unit=0.01, header="kilogramsPerUnit = 0.001")
    assert model.mass == pytest.approx(0.4992)


def test_the_bodies_of_one_object_keep_their_places(tmp_path):
    model = read(tmp_path, part("a", 0) + body("b", at((0.1, 0, 0)) + part("c", 0)))
    assert model.half == pytest.approx((0.07, 0.02, 0.02))


def test_a_concave_face_covers_its_outline_alone_and_a_hole_nothing(tmp_path):
    corners = [(0, 0), (9, 0), (9, 1), (1, 1), (1, 8), (9, 8), (9, 9), (0, 9)]
    points = [(x / 100, y / 100, z) for z in (0, 0.02) for x, y in corners]
    mesh = f"""def Mesh "u" {{; point3f[] points = {points}; int[] holeIndices = [2]
        int[] faceVertexCounts = [8, 8, 4]
        int[] faceVertexIndices = {[*range(16), 0, 1, 9, 8]};}}"""
    faces = read(tmp_path, mesh).shapes[0].triangles
    assert face_areas(faces).sum() == pytest.approx(2 * 25e-4)
    assert (np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])[:, 2] >= 0).all()


@pytest.mark.parametrize(
    ("more", "sign"),
    [("", 1), (at((0, 0, 0), (-1, 1, 1)), 1), ('token orientation = "leftHanded"', -1)],
)
def test_faces_point_where_their_orientation_says_though_mirrored(tmp_path, more, sign):
    (shape,) = read(tmp_path, cube(more)).shapes
    assert np.linalg.det(shape.triangles).sum() / 6 == pytest.approx(sign * 0.04**3)


def test_a_point_instancer_gives_its_visible_instances_and_no_prototype(tmp_path):
    beads = f"""def PointInstancer "beads" {{; rel prototypes = [</thing/beads/bead>]
        int[] protoIndices = [0, 0, 0]; int64[] invisibleIds = [2]
        point3f[] positions = [(0.1, 0, 0), (0.2, 0, 0), (0.4, 0, 0)]; {part("bead", 0)}}}"""
    model = read(tmp_path, beads)
    assert [shape.pose[0, 3] for shape in model.shapes] == pytest.approx([-0.05, 0.05])


def test_instanced_rigid_bodies_stand_as_scenery_and_an_empty_mesh_is_nothing(tmp_path):
    post = box("post", (0, 0, 0), SIDE, f'(prepend apiSchemas = [{BODY}, "PhysicsCollisionAPI"])')
    scene = scene_with(tmp_path, f"""def Mesh "empty" {{}}; def PointInstancer "posts" {{
        rel prototypes = [</World/posts/post>]; int[] protoIndices = [0, 0]
        point3f[] positions = [(0.7, 0.3, 0.02), (0.7, 0.4, 0.02)]; {post}}}""")  # fmt: skip
    assert [box.centre[1] for box in scene.obstacles] == pytest.approx([0.3, 0.4])
    (warning,) = scene.warnings
    assert "/World/posts: its instances do not move" in warning


def test_a_part_that_ignores_its_parents_transform_moves_with_the_body(tmp_path):
    model = read(tmp_path, at((1, 0, 0)) + cube('token[] xformOpOrder = ["!resetXformStack!"]'))
    stage = Usd.Stage.CreateInMemory()
    author_object(body := stage.DefinePrim("/body", "Xform"), model)
    assert bounds(read_shapes(body)) == Box((-0.02,) * 3, (0.02,) * 3)


def test_a_camera_at_nan_names_the_file_that_put_it_there(tmp_path):
    with pytest.raises(InputError, match=r"/World/camera in \S*scene\.usda has a transform"):
        scene_with(tmp_path, 'over "camera" {; double3 xformOp:translate = (nan, 0, 1);}')
