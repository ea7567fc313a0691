"""A joint outside any articulation, which omni.physx makes a D6 joint to the world."""

import math

import sapien
from sapien import physx


class LooseJoint:
    def __init__(self, entity, body, frames, turning, limits):
        self._turning = turning
        self._joint = joint = physx.PhysxDriveComponent(body)
        joint.pose_in_parent, joint.pose_in_child = frames
        joint.set_limit_x(*((0, 0) if turning else limits))
        joint.set_limit_y(0, 0)
        joint.set_limit_z(0, 0)
        joint.set_limit_twist(*(limits if turning else (0, 0)))
        joint.set_limit_cone(0, 0)
        entity.add_component(joint)

    def drive(self, gains, target):
        if self._turning:
            self._joint.set_drive_property_twist(*gains)
            turn = (math.cos(target / 2), math.sin(target / 2), 0, 0)
            self._joint.set_drive_target(sapien.Pose(q=turn))
        else:
            self._joint.set_drive_property_x(*gains)
            self._joint.set_drive_target(sapien.Pose((target, 0, 0)))
