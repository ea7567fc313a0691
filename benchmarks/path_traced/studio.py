"""Renders random tables in Mitsuba, as linear light, and keeps them on disk."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from aci_ext.interfaces.appearance import COLOURS, GREY, SHAPES
from aci_ext.interfaces.geometry import Array
from aci_ext.seeding import stream
from aci_ext.world.raycast.pinhole import Pinhole
from aci_ext.world.scenario.spacing import scatter
from aci_ext.world.scene.transforms import apply
from aci_ext.world.simulator import ObjectKind
from benchmarks.body_rig import Rig

mi.set_variant("scalar_rgb")

_SAMPLES = 16
_COUNTS = (2, 4, 6, 8, 10, 12)
# The shipped table's own colour, then wood, slate, white and green.
_TABLES = (None, (0.45, 0.27, 0.13), (0.08, 0.09, 0.11), (0.85, 0.85, 0.83), (0.12, 0.3, 0.18))


@dataclass(frozen=True)
class Plate:
    """One undeveloped picture, and the truth about it."""

    light: Array  # (H, W, 3)
    depth: Any
    instances: Any  # an object's index in `objects`, plus one
    objects: list[dict[str, Any]]
    paint: dict[str, str]


def plate(rig: Rig, camera: Pinhole, folder: Path, name: str, number: int) -> Plate:
    path = folder / f"{name}-{number}.npz"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, **_render(rig, camera, number, stream(0, number, f"path traced {name}")))
    saved = np.load(path)
    truth = json.loads(str(saved["truth"]))
    return Plate(saved["light"].astype(float), saved["depth"], saved["instances"], **truth)


def _render(rig: Rig, camera: Pinhole, number: int, rng: np.random.Generator) -> dict[str, Any]:
    names = list(COLOURS)
    paint = {place.name: str(rng.choice(names)) for place in rig.scene.places if rng.random() < 0.4}
    scene = _room(rig, paint, _TABLES[number % len(_TABLES)]) | _lights(rng)
    kinds = [ObjectKind("cylinder", "large")] * _COUNTS[number % len(_COUNTS)]
    objects = []
    for index, (x, y) in enumerate(scatter(kinds, rig.scene, (), rng)):
        edge = rng.uniform(0.03, 0.055)
        thing = {"colour": str(rng.choice(names)), "shape": str(rng.choice(SHAPES)), "edge": edge}
        objects.append(thing | {"centre": (x, y, edge / 2), "textured": rng.random() < 1 / 3})
        scene |= _object(f"object{index + 1}", objects[-1], rng)
    loaded = mi.load_dict({"type": "scene", **scene}, optimize=False)
    path = mi.load_dict({"type": "path", "max_depth": 4})
    light = mi.render(loaded, sensor=_sensor(camera, _SAMPLES), integrator=path, seed=number)
    passes = mi.load_dict({"type": "aov", "aovs": "p:position,i:shape_index"})
    maps = np.array(mi.render(loaded, sensor=_sensor(camera, 1), integrator=passes))[..., -4:]
    ids = [shape.id().split("_")[0] for shape in loaded.shapes()]
    owners = np.array([0, *(int(each[6:]) if each.startswith("object") else 0 for each in ids)])
    shapes = np.rint(maps[..., 3]).astype(int)
    depth = (maps[..., :3] - camera.pose[:3, 3]) @ camera.pose[:3, 2]
    return {
        "light": np.array(light, dtype=np.float16),
        "depth": np.where(shapes > 0, depth, np.inf).astype(np.float32),
        "instances": owners[shapes].astype(np.int32),
        "truth": json.dumps({"objects": objects, "paint": paint}),
    }


def _room(rig: Rig, paint: dict[str, str], table: Any) -> dict[str, Any]:
    """The shipped scene, with the arm at home."""
    rig.begin([])
    simulator: Any = rig.simulator
    cast, room = simulator.view.cast, {}
    for index, shape in enumerate(each for each in cast.shapes if each.visible):
        colour, triangles = shape.colour, shape.triangles
        if shape.body:
            triangles = apply(simulator._poses()[cast.bodies.index(shape.body)], triangles)
        for place, path in rig.scene.place_paths.items():
            if shape.under(path):
                colour = COLOURS[paint[place]] if place in paint else GREY
        if table and shape.path.endswith("table/top"):
            colour = table
        material = mi.Properties()
        material["bsdf"] = mi.load_dict({"type": "twosided", "both": _matt(colour)})
        mesh = mi.Mesh(f"room{index}", 3 * len(triangles), len(triangles), props=material)
        buffers = mi.traverse(mesh)
        buffers["vertex_positions"] = triangles.ravel()
        buffers["faces"] = np.arange(3 * len(triangles))
        buffers.update()
        room[f"room{index}"] = mesh
    return room


def _matt(colour: Any) -> dict[str, Any]:
    return {"type": "diffuse", "reflectance": {"type": "rgb", "value": list(colour)}}


def _lights(rng: np.random.Generator) -> dict[str, Any]:
    """A sun and a sky that together give a level white surface a radiance of 1."""
    turn, tilt, sky = rng.uniform(0, 2 * np.pi), rng.uniform(0.1, 0.9), rng.uniform(0.35, 0.7)
    towards = [np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn), -np.cos(tilt)]
    sun = {"type": "rgb", "value": float((1 - sky) * np.pi / np.cos(tilt))}
    return {
        "sun": {"type": "directional", "direction": towards, "irradiance": sun},
        "sky": {"type": "constant", "radiance": {"type": "rgb", "value": sky}},
    }


def _object(name: str, thing: dict[str, Any], rng: np.random.Generator) -> dict[str, Any]:
    colour = (np.array(COLOURS[thing["colour"]]) * rng.uniform(0.95, 1.05, 3)).clip(0, 1)
    base = {"type": "rgb", "value": colour.tolist()}
    if thing["textured"]:  # mottled, and a sixth of it printed in another colour
        texels = colour * rng.uniform(0.7, 1.0, (8, 8, 1))
        texels[rng.random((8, 8)) < 1 / 6] = list(COLOURS.values())[rng.integers(len(COLOURS))]
        bitmap = mi.Bitmap(texels.astype(np.float32))
        base = {"type": "bitmap", "bitmap": bitmap, "raw": True, "filter_type": "nearest"}
    bsdf = {"type": "principled", "base_color": base, "roughness": rng.uniform(0.35, 0.9)}
    pose = mi.ScalarTransform4f().translate(thing["centre"]).rotate([0, 0, 1], rng.uniform(0, 360))
    pose = pose.scale(thing["edge"] / 2)
    if thing["shape"] == "cube":
        return {name: {"type": "cube", "to_world": pose, "bsdf": bsdf}}
    tube = {"type": "cylinder", "p0": [0, 0, -1], "p1": [0, 0, 1], "to_world": pose, "bsdf": bsdf}
    lid = {"type": "disk", "to_world": pose.translate([0, 0, 1]), "bsdf": bsdf}
    return {name: tube, f"{name}_lid": lid}


def _sensor(camera: Pinhole, samples: int) -> Any:
    """With one sample, it is at the pixel's centre."""
    size = {"width": camera.width, "height": camera.height}
    return mi.load_dict(
        {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(camera.width / 2 / camera.focal))),
            "to_world": mi.ScalarTransform4f((camera.pose @ np.diag([-1, -1, 1, 1])).tolist()),
            "film": {"type": "hdrfilm", **size, "rfilter": {"type": "box"}},
            "sampler": {"type": "stratified", "sample_count": samples, "jitter": samples > 1},
        }
    )
