"""Where the robot's joints, drives and fingers are in MuJoCo's arrays."""

from collections.abc import Sequence

import mujoco
import numpy as np

from aci_ext.errors import InputError
from aci_ext.world.mujoco.loader import LoadedStage
from aci_ext.world.scene.model import SceneInfo

_REBUILD = "Mend that, or give its file as robot=FILE to have it rebuilt."


class Wiring:
    """Indexes into the scene's model. Objects come after it, so they hold for every episode."""

    def __init__(
        self, loaded: LoadedStage, model: mujoco.MjModel, scene: SceneInfo, bodies: Sequence[str]
    ) -> None:
        robot = scene.robot
        inside, name = f"{robot.path}/", f"{scene.path}: the robot {robot.path}"
        joints = {j.prim.GetName(): j for j in loaded.joints.values() if j.name.startswith(inside)}
        if missing := [each for each in robot.joints if each not in joints]:
            raise InputError(f"{name} has no working joint {', '.join(missing)}. {_REBUILD}")
        if model.body(base := robot.base_links[0]).weldid[0]:
            raise InputError(f"{name} is loose. Give {base} a PhysicsFixedJoint to the world.")
        arm = [joints[each] for each in robot.joints]
        driven = [n for n, joint in enumerate(arm) if joint.drive("stiffness") > 0]
        if idle := [j.prim.GetName() for n, j in enumerate(arm) if not (n in driven or j.mimic())]:
            raise InputError(f"{name} has no position drive on {', '.join(idle)}. {_REBUILD}")

        self.positions = np.array([model.joint(joint.name).qposadr[0] for joint in arm])
        self.dofs = np.array([model.joint(joint.name).dofadr[0] for joint in arm])
        self.driven = np.array(driven)  # which joints have actuators
        self.actuators = np.array([model.actuator(arm[n].name).id for n in driven])
        fingers = np.array([model.body(path).id for side in robot.fingers for path in side])
        self.finger_forces = 6 * fingers[:, None] + (3, 4, 5)  # in the flattened `cfrc_ext`
        self.sides = robot.sides
        self.links = np.array(
            [n for n in range(model.nbody) if model.body(n).name.startswith(inside)]
        )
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
