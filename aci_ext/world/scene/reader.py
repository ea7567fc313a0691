"""Reads what the agent and the referee need to know of a USD scene."""

from collections.abc import Sequence
from pathlib import Path

from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.paths import user_path
from aci_ext.world.robot.config import RobotChoice
from aci_ext.world.robot.stand import install, without_stand_in
from aci_ext.world.scene.config import Marks
from aci_ext.world.scene.extents import obstacle_boxes, spawn_extent
from aci_ext.world.scene.files import open_stage, units
from aci_ext.world.scene.marks import Roles
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.notes import Note, warnings_of
from aci_ext.world.scene.places import Places, fixed_shapes
from aci_ext.world.scene.prims import attribute, body_of
from aci_ext.world.scene.shapes import in_world, read_shapes
from aci_ext.world.scene.transforms import world_matrix, world_pose

_READ: dict[tuple[object, ...], SceneInfo] = {}


def read_scene(
    path: Path, marks: Marks | None = None, robot: RobotChoice | None = None
) -> SceneInfo:
    """The scene in a file, read once for as long as it and the robot's file stay the same."""
    robot = robot or RobotChoice()
    files = [path, *([user_path("robot", robot.file).absolute()] if robot.file else [])]
    key = (*files, *(f.stat().st_mtime_ns for f in files if f.is_file()), repr((marks, robot)))
    if key not in _READ:
        notes: list[Note] = []
        _READ[key] = read_stage(open_stage(path, notes), marks, notes, robot)
    return _READ[key]


def read_stage(
    stage: Usd.Stage,
    marks: Marks | None = None,
    notes: Sequence[Note] = (),
    robot: RobotChoice | None = None,
) -> SceneInfo:
    stage, robot = without_stand_in(stage), robot or RobotChoice()
    file = stage.GetRootLayer().realPath or stage.GetRootLayer().identifier
    _require_metres_z_up(stage, file)
    roles = Roles(stage, marks)
    # A scene needs no robot of its own if it is told which to take, and where.
    holder = roles.one("robot") if roles.every("robot") or not (robot.file and robot.base) else None
    lamps = [str(prim.GetPath()) for prim in roles.every("lamp")]
    every = [in_world(shape, stage) for shape in read_shapes(stage.GetPseudoRoot())]
    apart = [*lamps, *([str(holder.GetPath())] if holder else [])]
    shapes = [shape for shape in every if not any(map(shape.under, apart))]

    places = Places(roles, shapes, file)
    paths = places.paths
    scenery = [shape for shape in shapes if not any(map(shape.under, paths.values()))]
    marker = roles.one("spawn_area")
    spawn_area = spawn_extent(fixed_shapes(marker, shapes, file), scenery)
    if spawn_area is None:
        raise InputError(
            f"{file}: the spawn area {marker.GetPath()} lies on no collider, so objects would "
            "fall. Put it on the table, and give the table PhysicsCollisionAPI."
        )
    spectators = [_camera_path(prim, file) for prim in roles.every("spectator")]
    camera = _camera_path(roles.one("camera"), file)
    eye, obstacles = world_pose(roles.one("camera"))[:3, 3], obstacle_boxes(scenery, spawn_area)
    areas = [spawn_area, *(box for place in places.all if (box := place.extent_at(1)))]
    return SceneInfo(
        path=Path(file),
        places=places.all,
        spawn_area=spawn_area,
        robot=install(holder, robot, eye, areas, obstacles),
        camera_path=camera,
        obstacles=obstacles,
        place_paths=paths,
        lamp_paths={
            name: lamp for name in paths for lamp in lamps if lamp.startswith(f"{paths[name]}/")
        },
        spectator_path=spectators[0] if spectators else None,
        hollows=places.hollows,
        parts=places.parts,
        warnings=warnings_of(file, [*notes, *(note for shape in scenery for note in shape.notes)]),
    )


def _require_metres_z_up(stage: Usd.Stage, file: str) -> None:
    scale, up = units(stage)
    if abs(scale - 1) > 1e-6 or up != "Z":
        ops = [f"xformOp:scale = {scale:g}"] * (scale != 1) + ["xformOp:rotateX = 90"] * (up != "Z")
        raise InputError(
            f'{file} has metersPerUnit = {scale:g} and upAxis = "{up}", but a scene must be in '
            "metres with Z up. Reference it from such a scene, under an Xform with "
            f"{' and '.join(ops)}, and add the robot there."
        )


def _camera_path(prim: Usd.Prim, file: str) -> str:
    name = f"{file}: {prim.GetPath()}"
    if prim.GetTypeName() != "Camera" or attribute(prim, "projection") != "perspective":
        raise InputError(f"{name} is not a perspective Camera.")
    if not (attribute(prim, "focalLength") > 0 and attribute(prim, "horizontalAperture") > 0):
        raise InputError(f"{name} needs a positive focalLength and horizontalAperture.")
    world_matrix(prim)  # refuses one that is not finite
    if body_of(prim):
        raise InputError(f"{name} is on a moving body. The camera must be fixed in the scene.")
    return str(prim.GetPath())
