"""Of the many ways in which an arm can point its hand down, the one that suits a table."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mechanics.chain import Chain, downward
from aci_ext.mechanics.clearance import lowest

LIMIT_MARGIN = 0.02
_STARTS = 48
# Distances from the first joint's axis and heights over the base, as shares of the reach.
_MIDDLES = ((0.55, 0.15), (0.4, 0.1), (0.7, 0.0), (0.4, 0.4))
_PROBES = np.array(list(product((0.3, 0.42, 0.55, 0.67, 0.78), (0.03, 0.15, 0.3))))


@dataclass(frozen=True, eq=False)
class Branch:
    spot: Array  # (2,), a distance and a height at which the arm is at ease
    joints: Array  # (n,), there, with the tool's X axis pointing away from the base
    free: Array  # (n,), zero for the joint that a seven-joint arm holds still


def reach_of(arm: ArmModel) -> float:
    """Metres from the shoulder to the wrist, were the links laid end to end."""
    return float(np.linalg.norm(arm.offsets[2:-1, :3, 3], axis=1).sum())


def targets_at(arm: ArmModel, spots: Array) -> Array:
    """(N, 4, 4), the hand down at distances and heights (N, 2), straight ahead of the base."""
    x, y = arm.offsets[0, :2, 3]
    return downward(np.column_stack([x + spots[:, 0], np.full(len(spots), y), spots[:, 1]]), 0.0)


def within_limits(arm: ArmModel, joints: Array) -> Mask:
    """(..., n)."""
    return (joints > arm.lower + LIMIT_MARGIN) & (joints < arm.upper - LIMIT_MARGIN)


def choose_branch(arm: ArmModel) -> Branch:
    """The one that covers most of the table and keeps off it; then the most natural."""
    chain, reach = Chain(arm.offsets), reach_of(arm)
    for middle in _MIDDLES:
        spot = reach * np.array(middle)
        joints, free = _solutions(arm, chain, spot)
        if len(joints):
            break
    else:
        raise InputError(
            f"The arm cannot point its hand down within the limits of {', '.join(arm.joints)}. "
            "Check those limits, or name the frame between its fingers with arm.tool."
        )
    count, probes = len(joints), targets_at(arm, reach * _PROBES)
    reached, solved = chain.refine(
        joints.repeat(len(probes), axis=0),
        np.tile(probes, (count, 1, 1)),
        10,
        free.repeat(len(probes), axis=0),
    )
    solved &= within_limits(arm, reached)[:, :-1].all(axis=1)
    solved &= lowest(arm.boxes, chain.frames(reached)) > 0
    cover = solved.reshape(count, -1).sum(axis=1)
    strain = np.abs(joints - _ease(arm))[:, :-1].sum(axis=1)
    # High links clear more, and the first joint needs room to turn both ways.
    heights = chain.frames(joints)[:, 1:-1, 2, 3].sum(axis=1) / reach
    room = np.minimum(joints - arm.lower, arm.upper - joints)[:, 0].clip(max=2.0)
    worth = cover + 10 * heights + 3 * room - (0.3 if arm.home is None else 2.0) * strain
    best = int(worth.round(3).argmax())
    return Branch(spot, joints[best], free[best])


def _ease(arm: ArmModel) -> Array:
    return (arm.lower + arm.upper) / 2 if arm.home is None else arm.home


def _solutions(arm: ArmModel, chain: Chain, spot: Array) -> tuple[Array, Array]:
    """Distinct joints (S, n) for a spot, and which were free (S, n) in finding each."""
    count, ease = len(arm.joints), _ease(arm)
    low, high = np.maximum(arm.lower, ease - math.pi), np.minimum(arm.upper, ease + math.pi)
    frees = np.ones((1, count)) if count < 7 else 1 - np.eye(count)[2:5]
    seeds = np.random.default_rng(0).uniform(low, high, (_STARTS, count))
    seeds[0], free = ease, frees.repeat(_STARTS, axis=0)
    seeds = np.where(free, np.tile(seeds, (len(frees), 1)), ease)
    targets = targets_at(arm, np.tile(spot, (len(seeds), 1)))
    joints, solved = chain.refine(seeds, targets, 30, free)
    joints -= math.tau * np.round((joints - ease) / math.tau)
    # The last joint is left out: it turns the hand, which may face any way.
    kept = np.flatnonzero(solved & within_limits(arm, joints)[:, :-1].all(axis=1))
    labels = np.hstack([joints[kept].round(1) + 0.0, free[kept]])
    kept = kept[np.sort(np.unique(labels, axis=0, return_index=True)[1])]
    return joints[kept], free[kept]
