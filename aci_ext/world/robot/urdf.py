"""Reads a URDF file."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse

import numpy as np
from scipy.spatial.transform import Rotation

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.robot.meshes import find_file, read_mesh, texture_colour
from aci_ext.world.robot.tree import Joint, Link, Motion, Tree
from aci_ext.world.scene.solids import Kind, Shape

_MOTIONS: dict[str, Motion] = {
    "fixed": "fixed",
    "revolute": "turn",
    "continuous": "turn",
    "prismatic": "slide",
    "floating": "fixed",  # a free base is bolted down
    "planar": "fixed",
}
_INERTIA = [["ixx", "ixy", "ixz"], ["ixy", "iyy", "iyz"], ["ixz", "iyz", "izz"]]
_PLAIN: Vec3 = (0.8, 0.8, 0.82)
_MOST_LINKS = 500


def read_urdf(file: Path) -> Tree:
    try:
        robot = parse(file).getroot()
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"it is not well-formed XML: {error}.") from None
    if any("xacro" in element.tag for element in robot.iter()):
        raise InputError("it is a xacro template. Expand it first: xacro FILE > robot.urdf.")
    namespace = robot.tag.removesuffix("robot")  # ROS ignores a default one
    for element in robot.iter() if namespace.endswith("}") else ():
        element.tag = element.tag.removeprefix(namespace)
    if robot.tag != "robot" or not 0 < len(robot.findall("link")) <= _MOST_LINKS:
        raise InputError(f"it is not URDF: it needs a <robot> with 1 to {_MOST_LINKS} <link>s.")
    materials = {each.get("name"): each for each in robot.iter("material") if len(each)}
    links, joints = [], []
    for element in (*robot.findall("link"), *robot.findall("joint")):
        name = element.get("name", "")
        try:
            if not name:
                raise InputError("has no name. Give it one.")
            if element.tag == "link":
                links.append(_link(element, name, file, materials))
            else:
                joints.append(_joint(element, name))
        except InputError as error:
            raise InputError(f"the {element.tag} '{name}' {error}") from None
    return Tree.grow(links, joints)


def _link(link: Element, name: str, file: Path, materials: dict[str | None, Element]) -> Link:
    shapes = [
        _shape(part, geometry, file, materials)
        for part in (*link.findall("visual"), *link.findall("collision"))
        for geometry in part.findall("geometry/*")
    ]
    inertial = link.find("inertial")
    pose, mass = _origin(inertial), _number(link.find("inertial/mass"), "value")
    moments = link.find("inertial/inertia")
    inertia = np.array([[_number(moments, key) for key in row] for row in _INERTIA])
    inertia = pose[:3, :3] @ inertia @ pose[:3, :3].T
    return Link(name, tuple(shapes), mass, pose[:3, 3], inertia, {name: np.eye(4)})


def _shape(
    part: Element, geometry: Element, file: Path, materials: dict[str | None, Element]
) -> Shape:
    kind: Kind
    mesh = colour = None
    radius, length = _number(geometry, "radius"), _number(geometry, "length")
    match geometry.tag:
        case "box":
            kind, half = "box", _numbers(geometry, "size", (0, 0, 0)) / 2
        case "sphere":
            kind, half = "sphere", np.full(3, radius)
        case "cylinder":
            kind, half = "cylinder", np.array([radius, radius, length / 2])
        case "capsule":
            kind, half = "capsule", np.array([radius, radius, length / 2 + radius])
        case "mesh":
            mesh, colour = read_mesh(geometry.get("filename", ""), file)
            uniform = len(geometry.get("scale", "").split()) == 1
            mesh = mesh * _numbers(geometry, "scale", (1,) if uniform else (1, 1, 1))
            kind, half = "mesh", np.abs(mesh).max(axis=(0, 1))
        case other:
            raise InputError(f"has a <{other}>. Use a box, sphere, cylinder, capsule or mesh.")
    if (material := part.find("material")) is not None:
        material = material if len(material) else materials.get(material.get("name"), material)
        colour = _colour(material, file) or colour
    return Shape(
        path="",
        body=None,
        kind=kind,
        pose=_origin(part),
        half=np.maximum(np.abs(half), 1e-5),
        mesh=mesh,
        colour=colour or _PLAIN,
        visible=part.tag == "visual",
        collides=part.tag == "collision",
        convex=True,
        friction=None,
    )


def _colour(material: Element, file: Path) -> Vec3 | None:
    if (plain := material.find("color")) is not None:
        red, green, blue, _ = _numbers(plain, "rgba", (*_PLAIN, 1)).clip(0, 1).tolist()
        return red, green, blue
    texture = material.find("texture")
    picture = None if texture is None else find_file(texture.get("filename", ""), file)
    return texture_colour(picture) if picture else None


def _joint(joint: Element, name: str) -> Joint:
    kind, limit, mimic = joint.get("type", ""), joint.find("limit"), joint.find("mimic")
    if kind not in _MOTIONS:
        raise InputError(f"has the type '{kind}'. Use one of {', '.join(_MOTIONS)}.")
    ends = [end.get("link") for tag in ("parent", "child") for end in joint.findall(tag)[:1]]
    if len(ends) < 2 or not ends[0] or not ends[1]:
        raise InputError('needs a <parent link="..."/> and a <child link="..."/>.')
    frame = np.eye(4)
    if _MOTIONS[kind] != "fixed":
        axis = _numbers(joint.find("axis"), "xyz", (1, 0, 0))
        if not axis.any():
            raise InputError('has an axis of zero. Give it one, such as <axis xyz="0 0 1"/>.')
        z = axis / np.linalg.norm(axis)
        y = np.cross(z, np.eye(3)[np.abs(z).argmin()])
        y /= np.linalg.norm(y)
        frame[:3, :3] = np.column_stack([np.cross(y, z), y, z])
    lower, upper = _number(limit, "lower"), _number(limit, "upper")
    if kind == "continuous" or (kind == "revolute" and lower == upper == 0):
        lower, upper = -np.inf, np.inf
    if lower > upper:
        raise InputError(f"has a lower limit of {lower:g}, above its upper {upper:g}. Swap them.")
    follows = None
    if mimic is not None:
        follows = mimic.get("joint", ""), _number(mimic, "multiplier", 1), _number(mimic, "offset")
    effort, speed = (_cap(limit, key) for key in ("effort", "velocity"))
    in_parent = _origin(joint) @ frame
    return Joint(
        name,
        _MOTIONS[kind],
        ends[0],
        ends[1],
        in_parent,
        frame,
        lower,
        upper,
        effort,
        speed,
        follows,
    )


def _cap(limit: Element | None, key: str) -> float:
    """Zero if there is none."""
    endless = limit is not None and limit.get(key, "").strip().lower() in ("inf", "infinity")
    return 0.0 if endless else abs(_number(limit, key))


def _origin(owner: Element | None) -> Array:
    origin, pose = None if owner is None else owner.find("origin"), np.eye(4)
    turn = Rotation.from_euler("xyz", _numbers(origin, "rpy", (0, 0, 0)))
    if (quaternion := _numbers(origin, "quat_xyzw", (0, 0, 0, 0))).any():  # URDF 1.1
        turn = Rotation.from_quat(quaternion)
    pose[:3, :3] = turn.as_matrix()
    pose[:3, 3] = _numbers(origin, "xyz", (0, 0, 0))
    return pose


def _number(element: Element | None, key: str, default: float = 0.0) -> float:
    return float(_numbers(element, key, (default,))[0])


def _numbers(element: Element | None, key: str, default: tuple[float, ...]) -> Array:
    if element is None or not (text := element.get(key, "").strip()):
        return np.array(default, dtype=float)
    try:
        values = np.array(text.replace(",", " ").split(), dtype=float)
    except ValueError:
        values = np.empty(0)
    if len(values) != len(default) or not np.isfinite(values).all():
        wanted = f"{len(default)} finite numbers" if len(default) > 1 else "a finite number"
        raise InputError(f'has <{element.tag} {key}="{text[:60]}">. Write {wanted}.')
    return values
