"""UsdPhysics joints, drives and mimic couplings in MuJoCo's terms."""

import mujoco
import numpy as np

from aci_ext.world.mujoco.colliders import SOLIMP, SOLREF
from aci_ext.world.scene.joints import Joint
from aci_ext.world.scene.prims import attribute


def add_joint(spec: mujoco.MjSpec, body: mujoco.MjsBody, joint: Joint) -> None:
    """A hinge or slide on the child body, and a position actuator if it has a drive."""
    kinds = {"angular": mujoco.mjtJoint.mjJNT_HINGE, "linear": mujoco.mjtJoint.mjJNT_SLIDE}
    added = body.add_joint(
        name=joint.name,
        type=kinds[joint.motion],
        pos=joint.in_child[:3, 3],
        axis=joint.in_child[:3, "XYZ".index(attribute(joint.prim, "physics:axis"))],
        armature=attribute(joint.prim, "physxJoint:armature", 0.0),
        solref_limit=SOLREF,
        solimp_limit=SOLIMP,
    )
    low, high = (attribute(joint.prim, f"physics:{end}Limit") for end in ("lower", "upper"))
    if low < high and (np.isfinite(low) or np.isfinite(high)):
        added.range = np.clip([low, high], -1e9, 1e9) * joint.unit
    stiffness, damping = (joint.drive(gain) / joint.unit for gain in ("stiffness", "damping"))
    if stiffness > 0 or damping > 0:
        actuator = add_actuator(spec, joint.name)
        actuator.gainprm[0] = stiffness
        push = damping * joint.drive("targetVelocity") * joint.unit
        actuator.biasprm[:3] = push, -stiffness, -damping
        limit = joint.drive("maxForce", np.inf)
        if 0 < limit < np.inf:
            actuator.forcerange = -limit, limit


def add_actuator(spec: mujoco.MjSpec, joint: str) -> mujoco.MjsActuator:
    """A drive with no gains yet, named after its joint."""
    actuator = spec.add_actuator(name=joint, target=joint, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    actuator.biastype, actuator.gainprm[0] = mujoco.mjtBias.mjBIAS_AFFINE, 0.0
    return actuator


def add_mimic(
    spec: mujoco.MjSpec, follower: Joint, leader: Joint, gearing: float, offset: float
) -> None:
    """PhysX holds follower + gearing * leader + offset = 0, in USD's units."""
    coupling = spec.add_equality(
        type=mujoco.mjtEq.mjEQ_JOINT,
        name1=follower.name,
        name2=leader.name,
        solref=SOLREF,
        solimp=SOLIMP,
    )
    coupling.data[:5] = -offset * follower.unit, -gearing * follower.unit / leader.unit, 0, 0, 0
