"""Works out a material's diffuse colour: UsdPreviewSurface, MaterialX or MDL."""

from collections.abc import Callable
from typing import Any

import numpy as np
from pxr import Sdf, Usd, UsdShade

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.prims import FIRST, attribute, prims_under
from aci_ext.world.scene.textures import Unreadable, sample

# A primvar's values (N, K) at the points being coloured, or (1, K) if all are alike, or None.
Primvars = Callable[[str], Array | None]

# For each kind of surface: its input for a colour, and MDL's for a picture and for a tint.
_SURFACES = (
    ("diffuseColor", "", ""),
    ("diffuse_color_constant", "diffuse_texture", "diffuse_tint"),  # OmniPBR
    ("diffuse_reflection_color", "diffuse_reflection_color_image", ""),  # OmniSurface
    ("glass_color", "glass_color_texture", ""),  # OmniGlass
    ("base_color", "", ""),  # standard_surface, OpenPBR and glTF
    ("base_color_factor", "", ""),
)
_UV_NAMES = ("st", "st0", "st_0", "UVMap", "uv", "map1")
_CHANNELS = {"r": [0], "g": [1], "b": [2], "a": [3]}
_DEEPEST = 32


def diffuse_colour(material: UsdShade.Material, primvars: Primvars) -> Array:
    """(N, 3) or (1, 3), linear. Raises Unreadable."""
    # In the order of Isaac Sim's renderer. Some files leave the shader unconnected.
    shaders = [material.ComputeSurfaceSource(context)[0] for context in ("mdl", "mtlx", "")]
    surfaces = [shader.GetPrim() for shader in shaders if shader] or prims_under(material.GetPrim())
    failures = []
    for surface in surfaces:
        try:
            colour = _Node(surface, primvars).surface()
        except Unreadable as failure:
            failures.append(failure)
            continue
        if colour is not None:
            return np.nan_to_num(_rgb(colour)).clip(0, 1)
    raise failures[0] if failures else Unreadable("it has no input that is known to be a colour")


def _rgb(values: Array) -> Array:
    return values[:, :3] if values.shape[1] >= 3 else np.repeat(values[:, :1], 3, axis=1)


class _Node:
    def __init__(self, prim: Usd.Prim, primvars: Primvars, depth: int = 0) -> None:
        self._prim, self._primvars, self._depth = prim, primvars, depth
        self._kind = str(attribute(prim, "info:id", prim.GetName()))

    def surface(self) -> Array | None:
        for plain, picture, tint in _SURFACES:
            if self._has_file(picture):
                scale = self._numbers("texture_scale", 1.0)
                uv = self._default_uv()
                uv = None if uv is None else uv * scale + self._numbers("texture_translate", 0.0)
                return _rgb(self._texture(picture, uv)) * self._numbers(tint, 1.0)
            if self._source(plain) is not None:
                return _rgb(self._numbers(plain, 0.0)) * self._numbers(tint, 1.0)
        if self._kind == "UsdPreviewSurface":
            return np.full((1, 3), 0.18)
        return None

    def _source(self, name: str) -> Usd.Attribute | None:
        """What gives an input its value: itself, a material's input or another node's output."""
        port = UsdShade.ConnectableAPI(self._prim).GetInput(name) if name else None
        sources = port.GetValueProducingAttributes() if port else []
        return sources[0] if sources else None

    def _plain(self, name: str, default: Any = None) -> Any:
        source = self._source(name)
        value = None if source is None else source.Get(FIRST)
        return default if value is None else value

    def _has_file(self, name: str) -> bool:
        asset = self._plain(name)
        return isinstance(asset, Sdf.AssetPath) and bool(asset.path)

    def _numbers(self, name: str, default: float) -> Array:
        value = self._value(name)
        return np.array([[default]]) if value is None else value

    def _value(self, name: str) -> Array | None:
        source = self._source(name)
        if source is None:
            return None
        if not UsdShade.Output.IsOutput(source):
            try:
                return np.array(source.Get(FIRST), dtype=float).reshape(1, -1)
            except (TypeError, ValueError):
                raise Unreadable(f"its input {name} is not a number") from None
        if self._depth == _DEEPEST:
            raise Unreadable("its shaders form a loop")
        values = _Node(source.GetPrim(), self._primvars, self._depth + 1)._output()
        channel = _CHANNELS.get(source.GetBaseName())
        return values[:, channel] if values is not None and channel else values

    def _output(self) -> Array | None:
        kind = self._kind.removeprefix("ND_").split("_")[0]
        if kind in ("UsdUVTexture", "image", "tiledimage") or "gltf_colorimage" in self._kind:
            return self._picture()
        if kind in ("UsdPrimvarReader", "geompropvalue", "geomcolor"):
            found = self._primvars(
                str(self._plain("varname", self._plain("geomprop", "displayColor")))
            )
            spare = self._value("fallback" if kind == "UsdPrimvarReader" else "default")
            return spare if found is None else found
        if kind == "texcoord":
            return self._default_uv()
        if kind == "UsdTransform2d":
            uv, turn = self._value("in"), np.radians(self._plain("rotation", 0.0))
            if uv is None:
                return None
            rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            uv = (uv[:, :2] * self._numbers("scale", 1.0)) @ rotation
            return uv + self._numbers("translation", 0.0)
        if kind in ("constant", "convert", "dot"):
            return self._value("value" if kind == "constant" else "in")
        if kind == "multiply":
            return _rgb(self._numbers("in1", 0.0)) * _rgb(self._numbers("in2", 1.0))
        if kind == "mix":
            share, front, back = (_rgb(self._numbers(n, 0.0)) for n in ("mix", "fg", "bg"))
            return share * front + (1 - share) * back
        raise Unreadable(f"its shader node {self._kind} is not evaluated")

    def _picture(self) -> Array:
        if not self._has_file("file"):
            raise Unreadable("its texture names no file")
        uv = self._value("st" if "UsdUVTexture" in self._kind else "texcoord")
        uv = self._default_uv() if uv is None or uv.shape[1] < 2 else uv[:, :2]
        colours = self._texture("file", None if uv is None else uv * self._numbers("uvtiling", 1.0))
        if "UsdUVTexture" not in self._kind:
            return colours[:, :3] * _rgb(self._numbers("color", 1.0))
        scale, bias = _rgb(self._numbers("scale", 1.0)), _rgb(self._numbers("bias", 0.0))
        return np.hstack([colours[:, :3] * scale + bias, colours[:, 3:]])

    def _texture(self, name: str, uv: Array | None) -> Array:
        file = self._source(name)
        assert file is not None
        space = str(self._plain("sourceColorSpace", file.GetColorSpace())).lower()
        across, up = (str(self._plain(port, "repeat")) for port in ("wrapS", "wrapT"))
        return sample(file, uv, raw=space.startswith(("raw", "lin")), wrap=(across, up))

    def _default_uv(self) -> Array | None:
        found = (self._primvars(name) for name in _UV_NAMES)
        return next((uv[:, :2] for uv in found if uv is not None and uv.shape[1] >= 2), None)
