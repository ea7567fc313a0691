"""Texture files, as linear RGB."""

import io
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from PIL import Image
from pxr import Ar, Sdf, Usd

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.prims import FIRST

_SIDE = 1024  # pixels kept
_UDIM = "<UDIM>"


class Unreadable(Exception):
    """Why a material's colour cannot be worked out."""


def from_srgb(values: Array) -> Array:
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def sample(file: Usd.Attribute, uv: Array | None, *, raw: bool, wrap: tuple[str, str]) -> Array:
    """(N, 4) RGBA at texture coordinates (N, 2); with none, (1, 4), the picture's mean."""
    asset = file.Get(FIRST)
    if _UDIM not in asset.path:
        return _look_up(_open(file, asset, raw), uv, wrap)
    if uv is None:
        return _look_up(_open(file, asset, raw, 1001), None, wrap)
    tiles = 1001 + np.floor(uv).clip(0, 9).astype(int) @ [1, 10]
    colours = np.empty((len(uv), 4))
    for tile in np.unique(tiles).tolist():
        picture = _open(file, asset, raw, tile)
        colours[tiles == tile] = _look_up(picture, uv[tiles == tile], ("repeat", "repeat"))
    return colours


def _look_up(picture: Array, uv: Array | None, wrap: tuple[str, str]) -> Array:
    if uv is None:
        return picture.mean(axis=(0, 1), dtype=float)[None]
    u, v = (_wrapped(np.nan_to_num(axis), mode) for axis, mode in zip(uv.T, wrap, strict=True))
    height, width = picture.shape[:2]
    rows, columns = ((1 - v) * height).astype(int), (u * width).astype(int)
    return picture[rows.clip(0, height - 1), columns.clip(0, width - 1)]


def _wrapped(axis: Array, mode: str) -> Array:
    if mode == "mirror":
        return 1 - np.abs(axis % 2 - 1)
    inside = (axis >= 0) & (axis <= 1)
    return axis.clip(0, 1) if mode in ("clamp", "black") else np.where(inside, axis, axis % 1)


def _open(file: Usd.Attribute, asset: Sdf.AssetPath, raw: bool, tile: int | None = None) -> Array:
    found = "" if tile else asset.resolvedPath
    if not found:  # a tile, or a path as Windows writes it
        name = asset.path.replace(_UDIM, str(tile)).replace("\\", "/")
        layers = [spec.layer for spec in file.GetPropertyStack(FIRST)]
        paths = (Sdf.ComputeAssetPathRelativeToLayer(layer, name) for layer in layers)
        found = next(filter(None, (str(Ar.GetResolver().Resolve(path)) for path in paths)), "")
    if not found:
        raise Unreadable(f"its texture {asset.path} is missing")
    on_disk = Path(Ar.SplitPackageRelativePathOuter(found)[0])
    try:
        return _decoded(found, raw, on_disk.stat().st_mtime_ns)
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise Unreadable(f"its texture {asset.path} cannot be read as a picture") from error


@lru_cache(maxsize=4)
def _decoded(path: str, raw: bool, _changed: int) -> Array:
    package, member = Ar.SplitPackageRelativePathOuter(path)
    if member:
        with ZipFile(package) as archive:
            content = archive.read(member)
    else:
        content = Path(path).read_bytes()
    picture = Image.open(io.BytesIO(content)).convert("RGBA")
    picture.thumbnail((_SIDE, _SIDE))
    pixels, levels = np.asarray(picture), np.arange(256) / 255
    colour = (levels if raw else from_srgb(levels))[pixels[..., :3]]
    return np.dstack([colour, levels[pixels[..., 3]]]).astype(np.float32)
