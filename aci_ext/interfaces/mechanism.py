"""The moving part of a place: how it is built, as anyone can see, and never how it stands."""

from dataclasses import dataclass
from typing import Literal

from aci_ext.interfaces.geometry import Box, Vec3


@dataclass(frozen=True)
class Mechanism:
    """A lid, a drawer or a button. A share of its travel runs from 0, shut or up, to 1."""

    kind: Literal["lid", "drawer", "button"]
    part: Box  # round the lid, the drawer's handle or the button's cap, at share 0
    axis: Vec3  # the unit vector along which it opens or is pressed, or about which it turns
    travel: float  # metres, or radians if it has a hinge
    swept: Box  # round all that moves, over the whole travel
    hinge: Vec3 | None = None  # a point on the axis, for a lid that turns

    def slid(self, box: Box, share: float) -> Box:
        """Where a box that slides with the part is, at this share of the travel."""
        (x0, y0, z0), (x1, y1, z1) = box.low, box.high
        dx, dy, dz = (along * self.travel * share for along in self.axis)
        return Box((x0 + dx, y0 + dy, z0 + dz), (x1 + dx, y1 + dy, z1 + dz))
