"""Finds and opens USD files, and says what is wrong with those it cannot use."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from pxr import Sdf, Tf, Usd, UsdGeom, UsdUtils

from aci_ext.errors import InputError, suggest
from aci_ext.paths import user_path
from aci_ext.resources import SCENES
from aci_ext.world.scene.materialx import STANDS_IN, materials_as_usd
from aci_ext.world.scene.mesh_files import LFS_POINTER, MESH_SUFFIXES, as_usd
from aci_ext.world.scene.notes import Note
from aci_ext.world.scene.prims import attribute, prims_under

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


@contextmanager
def quietly() -> Iterator[UsdUtils.CoalescingDiagnosticDelegate]:
    """Holds back the warnings that USD would print. We say what matters in our own words."""
    muted = UsdUtils.CoalescingDiagnosticDelegate()
    try:
        yield muted
    finally:
        muted.TakeUncoalescedDiagnostics()


def open_stage(path: Path, notes: list[Note] | None = None, *, meshes: bool = False) -> Usd.Stage:
    """The file as it is on disk now, with a session layer of its own for edits.

    Looks that cannot be loaded are added to `notes`. With `meshes`, it may be OBJ, STL or GLB.
    """
    notes = [] if notes is None else notes
    _require_file(path, SUFFIXES + MESH_SUFFIXES * meshes)
    if path.suffix.lower() in MESH_SUFFIXES:
        converted, missing = as_usd(path)
        notes += [Note(name, "it is missing, and so are its colours.") for name in missing]
        return Usd.Stage.Open(str(converted))
    try:
        stage, complaints = _composed(path)
    except Tf.ErrorException as error:
        raise InputError(f"{path} is not a readable USD file: {_cause(path, error)}") from None
    for complaint in complaints:
        if re.search(r"Could not (open|load)|Unresolved|[Cc]ycle", complaint):
            cause = re.sub(r"\s*\((instantiating|recomposing) stage.*", "", complaint, flags=re.S)
            notes.append(_lost_look(stage, path, " ".join(cause.split())))
    if any(layer.GetAttributeAtPath(f"/MaterialX.{STANDS_IN}") for layer in stage.GetUsedLayers()):
        for prim in prims_under(stage.GetPseudoRoot()):
            if (name := attribute(prim, STANDS_IN)) and not attribute(prim.GetParent(), STANDS_IN):
                text = f"this build of USD cannot read {name}. Only its base colours are taken."
                notes.append(Note(str(prim.GetPath()), text))
    return stage


def _composed(path: Path) -> tuple[Usd.Stage, list[str]]:
    with quietly() as muted:
        layer = Sdf.Layer.Find(str(path))
        if layer and not layer.dirty:
            layer.Reload()
        stage = Usd.Stage.Open(str(path))
        if link_shipped_files(stage):
            muted.TakeUncoalescedDiagnostics()
            stage = Usd.Stage.Open(stage.GetRootLayer())
        return stage, [note.commentary for note in muted.TakeUncoalescedDiagnostics()]


def _lost_look(stage: Usd.Stage, path: Path, cause: str) -> Note:
    """A look that cannot be loaded costs only its colour. Anything else may have been solid."""
    site = re.search(r"(?:In|introduced by) (?:@[^@]*@)?<(/[^>]*)>", cause)
    where = re.sub(r"\{[^}]*\}", "/", site[1]).rstrip("/") if site else ""
    prim = stage.GetPrimAtPath(where) if where else None
    shading = prim and prim.GetTypeName() in ("Material", "Shader", "NodeGraph")
    filed = re.search(r"/(looks?|materials?|mtl)(/|$)", where, re.IGNORECASE)
    if not (shading or filed or re.search(r"\.(mtlx|mdl)@", cause)):
        raise InputError(
            f"{path} refers to something that cannot be loaded: {cause} "
            "Put it there, or correct the path."
        )
    asset = re.search(r"@([^@]+)@", cause)
    name = PureWindowsPath(asset[1]).name if asset else "it names"
    text = f"the look file {name} cannot be loaded, so displayColor, or else grey, stands in."
    return Note(where or "/", text, "colour")


def link_shipped_files(stage: Usd.Stage) -> bool:
    """Point each broken reference to panda.usda or tabletop.usda at ours, in memory only.

    So a scene works wherever it is copied to and however ACI was installed. A reference to an OBJ,
    STL, GLB or unread MaterialX file is pointed at its USD form. True if any was.
    """
    shipped = {file.name: str(file) for file in SCENES.glob("*.usda")}
    broken = []
    for layer in stage.GetUsedLayers():
        for asset in layer.GetCompositionAssetDependencies():
            name, file = PureWindowsPath(asset).name, Path(layer.ComputeAbsolutePath(asset))
            if name in shipped and not Sdf.Layer.Find(str(file)):
                broken.append((layer, asset, shipped[name]))
            elif file.suffix.lower() in MESH_SUFFIXES and file.is_file():
                broken.append((layer, asset, str(as_usd(file)[0])))
            elif file.suffix.lower() == ".mtlx" and not Sdf.Layer.Find(str(file)):
                broken += [(layer, asset, str(usd)) for usd in [materials_as_usd(file)] if usd]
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


def describe(prim: Usd.Prim, about: str = "") -> str:
    """A prim by its path in the file that last set the properties which begin with `about`.

    That is where a user can mend it.
    """
    specs = prim.GetPrimStack()
    setting = (spec for spec in specs if any(p.name.startswith(about) for p in spec.properties))
    origin = next(setting, specs[-1])
    return f"{origin.path} in {origin.layer.identifier}"


def _require_file(path: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    if not path.is_file():
        nearby = [file.name for file in path.parent.glob("*.usd*")]
        hint = f" {suggest(path.name, nearby)}" if nearby else ""
        raise InputError(f"The USD file {path} does not exist.{hint}")
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path} is not a USD file: its name must end in {', '.join(suffixes)}.")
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
    if start.startswith(LFS_POINTER):
        return "it is a Git LFS pointer. Fetch the file with `git lfs pull`."
    if path.suffix.lower() == ".usda" and not start.startswith(b"#usda"):
        return "its first line must be `#usda 1.0`."
    return " ".join(error.args[0].commentary.split())[:300]
