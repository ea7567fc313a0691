"""What there is to draw in an episode: scenery, and the shapes that rigid bodies carry."""

from collections.abc import Sequence

import numpy as np
from pxr import Usd

from aci_ext.interfaces.appearance import COLOURS, GREY
from aci_ext.interfaces.geometry import Array, Indexes, Vec3
from aci_ext.world.raycast.canvas import Canvas
from aci_ext.world.scene.model import LAMP_OFF, LAMP_ON, SceneInfo
from aci_ext.world.scene.objects import model_of
from aci_ext.world.scene.prims import attribute, prims_under
from aci_ext.world.scene.shapes import read_shapes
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
                for shape in model_of(placement).shapes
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
        self._patterned = {
            number: shape.texels.reshape(-1, 3)
            for number, shape in enumerate([*self.scenery, *self.moving])
            if shape.texels is not None
            and (
                number < len(self.scenery) or carried[number - len(self.scenery)][2] is shape.colour
            )
        }
        for name, path in self._scene.place_paths.items():
            self._paint(path, COLOURS[layout.paint[name]] if name in layout.paint else GREY)
        self.show_signals(())

    def show_signals(self, places: Sequence[str]) -> None:
        for name, path in self._scene.lamp_paths.items():
            self._paint(path, LAMP_ON if name in places else LAMP_OFF)

    def moving_poses(self, body_poses: Array) -> Array:
        """(S, 4, 4) world poses of `moving`, from the bodies' (B, 4, 4)."""
        return body_poses[self.carriers] @ self._offsets

    def patterns(self, canvas: Canvas, among: Indexes | slice) -> tuple[Indexes, Array]:
        """Which `among` a canvas's pixels have a colour of their own, and those colours."""
        pixels, colours = [np.empty(0, dtype=np.intp)], [np.empty((0, 3))]
        if canvas.texel is not None:
            index, texel = canvas.index.ravel()[among], canvas.texel.ravel()[among]
            for number, texels in self._patterned.items():
                pixels.append(np.flatnonzero(index == number))
                colours.append(texels[texel.take(pixels[-1])])
        return np.concatenate(pixels), np.concatenate(colours)

    def _paint(self, path: str, colour: Vec3) -> None:
        for number, shape in enumerate([*self.scenery, *self.moving]):
            if shape.under(path):
                self.colours[number] = colour
                self._patterned.pop(number, None)
