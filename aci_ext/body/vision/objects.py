"""Find and describe objects, from RGB-D and instance masks alone."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.camera import measured
from aci_ext.body.vision.chances import Chances, likeliest
from aci_ext.body.vision.lighting import name_colours
from aci_ext.body.vision.patch import Patch
from aci_ext.body.vision.solids import Solid, fit_solids
from aci_ext.body.vision.steps import Steps, at_once
from aci_ext.body.vision.swatches import Swatch, side_swatches, swatches
from aci_ext.interfaces.appearance import LARGE_FROM
from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_ANGLES = np.radians(np.arange(0.0, 180.0, 2.0))
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_MEASURED = ("shape", "size", "edge")
_SKIN = 0.004
_AT_ONCE = 4  # patches cut out in one control step
_FLUSH = 0.012  # by which a thing may seem to sink into the one under it
_OVERHUNG = 0.028  # of a side, that a wider thing on top may hide; and of a top, that juts out
_BETWEEN = 0.06  # the height of a thing that is wholly hidden between two others
_GLIMPSE = 5.0  # with this many pixels, there is a chance of 1/e that they tell nothing
_PATCHY, _PLAIN = 0.3, 0.004  # that a glimpse misleads as to colour: of a user's object, of a solid
_BEHIND = 0.05  # metres that an irregular thing may go on for, if all its border is hidden
EDGE_TOLERANCE = 0.003  # metres; the confidence of `edge` is that it is this near to the truth


@dataclass(frozen=True)
class Sighting:
    """One object in one frame. `confidence` and `alternatives` are as in `Entity`."""

    attributes: Attributes
    bounds: Block  # the tightest upright box around it
    surface: Array | None = None  # (N, 3) world points, to find grasps on an irregular shape
    confidence: Mapping[str, float] = field(default_factory=dict)
    alternatives: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    slack: float = 0.0  # metres that it may reach beyond `bounds`, where it is hidden

    def lacking(self, needed: Collection[str]) -> "Sighting":
        """With no confidence in any of these attributes that it should have, and has not."""
        given = self.attributes.keys()
        # A label stands in place of a shape and a size.
        spared = _MEASURED if "label" in given else ("label",) if "shape" in given else ()
        missing = sorted(set(needed) - given - set(spared))
        return replace(self, confidence={**self.confidence, **dict.fromkeys(missing, 0.0)})

    @property
    def is_sound(self) -> bool:
        numbers = (*self.bounds.centre, *self.bounds.half, self.bounds.yaw, self.slack)
        chances = [*self.confidence.values()]
        chances += [p for others in self.alternatives.values() for p in others.values()]
        if not all(0 <= chance <= 1 + 1e-6 for chance in chances):
            return False
        return math.isfinite(sum(numbers)) and min(*self.bounds.half, self.slack) >= 0


class Vision(Protocol):
    """What `body.vision` must name. It is built with no arguments."""

    def see(self, frame: Frame) -> Sequence[Sighting]: ...


class DepthVision:
    """Measures each mask's points. Cubes and cylinders are taken to stand upright."""

    def see(self, frame: Frame) -> Sequence[Sighting]:
        return at_once(_see(frame))


def see_in_steps(vision: Vision, frame: Frame) -> Steps[Sequence[Sighting]]:
    """`vision.see`, spread over control steps unless it is a user's own."""
    if getattr(vision.see, "__func__", None) is DepthVision.see:
        return (yield from _see(frame))
    return vision.see(frame)


@dataclass(frozen=True)
class _Form:
    """All but an object's colour."""

    chances: dict[str, Chances]
    bounds: Block
    surface: Array | None
    slack: float
    swatches: list[Swatch]
    pixels: int
    unseen_colour: float  # the chance that most of it is hidden, and of another colour


def _see(frame: Frame) -> Steps[list[Sighting]]:
    rows, columns = np.divmod(np.flatnonzero(frame.instances != 0), frame.instances.shape[1])
    instances, patches = frame.instances[rows, columns], {}
    for instance in np.unique(instances[measured(frame.depth[rows, columns])]).tolist():
        own = instances == instance
        patches[instance] = Patch(frame, instance, rows[own], columns[own])
        if not len(patches) % _AT_ONCE:
            yield
    if len(patches) % _AT_ONCE > 1:
        yield
    forms: list[_Form] = []
    # From the top down, since a covered thing reaches up to the one that covers it.
    for instance, patch in sorted(patches.items(), key=lambda item: -item[1].top):
        label = frame.labels.get(instance)
        forms.append(_labelled(patch, label) if label else (yield from _plain(patch, forms)))
        yield
    forms = [_stood(form, forms) for form in forms]
    colours = yield from name_colours(frame, [form.swatches for form in forms])
    return [_sighting(form, colour) for form, colour in zip(forms, colours, strict=True)]


def _sighting(form: _Form, colour: Chances) -> Sighting:
    told = 1 - max(math.exp(-form.pixels / _GLIMPSE), 1e-7)  # what is sure is never revised
    colour = {value: p * (1 - form.unseen_colour) for value, p in colour.items()}
    chances = {
        name: own if name == "label" else {value: told * p for value, p in own.items()}
        for name, own in {"colour": colour, **form.chances}.items()
    }
    attributes, confidence, alternatives = likeliest(chances)
    return Sighting(attributes, form.bounds, form.surface, confidence, alternatives, form.slack)


def _labelled(patch: Patch, label: str) -> _Form:
    points, pixels = patch.points[patch.own], patch.rgb[patch.own]
    bounds, unseen = _enclosure(patch, points), _PATCHY * patch.hidden**2
    slack = _BEHIND * patch.hidden
    return _Form(
        {"label": {label: 1.0}}, bounds, points, slack, swatches(pixels), len(points), unseen
    )


def _plain(patch: Patch, higher: Sequence[_Form]) -> Steps[_Form]:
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


def _stood(form: _Form, forms: Sequence[_Form]) -> _Form:
    """An irregular thing is taken to reach down to the background, unless another is under it."""
    if form.surface is None:
        return form
    bounds, lowest = form.bounds, form.surface[:, 2].min()
    tops = [other.bounds.top for other in forms if bounds.is_over(other.bounds)]
    bottom = max((z for z in tops if z < min(lowest + _SKIN, bounds.top - _SKIN)), default=-np.inf)
    if bottom <= bounds.bottom:
        return form
    centre, half = (bounds.top + bottom) / 2, (bounds.top - bottom) / 2
    bounds = Block((*bounds.centre[:2], centre), (*bounds.half[:2], half), bounds.yaw)
    return replace(form, bounds=bounds)


def _solid(patch: Patch, solids: Sequence[Solid], *, covered: bool) -> _Form:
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
        return _Form(chances, _enclosure(patch, points), points, _BEHIND * patch.hidden, *looks)
    # Were it the other solid, or wider, it would reach further.
    slack = max(
        math.dist(solid.bounds.centre, best.bounds.centre)
        + max(solid.bounds.half[0] - best.bounds.half[0], 0.0)
        + 2 * solid.error
        for solid in solids
        if solid.chance > 0.01
    )
    return _Form(chances, best.bounds, None, slack, *looks)


def _wider(solid: Solid, width: float) -> float:
    spread = math.hypot(solid.error, 0.0005) * math.sqrt(2)
    return 0.5 * math.erfc((width - 2 * solid.bounds.half[0]) / spread)


def _enclosure(patch: Patch, points: Array) -> Block:
    """The tightest upright box round the points, down to what they stand on."""
    top = float(points[:, 2].max())
    bottom = min(patch.support, top - _SKIN)
    along = points[points[:, 2] >= min(bottom + _SKIN, top - _SKIN / 2), :2] @ _DIRECTIONS
    low, high = along.min(axis=0), along.max(axis=0)
    widths, quarter = high - low, len(_ANGLES) // 2
    first = int((widths[:quarter] * widths[quarter:]).argmin())
    sides = [first, first + quarter]
    x, y = (_DIRECTIONS[:, sides] @ (low + high)[sides] / 2).tolist()
    length, width = widths[sides].tolist()
    half = (length / 2, width / 2, (top - bottom) / 2)
    return Block((x, y, (top + bottom) / 2), half, float(_ANGLES[first]))
