"""Builds a MuJoCo model from a stage's standard UsdPhysics, and says what it cannot honour."""

import mujoco
import numpy as np
from pxr import Usd, UsdPhysics

from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.strength import GRAVITY
from aci_ext.world.mujoco.colliders import add_collider, set_inertia, weigh
from aci_ext.world.mujoco.ignored import ignored_features
from aci_ext.world.mujoco.joints import add_joint, add_mimic
from aci_ext.world.scene.files import quietly
from aci_ext.world.scene.joints import JOINT_TYPES, Joint
from aci_ext.world.scene.masses import collider_masses
from aci_ext.world.scene.prims import attribute, is_rigid_body, prims_under
from aci_ext.world.scene.shapes import read_shapes
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import quaternion, world_pose

TIMESTEP = 0.002
_TOKEN_MASS = 1e-6  # kg, for a link that has neither mass nor collider


class LoadedStage:
    """Bodies, joints and actuators in `spec` are named by their prim paths."""

    def __init__(self, stage: Usd.Stage) -> None:
        prims = list(prims_under(stage.GetPseudoRoot()))
        shapes = read_shapes(stage.GetPseudoRoot())
        self.spec = _empty_spec(prims)
        self.warnings = ignored_features(prims, shapes, TIMESTEP)
        self.joints: dict[str, Joint] = {}  # those that move
        self._stage = stage
        self._colliders: dict[str | None, list[Shape]] = {}
        for shape in shapes:
            if shape.collides:
                self._colliders.setdefault(shape.body, []).append(shape)
        self._geoms: dict[str, list[mujoco.MjsGeom]] = {}
        self._prims = {str(prim.GetPath()): prim for prim in prims if is_rigid_body(prim)}
        self._hung_by = self._read_joints(prims)

        for shape in self._colliders.get(None, []):
            add_collider(self.spec, self.spec.worldbody, shape)
        for path in self._prims:
            self._body(path)
        self._couple()
        self._filter_collisions(prims)

    def _read_joints(self, prims: list[Usd.Prim]) -> dict[str, Joint]:
        """Each body's joint to its parent. MuJoCo needs a tree."""
        hung_by: dict[str, Joint] = {}
        for prim in prims:
            if prim.GetTypeName() in JOINT_TYPES and attribute(prim, "physics:jointEnabled"):
                joint = Joint.read(prim)
                if joint.child is None and joint.fixed:  # the world named second
                    joint = Joint(prim, None, joint.parent, joint.in_child, joint.in_parent)
                above = joint.parent
                while above in hung_by and above != joint.child:
                    above = hung_by[above].parent
                if joint.child is None or joint.child in hung_by or above == joint.child:
                    self.warnings.append(
                        f"{joint.name}: the joint is left out, since its body1 is not a rigid "
                        "body or it closes a loop."
                    )
                else:
                    hung_by[joint.child] = joint
        return hung_by

    def _body(self, path: str | None) -> mujoco.MjsBody:
        if path is None:
            return self.spec.worldbody
        if path in self._geoms:
            return self.spec.body(path)
        prim, joint = self._prims[path], self._hung_by.get(path)
        # PhysX fixes an articulation's base where it stands, whatever the joint's frames say.
        if joint is None or (joint.fixed and joint.parent is None):
            pose = world_pose(prim)
        else:
            pose = joint.in_parent @ np.linalg.inv(joint.in_child)
        body = self._body(joint.parent if joint else None).add_body(
            name=path, pos=pose[:3, 3], quat=quaternion(pose)
        )
        body.gravcomp = float(attribute(prim, "physxRigidBody:disableGravity", False))
        if joint is None:
            body.add_freejoint()
        elif not joint.fixed:
            add_joint(self.spec, body, joint)
            self.joints[joint.name] = joint
        shapes = self._colliders.get(path, [])
        geoms = [add_collider(self.spec, body, shape) for shape in shapes]
        self._geoms[path] = [geom for own in geoms for geom in own]
        self._weigh(body, prim, shapes, geoms)
        return body

    def _weigh(
        self,
        body: mujoco.MjsBody,
        prim: Usd.Prim,
        shapes: list[Shape],
        geoms: list[list[mujoco.MjsGeom]],
    ) -> None:
        kilograms = UsdPhysics.GetStageKilogramsPerUnit(self._stage)
        mass = attribute(prim, "physics:mass", 0.0) * kilograms
        if set_inertia(body, prim, mass):
            return
        if not geoms:
            body.explicitinertial, body.mass = True, max(mass, _TOKEN_MASS)
            body.ipos, body.inertia = np.zeros(3), np.full(3, body.mass * 1e-3)
        with quietly():
            masses, _ = collider_masses(self._stage, shapes, kilograms)
        for own, shape, share in zip(geoms, shapes, masses.tolist(), strict=True):
            weigh(own, shape, share)

    def _couple(self) -> None:
        for joint in self.joints.values():
            if mimic := joint.mimic():
                leader, gearing, offset = mimic
                if leader in self.joints:
                    add_mimic(self.spec, joint, self.joints[leader], gearing, offset)
                else:
                    self.warnings.append(f"{joint.name}: it mimics {leader}, which is no joint.")

    def _filter_collisions(self, prims: list[Usd.Prim]) -> None:
        selfless = [
            prim
            for prim in prims
            if prim.HasAPI(UsdPhysics.ArticulationRootAPI)
            and not attribute(prim, "physxArticulation:enabledSelfCollisions", True)
        ]
        # Each such articulation gets a bit that all geoms but its own listen for.
        for bit, prim in enumerate(selfless[:30], 1):
            inside = {self._root(path) for path in self._bodies_at(prim)}
            for path, geoms in self._geoms.items():
                for geom in geoms if self._root(path) in inside else ():
                    geom.contype, geom.conaffinity = 1 << bit, (2**31 - 1) ^ (1 << bit)
        for prim in prims:
            if prim.HasAPI(UsdPhysics.FilteredPairsAPI):
                for other in UsdPhysics.FilteredPairsAPI(prim).GetFilteredPairsRel().GetTargets():
                    first, second = str(prim.GetPath()), str(other)
                    if first in self._prims and second in self._prims:
                        self.spec.add_exclude(bodyname1=first, bodyname2=second)
                    else:
                        self.warnings.append(
                            f"{first}: it still collides with {second}, since only pairs of "
                            "rigid bodies can be filtered."
                        )

    def _bodies_at(self, prim: Usd.Prim) -> list[str]:
        """An articulation's root may be marked on a body, a group of bodies or a joint."""
        if prim.GetTypeName() in JOINT_TYPES:
            return [path for path, joint in self._hung_by.items() if joint.prim == prim]
        return [
            path for path, body in self._prims.items() if body.GetPath().HasPrefix(prim.GetPath())
        ]

    def _root(self, path: str) -> str:
        joint = self._hung_by.get(path)
        return self._root(joint.parent) if joint and joint.parent else path


def _empty_spec(prims: list[Usd.Prim]) -> mujoco.MjSpec:
    spec = mujoco.MjSpec()
    spec.compiler.degree = False
    spec.compiler.usethread = False
    spec.compiler.balanceinertia = True
    option = spec.option
    option.timestep = TIMESTEP
    option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    option.cone, option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10  # a grip that does not creep
    option.gravity = _gravity(prims)
    return spec


def _gravity(prims: list[Usd.Prim]) -> Array:
    direction, magnitude = np.array([0.0, 0.0, -1.0]), GRAVITY
    for prim in [prim for prim in prims if prim.IsA(UsdPhysics.Scene)][:1]:
        if (authored := np.array(attribute(prim, "physics:gravityDirection"))).any():
            direction = authored / np.linalg.norm(authored)
        if attribute(prim, "physics:gravityMagnitude") >= 0:
            magnitude = attribute(prim, "physics:gravityMagnitude")
    return direction * magnitude
