"""What an arm can reach and hold, and where it had better stand."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from aci_ext.checks.survey import APPROACH, Region
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mechanics.branches import within_limits
from aci_ext.mechanics.postures import postures_of
from aci_ext.mechanics.strength import grip_strength, joint_strength, strength
from aci_ext.world.scene.model import SceneInfo

_LOW = 0.02  # of a grasp above the table
_SHIFTS = np.arange(-30, 31) * 0.02  # of the base, that are tried
_MOST_SPOTS = 40  # of each region
_WORTH = 0.05  # the gain in reach, as a share of one region, that is worth moving the arm for
_MOVE_COST = 0.5  # of such a share, for each metre


def reach_range(scene: SceneInfo) -> tuple[float, float] | None:
    """The nearest and farthest from its first joint that the arm can grasp from above."""
    robot, radii = scene.robot, np.arange(0.0, 3.0, 0.005)
    height = scene.spawn_area.low[2] + _LOW - robot.base_pose[2, 3]
    radii = radii[_within(robot.arm, radii, np.full(len(radii), height))]
    return (radii[0], radii[-1]) if len(radii) else None


def abilities(scene: SceneInfo, max_load: float) -> str:
    robot, span = scene.robot, reach_range(scene)
    arm, gripper, kilograms = robot.arm, robot.arm.gripper, strength(robot.arm)
    limit = "its grip" if kilograms == grip_strength(arm) else joint_strength(arm)[1]
    holds = f"up to {kilograms:.2f} kg (set by {'arm.payload' if arm.payload else limit})"
    if max_load < 0.98 * kilograms:
        holds += f", but body.max_load allows {max_load:g}"
    first, second = (side[0].rpartition("/")[2] for side in robot.fingers)
    reaches = f"{span[0]:.2f} to {span[1]:.2f} m from its base" if span else "no part of the table"
    return (
        f"Arm: {', '.join(arm.joints)}; fingers {first} and {second}\n"
        f"  reaches {reaches}, with the hand down\n"
        f"  holds things {gripper.min_opening * 1e3:.0f} to {gripper.max_opening * 1e3:.0f} mm "
        f"wide with {gripper.force:.0f} N, {holds}"
    )


def better_base(scene: SceneInfo, needed: Sequence[Region]) -> tuple[float, float, float] | None:
    """x, y and yaw from which more of these regions is within reach, if there are any.

    The foot keeps off the places, the spawn area and the obstacles.
    """
    base, arm = scene.robot.base_pose, scene.robot.arm
    spots = [region.grasps[:: len(region.grasps) // _MOST_SPOTS + 1] for region in needed]
    weights = np.concatenate([np.full(len(own), 1 / len(own)) for own in spots])
    weights[: len(spots[0])] *= 3  # an object that appears out of reach is lost for certain
    points, heading = np.concatenate(spots), math.atan2(base[1, 0], base[0, 0])

    def cover(stands: Array) -> Array:
        turns = np.exp(1j * stands[:, 2:])
        axes = stands[:, :2] @ [[1], [1j]] + turns * complex(*arm.offsets[0, :2, 3])
        ways = (points[:, :2] @ [1, 1j] - axes) / turns
        heights = np.tile(points[:, 2] - base[2, 3], len(stands))
        reached = _within(arm, np.abs(ways).ravel(), heights, np.angle(ways).ravel())
        return reached.reshape(len(stands), -1) @ weights

    now = cover(np.array([[*base[:2, 3], heading]]))[0]
    if now > weights.sum() - _WORTH:
        return None
    places = base[:2, 3].round(2) + np.array(list(product(_SHIFTS, _SHIFTS)))
    x, y = (np.array(scene.spawn_area.centre[:2]) - places).T
    yaws = np.concatenate([np.full(len(places), heading), np.arctan2(y, x)])
    stands = np.column_stack([np.tile(places, (2, 1)), yaws]).round(2)
    stands = stands[_foot_fits(scene, stands)]
    if not len(stands):
        return None
    covers = cover(stands)
    costs = np.linalg.norm(stands[:, :2] - base[:2, 3], axis=1) + 0.1 * abs(stands[:, 2] - heading)
    best = (covers - _MOVE_COST * costs).argmax()
    x, y, yaw = (stands[best] + 0.0).tolist()
    return (x, y, yaw) if covers[best] > now + _WORTH else None


def _within(arm: ArmModel, radii: Array, heights: Array, azimuths: Array | None = None) -> Mask:
    """Whether the hand can come down to each, obstacles apart. Any azimuth, if none is given."""
    found, zeros = np.ones(len(radii), dtype=bool), np.zeros(len(radii))
    for rise in (0.0, APPROACH):
        spots = np.column_stack([radii, heights + rise])
        joints, usable = postures_of(arm).look_up(
            spots, zeros if azimuths is None else azimuths, zeros
        )
        found &= usable & within_limits(arm, joints)[:, int(azimuths is None) :].all(axis=1)
    return found


def _foot_fits(scene: SceneInfo, stands: Array) -> Mask:
    boxes = scene.robot.arm.boxes
    foot = boxes[boxes.frames == 0]
    signs = np.array(list(product((-1, 0, 1), repeat=3)))
    halves = foot.halves + foot.radii[:, None]
    corners = (signs * halves[:, None]) @ foot.poses[:, :3, :3].swapaxes(1, 2)
    outline = np.append((corners + foot.poses[:, None, :3, 3])[..., :2] @ [1, 1j], 0)
    placed = stands[:, :2] @ [[1], [1j]] + np.exp(1j * stands[:, 2:]) * outline
    fits = np.ones(len(stands), dtype=bool)
    areas = [place.extent for place in scene.places if place.extent]
    areas += [part.mechanism.swept for part in scene.parts.values()]
    for box in (scene.spawn_area, *areas, *scene.obstacles):
        (x0, y0, _), (x1, y1, _), x, y = box.low, box.high, placed.real, placed.imag
        fits &= ~np.any((x > x0 - 0.02) & (x < x1 + 0.02) & (y > y0 - 0.02) & (y < y1 + 0.02), 1)
    return fits
