"""Which parts of a scene the arm can reach and the camera can see."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.routes import Space
from aci_ext.body.motion.shape import Block, Shape, obstacles
from aci_ext.interfaces.appearance import SIZES
from aci_ext.interfaces.geometry import Array, Box
from aci_ext.interfaces.handling import is_walled
from aci_ext.interfaces.robot import Frame
from aci_ext.world.raycast.pinhole import Pinhole
from aci_ext.world.scenario.spacing import HAND_REACH, barred
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.solids import box_between

SPAWN_AREA = "the spawn area"
_OBJECT = min(SIZES.values())  # the hardest to see
_PITCH = 0.02
_MOST_SPOTS = 40  # along one side
APPROACH = 0.1  # the hand comes down from this far above
_YAWS = np.arange(8) * math.pi / 4

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Region:
    """A place or the spawn area, tried at spots where an object could stand."""

    name: str
    extent: Box
    spots: Array  # (N, 3)
    grasps: Array  # (N, 3), where the hand must get to for each
    reachable: Flags  # by a grasp from above that clears the obstacles
    visible: Flags  # the top of a small object, with the arm at home
    pixels: float  # across a small object, at the farthest spot

    @property
    def usable(self) -> bool:
        """Whether the hand gets far enough in from the edge to leave an object there."""
        low, high = np.array(self.extent.low[:2]), np.array(self.extent.high[:2])
        insets = np.minimum(self.spots[:, :2] - low, high - self.spots[:, :2]).min(axis=1)
        return bool(self.reachable[insets >= min(_OBJECT, insets.max())].any())


def survey(scene: SceneInfo, camera: Pinhole, empty: Frame) -> list[Region]:
    """`empty` is the camera's view with no objects and all open. The spawn area comes first."""
    kinematics = Kinematics(scene.robot.arm, scene.robot.base_pose)
    blocks = obstacles([Block.of(box) for box in scene.obstacles], 0.0)
    space = Space(kinematics, Shape(kinematics.arm, kinematics.arm.gripper.max_opening), blocks)
    areas = [(SPAWN_AREA, scene.spawn_area, False)]
    for place in scene.places:
        if extent := place.extent_at(1):
            areas.append((place.name, extent, is_walled(place)))
        if (drawer := place.mechanism) and drawer.kind == "drawer":
            shut, drawn = drawer.part, drawer.slid(drawer.part, 1)
            way = box_between(np.minimum(shut.low, drawn.low), np.maximum(shut.high, drawn.high))
            areas.append((handle_of(place.name), way, False))
    regions = []
    for name, extent, walled in areas:
        spots = _spots(extent)
        if name == SPAWN_AREA:  # objects are put down clear of obstacles
            clear = [not barred((x, y), z, scene.obstacles, HAND_REACH / 2) for x, y, z in spots]
            spots = spots[clear] if any(clear) else spots
        grasps = spots + np.array([0, 0, _OBJECT / 2])
        if walled:  # an object can be let go at the rim
            grasps[:, 2] = np.maximum(grasps[:, 2], extent.high[2] - _OBJECT)
        visible, depths = _visible(spots + np.array([0, 0, _OBJECT]), camera, empty)
        pixels = _OBJECT * camera.focal / max(depths.max(), 1e-6)
        reachable = _reachable(grasps, kinematics, space)
        regions.append(Region(name, extent, spots, grasps, reachable, visible, pixels))
    return regions


def handle_of(drawer: str) -> str:
    """The name of the region through which a drawer's handle passes."""
    return f"{drawer}'s handle"


def shows_inside(extent: Box, camera: Pinhole, empty: Frame) -> bool:
    """Whether a small object in this place could be seen."""
    return bool(_visible(_spots(extent) + np.array([0, 0, _OBJECT]), camera, empty)[0].any())


def _spots(extent: Box) -> Array:
    sides = []
    for low, high in zip(extent.low[:2], extent.high[:2], strict=True):
        inset = min(_OBJECT, high - low) / 2
        count = min(math.ceil((high - low - 2 * inset) / _PITCH) + 1, _MOST_SPOTS)
        sides.append(np.linspace(low + inset, high - inset, count))
    return np.stack(np.meshgrid(*sides, extent.low[2]), axis=-1).reshape(-1, 3)


def _reachable(points: Array, kinematics: Kinematics, space: Space) -> Flags:
    found = np.zeros(len(points), dtype=bool)
    for yaw in _YAWS:
        low, high = (
            space.gaps(kinematics.pose(points + np.array([0, 0, rise]), yaw)) > 0
            for rise in (0, APPROACH)
        )
        found |= low & high
    return found


def _visible(points: Array, camera: Pinhole, empty: Frame) -> tuple[Flags, Array]:
    pixels, depths = camera.project(points)
    size = np.array([camera.width, camera.height])
    framed = (depths > 0) & ((pixels >= 0) & (pixels < size)).all(axis=1)
    column, row = pixels.clip(0, size - 1).astype(int).T
    return framed & (empty.depth[row, column] > depths - 0.005), depths
