"""Where the Panda's joints, drives and fingers are in MuJoCo's arrays."""

from collections.abc import Sequence

import mujoco
import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.robot import JOINTS
from aci_ext.world.mujoco.loader import LoadedStage
from aci_ext.world.scene.model import SceneInfo


class Wiring:
    """Indexes into the scene's model. Objects come after it, so they hold for every episode."""

    def __init__(
        self, loaded: LoadedStage, model: mujoco.MjModel, scene: SceneInfo, bodies: Sequence[str]
    ) -> None:
        inside, name = f"{scene.robot_path}/", f"{scene.path}: the robot {scene.robot_path}"
        joints = {j.prim.GetName(): j for j in loaded.joints.values() if j.name.startswith(inside)}
        links = {
            body.name.rpartition("/")[2]: body
            for body in map(model.body, range(model.nbody))
            if body.name.startswith(inside)
        }
        parts = (*JOINTS, "panda_link0", "panda_leftfinger", "panda_rightfinger")
        if missing := [part for part in parts if part not in joints and part not in links]:
            raise InputError(f"{name} has no working joint or rigid body {', '.join(missing)}.")
        if links["panda_link0"].weldid[0]:
            raise InputError(f"{name} is loose. Give panda_link0 a PhysicsFixedJoint to the world.")
        arm = [joints[each] for each in JOINTS]
        driven = [n for n, joint in enumerate(arm) if joint.drive("stiffness") > 0]
        if idle := [JOINTS[n] for n, j in enumerate(arm) if n not in driven and not j.mimic()]:
            raise InputError(f"{name} has no position drive (stiffness) on {', '.join(idle)}.")

        self.positions = np.array([model.joint(joint.name).qposadr[0] for joint in arm])
        self.dofs = np.array([model.joint(joint.name).dofadr[0] for joint in arm])
        self.driven = np.array(driven)  # which of JOINTS have actuators
        self.actuators = np.array([model.actuator(arm[n].name).id for n in driven])
        self.fingers = np.array([links[f"panda_{side}finger"].id for side in ("left", "right")])
        self.links = np.array([link.id for link in links.values()])
        self.bodies = np.array([model.body(path).id for path in bodies])

        self.warnings: list[str] = []
        self._home, self._targets = model.qpos0.copy(), np.zeros(model.nu)
        for path, joint in loaded.joints.items():
            built, target = model.joint(path), joint.drive("targetPosition") * joint.unit
            if built.limited[0] and not built.range[0] - 1e-6 <= target <= built.range[1] + 1e-6:
                self.warnings.append(f"{path}: its target is outside its limits, and is clamped.")
                target = float(np.clip(target, *built.range))
            self._home[built.qposadr] = target
            if joint.drive("stiffness") > 0:
                self._targets[model.actuator(path).id] = target
        for path, joint in loaded.joints.items():
            if (mimic := joint.mimic()) and (leader := loaded.joints.get(mimic[0])):
                led = self._home[model.joint(leader.name).qposadr] / leader.unit
                self._home[model.joint(path).qposadr] = -(mimic[1] * led + mimic[2]) * joint.unit

    def send_home(self, data: mujoco.MjData) -> None:
        """Every joint starts at its drive's target."""
        data.qpos[: len(self._home)] = self._home
        data.ctrl[:] = self._targets
