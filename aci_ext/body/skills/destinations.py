"""The spots that each kind of order asks for."""

import math

import numpy as np

from aci_ext.body.arm import Arm
from aci_ext.body.ending import Blocked
from aci_ext.body.motion.shape import Block, turn
from aci_ext.body.relations import BESIDE, gap
from aci_ext.body.scene import Scene
from aci_ext.body.skills.spots import (
    Spots,
    bare_table,
    off_places,
    spots_in,
    spots_in_drawer,
    spots_on_table,
)
from aci_ext.body.vision.terrain import TILE
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.handling import takes_things

_ELSEWHERE = 0.06  # a move to the table shifts a loose object at least this far
_GAPS = (0.012, 0.019)  # left between two things that are put side by side
_PLUMB = 0.002
_APART = BESIDE + 0.01
_COMFORT = (0.36, 0.68)  # shares of the arm's reach, between which it can build high
_LANE, _SHADOW = 0.06, 0.22  # the breadth and length of table that a tower may hide
_MOST = 60


def destination(scene: Scene, name: str) -> Place:
    place = scene.place(name)
    if name in scene.rules.closed_places:
        raise Blocked("that place is closed to me")
    if not takes_things(place):
        raise Blocked("nothing can be put there")
    if place.extent is None:
        raise Blocked("I do not know where that place is")
    return place


def into(scene: Scene, thing: Thing, place: Place) -> Spots:
    assert place.extent is not None
    kind = place.mechanism and place.mechanism.kind
    if kind == "drawer":
        return Spots(spots_in_drawer(scene, thing, place.extent), place.extent)
    points = spots_in(scene, thing, place.extent, walled=place.final)
    return Spots(points, place.extent, lidded=kind == "lid")


def elsewhere(scene: Scene, thing: Thing) -> Spots:
    origin = np.array(thing.bounds.centre[:2])
    points = spots_on_table(scene, thing, origin)
    return Spots(points[np.linalg.norm(points[:, :2] - origin, axis=1) > _ELSEWHERE])


def on_top(scene: Scene, below: Thing) -> Spots:
    """Nudged towards the stack's foot, or small errors would add up to a lean."""
    foot = below
    while foot.id in scene.under:
        foot = scene.thing(scene.under[foot.id])
    lean = np.subtract(below.bounds.centre, foot.bounds.centre)
    x, y, _ = below.bounds.centre - lean.clip(-_PLUMB, _PLUMB)
    return Spots(np.array([[x, y, below.bounds.top]]), facing=below.bounds.yaw)


def beside(scene: Scene, thing: Thing, other: Thing) -> Spots:
    """Face to face: best where it is next to nothing else, and neither hides the other."""
    bounds, found = other.bounds, []
    surface = scene.fixtures.place_of(bounds)
    rest = [each for each in scene.things if each.id not in (thing.id, other.id)]
    for side in range(4):
        out = turn(bounds.yaw + side * math.pi / 2)[:, 0]
        for space in _GAPS:
            reach = bounds.half[side % 2] + max(thing.bounds.half[:2]) + space
            x, y, _ = point = bounds.centre + reach * out
            if surface and surface.extent and Block.of(surface.extent).beyond(point) < -space:
                floor = surface.extent.low[2]
            elif _is_table(scene, point[:2], max(thing.bounds.half[:2])):
                floor = scene.terrain.level
            else:
                continue
            there = thing.moved(point, bounds.yaw - thing.bounds.yaw)
            crowded = any(gap(there, each) < _APART for each in rest)
            found.append((crowded, space, abs(out[:2] @ _sight(scene, point[:2])), x, y, floor))
    return Spots(np.reshape([each[3:] for each in sorted(found)], (-1, 3)), facing=bounds.yaw)


def apart(arm: Arm, thing: Thing) -> Spots:
    """On the table and next to nothing. Any thing may become a tower, so it keeps its distance."""
    scene, origin = arm.scene, np.array(thing.bounds.centre[:2])
    radius, points = math.hypot(*thing.bounds.half[:2]), bare_table(scene, thing, origin, None)
    costs, free = np.linalg.norm(points - origin, axis=1), np.ones(len(points), dtype=bool)
    elbow_room, sight = max(arm.gripper.palm[:2]) + 2 * radius, _sight(scene, points)
    for other in scene.things:
        if other.id != thing.id:
            offsets = points - other.bounds.centre[:2]
            distances, along = np.linalg.norm(offsets, axis=1), (offsets * sight).sum(axis=1)
            free &= distances > radius + math.hypot(*other.bounds.half[:2]) + _APART
            if not scene.place_of(other):
                costs += 6 * (elbow_room - distances).clip(0)
                costs += 0.2 * ((distances**2 - along**2 < _LANE**2) & (np.abs(along) < _SHADOW))
    for place in scene.places:
        if place.mechanism:  # the hand needs room there, and the camera a view
            costs += 0.2 * ~off_places(points, [place.mechanism.swept], 2 * radius + _APART)
    reach = np.linalg.norm(points - arm.kinematics.origin[:2], axis=1)
    costs += 4 * np.abs(reach - reach.clip(*np.multiply(_COMFORT, arm.kinematics.reach)))
    points = points[free][np.argsort(costs[free], kind="stable")[:_MOST]]
    return Spots(np.column_stack([points, np.full(len(points), scene.terrain.level)]))


def _sight(scene: Scene, points: Array) -> Array:
    """(..., 2), the level direction in which the camera sees each point."""
    assert scene.frame is not None
    away = points - scene.frame.pose[:2, 3]
    return np.asarray(away / (np.linalg.norm(away, axis=-1, keepdims=True) + 1e-9))


def _is_table(scene: Scene, point: Array, radius: float) -> bool:
    """Its neighbour may hide the spot itself, so bare table near it has to do."""
    seen = np.linalg.norm(scene.terrain.bare - point, axis=1).min(initial=np.inf) < TILE
    return bool(seen and off_places(point[None], scene.fixtures.taken, radius)[0])
