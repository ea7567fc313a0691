"""Tells the arm from the gripper, by how the links hang together and never by their names."""

from dataclasses import dataclass

import numpy as np

from aci_ext.errors import InputError, suggest
from aci_ext.world.robot.tree import Joint, Tree
from aci_ext.world.scene.solids import vertices

_FEWEST, _MOST = 5, 7  # joints of an arm
_LEVEL = 0.01  # metres; fingertips that differ by less reach equally far

Travel = dict[str, tuple[float, float]]  # joint -> its positions at the two ends of its leader's


@dataclass(frozen=True)
class Anatomy:
    chain: list[str]  # the arm's links, the last of which is the hand
    tips: tuple[str, str]
    knuckles: tuple[str, str]  # the first link of each finger
    travels: tuple[Travel, ...]  # one, or one for each finger if nothing couples them

    @property
    def hand(self) -> str:
        return self.chain[-1]


def dissect(tree: Tree, fingers: list[str] | None) -> Anatomy:
    """`tree` is welded. `fingers` name the two fingertips, if the user did."""
    first, second = [carrier(tree, n, "arm.fingers") for n in fingers] if fingers else _tips(tree)
    paths = tree.path(first), tree.path(second)
    chain = [a for a, b in zip(*paths, strict=False) if a == b]
    if len(chain) in map(len, paths):
        raise InputError(
            f"'{first}' and '{second}' are not two fingers that each move. Name two links that "
            "hang side by side from the hand, with arm.fingers=[LINK,LINK]."
        )
    joints = [tree.joints[link] for link in chain]
    if not _FEWEST <= len(chain) <= _MOST:
        raise InputError(
            f"{len(chain)} joints lie between the base '{tree.root}' and the fingers '{first}' and "
            f"'{second}', and an arm needs {_FEWEST} to {_MOST}. Fix the spare ones, or name "
            "other fingers with arm.fingers=[LINK,LINK]."
        )
    for joint in joints:
        if joint.motion != "turn" or joint.mimic:
            raise InputError(
                f"the joint '{joint.name}' above the link '{joint.child}' slides or mimics. "
                "Each joint of the arm must turn by itself: make this one fixed."
            )
    knuckles = paths[0][len(chain)], paths[1][len(chain)]
    leaders = dict.fromkeys(_leader(tree, tree.joints[link])[0] for link in knuckles)
    travels = tuple(_travel(tree, leader, chain[-1]) for leader in leaders)
    return Anatomy(chain, (first, second), knuckles, travels)


def carrier(tree: Tree, frame: str, key: str) -> str:
    """The welded link to which a named link or frame is fixed."""
    for name, link in tree.links.items():
        if frame in link.frames:
            return name
    known = [name for link in tree.links.values() for name in link.frames]
    raise InputError(f"{key}: there is no link '{frame}'. {suggest(frame, known)}")


def _tips(tree: Tree) -> list[str]:
    """The first fork past the wrist, and the ends of its two branches that reach farthest."""
    for hand in tree.below(tree.root):
        if len(tree.path(hand)) < _FEWEST - 2 or len(tree.children(hand)) < 2:
            continue
        poses, ends = tree.poses({}, hand), []
        for branch in tree.children(hand):
            links = [tree.links[name].moved(poses[name]) for name in tree.below(branch)]
            ends += sorted(
                (np.linalg.norm(vertices(link.colliders), axis=1).max(), link.name)
                for link in links
                if link.colliders
            )[-1:]
        ends.sort(reverse=True)
        if len(ends) > 2 and ends[0][0] - ends[2][0] < _LEVEL:
            raise InputError(
                f"the hand '{hand}' has more than two fingers: "
                f"{', '.join(name for _, name in ends)}. Name two that oppose each other, with "
                "arm.fingers=[LINK,LINK]."
            )
        if len(ends) > 1 and ends[1][0] > 0.8 * ends[0][0]:
            return sorted(name for _, name in ends[:2])
    last = max(tree.links, key=lambda name: len(tree.path(name)))
    raise InputError(
        f"it has no gripper: the chain ends at the link '{last}', and no link carries two moving "
        "fingers. Add a two-finger gripper there, or name its fingertips with "
        "arm.fingers=[LINK,LINK]."
    )


def _leader(tree: Tree, joint: Joint) -> tuple[Joint, float, float]:
    """The joint that this one follows in the end, the multiplier and the offset."""
    named, multiplier, offset = {each.name: each for each in tree.joints.values()}, 1.0, 0.0
    for _ in named:
        if joint.mimic is None:
            return joint, multiplier, offset
        name, factor, shift = joint.mimic
        if name not in named:
            break
        joint, multiplier, offset = named[name], multiplier * factor, offset + multiplier * shift
    raise InputError(
        f"the joint '{joint.name}' of the link '{joint.child}' mimics one that does not move by "
        "itself, or does not exist. Name the gripper's driven joint there."
    )


def _travel(tree: Tree, leader: Joint, hand: str) -> Travel:
    """The followers' own limits are often wrong, so only the leader's count."""
    if not 0 < leader.upper - leader.lower < np.inf:
        raise InputError(
            f"the finger joint '{leader.name}' of the link '{leader.child}' has no range. Give it "
            "a lower and an upper limit."
        )
    travel = {}
    for joint in map(tree.joints.__getitem__, list(tree.below(hand))[1:]):
        followed, multiplier, offset = _leader(tree, joint)
        if followed is leader and multiplier:
            travel[joint.name] = (
                multiplier * leader.lower + offset,
                multiplier * leader.upper + offset,
            )
    return travel
