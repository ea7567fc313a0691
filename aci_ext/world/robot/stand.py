"""Puts a robot in a scene: the scene's own as it is, or any other in its place."""

import math
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np
from pxr import Sdf, Usd

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array, Box
from aci_ext.paths import user_path
from aci_ext.world.robot.author import ROBOT_PATH, identifiers, link_paths, write_robot
from aci_ext.world.robot.config import ArmConfig, RobotChoice, RobotError
from aci_ext.world.robot.drives import tune
from aci_ext.world.robot.gripper import coupled
from aci_ext.world.robot.home import choose_home
from aci_ext.world.robot.model import Described, describe
from aci_ext.world.robot.tree import Tree
from aci_ext.world.robot.usd import read_robot
from aci_ext.world.scene.files import MAX_BYTES, SUFFIXES, open_stage, quietly, units
from aci_ext.world.scene.model import Installed
from aci_ext.world.scene.prims import POOL_PATH, is_rigid_body, prims_under
from aci_ext.world.scene.solids import surface_points
from aci_ext.world.scene.transforms import world_matrix, world_pose

_DESCRIBED: dict[bytes, Described] = {}  # many scenes hold one arm, whose postures are then shared
_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


def install(
    own: Usd.Prim | None,
    choice: RobotChoice,
    eye: Array,
    areas: Sequence[Box],
    obstacles: Sequence[Box],
) -> Installed:
    """`own` holds the scene's robot. The rest is what `choose_home` needs."""
    base, tree, name = np.eye(4), None, f"robot: {choice.file}"
    base[2, 3] = areas[0].low[2]
    if own is not None:
        label = f"{own.GetStage().GetRootLayer().identifier}: the robot {own.GetPath()}"
        with _blaming(label):
            tree = read_robot(own, strays=True)
            foot = own.GetStage().GetPrimAtPath(tree.links[tree.root].bodies[0])
            base = world_pose(foot)
            if not choice.file and not np.allclose(world_matrix(foot), base, atol=1e-4):
                raise InputError("it is scaled. An arm comes in one size.")
            if choice == RobotChoice() and any(j.target is not None for j in tree.joints.values()):
                return _as_authored(own, tree, base)
        name = name if choice.file else label
    if choice.base:
        x, y, yaw = choice.base
        base[:3, :3] = np.eye(3)
        base[:2] = (math.cos(yaw), -math.sin(yaw), 0, x), (math.sin(yaw), math.cos(yaw), 0, y)
    file = user_path("robot", choice.file) if choice.file else None
    with _blaming(name):
        if file:
            tree = _read_file(file)
        assert tree is not None
        robot = describe(tree, choice.keys, rebuilt=True)
        _require_upright(robot, base)
        home = robot.arm.home
        if home is None:
            home = choose_home(robot.arm, base, eye, areas, obstacles)
        built = _rebuilt(robot, choice, base, home)
    if own is not None:
        Sdf.CreatePrimInLayer(built.layer, own.GetPath()).active = False
    return replace(built, warnings=tuple(f"{name}: {text}" for text in robot.warnings))


def stand_in(stage: Usd.Stage, robot: Installed) -> Callable[[], None]:
    """Lay the robot over a stage of its scene, in the session layer. Returns the undoing."""
    if robot.layer is None:
        return lambda: None
    session = stage.GetSessionLayer()
    session.subLayerPaths.append(robot.layer.identifier)
    return lambda: session.subLayerPaths.remove(robot.layer.identifier)


def without_stand_in(stage: Usd.Stage) -> Usd.Stage:
    """The scene as its file has it, even while a run is loaded."""
    loaded = stage.GetPrimAtPath(ROBOT_PATH) or stage.GetPrimAtPath(POOL_PATH)
    return Usd.Stage.Open(stage.GetRootLayer()) if loaded else stage


def _as_authored(own: Usd.Prim, tree: Tree, base: Array) -> Installed:
    key = sha256(pickle.dumps(tree)).digest()
    robot = _DESCRIBED[key] = _DESCRIBED.get(key) or describe(tree, ArmConfig(), rebuilt=False)
    _require_upright(robot, base)
    links, prims = robot.tree.links, [prim for prim in prims_under(own) if is_rigid_body(prim)]
    poses = {str(prim.GetPath()): world_pose(prim) for prim in prims}
    moving = [k.moved(poses[k.bodies[0]]) for name, k in tree.links.items() if name != tree.root]
    first, second = (
        tuple(b for name in side for b in links[name].bodies) for side in robot.fingers
    )
    names = {joint.name: joint.prim for joint in tree.joints.values()}
    return Installed(
        path=str(own.GetPath()),
        base_pose=base,
        arm=robot.arm,
        joints=tuple(names[joint] for joint in robot.arm.all_joints),
        base_links=links[tree.root].bodies,
        fingers=(first, second),
        points=surface_points([shape for link in moving for shape in link.colliders], 0.05),
    )


def _rebuilt(robot: Described, choice: RobotChoice, base: Array, home: Array) -> Installed:
    arm, tree = robot.arm, robot.tree
    tree = coupled(tree, arm.stroke, tree.joints[robot.anatomy.knuckles[0]].name)
    for link, lower, upper in zip(robot.anatomy.chain, arm.lower, arm.upper, strict=True):
        tree.joints[link] = replace(tree.joints[link], lower=lower, upper=upper)
    positions = dict(zip(arm.all_joints, np.append(home, arm.stroke.wide).tolist(), strict=True))
    drives, paths = tune(robot, choice.keys), link_paths(tree)
    moving = [tree.links[n].moved(base @ pose) for n, pose in tree.poses(positions).items()][1:]
    first, second = (tuple(paths[name] for name in side) for side in robot.fingers)
    return Installed(
        path=ROBOT_PATH,
        base_pose=base,
        arm=arm,
        joints=tuple(identifiers(drives).values()),
        base_links=(paths[tree.root],),
        fingers=(first, second),
        points=surface_points([shape for link in moving for shape in link.colliders], 0.05),
        layer=write_robot(tree, drives, positions, base),
    )


def _read_file(file: Path) -> Tree:
    """With its root frame at the foot of the arm, and Z up."""
    if not file.is_file():
        raise InputError("there is no such file.")
    turn = np.eye(4)
    if file.suffix.lower() in SUFFIXES:
        stage = open_stage(file)
        with quietly():
            tree = read_robot(stage.GetDefaultPrim() or stage.GetPseudoRoot())
        turn[:3, :3] = world_pose(stage.GetPrimAtPath(tree.links[tree.root].bodies[0]))[:3, :3]
        turn = turn if units(stage)[1] == "Z" else _Y_UP @ turn
    elif file.suffix.lower() in (".urdf", ".xml", ".xacro") and file.stat().st_size <= MAX_BYTES:
        from aci_ext.world.robot.urdf import read_urdf  # SciPy is slow to import

        tree = read_urdf(file.absolute())
    else:
        raise InputError(f"it should be .urdf or {', '.join(SUFFIXES)}, of a usual size.")
    return tree.stood(turn)


def _require_upright(robot: Described, base: Array) -> None:
    if abs((base @ robot.arm.offsets[0])[2, 2]) < 0.9999 or base[2, 2] < 0.9999:
        raise InputError(
            f"the joint '{robot.arm.joints[0]}' above the link '{robot.tree.root}' must turn about "
            "the vertical. Stand the arm upright."
        )


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RobotError(f"{name}: {error}") from error
