"""What is known of an arm, as plain data."""

from dataclasses import dataclass

from aci_ext.interfaces.geometry import Vec3


@dataclass(frozen=True)
class Gripper:
    """Two fingers, in metres, in the tool's frame.

    That frame stands at the grasp point, between the pads: Z out of the palm, Y along the stroke.
    """

    max_opening: float
    min_opening: float  # some fingers do not meet
    reach: float  # of the fingertips beyond the grasp point, at the most
    finger_length: float  # from the fingertips to the palm
    finger_width: float  # at the tip, along X
    finger_thickness: float  # at the tip, along Y
    palm: Vec3  # half extents
