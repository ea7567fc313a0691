"""Reads what the agent and the referee need to know of a USD scene."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Place
from aci_ext.world.scene.config import Marks
from aci_ext.world.scene.extents import bin_extent, obstacle_boxes, spawn_extent, surface_extent
from aci_ext.world.scene.files import open_stage, units
from aci_ext.world.scene.hollows import Hollow
from aci_ext.world.scene.marks import ROLE, Roles
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.notes import Note, warnings_of
from aci_ext.world.scene.prims import attribute, body_of
from aci_ext.world.scene.shapes import in_world, read_shapes
from aci_ext.world.scene.solids import Shape, surface_points
from aci_ext.world.scene.transforms import world_matrix, world_pose

_READ: dict[tuple[Path, int, str], SceneInfo] = {}


def read_scene(path: Path, marks: Marks | None = None) -> SceneInfo:
    """The scene in a file, read once for as long as the file stays the same."""
    key = (path, path.stat().st_mtime_ns if path.is_file() else 0, repr(marks))
    if key not in _READ:
        notes: list[Note] = []
        _READ[key] = read_stage(open_stage(path, notes), marks, notes)
    return _READ[key]


def read_stage(
    stage: Usd.Stage, marks: Marks | None = None, notes: Sequence[Note] = ()
) -> SceneInfo:
    file = stage.GetRootLayer().realPath or stage.GetRootLayer().identifier
    _require_metres_z_up(stage, file)
    roles = Roles(stage, marks)
    base, robot = roles.base_link(), str(roles.one("robot").GetPath())
    if not np.allclose(world_matrix(base), world_pose(base), atol=1e-4):
        raise InputError(f"{file}: the robot {robot} is scaled. A Panda comes in one size.")
    lamps = [str(prim.GetPath()) for prim in roles.every("lamp")]
    every = [in_world(shape, stage) for shape in read_shapes(stage.GetPseudoRoot())]
    shapes = [shape for shape in every if not any(map(shape.under, (robot, *lamps)))]
    arm = [s for s in every if s.collides and s.under(robot) and not s.under(str(base.GetPath()))]
    if not arm:
        raise InputError(f"{file}: the robot {robot} has no colliders, so it could grasp nothing.")

    places, hollows = [], {}
    paths: dict[str, str] = {}
    for role, measure in (("bin", bin_extent), ("surface", surface_extent)):
        for prim in roles.every(role):
            name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", prim.GetName()).lower()
            if name in paths:
                raise InputError(
                    f"{file}: {paths[name]} and {prim.GetPath()} are both places named "
                    f"'{name}'. Rename one."
                )
            paths[name] = str(prim.GetPath())
            own = _shapes_of(prim, shapes, file)
            places.append(Place(name, role == "bin", extent := measure(own)))
            solid = [shape for shape in own if shape.collides]
            if role == "bin" and any(shape.mesh is not None for shape in solid):
                hollows[name] = Hollow.of(solid, extent.high[2])
    if not places:
        raise InputError(
            f'{file} has no places. Give a prim `custom token {ROLE} = "bin"` (or "surface"), '
            "or name it with stage.bins=[/its/path]."
        )

    scenery = [shape for shape in shapes if not any(map(shape.under, paths.values()))]
    marker = roles.one("spawn_area")
    spawn_area = spawn_extent(_shapes_of(marker, shapes, file), scenery)
    if spawn_area is None:
        raise InputError(
            f"{file}: the spawn area {marker.GetPath()} lies on no collider, so objects would "
            "fall. Put it on the table, and give the table PhysicsCollisionAPI."
        )
    spectators = [_camera_path(prim, file) for prim in roles.every("spectator")]
    return SceneInfo(
        path=Path(file),
        places=tuple(places),
        spawn_area=spawn_area,
        robot_path=robot,
        camera_path=_camera_path(roles.one("camera"), file),
        base_pose=world_pose(base),
        arm_points=surface_points(arm, 0.05),
        obstacles=obstacle_boxes(scenery, spawn_area),
        place_paths=paths,
        lamp_paths={
            name: lamp for name in paths for lamp in lamps if lamp.startswith(f"{paths[name]}/")
        },
        spectator_path=spectators[0] if spectators else None,
        hollows=hollows,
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


def _shapes_of(prim: Usd.Prim, shapes: list[Shape], file: str) -> list[Shape]:
    own = [shape for shape in shapes if shape.under(str(prim.GetPath()))]
    if not own:
        raise InputError(f"{file}: {prim.GetPath()} holds no shape, so it has no extent.")
    if any(shape.body for shape in own):
        raise InputError(
            f"{file}: {prim.GetPath()} is a rigid body, but places and the spawn area must stay "
            "where they are. Remove its PhysicsRigidBodyAPI."
        )
    return own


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
