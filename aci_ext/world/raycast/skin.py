"""Points spread over the robot's moving links."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.model import Installed
from aci_ext.world.scene.solids import Shape, surface_points

_PER_LINK = 64


class Skin:
    def __init__(self, shapes: Sequence[Shape], bodies: Sequence[str], robot: Installed) -> None:
        links: dict[int, list[Shape]] = {}
        for shape in shapes:
            moves = shape.body is not None and shape.body not in robot.base_links
            if moves and shape.collides and shape.under(robot.path):
                links.setdefault(bodies.index(shape.body), []).append(shape)
        self.links = np.array(list(links), dtype=int)  # indexes into `bodies`
        self._local = np.array([_spread(surface_points(own, 0.03)).T for own in links.values()])

    def points(self, positions: Array, rotations: Array) -> Array:
        """(M, 3) in the world, from every body's (B, 3) position and (B, 3, 3) rotation."""
        world = rotations[self.links] @ self._local + positions[self.links, :, None]
        return world.transpose(0, 2, 1).reshape(-1, 3)


def _spread(points: Array) -> Array:
    """Farthest-point sampling, which takes the corners and tips first."""
    chosen = []
    gaps = np.linalg.norm(points - points.mean(axis=0), axis=1) + 1
    for _ in range(_PER_LINK):
        chosen.append(points[gaps.argmax()])
        gaps = np.minimum(gaps, np.linalg.norm(points - chosen[-1], axis=1))
    return np.array(chosen)
