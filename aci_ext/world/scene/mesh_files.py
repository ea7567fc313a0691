"""OBJ, STL and GLB files as USD, so that both simulators read one stage."""

import io
import os
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics, UsdShade, Vt

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.cache import cached, digest
from aci_ext.world.scene.polygons import triangulate
from aci_ext.world.scene.textures import from_srgb

if TYPE_CHECKING:
    from trimesh import Trimesh

LFS_POINTER = b"version https://git-lfs"  # how such a file begins
MESH_SUFFIXES = (".obj", ".stl", ".glb")
_FORM = "1"  # raise it when the same file would be converted differently
_Types = Sdf.ValueTypeNames
# What MTL puts before a texture's name, as in `map_Kd -s 1 1 1 -clamp on wood.png`.
_OPTIONS = re.compile(r"^(-[a-z]+(\s+(-?[\d.]+|on|off|[rgbmlz])(?=\s))+\s+)+")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OSError, RuntimeError, struct.error)


def as_usd(file: Path) -> tuple[Path, list[str]]:
    """A cached USD file of the meshes as they stand, and the files that they name and lack."""
    beside = _Beside(file.parent)
    stage = Usd.Stage.CreateInMemory()
    stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, "/mesh").GetPrim())
    UsdGeom.SetStageMetersPerUnit(stage, 1.0)
    UsdGeom.SetStageUpAxis(stage, "Z")
    try:
        content = file.read_bytes()
        if content.startswith(LFS_POINTER):
            raise InputError(f"{file} is a Git LFS pointer. Fetch it with `git lfs pull`.")
        parts = list(_meshes(content, file.suffix.lower(), beside))
        for number, (part, matrix) in enumerate(parts):
            _author(UsdGeom.Mesh.Define(stage, f"/mesh/part_{number}"), part, matrix, file.suffix)
    except InputError:
        raise
    except _DAMAGE as error:
        kind = file.suffix[1:].upper()
        raise InputError(f"{file} is not a readable {kind} file: {error}") from None
    if not parts:
        raise InputError(f"{file} holds no faces. Is it a whole {file.suffix[1:].upper()} file?")
    layer = stage.GetRootLayer()
    name = digest(_FORM, content, *beside.found, *_files_named(stage))
    path = cached(f"{name}.usdc", lambda draft: layer.Export(str(draft)))
    return path, beside.missing


def _files_named(stage: Usd.Stage) -> list[str]:
    inputs = (prim.GetAttribute("inputs:file") for prim in stage.Traverse())
    return [file.Get().path for file in inputs if file]


class _Beside:
    """Finds the materials and textures that a file names, as any system writes their paths."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.found: list[bytes] = []
        self.missing: list[str] = []

    def get(self, name: str) -> bytes:
        path = Path(_OPTIONS.sub("", name.strip()).strip('"').replace("\\", "/"))
        found = in_any_case(self._folder / path) or in_any_case(self._folder / path.name)
        if found is None:
            self.missing.append(name)
            raise FileNotFoundError(name)
        content = found.read_bytes()
        self.found.append(content)
        return _text(content).encode() if found.suffix.lower() == ".mtl" else content

    __getitem__ = get


def in_any_case(path: Path) -> Path | None:
    """The file, or its namesake in other capitals, which on Windows would be the same."""
    if os.path.isfile(path):
        return path
    files = sorted(path.parent.glob("*")) if os.path.isdir(path.parent) else []
    return next((f for f in files if f.name.lower() == path.name.lower() and f.is_file()), None)


def plain_stl(content: bytes) -> bytes:
    """An STL file as trimesh wants it: with no padding if binary, and in plain lines if text."""
    size = 84 + 50 * int.from_bytes(content[80:84], "little")
    return content[:size] if 84 < size <= len(content) else _text(content).encode()


def _text(content: bytes) -> str:
    wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return "\n".join(content.decode("utf-16" if wide else "utf-8-sig", "replace").splitlines())


def _meshes(content: bytes, suffix: str, beside: _Beside) -> Iterator[tuple["Trimesh", Array]]:
    import trimesh  # slow to import

    if suffix == ".obj":
        content = "\n".join(_in_triangles(_text(content))).encode()
    elif suffix == ".stl":
        content = plain_stl(content)
    scene: Any = trimesh.load(
        io.BytesIO(content), suffix[1:], resolver=beside, force="scene", process=False
    )
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        if isinstance(part := scene.geometry[name], trimesh.Trimesh) and len(part.faces):
            if not np.isfinite(part.vertices[part.faces]).all():
                raise ValueError("a vertex is not a finite number.")
            yield part, matrix


def _in_triangles(text: str) -> Iterator[str]:
    """An OBJ file's lines. trimesh would cut a concave face into a fan, which fills it in."""
    lines = [line.split(" #")[0].split() or [""] for line in text.replace("\\\n", " ").splitlines()]
    points: list[list[str]] = []
    polygons, numbers = [], []
    for row, (key, *words) in enumerate(lines):
        if key == "v":
            points.append(words[:3])
        elif key == "f" and len(words) > 3:
            polygons.append(row)
            written = (int(word.split("/")[0]) for word in words)
            numbers += [n - 1 if n > 0 else len(points) + n for n in written]
    cut: dict[int, list[str]] = {row: [] for row in polygons}
    if polygons:
        corners = [word for row in polygons for word in lines[row][1:]]
        counts = np.array([len(lines[row]) - 1 for row in polygons])
        faces, triangles = triangulate(np.array(points, dtype=float)[numbers], counts)
        for face, triangle in zip(faces.tolist(), triangles.tolist(), strict=True):
            cut[polygons[face]].append("f " + " ".join(corners[n] for n in triangle))
    for row, words in enumerate(lines):
        yield from cut.get(row, [" ".join(words)])


def _author(mesh: UsdGeom.Mesh, part: "Trimesh", matrix: Array, suffix: str) -> None:
    points = part.vertices @ matrix[:3, :3].T + matrix[:3, 3]
    faces = part.faces[:, ::-1] if np.linalg.det(matrix) < 0 else part.faces
    mesh.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(np.nan_to_num(points)))
    mesh.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(faces), 3)))
    mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(faces.ravel()))
    mesh.CreateSubdivisionSchemeAttr("none")
    mesh.CreateDoubleSidedAttr(True)
    UsdPhysics.CollisionAPI.Apply(mesh.GetPrim())
    visual: Any = part.visual
    if visual.kind in ("vertex", "face"):
        colours = getattr(visual, f"{visual.kind}_colors")[:, :3] / 255
        colours = colours if suffix.lower() == ".glb" else from_srgb(colours)
        spread = "vertex" if visual.kind == "vertex" else "uniform"
        mesh.CreateDisplayColorPrimvar(spread).Set(Vt.Vec3fArray.FromNumpy(colours))
    elif visual.kind == "texture":
        _author_material(mesh, visual.material, visual.uv)


def _author_material(mesh: UsdGeom.Mesh, source: Any, uv: Array | None) -> None:
    if hasattr(source, "baseColorFactor"):
        picture, factor = source.baseColorTexture, source.baseColorFactor
        tint = (1.0, 1.0, 1.0) if factor is None else (factor[:3] / 255).tolist()
    elif "kd" in source.kwargs or source.kwargs.get("map_kd") or _is_picture(source.image):
        # Exporters leave any Kd beside a texture, and viewers let the texture win.
        picture = source.image if _is_picture(source.image) else None
        tint = (1.0, 1.0, 1.0) if picture else (source.diffuse[:3] / 255).tolist()
    else:
        return
    stage, path = mesh.GetPrim().GetStage(), f"{mesh.GetPath()}_material"

    def node(name: str, kind: str) -> UsdShade.Shader:
        shader = UsdShade.Shader.Define(stage, f"{path}/{name}")
        shader.CreateIdAttr(kind)
        return shader

    material, surface = UsdShade.Material.Define(stage, path), node("surface", "UsdPreviewSurface")
    material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", _Types.Token))
    UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)
    colour = surface.CreateInput("diffuseColor", _Types.Color3f)
    colour.Set(Gf.Vec3f(*tint))
    if picture is None:
        return
    picture = picture.convert("RGB")
    file = cached(f"{digest(repr(picture.size), picture.tobytes())}.png", picture.save)
    texture = node("texture", "UsdUVTexture")
    texture.CreateInput("file", _Types.Asset).Set(str(file))
    texture.CreateInput("scale", _Types.Float4).Set(Gf.Vec4f(*tint, 1))
    for port, value in (("sourceColorSpace", "sRGB"), ("wrapS", "repeat"), ("wrapT", "repeat")):
        texture.CreateInput(port, _Types.Token).Set(value)
    colour.ConnectToSource(texture.CreateOutput("rgb", _Types.Float3))
    if uv is not None:
        primvar = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", _Types.TexCoord2fArray, "vertex")
        primvar.Set(Vt.Vec2fArray.FromNumpy(np.array(uv[:, :2])))
        reader = node("coordinates", "UsdPrimvarReader_float2")
        reader.CreateInput("varname", _Types.String).Set("st")
        result = reader.CreateOutput("result", _Types.Float2)
        texture.CreateInput("st", _Types.Float2).ConnectToSource(result)


def _is_picture(image: Image.Image | None) -> bool:
    """trimesh makes up a grey one for a mesh that has coordinates and no material."""
    return image is not None and image.format is not None
