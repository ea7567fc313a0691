"""MuJoCo's window.

It shows a model of its own, with every shape on a body that we pose, since the physics model is
replaced at each reset and holds only colliders. Nothing done in the window changes a run.
"""

import os
import subprocess
import sys
import threading

import mujoco
import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.mujoco.colliders import add_geom, geom_size
from aci_ext.world.raycast.view import SceneView
from aci_ext.world.scene.objects import object_model
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import quaternion
from aci_ext.world.simulator import Pool

_FRAME = 1 / 50  # simulated seconds between pictures
_TRIAL = (
    "import glfw; assert glfw.init(); glfw.window_hint(glfw.VISIBLE, False); "
    "assert glfw.create_window(8, 8, 'ACI', None, None)"
)
_OUT_OF_SIGHT = (0.0, 0.0, -100.0)


class Viewer:
    def __init__(self, view: SceneView, pool: Pool, poses: Array) -> None:
        _require_display()
        from mujoco.viewer import launch_passive  # loads GLFW, which a server may lack

        self._cast = cast = view.cast
        spare = [s for kind, n in pool.items() for s in object_model(kind).shapes * n if s.visible]
        self._shapes = [*cast.scenery, *cast.moving, *spare]
        self._model = _display_model(self._shapes, cast.light)
        self._data = mujoco.MjData(self._model)
        self._shown = 0.0
        self._pose(poses)
        before = threading.enumerate()
        try:
            self._window = launch_passive(
                self._model, self._data, show_left_ui=False, show_right_ui=False
            )
        except RuntimeError as error:  # macOS wants mjpython
            raise InputError(f"viewer=true cannot open a window: {error}") from None
        self._threads = [thread for thread in threading.enumerate() if thread not in before]
        eye, camera = view.spectator(4, 3).pose[:3, 3], self._window.cam
        x, y, z = view.focus - eye
        camera.lookat, camera.distance = view.focus, np.linalg.norm((x, y, z))
        camera.azimuth, camera.elevation = np.degrees(np.arctan2((y, z), (x, np.hypot(x, y))))

    def due(self, now: float) -> bool:
        return not 0 <= now - self._shown < _FRAME

    def show(self, now: float, poses: Array) -> bool:
        """False once the window has been closed."""
        self._shown = now
        if not self._window.is_running():
            return False
        with self._window.lock():
            self._pose(poses)
        self._window.sync()
        return True

    def close(self) -> None:
        self._window.close()
        for thread in self._threads:  # or GLFW is shut down under it at exit, which crashes
            thread.join(timeout=5)

    def _pose(self, poses: Array) -> None:
        cast, data = self._cast, self._data
        data.mocap_pos[:] = _OUT_OF_SIGHT
        slots: dict[object, list[int]] = {}
        for slot, shape in enumerate(self._shapes):
            slots.setdefault(_slot_key(shape), []).append(slot)
        carriers = [*[np.eye(4)] * len(cast.scenery), *poses[cast.carriers]]
        for number, shape in enumerate([*cast.scenery, *cast.moving]):
            slot, pose = slots[_slot_key(shape)].pop(), carriers[number]
            data.mocap_pos[slot], data.mocap_quat[slot] = pose[:3, 3], quaternion(pose)
            if shape.mesh is None:
                self._model.geom_size[slot] = geom_size(shape)
            self._model.geom_rgba[slot, :3] = cast.colours[number]
        mujoco.mj_kinematics(self._model, data)


def _slot_key(shape: Shape) -> object:
    """A generated object may come in another size each episode."""
    return shape.path, shape.kind, id(shape.mesh), shape.pose.tobytes()


def _display_model(shapes: list[Shape], light: Array) -> mujoco.MjModel:
    spec = mujoco.MjSpec()
    spec.modelname = "ACI"
    spec.stat.extent = 2.0
    spec.visual.headlight.ambient = (0.35, 0.35, 0.35)
    spec.worldbody.add_light(pos=3 * light, dir=-light, diffuse=(0.4, 0.4, 0.4))
    for number, shape in enumerate(shapes):
        geom = add_geom(spec.worldbody.add_body(mocap=True), shape)
        geom.contype = geom.conaffinity = 0
        if shape.mesh is not None:
            geom.meshname = f"mesh_{number}"
            faces = np.concatenate([shape.mesh, shape.mesh[:, ::-1]])  # seen from both sides
            spec.add_mesh(
                name=geom.meshname,
                uservert=faces.ravel(),
                userface=np.arange(faces.size // 3),
                inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
            )
    return spec.compile()


def _require_display() -> None:
    """MuJoCo's window thread hangs or aborts the process without one, so try in another."""
    if sys.platform != "linux":
        return
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        problem = "DISPLAY is not set"
    else:
        trial = subprocess.run([sys.executable, "-c", _TRIAL], capture_output=True, check=False)
        if trial.returncode == 0:
            return
        problem = f"no OpenGL window opens on DISPLAY={os.environ.get('DISPLAY', '')}"
    raise InputError(
        f"viewer=true needs a display, but {problem}. Leave it out, and use video=true to see "
        "what happened."
    )
