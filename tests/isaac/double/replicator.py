"""omni.replicator.core: annotators that start empty and trail the scene.

ACI's ray caster draws the shapes. What it draws, in which colours and through which lens is read
from the stage and from PhysX, and the colours are encoded for a display.
"""

import math
from collections import deque
from types import SimpleNamespace

import numpy as np
from pxr import Usd, UsdGeom

from aci_ext.world.raycast.canvas import Canvas
from aci_ext.world.raycast.pinhole import Pinhole
from aci_ext.world.scene.shapes import read_shapes

ASYNCHRONOUS = "/app/asyncRendering"


class Renderer:
    def __init__(self, kit):
        self._kit, self.products = kit, []
        self.lag, self.warm_up = 2, 7  # in frames
        self._scene = self._world = self._drawn_world = None
        self._graph = self._graph_stage = None
        self.skipped = 0

    def build_graph(self):
        """Once for each stage, in its session layer. Later products use the handle that is kept."""
        stage = self._kit.stage
        if stage is not self._graph_stage:
            with Usd.EditContext(stage, stage.GetSessionLayer()):
                self._graph = stage.DefinePrim("/Render/PostProcess/SDGPipeline")
            self._graph_stage = stage

    def physics_updated(self):
        self._drawn_world = self._kit.world

    def render(self):
        """Only notes what is there. It is drawn if somebody asks."""
        world = self._kit.world
        if self.products and (self._kit.settings[ASYNCHRONOUS] or not self._graph.IsValid()):
            self.skipped += 1
            return
        # Pitfall 4: after a reset, Fabric holds the old poses until an update has run physics.
        stale = self._kit.manager.fabric and self._scene and world is not self._drawn_world
        if world and self.products and not stale:
            if world is not self._world:
                self._world, self._shapes = world, _shapes(self._kit.stage)
            self._scene = self._shapes, {path: b.entity_pose for path, b in world.bodies.items()}
        for product in self.products:
            product.renders += 1
            product.scenes.append(self._scene)
            while len(product.scenes) > self.lag + 1:
                product.scenes.popleft()


class RenderProduct:
    def __init__(self, renderer, camera, resolution):
        self.path, self.renders, self.scenes = f"/Render/Product{id(self)}", 0, deque()
        self._renderer, self._stage, self._drawn = renderer, renderer._kit.stage, (None, None)
        lens = UsdGeom.Camera(self._stage.GetPrimAtPath(camera)).GetCamera()
        half_angle = math.radians(lens.GetFieldOfView(lens.FOVHorizontal)) / 2
        pose = np.array(lens.transform).T * (1, -1, -1, 1)
        self._camera = Pinhole(pose, *resolution, resolution[0] / 2 / math.tan(half_angle))
        self.attached = []
        renderer.build_graph()
        renderer.products.append(self)

    def destroy(self):
        assert not self.attached, "detach the annotators first"
        self._renderer.products.remove(self)

    def picture(self):
        scene = self.scenes[0] if self.renders > self._renderer.warm_up else None
        if scene is not self._drawn[0]:
            self._drawn = scene, scene and self._draw(*scene)
        return self._drawn[1]

    def _draw(self, shapes, poses):
        shapes = [s for s in shapes if not s.body or poses[s.body].p[2] > -10]
        placed = [
            poses[s.body].to_transformation_matrix() @ s.pose if s.body else s.pose for s in shapes
        ]
        canvas = Canvas(self._camera, np.array([0.3, 0.3, 0.9]))
        canvas.draw(shapes, np.array(placed), 0)
        colours = np.array([(*s.colour, 1) for s in shapes] + [(0, 0, 0, 1)], dtype=np.float32)
        shade = (0.5 + 0.4 * canvas.cosine.clip(0, 1)) ** (1 / 2.2)
        rgba = ((255 * colours ** (1 / 2.2))[canvas.index] * shade[..., None]).astype(np.uint8)
        ids = (canvas.index + 1).astype(np.uint32)
        paths = {str(n): shapes[n - 1].path for n in np.flatnonzero(np.bincount(ids.ravel())) if n}
        # Pitfall 9: what is instanced loses its semantic label, though not its path.
        prims = {key: self._stage.GetPrimAtPath(path) for key, path in paths.items()}
        labelled = {key: paths[key] for key, prim in prims.items() if _is_labelled(prim)}
        return {
            "rgb": rgba,
            "distance_to_image_plane": canvas.depth,
            "instance_id_segmentation": {
                "data": ids,
                "info": {"idToLabels": {"0": "INVALID"} | paths},
            },
            "instance_segmentation": {"data": ids, "info": {"idToLabels": labelled}},
        }


def _shapes(stage):
    roots = [prim for prim in stage.GetPseudoRoot().GetChildren() if prim.GetName() != "AciPool"]
    roots += stage.GetPrimAtPath("/AciPool").GetChildren()
    shapes = [shape for root in roots for shape in read_shapes(root)]
    return [shape for shape in shapes if shape.visible and "OmniverseKit" not in shape.path]


def _is_labelled(prim):
    if not prim or prim.IsInstanceProxy():
        return False
    return prim.HasAttribute("semantics:labels:class") or _is_labelled(prim.GetParent())


def build(renderer):
    class Annotator:
        def __init__(self, name, init_params=None):
            if "segmentation" in name:
                assert init_params == {"colorize": False}, "the default is a coloured picture"
            self._name = name

        def attach(self, paths):
            (self._product,) = [one for one in renderer.products if [one.path] == paths]
            self._product.attached.append(self)

        def detach(self):
            self._product.attached.remove(self)

        def get_data(self):
            if picture := self._product.picture():
                return picture[self._name]
            empty = np.zeros(0, dtype=np.uint8)  # pitfall 3
            return {"data": empty, "info": {}} if "segmentation" in self._name else empty

    def render_product(camera, resolution, force_new=False):
        return RenderProduct(renderer, camera, resolution)

    return {
        "create": SimpleNamespace(render_product=render_product),
        "AnnotatorRegistry": SimpleNamespace(get_annotator=Annotator),
    }
