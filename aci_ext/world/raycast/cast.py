"""What there is to draw in an episode: scenery, and the shapes that rigid bodies carry."""

from collections.abc import Sequence

import numpy as np
from pxr import Usd

from aci_ext.interfaces.appearance import COLOURS, GREY
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.scene.model import LAMP_OFF, LAMP_ON, SceneInfo
from aci_ext.world.scene.objects import object_model
from aci_ext.world.scene.shapes import attribute, prims_under, read_shapes
from aci_ext.world.scene.solids import Shape
from aci_ext.world.scene.transforms import world_pose
from aci_ext.world.simulator import Layout

_SKY: Vec3 = (0.80, 0.83, 0.87)
_SUN = np.array([0.35, 0.3, 1.0])  # towards it, in a scene with no distant light


class Cast:
    """Shapes are numbered: scenery first, then `moving`. Bodies: the scene's, then the objects."""

    def __init__(self, stage: Usd.Stage, scene: SceneInfo) -> None:
        self._scene = scene
        self.shapes = read_shapes(stage.GetPseudoRoot())
        self.bodies = tuple(dict.fromkeys(shape.body for shape in self.shapes if shape.body))
        self.scenery = [shape for shape in self.shapes if shape.visible and not shape.body]
        self.scenery_poses = np.array([shape.pose for shape in self.scenery]).reshape(-1, 4, 4)
        suns = [
            world_pose(prim)[:3, 2]
            for prim in prims_under(stage.GetPseudoRoot())
            if prim.GetTypeName() == "DistantLight" and attribute(prim, "inputs:intensity", 1) > 0
        ]
        self.light: Array = suns[0] if suns else _SUN / np.linalg.norm(_SUN)
        self.dress(Layout(()))

    def dress(self, layout: Layout) -> None:
        carried = [
            (shape, self.bodies.index(shape.body), shape.colour)
            for shape in self.shapes
            if shape.visible and shape.body
        ]
        for body, placement in enumerate(layout.objects, len(self.bodies)):
            carried += [
                (shape, body, COLOURS[placement.colour] if placement.colour else shape.colour)
                for shape in object_model(placement.kind).shapes
                if shape.visible
            ]
        self.moving: list[Shape] = [shape for shape, _, _ in carried]
        self.carriers = np.array([body for _, body, _ in carried], dtype=int)
        self._offsets = np.array([shape.pose for shape in self.moving]).reshape(-1, 4, 4)
        # By shape index. The last row is the sky's, since no shape is index -1.
        self.colours = np.array(
            [*(shape.colour for shape in self.scenery), *(each[2] for each in carried), _SKY],
            dtype=np.float32,
        )
        for name, path in self._scene.place_paths.items():
            self._paint(path, COLOURS[layout.paint[name]] if name in layout.paint else GREY)
        self.show_signals(())

    def show_signals(self, places: Sequence[str]) -> None:
        for name, path in self._scene.lamp_paths.items():
            self._paint(path, LAMP_ON if name in places else LAMP_OFF)

    def moving_poses(self, body_poses: Array) -> Array:
        """(S, 4, 4) world poses of `moving`, from the bodies' (B, 4, 4)."""
        return body_poses[self.carriers] @ self._offsets

    def _paint(self, path: str, colour: Vec3) -> None:
        self.colours[[n for n, shape in enumerate(self.scenery) if shape.under(path)]] = colour
