"""The Simulator interface on Isaac Sim.

In the GUI, Kit steps and a LiveRun listens. Headless, `run` steps. Either way the work is done in
the one callback after each physics step.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing

import numpy as np
from numpy.typing import NDArray

from aci_ext.config import Config
from aci_ext.errors import AciError
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.interfaces.robot import Frame, JointState
from aci_ext.kit.machine import can_render, gpu_name
from aci_ext.kit.omni_app import KitApp
from aci_ext.kit.omni_physics import Handles, Physics
from aci_ext.kit.pictures import RenderedCamera
from aci_ext.kit.rig import Rig
from aci_ext.kit.standstill import Standstill
from aci_ext.world.raycast.view import SceneView
from aci_ext.world.robot.stand import stand_in
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.objects import placed_at
from aci_ext.world.scene.transforms import pose_matrices, quaternion
from aci_ext.world.simulator import Layout, ObjectStates, Pool

_STEPS_PER_VIEW = 16  # with viewer=true: about 30 pictures a simulated second
_THERE = 0.005  # metres, or about as many radians


class IsaacSimulator:
    """Takes over the open stage until it is closed. `pulse` is called at each sign of life."""

    name = "isaac"
    timestep = Rig.timestep

    def __init__(
        self,
        app: KitApp,
        scene: SceneInfo,
        pool: Pool,
        config: Config,
        pulse: Callable[[], None] = lambda: None,
    ) -> None:
        self._app, self._pulse, self._viewer = app, pulse, config.viewer
        self.arm, self.base_pose = scene.robot.arm, scene.robot.base_pose
        self.warnings, self._parts = app.warnings, scene.parts
        self._camera: RenderedCamera | None = None
        self._listener: Callable[[], bool] | None = None
        self._handles: Handles | None = None
        self._stopped = False
        with ExitStack() as stack:
            stack.callback(stand_in(app.stage, scene.robot))
            self._view = SceneView(app.stage, scene)
            self._rig = Rig(app.stage, scene, pool, retune=config.isaac.retune)
            stack.callback(self._rig.restore)
            physics = Physics(
                self._rig, on_ready=self._on_ready, on_step=self._on_step, on_stop=self._on_stop
            )
            self._physics = stack.enter_context(closing(physics))
            if config.camera == "auto" and not can_render(gpu := gpu_name()):
                self.warnings += (f"{gpu} cannot run Isaac Sim's renderer: using camera=raycast.",)
            elif config.camera != "raycast":
                stack.enter_context(app.rendering_in_step())
                camera = RenderedCamera(scene.camera_path, self._view.camera, config.isaac.lag)
                self._camera = stack.enter_context(closing(camera))
            self.reset(Layout(()))
            self._resources = stack.pop_all()

    @classmethod
    def open(
        cls, app: KitApp, scene: SceneInfo, pool: Pool, config: Config, pulse: Callable[[], None]
    ) -> "IsaacSimulator":
        """On the scene's own file. Only for whoever owns the loop."""
        app.open_stage(scene.path)
        return cls(app, scene, pool, config, pulse)

    def reset(self, layout: Layout) -> None:
        if not self._app.stopped:  # PhysX is rebuilt at Play, so nothing carries over
            self._app.stop()
            self._app.render()
        self._objects = [pooled.path for pooled in self._rig.pool.dress(layout)]
        self._latches, self._layout = self._rig.parts.lay_out(layout.locked), layout
        self._view.reset(layout)
        if self._camera:
            labels = (placement.kind.label for placement in layout.objects)
            self._camera.reset(dict(zip(self._objects, labels, strict=True)))
        self._start = Standstill(self._rig, self._view.bodies, self._objects)
        self._targets = self._rig.home
        self._steps, self._stopped = 0, False
        self._failure: BaseException | None = None
        self.failed = False

    def run(self, on_step: Callable[[], bool]) -> None:
        """Also returns when somebody stops the timeline or closes the viewer."""
        self.listen(on_step)
        try:
            if self._app.stopped:
                self._app.play()
                self._render()
                if self._handles is None:
                    raise AciError("Isaac Sim did not start its physics. Its log says why.")
            while self._listener and self._handles:
                if not self._advance():
                    return
        finally:
            self.listen(None)

    def close(self) -> None:
        self._listener = self._handles = None
        with self._resources:
            self._app.stop()

    def listen(self, on_step: Callable[[], bool] | None) -> None:
        """Call `on_step` after each step, until it returns False. Other steps do not count."""
        self._listener = on_step

    def after_render(self) -> None:
        if self._camera and self._handles:
            self._camera.rendered(self.time)

    def take_stop(self) -> bool:
        """Whether the timeline has been stopped since the reset, or since this was last asked."""
        stopped, self._stopped = self._stopped, False
        return stopped

    def raise_failure(self) -> None:
        """What went wrong in a callback, where Kit would only have logged it."""
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def hold(self) -> None:
        """Stop listening, and freeze the arm. The fingers keep their grip."""
        self._listener = None
        if self._handles and self._handles.valid:
            count, position = len(self.arm.joints), self._handles.joints().position
            self.set_targets(np.append(position[:count], self._targets[count:]))

    @property
    def time(self) -> float:
        return self._steps * self.timestep

    def joints(self) -> JointState:
        return self._readings.joints()

    def finger_forces(self) -> Array:
        return self._readings.finger_forces()

    def set_targets(self, positions: Array) -> None:
        self._targets = np.array(positions, dtype=float)
        if self._handles:
            self._handles.set_targets(self._targets)

    def request_frame(self) -> None:
        self._view.request_frame()
        if self._camera:
            self._camera.request()

    def take_frame(self) -> Frame | None:
        if self._camera:
            return self._camera.take()
        return self._view.take_frame(self.time, self._poses)

    def object_states(self) -> ObjectStates:
        first = len(self._view.bodies)
        speeds = np.linalg.norm(self._readings.velocities()[first:], axis=1)
        positions, quaternions = self._readings.poses()
        return ObjectStates(positions[first:], speeds, quaternions[first:])

    def touched_objects(self) -> frozenset[int]:
        return frozenset(np.flatnonzero(self._readings.touches()).tolist())

    def robot_points(self) -> Array:
        return self._view.robot_points(self._poses())

    def travel(self) -> Mapping[str, float]:
        if not self._parts:
            return {}
        poses, bodies = self._poses(), self._view.bodies
        return {name: p.share_at(poses[bodies.index(p.body)]) for name, p in self._parts.items()}

    def lock(self, places: frozenset[str]) -> None:
        self._latches.lock(places)

    def shut(self, place: str) -> None:
        self._latches.shut(place)

    def displace(self, index: int, position: Vec3) -> None:
        if self._handles is None:
            raise AciError("An object can be displaced only while Isaac Sim plays.")
        placed = placed_at(self._layout.objects[index], position)
        self._handles.put(len(self._view.bodies) + index, placed.position, placed.quaternion)

    def show_signals(self, places: Sequence[str]) -> None:
        self._view.show_signals(places)
        self._rig.pool.show_signals(places)

    def photograph(self, width: int, height: int) -> NDArray[np.uint8]:
        return self._view.photograph(width, height, self._poses())

    @property
    def _readings(self) -> Handles | Standstill:
        return self._handles or self._start

    def _poses(self) -> Array:
        return pose_matrices(*self._readings.poses())

    def _advance(self) -> bool:
        """One turn of the headless loop. False once the app is closing."""
        paused = self._viewer and not self._app.playing
        if not paused:
            self._physics.step()
            self.raise_failure()
            self._pulse()
        if paused or (self._viewer and self._steps % _STEPS_PER_VIEW == 0):
            self._render()
            if not self._app.running:
                return False
        while self._camera and self._camera.wanted and self._handles:
            self._render()  # physics waits, so the picture is of this very step
        return True

    def _render(self) -> None:
        self._app.render()
        self.raise_failure()
        self.after_render()
        self._pulse()

    def _on_ready(self) -> None:
        try:
            handles = Handles(self._rig, self._view.bodies, self._objects)
            handles.teleport(self._rig.home)
            handles.set_targets(self._targets)
            found = pose_matrices(*handles.poses())
            for body, pose in self._rig.parts.starts.items():
                index = self._view.bodies.index(body)
                if not np.allclose(found[index], pose, atol=_THERE):  # a link is there already
                    handles.put(index, pose[:3, 3], quaternion(pose))
            self._handles = handles
        except Exception as error:  # noqa: BLE001 - raise_failure passes it on
            self._fail(error)

    def _on_step(self, dt: float) -> None:
        if self._listener is None or self._handles is None:
            return
        try:
            if abs(dt - self.timestep) > 1e-6:
                raise AciError(
                    f"Isaac Sim steps at {1 / dt:.0f} Hz, and ACI needs {1 / self.timestep:.0f}. "
                    "Leave the PhysicsScene's Time Steps Per Second alone while a run is loaded."
                )
            if not self._handles.valid:
                raise AciError("PhysX lost the robot or an object. Delete no prim during a run.")
            self._steps += 1
            self._latches.watch(self._steps, self.travel)
            if not self._listener():
                self._listener = None
        except BaseException as error:  # noqa: BLE001 - raise_failure passes it on
            self._fail(error)

    def _on_stop(self) -> None:
        self._handles, self._stopped = None, True

    def _fail(self, error: BaseException) -> None:
        self._failure, self.failed = error, True
        self.hold()
