"""What a scene holds, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Box, Vec3
from aci_ext.world.scene.hollows import Hollow
from aci_ext.world.scene.parts import Part

LAMP_ON: Vec3 = (1.0, 0.95, 0.35)
LAMP_OFF: Vec3 = (0.3, 0.28, 0.2)


@dataclass(frozen=True, eq=False)
class Installed:
    """A robot as it stands in a scene. Links are given by their prim paths."""

    path: str
    base_pose: Array  # (4, 4), the arm's base to world
    arm: ArmModel
    joints: tuple[str, ...]  # the prims' names, in the order of the arm's `all_joints`
    base_links: tuple[str, ...]  # those that never move
    fingers: tuple[tuple[str, ...], tuple[str, ...]]  # the links of each, tip first
    points: Array  # (M, 3) on the moving links, at home
    layer: Any = None  # an Sdf.Layer to lay over the scene, unless the robot is its own as authored
    warnings: tuple[str, ...] = ()

    @property
    def sides(self) -> Array:
        """(2, F), which sums what the fingers' F links feel into what each finger does."""
        return np.eye(2).repeat(list(map(len, self.fingers)), axis=1)


@dataclass(frozen=True, eq=False)
class SceneInfo:
    path: Path
    places: tuple[Place, ...]  # a bin's inside up to the rim; a surface's footprint, 10 cm high
    spawn_area: Box  # its underside is the table top
    robot: Installed
    camera_path: str
    obstacles: tuple[Box, ...]  # round whatever else stands on the table
    place_paths: Mapping[str, str]  # place -> prim path
    lamp_paths: Mapping[str, str]  # place -> prim path, for the places that have a lamp
    spectator_path: str | None  # the camera for photographs
    warnings: tuple[str, ...] = ()  # of looks that cannot be honoured
    hollows: Mapping[str, Hollow] = field(default_factory=dict)  # of the bins that are meshes
    parts: Mapping[str, Part] = field(default_factory=dict)  # of the places with a mechanism
