"""Household shapes, made on the spot."""

import numpy as np
import trimesh


def turned(profile, sections=32):
    return trimesh.creation.revolve(np.array(profile), sections=sections)


def tube(path, radius, sides=10):
    """A closed tube along a path (N, 2) in the XY plane."""
    ahead = np.gradient(path, axis=0)
    aside = ahead[:, ::-1] * (-1, 1) / np.linalg.norm(ahead, axis=1)[:, None]
    angles = np.arange(sides) * 2 * np.pi / sides
    flat = path[:, None] + radius * np.cos(angles)[:, None] * aside[:, None]
    points = np.dstack([flat, np.tile(radius * np.sin(angles), (len(path), 1))])
    ring = np.arange(len(path) * sides).reshape(-1, sides)
    a, b, c, d = ring[:-1], np.roll(ring, -1, 1)[:-1], np.roll(ring, -1, 1)[1:], ring[1:]
    faces = [*np.dstack([a, b, c]).reshape(-1, 3), *np.dstack([a, c, d]).reshape(-1, 3)]
    for end in (ring[0, ::-1], ring[-1]):
        faces += [(end[0], end[n], end[n + 1]) for n in range(1, sides - 1)]
    return trimesh.Trimesh(points.reshape(-1, 3), faces)


def arc(radius, degrees):
    angles = np.radians(np.linspace(-degrees / 2, degrees / 2, 13))
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def bent_stick():
    """3 cm thick, and so curved that the middle of its bounds is beside it."""
    return tube(arc(0.08, 150), 0.015)


def cup():
    """9 cm across, which is too wide for the Panda's hand, with a handle towards +X."""
    body = turned([(0, 0), (0.045, 0), (0.045, 0.08), (0.04, 0.08), (0.04, 0.006), (0, 0.006)])
    handle = tube(arc(0.025, 180), 0.005)
    handle.apply_transform(trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0)))
    return body + handle.apply_translation((0.044, 0, 0.045))


def bowl(sections=32):
    """16 cm across and 6 cm high, with its floor at 5 mm."""
    outside = [(0, 0), (0.045, 0), (0.068, 0.025), (0.08, 0.06)]
    return turned([*outside, (0.076, 0.06), (0.064, 0.027), (0.043, 0.005), (0, 0.005)], sections)


def saved(mesh, path):
    mesh.export(path)
    return path
