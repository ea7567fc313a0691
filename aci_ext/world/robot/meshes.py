"""Finds and reads the files that a URDF names."""

import io
import os
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from PIL import Image

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.scene.files import MAX_BYTES
from aci_ext.world.scene.mesh_files import in_any_case, plain_stl
from aci_ext.world.scene.textures import from_srgb

_SUFFIXES = (".stl", ".obj", ".dae", ".ply", ".glb", ".gltf")


def find_file(name: str, urdf: Path) -> Path | None:
    """Beside and above the URDF, then on ROS_PACKAGE_PATH.

    Packages get renamed, and paths get written on other machines. So the start of a `package://`
    or an absolute path may be dropped, as far as the file's own folder.
    """
    name = re.sub(r"^\$\(find (\S+)\)", r"package://\1", name.replace("\\", "/"))
    scheme, _, rest = re.sub(r"^[A-Za-z]:/(?!/)", "/", name).rpartition("://")
    if scheme not in ("", "file", "package", "model"):
        return None
    folders = [*urdf.parents, *urdf.resolve().parents]
    folders += map(Path, filter(None, os.environ.get("ROS_PACKAGE_PATH", "").split(os.pathsep)))
    parts = rest.split("/")
    spare = max(len(parts) - 2, 1) if scheme or rest.startswith("/") else 0
    tails = ["/".join(parts[start:]) for start in range(spare + 1)]
    paths = [
        folder / text for tail in tails for folder in folders for text in (tail, unquote(tail))
    ]
    return next(filter(os.path.isfile, paths), None) or next(
        filter(None, map(in_any_case, paths)), None
    )


def read_mesh(name: str, urdf: Path) -> tuple[Array, Vec3 | None]:
    """(T, 3, 3) triangles, and their main colour if the file has one."""
    file = find_file(name, urdf)
    if file is None:
        raise InputError(
            f"needs the mesh '{name}', which is not beside or above the file. Put it there, or "
            "correct the path."
        )
    if file.suffix.lower() not in _SUFFIXES or file.stat().st_size > MAX_BYTES:
        raise InputError(
            f"needs the mesh {file}. Convert it to one of {', '.join(_SUFFIXES)}, of up to "
            f"{MAX_BYTES // 2**20} MB."
        )
    return _read(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _read(file: Path, _stamp: int) -> tuple[Array, Vec3 | None]:
    import trimesh  # slow to import

    suffix = file.suffix.lower()
    advice = "Export it again; if it is a Git LFS pointer, run `git lfs pull`."
    try:
        source = io.BytesIO(plain_stl(file.read_bytes())) if suffix == ".stl" else file
        scene = trimesh.load_scene(source, suffix[1:], process=False)
        parts = [part for part in scene.dump() if isinstance(part, trimesh.Trimesh)]
    except Exception as error:  # each format's reader has errors of its own
        raise InputError(f"has the unreadable mesh {file} ({error}). {advice}") from error
    triangles = np.concatenate([np.empty((0, 3, 3)), *(part.triangles for part in parts)])
    if not len(triangles) or not np.isfinite(triangles).all():
        raise InputError(f"has the mesh {file}, which holds no sound triangles. {advice}")
    if suffix == ".dae" and parts[0].units:  # as in ROS: its unit, not its up axis
        triangles = triangles * trimesh.units.unit_conversion(parts[0].units, "meters")
    look = max(parts, key=lambda part: part.area).visual
    if look is None or not look.defined:
        return triangles, None
    red, green, blue = (getattr(look, "material", look).main_color[:3] / 255).tolist()
    return triangles, (red, green, blue)


def texture_colour(file: Path) -> Vec3:
    try:
        with Image.open(file) as picture:
            red, green, blue = from_srgb(np.asarray(picture.convert("RGB")).mean(axis=(0, 1)) / 255)
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"has the unreadable texture {file} ({error}). Save it as PNG.") from None
    return red, green, blue
