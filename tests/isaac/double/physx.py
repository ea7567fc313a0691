"""A USD stage in real CPU PhysX, through SAPIEN.

It reads the schemas that omni.physx reads, with omni.physx's defaults, and shares no code with
ACI's MuJoCo loader.
"""

import math
import warnings

import numpy as np
from pxr import Gf, Usd, UsdGeom, UsdPhysics, UsdShade

with warnings.catch_warnings(action="ignore"):  # of Vulkan, which only its renderer needs
    import sapien
    from sapien import physx

    from .joints import LooseJoint

X_ONTO = {"X": (1, 0, 0, 0), "Y": (0.5**0.5, 0, 0, 0.5**0.5), "Z": (0.5**0.5, 0, -(0.5**0.5), 0)}
UNLIMITED = 3.4e38


def value(prim, name, default=None):
    found = prim.GetAttribute(name).Get() if prim.HasAttribute(name) else None
    return default if found is None else found


def applied(prim):
    """Its API schemas, those that usd-core does not know included."""
    return prim.GetPrimTypeInfo().GetAppliedAPISchemas()


def to_pose(position, rotation):
    return sapien.Pose(list(position), [rotation.GetReal(), *rotation.GetImaginary()])


def placed(prim):
    """A prim's pose and scale in the world."""
    matrix = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(Usd.TimeCode.Default())
    parts = Gf.Transform(matrix)
    return to_pose(parts.GetTranslation(), parts.GetRotation().GetQuat()), np.abs(parts.GetScale())


def is_body(prim):
    return prim.HasAPI(UsdPhysics.RigidBodyAPI) and value(prim, "physics:rigidBodyEnabled", True)


def owner(prim):
    while prim and not is_body(prim):
        prim = prim.GetParent()
    return prim or None


def unit_of(joint):
    """USD's angles and angular gains are in degrees."""
    return math.pi / 180 if joint.IsA(UsdPhysics.RevoluteJoint) else 1.0


def targets(joint):
    paths = [joint.GetRelationship(f"physics:body{n}").GetTargets() for n in (0, 1)]
    return [joint.GetStage().GetPrimAtPath(each[0]) if each else None for each in paths]


def ends(joint):
    return [owner(prim) for prim in targets(joint)]


def frame_of(joint, side, scale):
    """With the joint's axis along X."""
    position, rotation = (value(joint, f"physics:local{of}{side}") for of in ("Pos", "Rot"))
    axis = sapien.Pose(q=X_ONTO[value(joint, "physics:axis", "X")])
    return to_pose(scale * position, rotation) * axis


def limits_of(joint):
    return [value(joint, f"physics:{end}Limit") * unit_of(joint) for end in ("lower", "upper")]


def drive_of(joint):
    """Its gains, and its target."""
    unit = unit_of(joint)
    drive = f"drive:{'angular' if joint.IsA(UsdPhysics.RevoluteJoint) else 'linear'}:physics:"
    gains = (
        value(joint, drive + "stiffness", 0.0) / unit,
        value(joint, drive + "damping", 0.0) / unit,
        min(value(joint, drive + "maxForce", UNLIMITED), UNLIMITED),
        value(joint, drive + "type", "force"),
    )
    return gains, value(joint, drive + "targetPosition", 0.0) * unit


def collision_shape(prim, dynamic):
    binding = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial("physics")[0].GetPrim()
    known = binding and binding.HasAPI(UsdPhysics.MaterialAPI)
    material = physx.PhysxMaterial(
        *(
            value(binding, f"physics:{name}") if known else default
            for name, default in (
                ("staticFriction", 0.5),
                ("dynamicFriction", 0.5),
                ("restitution", 0.0),
            )
        )
    )
    pose, scale = placed(prim)
    kind, axis = prim.GetTypeName(), value(prim, "axis", "X")
    along, across = scale["XYZ".index(axis)], scale["YZX".index(axis)]
    if kind == "Cube":
        shape = physx.PhysxCollisionShapeBox(scale * value(prim, "size") / 2, material)
    elif kind == "Sphere":
        shape = physx.PhysxCollisionShapeSphere(scale.max() * value(prim, "radius"), material)
    elif kind in ("Capsule", "Cylinder"):
        make = getattr(physx, f"PhysxCollisionShape{kind}")
        shape = make(across * value(prim, "radius"), along * value(prim, "height") / 2, material)
    elif kind == "Plane":
        shape = physx.PhysxCollisionShapePlane(material)
    elif kind == "Mesh" and dynamic:
        shape = physx.PhysxCollisionShapeConvexMesh(
            np.array(value(prim, "points")), scale, material
        )
    elif kind == "Mesh" and set(value(prim, "faceVertexCounts")) == {3}:
        faces = np.array(value(prim, "faceVertexIndices")).reshape(-1, 3)
        shape = physx.PhysxCollisionShapeTriangleMesh(
            np.array(value(prim, "points")), faces, scale, material
        )
    else:
        raise NotImplementedError(f"The double has no collider for {kind} {prim.GetPath()}")
    shape.contact_offset = value(prim, "physxCollision:contactOffset", 0.005)
    shape.min_patch_radius = value(prim, "physxCollision:minTorsionalPatchRadius", 0.0)
    return shape, pose * sapien.Pose(q=X_ONTO[axis])


class World:
    """One run of the simulation, from Play to Stop."""

    def __init__(self, stage):
        prims = list(stage.Traverse(Usd.TraverseInstanceProxies()))
        scene = next(prim for prim in prims if prim.IsA(UsdPhysics.Scene))
        self.dt = 1 / value(scene, "physxScene:timeStepsPerSecond", 60)
        physx.set_scene_config(enable_tgs=value(scene, "physxScene:solverType", "TGS") == "TGS")
        self._system = physx.PhysxCpuSystem()
        self._system.timestep = self.dt
        self._scene = sapien.Scene([self._system])
        self.bodies, self.dofs, self.reporting = {}, {}, set()
        self.articulation = self.root_path = None
        self._servos, self._loose = [], {}
        self._colliders, self.starts, self.steps = {}, {}, 0
        for prim in prims:
            if prim.HasAPI(UsdPhysics.CollisionAPI) and value(prim, "physics:collisionEnabled"):
                self._colliders.setdefault(owner(prim), []).append(prim)
        joints = [prim for prim in prims if prim.IsA(UsdPhysics.Joint)]
        for prim in prims:
            if prim.HasAPI(UsdPhysics.ArticulationRootAPI):
                self._add_articulation(prim, joints)
        hung_by = {ends(joint)[1]: joint for joint in joints}
        for prim in prims:
            if is_body(prim) and str(prim.GetPath()) not in self.bodies:
                body = physx.PhysxRigidDynamicComponent()
                body.sleep_threshold = value(prim, "physxRigidBody:sleepThreshold", 5e-5)
                body.solver_position_iterations = value(
                    prim, "physxRigidBody:solverPositionIterationCount", 16
                )
                entity = self._entity(prim, body)
                if prim.HasAttribute("xformOp:translate"):
                    self.starts[entity.name] = value(prim, "xformOp:translate")
                body.kinematic = value(prim, "physics:kinematicEnabled")
                if prim in hung_by:
                    self._hang(hung_by[prim], entity, body)
                self._scene.add_entity(entity)
        for prim in self._colliders.get(None, ()):
            shape, pose = collision_shape(prim, dynamic=False)
            entity = sapien.Entity().add_component(physx.PhysxRigidStaticComponent().attach(shape))
            entity.name, entity.pose = str(prim.GetPath()), pose
            self._scene.add_entity(entity)

    def _entity(self, prim, body, group=0):
        pose, scale = placed(prim)
        for collider in self._colliders.get(prim, ()):
            shape, shape_pose = collision_shape(collider, dynamic=True)
            shape.local_pose = pose.inv() * shape_pose
            shape.set_collision_groups([1, 1, group, 0])
            body.attach(shape)
        if mass := value(prim, "physics:mass"):
            inertia, centre = body.inertia * mass / body.mass, body.cmass_local_pose
            if any(value(prim, "physics:diagonalInertia")):
                inertia, axes = value(prim, "physics:diagonalInertia"), (1, 0, 0, 0)
                if (authored := value(prim, "physics:principalAxes")).GetLength():
                    axes = to_pose((0, 0, 0), authored).q
                centre = sapien.Pose(centre.p, axes)
            if np.isfinite(authored := np.array(value(prim, "physics:centerOfMass"))).all():
                centre = sapien.Pose(authored * scale, centre.q)
            body.mass, body.inertia, body.cmass_local_pose = mass, list(inertia), centre
        body.disable_gravity = value(prim, "physxRigidBody:disableGravity", False)
        entity = sapien.Entity().add_component(body)
        entity.name, entity.pose = str(prim.GetPath()), pose
        self.bodies[entity.name] = body
        if "PhysxContactReportAPI" in applied(prim):
            self.reporting.add(entity.name)
        return entity

    def _add_articulation(self, root, joints):
        # Only a fixed base: the joint from the world names the first link.
        welds = [ends(joint) for joint in joints if joint.IsA(UsdPhysics.FixedJoint)]
        base = next(a or b for a, b in welds if not (a and b))
        group = 0 if value(root, "physxArticulation:enabledSelfCollisions", True) else 1
        link = physx.PhysxArticulationLinkComponent()
        entities, queue, by_prim = [self._entity(base, link, group)], [(base, link)], {}
        link.joint.type = "fixed"
        for parent_prim, parent in queue:
            for joint in joints:
                near, far = ends(joint)
                if near == parent_prim and far:
                    child = physx.PhysxArticulationLinkComponent(parent)
                    entities.append(self._entity(far, child, group))
                    self._configure(child.joint, joint, placed(near)[1], placed(far)[1])
                    queue.append((far, child))
                    by_prim[joint] = child
        self.articulation, self.root_path = link.articulation, str(root.GetPath())
        self.articulation.pose = placed(base)[0]
        for entity in entities:
            self._scene.add_entity(entity)
        self.articulation.sleep_threshold = value(root, "physxArticulation:sleepThreshold", 5e-5)
        for kind, default in (("Position", 32), ("Velocity", 1)):
            count = value(root, f"physxArticulation:solver{kind}IterationCount", default)
            setattr(self.articulation, f"solver_{kind.lower()}_iterations", count)
        self.dofs = {joint.name: joint for joint in self.articulation.active_joints}
        self._wrench_parts = (
            [joint.child_link.index for joint in self.dofs.values()],
            [0 if joint.type == "prismatic" else 3 for joint in self.dofs.values()],
        )
        for joint, child in by_prim.items():
            self._couple(joint, child, by_prim)

    @staticmethod
    def _configure(joint, prim, near_scale, far_scale):
        turning = prim.IsA(UsdPhysics.RevoluteJoint)
        fixed = prim.IsA(UsdPhysics.FixedJoint)
        joint.name = prim.GetName()
        joint.type = "fixed" if fixed else "revolute_unwrapped" if turning else "prismatic"
        joint.pose_in_parent = frame_of(prim, 0, near_scale)
        joint.pose_in_child = frame_of(prim, 1, far_scale)
        if fixed:
            return
        joint.limit = [limits_of(prim)]
        joint.armature = [value(prim, "physxJoint:armature", 0.0)]
        joint.friction = value(prim, "physxJoint:jointFriction", 0.0)
        gains, target = drive_of(prim)
        joint.set_drive_properties(*gains)
        joint.set_drive_target(target)

    def _hang(self, prim, entity, body):
        """A body that is in no articulation, on a joint to something that stays still."""
        near, far = targets(prim)
        pose, scale = placed(near) if near else (sapien.Pose(), np.ones(3))
        frames = pose * frame_of(prim, 0, scale), frame_of(prim, 1, placed(far)[1])
        turning = prim.IsA(UsdPhysics.RevoluteJoint)
        self._loose[prim] = LooseJoint(entity, body, frames, turning, limits_of(prim))
        self.follow(prim)

    def follow(self, prim):
        """Take up a change to a drive's attributes."""
        if prim in self._loose:
            self._loose[prim].drive(*drive_of(prim))

    def _couple(self, joint, child, by_prim):
        """SAPIEN has no mimic joint, to hold q + gearing * q_reference + offset = 0.

        A stiff tendon does so between two joints on one link. Along a finger it would push on
        links without pushing back on their parents, so there a servo follows, and `step` hands
        its effort on to the leader.
        """
        for schema in applied(joint):
            if schema.startswith("PhysxMimicJointAPI:"):
                prefix = f"physxMimicJoint:{schema.split(':')[1]}:"
                (target,) = joint.GetRelationship(prefix + "referenceJoint").GetTargets()
                reference = joint.GetStage().GetPrimAtPath(target)
                leader, unit = by_prim[reference], unit_of(joint)
                gearing = value(joint, prefix + "gearing", 1.0) * unit / unit_of(reference)
                offset = value(joint, prefix + "offset", 0.0) * unit
                if child.parent == leader.parent:
                    self.articulation.create_fixed_tendon(
                        [child.parent, child, leader],
                        [0, 1, gearing],
                        [0, 1, 1 / gearing],
                        rest_length=-offset,
                        stiffness=1e5,
                    )
                else:
                    child.joint.set_drive_properties(500.0, 1.0)
                    own, led = (list(self.dofs).index(k.joint.name) for k in (child, leader))
                    self._servos.append((child.joint, own, led, gearing, offset))

    def step(self):
        if self._servos:
            positions, efforts = self.articulation.qpos, self.joint_forces()
            reactions = np.zeros_like(positions)
            for joint, own, led, gearing, offset in self._servos:
                joint.set_drive_target(-gearing * positions[led] - offset)
                reactions[led] += gearing * efforts[own]
            self.articulation.qf = reactions
        self._system.step()
        self.steps += 1

    def joint_forces(self):
        """What each joint passes to its link, along its own axis."""
        return self.articulation.link_incoming_joint_forces[self._wrench_parts]

    def impulses(self, paths):
        """(path, other path) -> impulse on the first. As in PhysX, sleeping bodies report none."""
        totals = {}
        for contact in self._system.get_contacts():
            near, far = contact.bodies
            first, second = near.entity.name, far.entity.name
            wanted = first in paths or second in paths
            if wanted and (self._awake(near) or self._awake(far)):
                impulse = sum((point.impulse for point in contact.points), np.zeros(3))
                totals[first, second] = totals.get((first, second), 0) + impulse
                totals[second, first] = totals.get((second, first), 0) - impulse
        return totals

    @staticmethod
    def _awake(body):
        if isinstance(body, physx.PhysxArticulationLinkComponent):
            return not body.sleeping
        return isinstance(body, physx.PhysxRigidDynamicComponent) and not body.is_sleeping
