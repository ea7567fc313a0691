"""Position drives that trail a moving target by the lag that the body allows for."""

from dataclasses import dataclass

import numpy as np

from aci_ext.world.robot.config import ArmConfig
from aci_ext.world.robot.gripper import finger_rates
from aci_ext.world.robot.model import Described, per_joint

_LAG = 0.05  # seconds: damping / stiffness
_SAG = 0.03  # radians from its target at which a joint gives all its effort, at the least
_STAIR = 0.018  # or these seconds of its top speed, lest the steps of its target strain it
_SQUEEZE = 0.012  # as _SAG for the fingers, in metres of opening
# A motor's own inertia, as the rad/s^2 or m/s^2 of opening that its full effort would give it.
# Without one, light links make stiff drives and couplings chatter.
_ARM_RESPONSE, _FINGER_RESPONSE = 200.0, 130.0


@dataclass(frozen=True)
class Drive:
    """By the radian or the metre. A joint with no stiffness only follows another."""

    stiffness: float
    damping: float
    effort: float
    armature: float


def tune(robot: Described, keys: ArmConfig) -> dict[str, Drive]:
    """By joint. A file's own gains are not used: importers write whatever holds the arm up."""
    arm, names = robot.arm, list(robot.arm.joints)
    armatures = arm.efforts / _ARM_RESPONSE
    firm = arm.efforts / np.maximum(_SAG, _STAIR * arm.speeds)
    calm = (arm.inertias + armatures) / _LAG**2  # any softer, and it would ring
    stiffness = per_joint(keys, "stiffness", names, np.maximum(firm, calm))
    damping = per_joint(keys, "damping", names, _LAG * stiffness)
    rows = np.column_stack([stiffness, damping, arm.efforts, armatures]).tolist()
    drives = {name: Drive(*row) for name, row in zip(names, rows, strict=True)}
    knuckles = [robot.tree.joints[link].name for link in robot.anatomy.knuckles]
    for name, rate in zip(arm.stroke.joints, finger_rates(arm.stroke).tolist(), strict=True):
        effort = arm.gripper.force / (2 * rate)
        spring = effort / (_SQUEEZE * rate) if name in knuckles else 0.0
        drives[name] = Drive(spring, _LAG * spring, effort, effort / (_FINGER_RESPONSE * rate))
    return drives
