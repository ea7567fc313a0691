"""What an arm can carry."""

from functools import lru_cache

import numpy as np

from aci_ext.interfaces.arm import ArmModel
from aci_ext.mechanics.branches import within_limits
from aci_ext.mechanics.chain import Chain, jacobians
from aci_ext.mechanics.postures import postures_of

GRAVITY = 9.81
STRAIN = 0.9  # of a joint's effort, that it may be held at
_GRIP = 2 * 0.67  # two pads with a friction of 1, less a reserve for the swing of the arm
_LEFT_OVER = 0.25  # of its effort, for the load, however heavy a file makes the links


def strength(arm: ArmModel) -> float:
    """Kilograms: the less of what the fingers and the joints bear."""
    return arm.payload or min(grip_strength(arm), joint_strength(arm)[0])


def grip_strength(arm: ArmModel) -> float:
    return _GRIP * arm.gripper.force / GRAVITY


@lru_cache(maxsize=8)
def joint_strength(arm: ArmModel) -> tuple[float, str]:
    """The kilograms that it holds anywhere low over the table, and the joint that gives first."""
    postures = postures_of(arm)
    spots = np.column_stack([np.linspace(0.2, 0.85, 14), np.full(14, 0.1)]) * postures.reach
    joints, usable = postures.look_up(np.vstack([postures.middle, spots]), *np.zeros((2, 15)))
    usable &= within_limits(arm, joints)[:, 1:-1].all(axis=1)
    usable[0] = True
    frames = Chain(arm.offsets).frames(joints[usable])
    links = frames[:, 1:-1]
    centres = (links[..., :3, :3] @ arm.centres[..., None])[..., 0] + links[..., :3, 3]
    # Each joint bears the links beyond it.
    moments = np.cumsum((arm.masses[:, None] * centres)[:, ::-1], axis=1)[:, ::-1]
    moments -= np.cumsum(arm.masses[::-1])[::-1, None] * links[..., :3, 3]
    own = GRAVITY * np.abs(np.cross(links[..., :3, 2], moments)[..., 2])
    spare = np.maximum(STRAIN * arm.efforts - own, _LEFT_OVER * arm.efforts)
    loads = (spare / (GRAVITY * np.maximum(np.abs(jacobians(frames)[:, 2]), 1e-6))).min(axis=0)
    return float(loads.min()), arm.joints[loads.argmin()]
