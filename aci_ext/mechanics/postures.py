"""An arm's joints for every distance and height of a hand that points down, worked out once.

The first joint swings such a posture round the base, and the last turns the hand. So inverse
kinematics is a look-up for most arms and poses, and a good start for the rest. All postures are
of one branch, so the arm never has to flip its elbow or wrist on the way.
"""

import math
from functools import lru_cache

import numpy as np

from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mechanics.branches import Branch, choose_branch, reach_of, targets_at
from aci_ext.mechanics.chain import HAND, Chain
from aci_ext.mechanics.clearance import SelfClearance
from aci_ext.mechanics.patches import Patches, corners

_CELLS = 26  # of the coarse grid, across the arm's reach
_FINER = 4
_STEEPEST = 0.2  # radians across a fine cell; any more, and the arm is nearly singular
_DEEPEST = 0.25  # below the base, as a share of the reach


class Postures:
    """Distances are from the first joint's axis, and heights are over the base."""

    def __init__(self, arm: ArmModel) -> None:
        self._arm, self._chain, self.reach = arm, Chain(arm.offsets), reach_of(arm)
        branch = choose_branch(arm)
        self.middle, self.free = branch.spot, branch.free
        rest = self._chain.frames(branch.joints[None])[0]
        self.clearance = SelfClearance(arm.boxes_with_fingers(arm.gripper.max_opening), rest)

        # What each joint does for a radian of azimuth, and of the hand's turn about its own Z.
        last, tool = rest[-2], rest[HAND]
        rolls = abs(last[2, 2]) > 0.99
        self.swing, self.roll = np.zeros((2, len(arm.joints)))
        self.swing[0], self.roll[-1] = np.sign(rest[1, 2, 2]), -np.sign(last[2, 2]) * rolls
        errors = (*rest[1, :2, 2], *last[:2, 2], *(tool[:2, 3] - last[:2, 3]))
        self.exact = max(map(abs, errors)) < 2e-4  # else each answer needs refining
        # The hand's turn that puts the last joint in the middle of its range.
        self.centring = float(self.roll @ ((arm.lower + arm.upper) / 2 - branch.joints))

        self._step = self.reach / (_CELLS * _FINER)
        self._corner = np.array([0.0, -_DEEPEST * self.reach])
        joints, usable = self._tabulate(branch, rest[2, 2, 3])
        self._joints = Patches(joints + self.centring * self.roll, usable)
        steep = np.ptp(corners(joints), axis=0).max(axis=2) > _STEEPEST
        self._usable = corners(usable).all(axis=0) & ~steep
        self._usable[[0, -1]] = self._usable[:, [0, -1]] = False  # all beyond is clipped to these

    def look_up(self, spots: Array, azimuths: Array, wrists: Array) -> tuple[Array, Mask]:
        """Joints (N, n) for distances and heights (N, 2), and whether the table covers each.

        Where it does not, the joints are those of a spot that it does. Limits are not checked.
        """
        joints, cells = self._joints.at((spots - self._corner) / self._step)
        joints += azimuths[:, None] * self.swing + wrists[:, None] * self.roll
        return joints, self._usable[cells]

    def _tabulate(self, branch: Branch, shoulder: float) -> tuple[Array, Mask]:
        levels = math.ceil((shoulder / self.reach + 1 + _DEEPEST) * _CELLS)
        shape = np.array([_CELLS + 4, levels])
        nodes = np.indices(shape.tolist()).reshape(2, -1).T
        joints, solved = self._spread(branch, self._corner + nodes * self._step * _FINER)
        gaps = np.full(len(nodes), -1.0)
        gaps[solved] = np.min(
            [
                self.clearance.gaps(self._chain.frames(joints[solved] + turn * self.roll))
                for turn in (0.0, math.pi / 3, -math.pi / 3)
            ],
            axis=0,
        )
        nearest = _nearest(nodes, nodes[solved])
        coarse = np.column_stack([joints[solved][nearest], gaps[solved][nearest], solved])

        fine = (shape - 1) * _FINER + 1
        nodes = np.indices(fine.tolist()).reshape(2, -1).T
        values = Patches(coarse.reshape(*shape, -1), np.zeros(shape, bool)).at(nodes / _FINER)[0]
        joints, usable = values[:, :-2].copy(), (values[:, -2] > 0) & (values[:, -1] > 0)
        tried = np.flatnonzero(usable)
        found, usable[tried] = self._solve(joints[tried], self._corner + nodes[tried] * self._step)
        joints[usable] = found[usable[tried]]
        return joints.reshape(*fine, -1), usable.reshape(fine)

    def _spread(self, branch: Branch, spots: Array) -> tuple[Array, Mask]:
        """Outwards from the branch's own spot, each answer starting from a neighbour's."""
        joints, solved = np.tile(branch.joints, (len(spots), 1)), np.zeros(len(spots), dtype=bool)
        pitch = 3 * self._step * _FINER
        rings = (np.linalg.norm(spots - branch.spot, axis=1) / pitch).astype(int)
        for ring in range(rings.max() + 1):
            new = np.flatnonzero(rings == ring)
            if ring:
                old = np.flatnonzero(solved & (rings == ring - 1))
                if not len(old):
                    break
                joints[new] = joints[old[_nearest(spots[new], spots[old])]]
            joints[new], solved[new] = self._solve(joints[new], spots[new])
        return joints, solved

    def _solve(self, seeds: Array, spots: Array) -> tuple[Array, Mask]:
        free = np.broadcast_to(self.free, seeds.shape)
        joints, solved = self._chain.refine(seeds, targets_at(self._arm, spots), 6, free)
        beyond = np.maximum(self._arm.lower - joints, joints - self._arm.upper)[:, 1:-1]
        return joints, solved & (beyond.max(axis=1) < _STEEPEST)  # a limit may cross a cell


@lru_cache(maxsize=8)
def postures_of(arm: ArmModel) -> Postures:
    return Postures(arm)


def _nearest(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    return ((others**2).sum(axis=1) - 2 * points @ others.T).argmin(axis=1)
