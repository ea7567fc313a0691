"""Where a bundle of rays from one eye meets a box, sphere, cylinder or capsule.

All is in the shape's frame. The pixel with slopes (u, v) looks along `axes @ (u, v, 1)`. The work
is done in *nearness*, which is one over depth: a plane's is linear in (u, v), and a ball's or a
tube's is a linear part plus or minus the root of a quadratic, so no pixel needs its own ray.
Each function returns the depth, which is NaN or negative for a miss, and the cosine between the
surface's normal and the unit vector `light`.
"""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float32]
Triple = Sequence[float]
Hit = tuple[Image, Image]
Polynomial = Sequence[float]  # the factors of u, v, 1, u², uv and v²
Pixels = Callable[[Sequence[Polynomial]], Image]  # their values over a window, (K, rows, columns)

_TINY = 1e-9  # in place of zero, for an eye that lies in a surface


def _box(half: Triple, eye: Triple, axes: Sequence[Triple], light: Triple, over: Pixels) -> Hit:
    facing = [axis for axis in range(3) if abs(eye[axis]) > half[axis]]
    slabs = [_slab(half[axis], eye[axis], axes[axis]) for axis in range(3)]
    behind = [far for _, far in slabs] + [slabs[n][0] for n in range(3) if n not in facing]
    planes = over([*(slabs[axis][0] for axis in facing), *behind])
    near, cosine = planes[0], np.empty_like(planes[0])
    if not facing:  # seen from within
        return np.full_like(near, np.nan), cosine
    lit = [light[axis] if eye[axis] > 0 else -light[axis] for axis in facing]
    cosine.fill(lit[0])
    for face, shade in zip(planes[1:], lit[1:], strict=False):
        cosine[face < near] = shade
        np.minimum(near, face, out=near)
    near[near < reduce(np.maximum, planes[len(facing) :])] = np.nan
    return 1 / near, cosine


def _cylinder(
    half: Triple, eye: Triple, axes: Sequence[Triple], light: Triple, over: Pixels
) -> Hit:
    radius, (x, y, z), flat = half[0], eye, (light[0] / half[0], light[1] / half[0], 0.0)
    tube, cap = _round(radius, (x, y, 0.0), axes[:2]), _slab(half[2], z, axes[2])
    middle, root, lid, base, along = over([*tube, *cap, _along(flat, axes)])
    np.sqrt(root, out=root)
    near, far = middle + root, middle - root
    if x * x + y * y <= radius * radius:  # looking down the tube, at a cap
        near, far = np.full_like(near, np.inf), near
    cosine = along / near + (x * flat[0] + y * flat[1])
    if abs(z) > half[2]:
        cosine[lid < near] = light[2] if z > 0 else -light[2]
        np.minimum(near, lid, out=near)
    else:
        np.maximum(far, lid, out=far)
    near[~(near >= np.maximum(far, base))] = np.nan
    return 1 / near, cosine


def _capsule(half: Triple, eye: Triple, axes: Sequence[Triple], light: Triple, over: Pixels) -> Hit:
    """The nearest of its two balls and of the tube between them."""
    radius, reach, (x, y, z) = half[0], half[2] - half[0], eye
    scaled = [each / radius for each in light]
    rounds = [_round(radius, (x, y, z - end), axes) for end in {reach, -reach}]
    tubular = reach > 0 and x * x + y * y > radius * radius
    rounds += [_round(radius, (x, y, 0.0), axes[:2])] * tubular
    parts = [part for each in rounds for part in each]
    values = over([_along(scaled, axes), (*axes[2], 0, 0, 0), *parts])
    along, rise, nears = values[0], values[1], values[2::2]
    nears += np.sqrt(values[3::2])
    if tubular:
        nears[-1][np.abs(rise / nears[-1] + z) > reach] = np.nan
    depth = 1 / reduce(np.fmax, nears)
    if x * x + y * y + max(abs(z) - reach, 0.0) ** 2 <= radius * radius:  # seen from within
        depth.fill(np.nan)
    cosine = along * depth + (x * scaled[0] + y * scaled[1] + z * scaled[2])
    cosine -= (rise * depth + z).clip(-reach, reach) * scaled[2]
    return depth, cosine


def _slab(half: float, eye: float, axis: Triple) -> tuple[Polynomial, Polynomial]:
    """The nearness of two faces' planes: first that on the eye's side."""
    (u, v, one), side = axis, 1.0 if eye > 0 else -1.0
    near, far = side / (half - abs(eye) or _TINY), -side / (half + abs(eye) or _TINY)
    return (u * near, v * near, one * near, 0, 0, 0), (u * far, v * far, one * far, 0, 0, 0)


def _round(radius: float, eye: Triple, axes: Sequence[Triple]) -> tuple[Polynomial, Polynomial]:
    """Of a circle or ball about the origin: the linear part, and what is under the root."""
    scale = 1 / (eye[0] ** 2 + eye[1] ** 2 + eye[2] ** 2 - radius * radius or _TINY)
    u = v = one = uu = uv = vv = u1 = v1 = ones = 0.0
    for start, (a, b, c) in zip(eye, axes, strict=False):
        u, v, one = u - start * a, v - start * b, one - start * c
        uu, uv, vv = uu + a * a, uv + a * b, vv + b * b
        u1, v1, ones = u1 + a * c, v1 + b * c, ones + c * c
    u, v, one = u * scale, v * scale, one * scale
    return (u, v, one, 0, 0, 0), (
        2 * (u * one - u1 * scale),
        2 * (v * one - v1 * scale),
        one * one - ones * scale,
        u * u - uu * scale,
        2 * (u * v - uv * scale),
        v * v - vv * scale,
    )


def _along(way: Triple, axes: Sequence[Triple]) -> Polynomial:
    """A ray's component along `way`."""
    x, y, z = way
    return (*(x * a + y * b + z * c for a, b, c in zip(*axes, strict=True)), 0, 0, 0)


INTERSECT: dict[str, Callable[[Triple, Triple, Sequence[Triple], Triple, Pixels], Hit]] = {
    "box": _box,
    "cylinder": _cylinder,
    "capsule": _capsule,
    "sphere": _capsule,
}
