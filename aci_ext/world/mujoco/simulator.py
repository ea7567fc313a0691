"""The Simulator interface on MuJoCo."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import mujoco
import numpy as np
from numpy.typing import NDArray

from aci_ext.errors import AciError
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.interfaces.robot import Frame, JointState
from aci_ext.world.mujoco.episode import compile_episode
from aci_ext.world.mujoco.loader import TIMESTEP, LoadedStage
from aci_ext.world.mujoco.parts import MovingParts, motorise
from aci_ext.world.mujoco.viewer import Viewer
from aci_ext.world.mujoco.wiring import Wiring
from aci_ext.world.raycast.view import SceneView
from aci_ext.world.robot.stand import stand_in
from aci_ext.world.scene.files import open_stage
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.objects import placed_at
from aci_ext.world.scene.transforms import pose_matrices
from aci_ext.world.simulator import Layout, ObjectStates, Pool

_UNSTABLE = [getattr(mujoco.mjtWarning, f"mjWARN_BAD{name}") for name in ("QPOS", "QVEL", "QACC")]


class MujocoSimulator:
    """`model` and `data` are MuJoCo's own, and each reset replaces them."""

    name = "mujoco"
    timestep = TIMESTEP

    def __init__(self, scene: SceneInfo, pool: Pool, *, viewer: bool = False) -> None:
        if mujoco.get_mju_user_warning() is None:  # or it leaves a log in the working directory
            mujoco.set_mju_user_warning(logging.getLogger("mujoco").warning)
        stage = open_stage(scene.path)
        stand_in(stage, scene.robot)
        loaded = LoadedStage(stage)
        motorise(loaded.spec, scene.parts.values())
        self.arm, self.base_pose = scene.robot.arm, scene.robot.base_pose
        self.view = SceneView(stage, scene)
        self._spec, self._pool, self._scene = loaded.spec, pool, scene
        self._wiring = Wiring(loaded, compile_episode(loaded.spec, ()), scene, self.view.bodies)
        self.warnings = loaded.warnings + self._wiring.warnings
        self._viewer: Viewer | None = None
        self.reset(Layout(()))
        if viewer:
            self._viewer = Viewer(self.view, pool, self._poses())

    def reset(self, layout: Layout) -> None:
        for kind, count in Counter(placement.kind for placement in layout.objects).items():
            if count > self._pool.get(kind, 0):
                raise ValueError(f"The pool has too few objects of {kind}.")
        self.model = model = compile_episode(self._spec, layout.objects)
        self.data = data = mujoco.MjData(model)
        self._scratch = mujoco.MjData(model)
        self._wiring.send_home(data)
        self._parts = MovingParts(model, data, self._scene.parts, layout.locked)
        mujoco.mj_forward(model, data)
        self.view.reset(layout)
        self._steps, self._layout = 0, layout

        count = len(layout.objects)
        first = model.nbody - count
        self._body_ids = np.append(self._wiring.bodies, np.arange(first, model.nbody))
        self._object_poses = data.qpos[model.nq - 7 * count :].reshape(count, 7)
        self._object_velocities = data.qvel[model.nv - 6 * count :].reshape(count, 6)
        self._object_of_geom = (model.geom_bodyid - first).tolist()  # negative for the scene's
        self._is_robot = np.isin(model.geom_bodyid, self._wiring.links).tolist()
        self._touches: tuple[bytes, frozenset[int]] = b"", frozenset()

    def run(self, on_step: Callable[[], bool]) -> None:
        model, data, step, viewer = self.model, self.data, mujoco.mj_step, self._viewer
        going, self._batch = True, 1
        while going:
            latches = self._parts.latches
            count, self._batch = 1 if latches.waiting else self._batch, 1
            step(model, data, count)
            self._steps += count
            latches.watch(self._steps, self.travel)
            going = on_step()
            if viewer and viewer.due(self.time):
                going = viewer.show(self.time, self._poses()) and going
        if any(data.warning[warning].number for warning in _UNSTABLE):
            raise AciError(
                "The physics became unstable, so this episode does not count. Look for colliders "
                "that overlap, and for extreme masses or drive gains."
            )

    def call_back_after(self, steps: int) -> None:
        """From a step callback: the next one is not needed until this many steps have passed."""
        if type(self).run is MujocoSimulator.run:  # a subclass's own may count on every step
            self._batch = steps

    @property
    def time(self) -> float:
        return self._steps * TIMESTEP

    def joints(self) -> JointState:
        data, dofs = self.data, self._wiring.dofs
        # The drives' torque, less what it takes to carry the links whose gravity is on.
        effort = data.qfrc_actuator + data.qfrc_gravcomp - data.qfrc_bias
        position = data.qpos.take(self._wiring.positions)
        return JointState(position, data.qvel.take(dofs), effort.take(dofs))

    def finger_forces(self) -> Array:
        mujoco.mj_rnePostConstraint(self.model, self.data)
        return self._wiring.sides.dot(self.data.cfrc_ext.take(self._wiring.finger_forces))

    def set_targets(self, positions: Array) -> None:
        self.data.ctrl.put(self._wiring.actuators, positions.take(self._wiring.driven))

    def request_frame(self) -> None:
        self.view.request_frame()

    def take_frame(self) -> Frame | None:
        return self.view.take_frame(self.time, self._poses)

    def object_states(self) -> ObjectStates:
        speeds = np.hypot.reduce(self._object_velocities[:, :3], axis=1)
        poses = self._object_poses.copy()
        return ObjectStates(poses[:, :3], speeds, poses[:, 3:])

    def touched_objects(self) -> frozenset[int]:
        pairs = self.data.contact.geom
        if (key := pairs.tobytes()) != self._touches[0]:  # from step to step, they seldom change
            robot, objects = self._is_robot, self._object_of_geom
            touched = [
                objects[second if robot[first] else first]
                for first, second in pairs.tolist()
                if robot[first] or robot[second]
            ]
            self._touches = key, frozenset([number for number in touched if number >= 0])
        return self._touches[1]

    def robot_points(self) -> Array:
        bodies, data = self._wiring.bodies, self.data
        return self.view.skin.points(data.xpos[bodies], data.xmat[bodies].reshape(-1, 3, 3))

    def travel(self) -> Mapping[str, float]:
        return self._parts.travel()

    def lock(self, places: frozenset[str]) -> None:
        self._parts.latches.lock(places)

    def shut(self, place: str) -> None:
        self._parts.latches.shut(place)

    def put_part(self, place: str, share: float) -> None:
        """Set a lid, drawer or button at this share of its travel, to try a scene."""
        self._parts.put(place, share)

    def displace(self, index: int, position: Vec3) -> None:
        placed = placed_at(self._layout.objects[index], position)
        self._object_poses[index] = *placed.position, *placed.quaternion
        self._object_velocities[index] = 0.0

    def show_signals(self, places: Sequence[str]) -> None:
        self.view.show_signals(places)

    def photograph(self, width: int, height: int) -> NDArray[np.uint8]:
        return self.view.photograph(width, height, self._poses())

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
            self._viewer = None

    def _poses(self) -> Array:
        """A step leaves poses one step old. Updating a copy keeps pictures from changing a run."""
        scratch = self._scratch
        scratch.qpos[:] = self.data.qpos
        mujoco.mj_kinematics(self.model, scratch)
        return pose_matrices(scratch.xpos[self._body_ids], scratch.xquat[self._body_ids])
