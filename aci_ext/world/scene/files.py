"""Finds and opens USD files, and says what is wrong with those it cannot use."""

import codecs
import re
from pathlib import Path, PureWindowsPath

from pxr import Sdf, Tf, Usd, UsdGeom, UsdUtils

from aci_ext.errors import InputError, suggest
from aci_ext.paths import user_path
from aci_ext.resources import SCENES

SUFFIXES = (".usda", ".usd", ".usdc", ".usdz")
MAX_BYTES = 512 * 2**20
_PARTS = ("panda",)  # shipped for scenes to reference; not scenes themselves


def resolve_scene(name_or_path: str | Path, relative_to: Path) -> Path:
    """A shipped scene by name, or a USD file relative to the folder `relative_to`."""
    shipped = {file.stem: file for file in SCENES.glob("*.usda") if file.stem not in _PARTS}
    name = str(name_or_path).strip()
    if name.lower() in shipped:
        return shipped[name.lower()]
    path = user_path("scene", name, relative_to)
    if not path.suffix:
        raise InputError(
            f"There is no scene named '{name}'. {suggest(name, shipped)} "
            "For your own, give a USD file's path."
        )
    _require_file(path)
    return path.resolve()


def open_stage(path: Path) -> Usd.Stage:
    """The file as it is on disk now, with a session layer of its own for edits."""
    _require_file(path)
    muted = UsdUtils.CoalescingDiagnosticDelegate()  # we report what USD would print
    try:
        layer = Sdf.Layer.Find(str(path))
        if layer and not layer.dirty:
            layer.Reload()
        stage = Usd.Stage.Open(str(path))
        if link_shipped_files(stage):
            muted.TakeUncoalescedDiagnostics()
            stage = Usd.Stage.Open(stage.GetRootLayer())
    except Tf.ErrorException as error:
        raise InputError(f"{path} is not a readable USD file: {_cause(path, error)}") from None
    finally:
        notes = [note.commentary for note in muted.TakeUncoalescedDiagnostics()]
        del muted
    for note in notes:
        if re.search(r"Could not (open|load)|Unresolved|[Cc]ycle", note):
            cause = re.sub(r"\s*\(instantiating stage.*", "", note.strip(), flags=re.S)
            raise InputError(f"{path} refers to something that cannot be loaded: {cause}")
    return stage


def link_shipped_files(stage: Usd.Stage) -> bool:
    """Point each broken reference to panda.usda or tabletop.usda at ours, in memory only.

    So a scene works wherever it is copied to and however ACI was installed. True if any was.
    """
    shipped = {file.name: str(file) for file in SCENES.glob("*.usda")}
    broken = [
        (layer, asset, shipped[name])
        for layer in stage.GetUsedLayers()
        for asset in layer.GetCompositionAssetDependencies()
        if (name := PureWindowsPath(asset).name) in shipped
        and not Sdf.Layer.Find(layer.ComputeAbsolutePath(asset))
    ]
    for layer, asset, ours in broken:
        layer.subLayerPaths.replace(asset, ours)  # given a sublayer, the next skips references
        layer.UpdateCompositionAssetDependency(asset, ours)
    return bool(broken)


def units(stage: Usd.Stage) -> tuple[float, str]:
    """Metres per unit and the up axis. A file that does not say is taken as metres, Z up."""
    scaled, turned = (stage.HasAuthoredMetadata(key) for key in ("metersPerUnit", "upAxis"))
    return (
        UsdGeom.GetStageMetersPerUnit(stage) if scaled else 1.0,
        UsdGeom.GetStageUpAxis(stage) if turned else "Z",
    )


def describe(prim: Usd.Prim) -> str:
    """A prim by its path in the file that defines it, which is where a user can mend it."""
    origin = prim.GetPrimStack()[-1]
    return f"{origin.path} in {origin.layer.identifier}"


def _require_file(path: Path) -> None:
    if not path.is_file():
        nearby = [file.name for file in path.parent.glob("*.usd*")]
        hint = f" {suggest(path.name, nearby)}" if nearby else ""
        raise InputError(f"The USD file {path} does not exist.{hint}")
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path} is not a USD file: its name must end in {', '.join(SUFFIXES)}.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def _cause(path: Path, error: Tf.ErrorException) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(50)
    except OSError as failure:
        return f"{failure.strerror}."
    if start.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "USD reads only UTF-8 with no byte-order mark (BOM). Save it so."
    if start.startswith(b"version https://git-lfs"):
        return "it is a Git LFS pointer. Fetch the file with `git lfs pull`."
    if path.suffix.lower() == ".usda" and not start.startswith(b"#usda"):
        return "its first line must be `#usda 1.0`."
    return " ".join(error.args[0].commentary.split())[:300]
