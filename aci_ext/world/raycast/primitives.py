"""Where a bundle of rays from one eye meets a box, sphere, cylinder or capsule.

All is in the shape's frame. A ray is eye + t * direction, and a miss has t = inf. Each function
returns t and the cosine between the surface's normal and the unit vector `light`.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float32]
Triple = Sequence[float]
Hit = tuple[Image, Image]

_MISS = np.float32(np.inf)


def _box(half: Triple, eye: Triple, rays: Sequence[Image], light: Triple) -> Hit:
    near, far = _slab(half[0], eye[0], rays[0])
    cosine = np.full_like(near, light[0] if eye[0] > 0 else -light[0])
    for axis in (1, 2):
        enter, leave = _slab(half[axis], eye[axis], rays[axis])
        cosine[enter > near] = light[axis] if eye[axis] > 0 else -light[axis]
        np.maximum(near, enter, out=near)
        np.minimum(far, leave, out=far)
    return np.where(near <= far, near, _MISS), cosine


def _cylinder(half: Triple, eye: Triple, rays: Sequence[Image], light: Triple) -> Hit:
    near, far = _round(half[0], eye[:2], rays[:2])
    enter, leave = _slab(half[2], eye[2], rays[2])
    cosine = _along(eye[:2], rays[:2], near, light) / half[0]
    cosine[enter > near] = light[2] if eye[2] > 0 else -light[2]
    near = np.maximum(near, enter)
    return np.where(near <= np.minimum(far, leave), near, _MISS), cosine


def _capsule(half: Triple, eye: Triple, rays: Sequence[Image], light: Triple) -> Hit:
    """The ball about the point of the axis nearest to where the ray enters the endless tube."""
    radius, reach = half[0], half[2] - half[0]
    tube, _ = _round(radius, eye[:2], rays[:2])
    if eye[0] ** 2 + eye[1] ** 2 <= radius**2:  # looking down the tube, at the nearer end
        tube = np.zeros_like(tube)
    height = np.clip(eye[2] + tube * rays[2], -reach, reach)
    offset = (eye[0], eye[1], eye[2] - height)
    near, _ = _round(radius, offset, rays)
    return np.fmin(near, _MISS), _along(offset, rays, near, light) / radius


def _slab(half: float, eye: float, ray: Image) -> tuple[Image, Image]:
    inverse = 1 / ray
    first, second = (-half - eye) * inverse, (half - eye) * inverse
    return np.fmin(first, second), np.fmax(first, second)


def _round(radius: float, eye: Sequence, rays: Sequence[Image]) -> tuple[Image, Image]:
    """Entry and exit of a circle or ball about the origin; NaN for a miss."""
    a, b, c = rays[0] * rays[0], eye[0] * rays[0], eye[0] * eye[0] - radius * radius
    for start, ray in zip(eye[1:], rays[1:], strict=True):
        a += ray * ray
        b += start * ray
        c = c + start * start
    root = np.sqrt(b * b - a * c)
    return -(b + root) / a, (root - b) / a


def _along(eye: Sequence, rays: Sequence[Image], t: Image, light: Triple) -> Image:
    """The hit point's component along the light, over as many axes as `eye` has."""
    total = (eye[0] + t * rays[0]) * light[0]
    for axis in range(1, len(eye)):
        total += (eye[axis] + t * rays[axis]) * light[axis]
    return total


INTERSECT: dict[str, Callable[[Triple, Triple, Sequence[Image], Triple], Hit]] = {
    "box": _box,
    "cylinder": _cylinder,
    "capsule": _capsule,
    "sphere": _capsule,
}
