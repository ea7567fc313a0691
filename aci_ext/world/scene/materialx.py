"""A MaterialX document as USD shaders, for the builds of USD that cannot read one."""

import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pxr import Sdf, Tf, Usd, UsdShade

from aci_ext.world.scene.cache import cached, digest

STANDS_IN = "aci:standsInFor"  # on each converted prim that a file may refer to
_Types = Sdf.ValueTypeNames


def materials_as_usd(file: Path) -> Path | None:
    """A cached file with /MaterialX/Materials/NAME for each material; None if it has none."""
    try:
        document = ElementTree.parse(file).getroot()
    except (ElementTree.ParseError, OSError):
        return None
    stage, folder = Usd.Stage.CreateInMemory(), file.parent / document.get("fileprefix", "")
    marked = [stage.DefinePrim("/MaterialX"), stage.DefinePrim("/MaterialX/Materials")]
    stage.SetDefaultPrim(marked[0])
    for element in document.findall("surfacematerial"):
        material = UsdShade.Material.Define(stage, f"/MaterialX/Materials/{_name(element)}")
        for port in element.findall("input[@name='surfaceshader']"):
            if surface := _source(port, document, document, material.GetPrim(), folder):
                material.CreateSurfaceOutput("mtlx").ConnectToSource(surface)
                marked.append(material.GetPrim())
    if len(marked) == 2:
        return None
    for prim in marked:
        prim.CreateAttribute(STANDS_IN, _Types.String).Set(file.name)
    text = stage.GetRootLayer().ExportToString()
    return cached(f"{digest(text)}.usda", lambda draft: draft.write_text(text, encoding="utf-8"))


def _name(element: Element) -> str:
    return str(Tf.MakeValidIdentifier(element.get("name", "")))


def _named(parent: Element | None, name: str | None) -> Element | None:
    children = [] if parent is None or name is None else list(parent)
    return next((child for child in children if child.get("name") == name), None)


def _source(
    port: Element, graph: Element, document: Element, material: Usd.Prim, folder: Path
) -> UsdShade.Output | None:
    """The output that feeds a port, with its node and all before that authored in the material."""
    if (inner := _named(document, port.get("nodegraph"))) is not None:
        outputs = (
            o for o in inner.findall("output") if port.get("output") in (None, o.get("name"))
        )
        graph, port = inner, next(outputs, port)
    if (node := _named(graph, port.get("nodename"))) is None:
        return None
    path = material.GetPath().AppendChild(f"{_name(graph)}_{_name(node)}")
    known = bool(material.GetStage().GetPrimAtPath(path))
    shader = UsdShade.Shader.Define(material.GetStage(), path)
    shader.CreateIdAttr(f"ND_{node.tag}_{node.get('type')}")
    for own in [] if known else node.findall("input"):
        given = _named(graph, own.get("interfacename"))
        given = own if given is None else given
        value = given.get("value", "")
        if source := _source(given, graph, document, material, folder):
            shader.CreateInput(_name(own), _Types.Color3f).ConnectToSource(source)
        elif given.get("type") == "filename":
            shader.CreateInput(_name(own), _Types.Asset).Set(str(folder / value))
        elif re.fullmatch(r"\s*-?[\d.]+(e-?\d+)?\s*(,\s*-?[\d.]+(e-?\d+)?\s*)*", value):
            numbers = [Tf.StringToDouble(number.strip()) for number in value.split(",")]
            shader.CreateInput(_name(own), _Types.FloatArray).Set(numbers)
        elif value:
            shader.CreateInput(_name(own), _Types.String).Set(value)
    return shader.CreateOutput("out", _Types.Color3f)
