"""What the words for colours, sizes and weights mean, to the world and to the body alike."""

from aci_ext.interfaces.geometry import Vec3

# Diffuse RGB. Unpainted places are grey, which no object can be.
COLOURS: dict[str, Vec3] = {
    "red": (0.85, 0.08, 0.08),
    "green": (0.10, 0.65, 0.15),
    "blue": (0.10, 0.20, 0.85),
    "yellow": (0.92, 0.85, 0.10),
    "orange": (0.95, 0.45, 0.05),
    "purple": (0.48, 0.12, 0.70),
    "pink": (0.95, 0.52, 0.70),
    "cyan": (0.10, 0.80, 0.85),
    "white": (0.95, 0.95, 0.95),
    "black": (0.04, 0.04, 0.04),
}
GREY: Vec3 = (0.45, 0.45, 0.45)

SHAPES = ("cube", "cylinder")

# A cube's edge, and an upright cylinder's diameter and height, in metres.
SIZES: dict[str, float] = {"small": 0.035, "large": 0.05}
LARGE_FROM = 0.0425  # the edge from which a thing is called large
WEIGHTS = ("light", "medium", "heavy")

# What else people call them.
ALSO_CALLED = {
    "large": "big huge",
    "small": "little tiny wee",
    "light": "lightweight",
    "cube": "square cubic cuboid dice die",
    "cylinder": "round cylindrical tube circular",
    "grey": "gray",
    "purple": "violet",
    "cyan": "turquoise",
}


def size_name(edge: float) -> str:
    return "large" if edge >= LARGE_FROM else "small"


def weight_name(kilograms: float) -> str:
    return "light" if kilograms <= 0.3 else "medium" if kilograms <= 1.5 else "heavy"
