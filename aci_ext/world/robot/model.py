"""From a tree of links to the model that the body plans with."""

import math
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.strength import GRAVITY
from aci_ext.world.robot.anatomy import Anatomy, dissect
from aci_ext.world.robot.config import ArmConfig
from aci_ext.world.robot.gripper import PAD, Fingers
from aci_ext.world.robot.hulls import edges, hulled, sliced, wrap
from aci_ext.world.robot.masses import mended, weighty
from aci_ext.world.robot.tree import Link, Tree
from aci_ext.world.scene.solids import vertices
from aci_ext.world.scene.transforms import apply

_USUAL_SPEED, _FASTEST = 2.0, math.pi  # rad/s
_SPARE = 2.0  # kg that an arm is given the strength for, if its file does not say
_MOST_EFFORT = 10.0  # times that
_SWELL = 0.015  # metres that a link's box may be too large; the hand's must fit
_REACHES = (0.1, 3.0)  # metres


@dataclass(frozen=True, eq=False)
class Described:
    tree: Tree  # welded, with convex colliders
    anatomy: Anatomy
    arm: ArmModel
    fingers: tuple[list[str], list[str]]  # the links of each
    warnings: list[str]


def describe(tree: Tree, keys: ArmConfig, *, rebuilt: bool) -> Described:
    """A robot that is not to be `rebuilt` keeps the colliders, limits and home that it has."""
    tree, warnings = mended(tree) if rebuilt else (tree, [])
    whole = tree.welded()
    bare = [n for n, link in whole.links.items() if rebuilt and link.shapes and not link.colliders]
    if bare:
        warnings.append(f"a link has no collision shape, so its looks serve: {', '.join(bare)}.")
    for name in bare:
        shapes = tuple(replace(shape, collides=True) for shape in whole.links[name].shapes)
        whole.links[name] = replace(whole.links[name], shapes=shapes)
    anatomy = dissect(whole, keys.fingers)
    moving = {whole.joints[link].name for link in anatomy.chain}.union(*anatomy.travels)
    tree = whole.welded(moving | {whole.joints[link].name for link in anatomy.tips if not rebuilt})
    if lost := [link for link in anatomy.tips if link not in tree.links]:
        names = ", ".join(whole.joints[link].name for link in lost)
        warnings.append(f"a finger's joint mimics no driven one, so it is held still: {names}.")
        anatomy = replace(anatomy, tips=anatomy.knuckles)
    fingers = Fingers(tree, anatomy, keys)
    tree = _convex(tree, anatomy, fingers, cut=rebuilt)
    tool, gripper, stroke = fingers.measure(tree)

    joints = [tree.joints[link] for link in anatomy.chain]
    offsets = np.array([*(joint.in_parent for joint in joints), tool])
    length = np.linalg.norm(offsets[1:, :3, 3], axis=1).sum()
    if not _REACHES[0] < length < _REACHES[1]:
        raise InputError(
            f"the arm is {length:.3g} m long up to the link '{anatomy.hand}'. Write it in metres."
        )
    links = [tree.links[name] for name in (tree.root, *anatomy.chain)]
    boxes = wrap(
        edges(links[-1].moved(np.linalg.inv(tool).astype(float)).colliders), len(links), 4, 0.0
    )
    for frame, link in enumerate(links[:-1]):
        boxes += wrap(edges(link.colliders), frame, 3, _SWELL)
    for name, pose in list(tree.poses({}, anatomy.hand).items())[1:]:
        links[-1] = links[-1].joined(tree.links[name].moved(pose))
    inertias, needs = _loads(links[1:], offsets)

    def given(key: str, guess: list[float] | Array) -> Array:
        return per_joint(keys, key, [joint.name for joint in joints], guess)

    lower = given("lower", [max(joint.lower, -math.tau) for joint in joints])
    upper = given("upper", [min(joint.upper, math.tau) for joint in joints])
    targets = [joint.target for joint in joints]
    home = None if rebuilt else np.array([target or 0.0 for target in targets])
    home = given("home", []) if keys.home else home
    for n, joint in enumerate(joints):
        if lower[n] >= upper[n] or (keys.home and not lower[n] <= given("home", [])[n] <= upper[n]):
            raise InputError(
                f"the joint '{joint.name}' of the link '{joint.child}' goes from {lower[n]:.3g} to "
                f"{upper[n]:.3g} rad. It needs a range, with any arm.home inside it."
            )
    efforts = np.minimum([joint.effort for joint in joints], _MOST_EFFORT * needs.max())
    arm = ArmModel(
        joints=tuple(joint.name for joint in joints),
        offsets=offsets,
        lower=lower,
        upper=upper,
        speeds=given("speed", [min(joint.speed or _USUAL_SPEED, _FASTEST) for joint in joints]),
        efforts=given("effort", np.where(efforts > 0, efforts, needs)),
        inertias=inertias,
        masses=np.array([link.mass for link in links[1:]]),
        centres=np.array([link.centre for link in links[1:]]),
        boxes=boxes,
        gripper=gripper,
        stroke=stroke,
        home=home,
        payload=keys.payload,
    )
    return Described(tree, anatomy, arm, fingers.sides(tree), warnings)


def per_joint(keys: ArmConfig, key: str, joints: list[str], guess: list[float] | Array) -> Array:
    """(n,), a key's values, or its one value for every joint, or else the guess."""
    values = getattr(keys, key)
    if values is None:
        return np.array(guess, dtype=float)
    if len(values) not in (1, len(joints)):
        raise InputError(f"arm.{key} needs one value, or one for each of {', '.join(joints)}.")
    return np.full(len(joints), values, dtype=float)


def _convex(tree: Tree, anatomy: Anatomy, fingers: Fingers, *, cut: bool) -> Tree:
    links, poses = {}, tree.poses(fingers.positions(0.5), anatomy.hand)
    for name, link in tree.links.items():
        if cut and name in anatomy.tips:
            along = poses[name][:3, :3].T @ fingers.axes[:, 2]
            tip = apply(poses[name], vertices(link.colliders)) @ fingers.axes[:, 2]
            cuts = tip.max() - poses[name][:3, 3] @ fingers.axes[:, 2] - PAD * np.arange(3, 0, -1)
            solids = [piece for shape in link.colliders for piece in sliced(shape, along, cuts)]
        else:
            solids = list(map(hulled, link.colliders))
        looks = [shape for shape in link.shapes if shape.visible] or link.colliders
        shapes = (
            *(replace(shape, visible=True, collides=False) for shape in looks),
            *(replace(shape, visible=False) for shape in solids),
        )
        links[name] = weighty(replace(link, shapes=shapes))
    return replace(tree, links=links)


def _loads(links: list[Link], offsets: Array) -> tuple[Array, Array]:
    """The inertia on each joint, and the effort that it needs, with the arm stretched out."""
    spans = np.append(0.0, np.linalg.norm(offsets[1:, :3, 3], axis=1).cumsum())
    masses = np.array([*(link.mass for link in links), _SPARE])
    centres = [np.linalg.norm(link.centre) for link in links]
    # A link's centre is no farther out than its own joint, or the next.
    places = np.append(np.minimum(spans[:-1] + centres, spans[1:]), spans[-1])
    levers = np.maximum(places - spans[:-1, None], 0.0)
    spins = np.cumsum([np.linalg.eigvalsh(link.inertia)[-1] for link in links[::-1]])[::-1]
    return spins + levers[:, :-1] ** 2 @ masses[:-1], GRAVITY * levers @ masses
