"""Find and describe objects, from RGB-D and instance masks alone."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.steps import Steps
from aci_ext.body.vision.camera import measured
from aci_ext.body.vision.chances import Chances, likeliest
from aci_ext.body.vision.forms import Form, labelled, plain, stacked
from aci_ext.body.vision.lighting import name_colours
from aci_ext.body.vision.patch import Patch
from aci_ext.generators import finish
from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_MEASURED = ("shape", "size", "edge")
_AT_ONCE = 4  # patches cut out in one control step
_GLIMPSE = 5.0  # with this many pixels, there is a chance of 1/e that they tell nothing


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
        return finish(_see(frame))


def see_in_steps(vision: Vision, frame: Frame) -> Steps[Sequence[Sighting]]:
    """`vision.see`, spread over control steps unless it is a user's own."""
    if getattr(vision.see, "__func__", None) is DepthVision.see:
        return (yield from _see(frame))
    return vision.see(frame)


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
    forms: list[Form] = []
    # From the top down, since a covered thing reaches up to the one that covers it.
    for instance, patch in sorted(patches.items(), key=lambda item: -item[1].top):
        label = frame.labels.get(instance)
        forms.append(labelled(patch, label) if label else (yield from plain(patch, forms)))
        yield
    forms = stacked(forms)
    colours = yield from name_colours(frame, [form.swatches for form in forms])
    return [_sighting(form, colour) for form, colour in zip(forms, colours, strict=True)]


def _sighting(form: Form, colour: Chances) -> Sighting:
    told = 1 - max(math.exp(-form.pixels / _GLIMPSE), 1e-7)  # what is sure is never revised
    colour = {value: p * (1 - form.unseen_colour) for value, p in colour.items()}
    chances = {
        name: own if name == "label" else {value: told * p for value, p in own.items()}
        for name, own in {"colour": colour, **form.chances}.items()
    }
    attributes, confidence, alternatives = likeliest(chances)
    return Sighting(attributes, form.bounds, form.surface, confidence, alternatives, form.slack)
