"""Masses and inertias for links whose own are missing or impossible."""

from dataclasses import replace

import numpy as np

from aci_ext.world.robot.tree import Link, Tree
from aci_ext.world.scene.solids import vertices

_DENSITY = 500.0  # kg/m^3, of the box round a link
_TOKEN = 0.01  # kg; a link any lighter and with no shape is just a frame
_SMALLEST = 0.02  # metres across


def estimated(link: Link) -> Link:
    """As a solid box round its shapes. A mass that it has is kept."""
    if not link.shapes:
        mass = link.mass if link.mass > 0 else 0.0
        return replace(link, mass=mass, inertia=mass * _SMALLEST**2 * np.eye(3))
    points = vertices(link.colliders or link.shapes)
    low, high = points.min(axis=0), points.max(axis=0)
    squares = np.maximum(high - low, _SMALLEST) ** 2
    mass = link.mass if link.mass > 0 else _DENSITY * float(np.sqrt(squares.prod()))
    inertia = np.diag(mass * (squares.sum() - squares) / 12)
    return replace(link, mass=mass, centre=(low + high) / 2, inertia=inertia)


def mended(tree: Tree) -> tuple[Tree, list[str]]:
    """With a warning for each kind of flaw. Links that never move are let be."""
    links, flawed = dict(tree.links), dict[str, list[str]]()
    for name, link in tree.links.items():
        moves = any(tree.joints[above].motion != "fixed" for above in tree.path(name))
        if flaw := _flaw(link):
            links[name] = estimated(link)
            if moves and (link.shapes or link.mass > _TOKEN):
                flawed.setdefault(flaw, []).append(name)
    warnings = [
        f"{flaw}, so it is estimated from the shape: {', '.join(names)}."
        for flaw, names in flawed.items()
    ]
    return replace(tree, links=links), warnings


def weighty(link: Link) -> Link:
    """A simulator cannot move what has no mass at all."""
    return link if link.mass > 1e-4 else estimated(replace(link, mass=_TOKEN))


def _flaw(link: Link) -> str:
    if not link.mass > 0:
        return "a link has no mass"
    if not np.isfinite(link.inertia).all():
        return "a link's inertia is impossible"
    least, middle, most = np.linalg.eigvalsh(link.inertia)
    if most <= 0:
        return "a link has no inertia"
    # No mass can lie farther from the centre than the link is long.
    size = float(np.linalg.norm(np.ptp(vertices(link.shapes), axis=0))) if link.shapes else 1.0
    if least <= 0 or least + middle < 0.999 * most or most > link.mass * max(2 * size, 0.1) ** 2:
        return "a link's inertia is impossible"
    return ""
