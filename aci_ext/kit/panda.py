"""Another Panda, such as NVIDIA's, is tuned like the shipped one."""

from pathlib import Path

from pxr import Usd, UsdShade

from aci_ext.resources import SCENES
from aci_ext.world.scene.joints import Joint
from aci_ext.world.scene.prims import POOL_PATH, set_attribute

_PANDA = SCENES / "panda.usda"


def is_shipped(joint: Usd.Prim) -> bool:
    return any(Path(spec.layer.identifier).name == _PANDA.name for spec in joint.GetPrimStack())


def retune_panda(robot: Usd.Prim, root: Usd.Prim, joints: list[Usd.Prim]) -> None:
    """Give another Panda the drives, home pose, solver settings and grip of the shipped one."""
    shipped = Usd.Stage.Open(str(_PANDA))
    ours = {prim.GetName(): prim for prim in shipped.Traverse()}
    if any(joint.GetName() not in ours for joint in joints):  # it is some other arm
        return
    _copy(shipped.GetDefaultPrim(), root, "PhysxArticulationAPI", "physxArticulation:")
    for joint in joints:
        source, kind = ours[joint.GetName()], Joint.read(joint).motion
        _copy(source, joint, f"PhysicsDriveAPI:{kind}", f"drive:{kind}:")
        _copy(source, joint, "PhysxJointAPI", "physxJoint:")
    grip = UsdShade.Material.Define(robot.GetStage(), f"{POOL_PATH}/grip")
    _copy(ours["grip"], grip.GetPrim(), "PhysicsMaterialAPI", "physics:")
    UsdShade.MaterialBindingAPI.Apply(robot).Bind(grip, "strongerThanDescendants", "physics")


def _copy(source: Usd.Prim, target: Usd.Prim, schema: str, prefix: str) -> None:
    for one in source.GetAuthoredAttributes():
        if one.GetName().startswith(prefix):
            set_attribute(target, schema, one.GetName(), one.GetTypeName(), one.Get())
