"""Measures places, the spawn area and obstacles from their shapes."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.geometry import Box
from aci_ext.world.scene.solids import Shape, bounds, box_between, surface_points

HEADROOM = 0.10  # the height of the space over a surface
_GRAIN = 0.004  # how finely a bin is sampled
_WAYS = ((0, 1), (0, -1), (1, 1), (1, -1))
_TOLERANCE = 0.002


def surface_extent(shapes: Sequence[Shape]) -> Box:
    """The space over a solid prim. A prim with no collider is a marker drawn on the table."""
    solid = [shape for shape in shapes if shape.collides]
    box = bounds(solid or shapes)
    return _over(box, box.high[2] if solid else box.low[2])


def bin_extent(shapes: Sequence[Shape]) -> Box:
    """The box that fits between a bin's walls, from its floor to its rim.

    Sloping walls are measured halfway up. A bin without walls is measured like a surface.
    """
    solid = [shape for shape in shapes if shape.collides]
    if not solid:
        return surface_extent(shapes)
    outer, points = bounds(solid), surface_points(solid, _GRAIN)
    centre = np.array(outer.centre[:2])
    central = (np.abs(points[:, :2] - centre) < 2 * _GRAIN).all(axis=1)
    floor = points[central, 2].max(initial=outer.low[2])
    raised = points[points[:, 2] > floor + _GRAIN]
    if not len(raised):
        return _over(outer, floor)
    offsets = raised[:, :2] - centre
    rays = [(abs(offsets[:, 1 - n]) < _GRAIN) & (way * offsets[:, n] > 0) for n, way in _WAYS]
    lowest = min((raised[ray, 2].max() for ray in rays if ray.any()), default=floor)
    walls = np.abs(offsets[raised[:, 2] >= (floor + lowest) / 2])
    ahead = [walls[walls[:, 1 - axis] < _GRAIN, axis] for axis in range(2)]
    if not all(len(distances) for distances in ahead):
        return _over(outer, floor)
    half = np.array([distances.min() for distances in ahead])
    half *= (walls / half).max(axis=1).min()  # a round or turned bin cuts the corners off
    return box_between((*(centre - half), floor), (*(centre + half), outer.high[2]))


def spawn_extent(marker: Sequence[Shape], scenery: Sequence[Shape]) -> Box | None:
    """The space over the marker's footprint, from the collider that it lies on, if any."""
    area = bounds(marker)
    if any(shape.collides for shape in marker):
        return surface_extent(marker)
    tops = [
        box.high[2]
        for box in (bounds([shape]) for shape in scenery if shape.collides)
        if box.contains((*area.centre[:2], box.high[2]))
        and abs(box.high[2] - area.low[2]) <= area.high[2] - area.low[2] + HEADROOM / 2
    ]
    return _over(area, min(tops, key=lambda top: abs(top - area.low[2]))) if tops else None


def obstacle_boxes(scenery: Sequence[Shape], spawn_area: Box) -> tuple[Box, ...]:
    """Boxes round the colliders that rise above the table."""
    boxes = []
    for shape in (shape for shape in scenery if shape.collides):
        faces = shape.triangles[
            shape.triangles[..., 2].max(axis=1) > spawn_area.low[2] + _TOLERANCE
        ]
        if not len(faces):
            continue
        whole = box_between(faces.min(axis=(0, 1)), faces.max(axis=(0, 1)))
        if shape.mesh is not None and all(
            whole.contains((*corner[:2], whole.centre[2]))
            for corner in (spawn_area.low, spawn_area.high)
        ):  # a room or a table's rim, which surrounds the area and does not fill it
            each = (box_between(face.min(axis=0), face.max(axis=0)) for face in faces)
            boxes += [box for box in each if box.overlaps(spawn_area)]
        else:
            boxes.append(whole)
    return tuple(boxes)


def _over(footprint: Box, height: float) -> Box:
    return box_between((*footprint.low[:2], height), (*footprint.high[:2], height + HEADROOM))
