"""Small USD files, written as a user would."""

from aci_ext.world.scene.reader import read_scene
from aci_ext.world.simulator import ObjectKind, Placement

COLLIDER = '(prepend apiSchemas = ["PhysicsCollisionAPI"])'
CUBE = ObjectKind("cube", "small")


def usda(path, text, *, unit=1, up="Z", header=""):
    """In `text`, a semicolon ends a line."""
    metadata = f'metersPerUnit = {unit}\nupAxis = "{up}"\n{header}'
    path.write_text(f"#usda 1.0\n(\n{metadata}\n)\n" + text.replace(";", "\n"))
    return path


def tabletop_with(folder, changes):
    """The file of the shipped scene, with these changes inside /World."""
    text = f'over "World" {{\n{changes}\n}}'
    return usda(folder / "scene.usda", text, header="subLayers = [@tabletop.usda@]")


def scene_with(folder, changes, marks=None):
    return read_scene(tabletop_with(folder, changes), marks)


def at(position, scale=(1, 1, 1)):
    return (
        f"double3 xformOp:translate = {position}; float3 xformOp:scale = {scale};"
        'uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:scale"];'
    )


def box(name, position, size, schemas=COLLIDER, more=""):
    return f'def Cube "{name}" {schemas} {{; double size = 1; {at(position, size)} {more};}};'


def placed(position, kind=CUBE, *, yaw=0.0, colour="red", mass=None, friction=None):
    return Placement(kind, position, yaw, colour, mass, friction)
