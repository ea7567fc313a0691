"""Everything that a simulator derives from its rigid bodies' poses and the stage's shapes."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from pxr import Usd

from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame
from aci_ext.world.raycast.cast import Cast
from aci_ext.world.raycast.photo import OVERSAMPLING, Photographer
from aci_ext.world.raycast.pinhole import Pinhole
from aci_ext.world.raycast.sensor import Sensor
from aci_ext.world.raycast.skin import Skin
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout

RESOLUTION = (640, 480)
_SPECTATOR_OFFSET = np.array([1.25, -1.1, 0.75])  # in the robot's frame, where a scene has none


class SceneView:
    """`poses` is always (B + N, 4, 4): the world poses of `bodies`, then the layout's objects."""

    def __init__(self, stage: Usd.Stage, scene: SceneInfo) -> None:
        self.cast = Cast(stage, scene)
        self.bodies = self.cast.bodies  # prim paths of the scene's rigid bodies, the pool apart
        self.camera = Pinhole.from_prim(stage.GetPrimAtPath(scene.camera_path), *RESOLUTION)
        self.skin = Skin(self.cast.shapes, self.bodies, scene.robot)
        self.focus = (scene.robot.base_pose[:3, 3] + 3 * np.array(scene.spawn_area.centre)) / 4
        self._stage, self._scene = stage, scene
        self._sensor = Sensor(self.cast, self.camera)
        self._photographers: dict[tuple[int, int], Photographer] = {}
        self._labels: list[str] = []
        self._wanted = False
        self._exposure: Iterator[Frame | None] = iter(())

    def reset(self, layout: Layout) -> None:
        self.cast.dress(layout)
        self._labels = [placement.kind.label for placement in layout.objects]
        self._wanted, self._exposure = False, iter(())
        if layout.objects:
            self._sensor.prepare()

    def show_signals(self, places: Sequence[str]) -> None:
        self.cast.show_signals(places)

    def request_frame(self) -> None:
        self._wanted = True

    def take_frame(self, time: float, poses: Callable[[], Array]) -> Frame | None:
        """As `Robot.take_frame`. It shows the first call's poses; big meshes take more calls."""
        if self._wanted:
            self._wanted, self._exposure = False, self._sensor.expose(time, poses(), self._labels)
        return next(self._exposure, None)

    def photograph(self, width: int, height: int, poses: Array) -> NDArray[np.uint8]:
        if (width, height) not in self._photographers:
            camera = self.spectator(width * OVERSAMPLING, height * OVERSAMPLING)
            self._photographers[width, height] = Photographer(self.cast, camera, self.focus)
        return self._photographers[width, height].take(poses)

    def robot_points(self, poses: Array) -> Array:
        """(M, 3) points on the robot's moving links. The objects' poses may be left off."""
        return self.skin.points(poses[:, :3, 3], poses[:, :3, :3])

    def spectator(self, width: int, height: int) -> Pinhole:
        """The camera for photographs. A picture wider than 4:3 shows more, rather than less."""
        if self._scene.spectator_path:
            prim = self._stage.GetPrimAtPath(self._scene.spectator_path)
            camera = Pinhole.from_prim(prim, width, height)
        else:
            target = self.focus + np.array([0, 0, 0.27])
            eye = target + self._scene.robot.base_pose[:3, :3] @ _SPECTATOR_OFFSET
            camera = Pinhole.looking_at(eye, target, width, height, 1.05 * width)
        return Pinhole(camera.pose, width, height, camera.focal * min(1, 4 * height / (3 * width)))
