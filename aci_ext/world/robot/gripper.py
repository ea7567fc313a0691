"""Measures a gripper by opening and closing it: the tool's frame, the gap and the fingers."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.arm import Gripper, Stroke
from aci_ext.interfaces.geometry import Array
from aci_ext.world.robot.anatomy import Anatomy, carrier
from aci_ext.world.robot.config import ArmConfig
from aci_ext.world.robot.hulls import clipped, edges
from aci_ext.world.robot.tree import Tree
from aci_ext.world.scene.solids import vertices
from aci_ext.world.scene.transforms import apply

PAD = 0.018  # the length of finger, from its tip, that grasps
_DEPTHS = (0.0, 0.99 * PAD, 2.2 * PAD, np.inf)  # from the tip, between which each of its boxes lies
_PALM = 0.07  # deep, at the most
_STEPS = 9
_NARROWEST = 0.01  # metres of stroke
_SQUARE = math.cos(0.45)  # fingers that point so nearly along an axis of the hand do so exactly
_CENTRED = 0.002
# Newtons. Files often give the motor's stall, or more. With a firmer grip, a thing that is set down
# a millimetre early would not slide in the fingers, and the guard would stop the arm.
_FORCES, _USUAL_FORCE = (2.0, 25.0), 20.0
_FASTEST = 0.25  # metres of opening a second


class Fingers:
    """The fingers' joints move evenly with a `share` from 0 to 1, and open as it grows."""

    def __init__(self, tree: Tree, anatomy: Anatomy, keys: ArmConfig) -> None:
        self._tree, self._anatomy, self._keys = tree, anatomy, keys
        self._travel = {name: ends for each in anatomy.travels for name, ends in each.items()}
        first, second = self._centres(0.5)
        self._named, axes = None, np.eye(3)
        if keys.tool:
            if carrier(tree, keys.tool, "arm.tool") != anatomy.hand:
                raise InputError(f"arm.tool: '{keys.tool}' is not fixed to '{anatomy.hand}'.")
            self._named = tree.links[anatomy.hand].frames[keys.tool]
            axes = self._named[:3, :3].T
        z = (first + second) / max(float(np.linalg.norm(first + second)), 1e-9)
        nearest = axes[np.abs(axes @ z).argmax()]
        if keys.tool or abs(nearest @ z) > _SQUARE:
            z = nearest * np.sign(nearest @ z)
        moves = self._centres(0.51) - self._centres(0.5)
        y = moves[0] - z * (moves[0] @ z)
        if np.linalg.norm(y) < 1e-6:
            raise self._never_closing()
        y *= math.copysign(1 / np.linalg.norm(y), y @ (first - second))
        for travel, outwards in zip(anatomy.travels, moves @ y * (1, -1), strict=False):
            if outwards < 0:
                self._travel |= {name: (high, low) for name, (low, high) in travel.items()}
        self.axes = np.column_stack([np.cross(y, z), y, z])  # the tool's, in the hand's frame

    def positions(self, share: float) -> dict[str, float]:
        return {name: a + share * (b - a) for name, (a, b) in self._travel.items()}

    def measure(self, tree: Tree) -> tuple[Array, Gripper, Stroke]:
        """The tool's pose in the hand's frame comes first. `tree` has the final colliders."""
        anatomy = self._anatomy
        sides = [
            {name: edges(tree.links[name].colliders) for name in side} for side in self.sides(tree)
        ]

        def boxes_at(share: float) -> Array:
            poses = tree.poses(self.positions(share), anatomy.hand)
            placed = (np.concatenate([apply(poses[n], s[n]) for n in s]) for s in sides)
            return np.array([_boxes(lines @ self.axes) for lines in placed])

        shares = np.linspace(0.0, 1.0, _STEPS)
        boxes = np.array(list(map(boxes_at, shares)))  # step, side, slab, low or high, axis
        gaps = _gaps(boxes)
        widest = int(gaps.argmax())
        if gaps[widest] - max(gaps[0], 0) < _NARROWEST:
            raise self._never_closing()
        if gaps[0] < -1e-4 or widest < _STEPS - 1:  # the pads meet, or turn back, before the end
            shut = float(np.interp(0.0, gaps[: widest + 1], shares[: widest + 1]))
            shares = np.linspace(shut, shares[widest], _STEPS)
            boxes = np.array(list(map(boxes_at, shares)))
        openings = np.maximum.accumulate(_gaps(boxes).clip(min=0).round(6))

        pads, tip = boxes[_STEPS // 2, :, 0], float(boxes[..., 1, 2].max())
        point = np.array([pads[..., 0].mean(), (pads[0, 0, 1] + pads[1, 1, 1]) / 2, tip - PAD / 2])
        if math.hypot(*point[:2]) < _CENTRED:
            point[:2] = 0.0
        if self._named is not None:
            point = self._named[:3, 3] @ self.axes
        tool = np.eye(4)
        tool[:3, :3], tool[:3, 3] = self.axes, self.axes @ point
        boxes = (boxes - point).reshape(_STEPS, -1, 2, 3)
        rows = np.concatenate([boxes.mean(axis=2), np.ptp(boxes, axis=2) / 2], axis=2)
        ends = (np.array(list(self.positions(share).values())) for share in shares[[0, -1]])
        stroke = Stroke(tuple(self._travel), next(ends), next(ends), openings, rows)

        hand = edges(tree.links[anatomy.hand].colliders) @ self.axes
        front = float(hand[..., 2].max()) if len(hand) else 0.0
        palm = clipped(hand, hand[..., 2], front - _PALM, front) if len(hand) else np.zeros((1, 3))
        x, y, z = (np.ptp(palm, axis=0) / 2).tolist()
        width, thickness, _ = np.ptp(pads, axis=1).max(axis=0).tolist()
        sizes = float(openings[-1]), float(openings[0]), tip - float(point[2]), tip - front
        return tool, Gripper(*sizes, width, thickness, (x, y, z), *self._powers(stroke)), stroke

    def sides(self, tree: Tree) -> tuple[list[str], list[str]]:
        """The links of each finger, tip first, with any struts that move on its side."""
        first, second = (
            sorted(tree.below(knuckle), key=tip.__ne__)
            for knuckle, tip in zip(self._anatomy.knuckles, self._anatomy.tips, strict=True)
        )
        poses = tree.poses(self.positions(1.0), self._anatomy.hand)
        middle = self._centres(1.0).mean(axis=0)
        for name in list(poses)[1:]:
            if name not in first + second and (shapes := tree.links[name].colliders):
                offset = apply(poses[name], vertices(shapes).mean(axis=0)) - middle
                (first if offset @ self.axes[:, 1] > 0 else second).append(name)
        return first, second

    def _centres(self, share: float) -> Array:
        """(2, 3), the middle of each fingertip's link, in the hand's frame."""
        poses, centres = self._tree.poses(self.positions(share), self._anatomy.hand), []
        for name in self._anatomy.tips:
            if not (shapes := self._tree.links[name].colliders):
                raise InputError(f"the finger '{name}' has no shape. Give it a collision shape.")
            points = vertices(shapes)
            centres.append(apply(poses[name], (points.min(axis=0) + points.max(axis=0)) / 2))
        return np.array(centres)

    def _powers(self, stroke: Stroke) -> tuple[float, float]:
        """Newtons on each finger, and metres of opening a second."""
        rates = dict(zip(stroke.joints, finger_rates(stroke).tolist(), strict=True))
        knuckles = [self._tree.joints[link] for link in self._anatomy.knuckles]
        leaders = [j for j in self._tree.joints.values() if j.name in rates and not j.mimic]
        force = max(sum(j.effort * rates[j.name] for j in each) for each in (knuckles, leaders))
        force = min(max(force or _USUAL_FORCE, _FORCES[0]), _FORCES[1])
        speed = min([_FASTEST, *(j.speed / rates[j.name] for j in leaders if j.speed)])
        return self._keys.grip_force or force, self._keys.grip_speed or speed

    def _never_closing(self) -> InputError:
        first, second = self._anatomy.tips
        return InputError(
            f"it has no gripper: the links '{first}' and '{second}' do not close on each other. "
            "Check their joints' axes and mimic signs, or name others with arm.fingers=[LINK,LINK]."
        )


def finger_rates(stroke: Stroke) -> Array:
    """(m,), how far each joint moves for a metre of opening."""
    return np.abs(stroke.wide - stroke.shut) / np.ptp(stroke.openings)


def coupled(tree: Tree, stroke: Stroke, leader: str) -> Tree:
    """With each finger joint limited to the stroke, and following `leader`."""
    ends = dict(zip(stroke.joints, np.column_stack([stroke.shut, stroke.wide]), strict=True))
    joints = dict(tree.joints)
    for link, joint in tree.joints.items():
        if (own := ends.get(joint.name)) is not None:
            multiplier = float(np.diff(own)[0] / np.diff(ends[leader])[0])
            mimic = leader, multiplier, float(own[0] - multiplier * ends[leader][0])
            # A follower that met a limit of its own would fight the coupling.
            slack = 0.0 if joint.name == leader else 0.1 * np.ptp(own)
            limits = {"lower": own.min() - slack, "upper": own.max() + slack}
            joints[link] = replace(joint, mimic=mimic if slack else None, **limits)
    return replace(tree, joints=joints)


def _boxes(lines: Array) -> Array:
    """(3, 2, 3), the low and high corners of a finger's boxes, from the tip back."""
    tip, boxes = lines[..., 2].max(), list[Array]()
    for near, far in pairwise(_DEPTHS):
        points = clipped(lines, lines[..., 2], tip - far, tip - near)
        boxes.append(np.array([points.min(0), points.max(0)]) if len(points) else boxes[-1])
    return np.array(boxes)


def _gaps(boxes: Array) -> Array:
    return boxes[:, 0, 0, 0, 1] - boxes[:, 1, 0, 1, 1]
