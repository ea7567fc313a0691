"""The shape, size and bounds of one thing, alone or in a stack."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.steps import Steps
from aci_ext.body.vision.chances import Chances
from aci_ext.body.vision.patch import Patch
from aci_ext.body.vision.solids import Solid, fit_solids
from aci_ext.body.vision.swatches import Swatch, side_swatches, swatches
from aci_ext.interfaces.appearance import LARGE_FROM
from aci_ext.interfaces.geometry import Array

_ANGLES = np.radians(np.arange(0.0, 180.0, 2.0))
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SKIN = 0.004
_FLUSH = 0.012  # by which a thing may seem to sink into the one under it
_OVERHUNG = 0.028  # of a side, that a wider thing on top may hide; and of a top, that juts out
_BETWEEN = 0.06  # the height of a thing that is wholly hidden between two others
_PATCHY, _PLAIN = 0.3, 0.004  # that a glimpse misleads as to colour: of a user's object, of a solid
_BEHIND = 0.05  # metres that an irregular thing may go on for, if all its border is hidden
EDGE_TOLERANCE = 0.003  # metres; the confidence of `edge` is that it is this near to the truth
_AROUND = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])


@dataclass(frozen=True)
class Form:
    """All but an object's colour."""

    chances: dict[str, Chances]
    bounds: Block
    surface: Array | None
    slack: float
    swatches: list[Swatch]
    pixels: int
    unseen_colour: float  # the chance that most of it is hidden, and of another colour


def labelled(patch: Patch, label: str) -> Form:
    points, pixels = patch.points[patch.own], patch.rgb[patch.own]
    bounds, unseen = _enclosure(points, patch.support), _PATCHY * patch.hidden**2
    slack = _BEHIND * patch.hidden
    return Form(
        {"label": {label: 1.0}}, bounds, points, slack, swatches(pixels), len(points), unseen
    )


def plain(patch: Patch, higher: Sequence[Form]) -> Steps[Form]:
    middle = patch.points[patch.own, :2].mean(axis=0)
    near = [form.bounds for form in higher if form.bounds.beyond(middle) < _OVERHUNG]
    near = [above for above in near if -_FLUSH < above.bottom - patch.top < _BETWEEN]
    if near:
        above = min(near, key=lambda each: each.beyond(middle) + each.bottom)
        gap = above.bottom - patch.top
        covered = patch.under(above.bottom) if 0 < gap < _OVERHUNG else patch
        solids = fit_solids(covered, covered=True)
        if above.is_over(solids[0].bounds):
            return _solid(covered, solids, covered=True)
        yield
    return _solid(patch, fit_solids(patch), covered=False)


def stacked(forms: Sequence[Form]) -> list[Form]:
    """An irregular thing was taken to reach down to the background, but another may be under it.

    That one must then reach under its middle, whether that part shows or not.
    """
    forms = list(forms)
    for upper, lower in permutations(range(len(forms)), 2):
        surface, above, below = forms[upper].surface, forms[upper].bounds, forms[lower].bounds
        lowest = above.bottom if surface is None else surface[:, 2].min()
        flush = abs(lowest - below.top) < 2 * _SKIN
        over = above.is_over(below) or (flush and below.beyond(above.centre) < min(above.half) / 2)
        if not over or below.top > min(lowest + _SKIN, above.top - _SKIN):
            continue
        if surface is not None and below.top > above.bottom:
            forms[upper] = replace(forms[upper], bounds=_enclosure(surface, below.top))
        if flush and (seen := forms[lower].surface) is not None:
            borne = np.array([*above.centre[:2], below.top]) + _SKIN * _AROUND
            bounds = _enclosure(np.vstack([seen, borne]), below.bottom)
            forms[lower] = replace(forms[lower], bounds=bounds)
    return forms


def _solid(patch: Patch, solids: Sequence[Solid], *, covered: bool) -> Form:
    points = patch.points[patch.own]
    best, either = solids[0], sum(solid.chance for solid in solids)
    edge = round(2 * best.bounds.half[0], 3)
    large = sum(solid.chance * _wider(solid, LARGE_FROM) for solid in solids)
    near = sum(
        solid.chance * (_wider(solid, edge - EDGE_TOLERANCE) - _wider(solid, edge + EDGE_TOLERANCE))
        for solid in solids
    )
    chances: dict[str, Chances] = {
        "shape": {solid.shape: solid.chance for solid in solids},
        "size": {"small": max(either - large, 0.0), "large": large},
        "edge": {edge: near},
    }
    pixels = patch.rgb[patch.own]
    colours = side_swatches(pixels) if covered else swatches(pixels, patch.on_top[patch.own])
    looks = colours, len(points), _PLAIN * patch.hidden**2
    if either < 0.5:
        return Form(
            chances, _enclosure(points, patch.support), points, _BEHIND * patch.hidden, *looks
        )
    # Were it the other solid, or wider, it would reach further.
    slack = max(
        math.dist(solid.bounds.centre, best.bounds.centre)
        + max(solid.bounds.half[0] - best.bounds.half[0], 0.0)
        + 2 * solid.error
        for solid in solids
        if solid.chance > 0.01
    )
    return Form(chances, best.bounds, None, slack, *looks)


def _wider(solid: Solid, width: float) -> float:
    spread = math.hypot(solid.error, 0.0005) * math.sqrt(2)
    return 0.5 * math.erfc((width - 2 * solid.bounds.half[0]) / spread)


def _enclosure(points: Array, support: float) -> Block:
    """The tightest upright box round the points, down to what they stand on."""
    top = float(points[:, 2].max())
    bottom = min(support, top - _SKIN)
    along = points[points[:, 2] >= min(bottom + _SKIN, top - _SKIN / 2), :2] @ _DIRECTIONS
    low, high = along.min(axis=0), along.max(axis=0)
    widths, quarter = high - low, len(_ANGLES) // 2
    first = int((widths[:quarter] * widths[quarter:]).argmin())
    sides = [first, first + quarter]
    x, y = (_DIRECTIONS[:, sides] @ (low + high)[sides] / 2).tolist()
    length, width = widths[sides].tolist()
    half = (length / 2, width / 2, (top - bottom) / 2)
    return Block((x, y, (top + bottom) / 2), half, float(_ANGLES[first]))
