"""What a scene holds, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Box, Vec3
from aci_ext.world.scene.hollows import Hollow

LAMP_ON: Vec3 = (1.0, 0.95, 0.35)
LAMP_OFF: Vec3 = (0.3, 0.28, 0.2)


@dataclass(frozen=True, eq=False)
class SceneInfo:
    path: Path
    places: tuple[Place, ...]  # a bin's inside up to the rim; a surface's footprint, 10 cm high
    spawn_area: Box  # its underside is the table top
    robot_path: str
    camera_path: str
    base_pose: Array  # (4, 4), panda_link0 to world
    arm_points: Array  # (M, 3) on the arm, as the file poses it
    obstacles: tuple[Box, ...]  # round whatever else stands on the table
    place_paths: Mapping[str, str]  # place -> prim path
    lamp_paths: Mapping[str, str]  # place -> prim path, for the places that have a lamp
    spectator_path: str | None  # the camera for photographs
    warnings: tuple[str, ...] = ()  # of looks that cannot be honoured
    hollows: Mapping[str, Hollow] = field(default_factory=dict)  # of the bins that are meshes
