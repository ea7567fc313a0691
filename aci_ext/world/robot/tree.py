"""A robot as links and joints, whatever kind of file it came from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.solids import Shape

Motion = Literal["fixed", "turn", "slide"]


@dataclass(frozen=True, eq=False)
class Link:
    name: str
    shapes: tuple[Shape, ...] = ()  # in the link's frame
    mass: float = 0.0
    centre: Array = field(default_factory=lambda: np.zeros(3))
    inertia: Array = field(default_factory=lambda: np.zeros((3, 3)))  # about the centre
    frames: Mapping[str, Array] = field(default_factory=dict)  # the named frames fixed to it
    bodies: tuple[str, ...] = ()  # its rigid bodies' prim paths, if it is on a stage

    @property
    def colliders(self) -> list[Shape]:
        return [shape for shape in self.shapes if shape.collides]

    def moved(self, pose: Array) -> "Link":
        """In the frame where its own stands at `pose`."""
        turn = pose[:3, :3]
        return replace(
            self,
            shapes=tuple(replace(shape, pose=pose @ shape.pose) for shape in self.shapes),
            centre=turn @ self.centre + pose[:3, 3],
            inertia=turn @ self.inertia @ turn.T,
            frames={name: pose @ frame for name, frame in self.frames.items()},
        )

    def joined(self, other: "Link") -> "Link":
        """With another link that is given in the same frame."""
        mass = self.mass + other.mass
        centre = (self.mass * self.centre + other.mass * other.centre) / (mass or 1.0)
        inertia = self.inertia + other.inertia
        for part in (self, other):
            arm = part.centre - centre
            inertia = inertia + part.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
        shapes, frames = self.shapes + other.shapes, {**other.frames, **self.frames}
        return Link(self.name, shapes, mass, centre, inertia, frames, self.bodies + other.bodies)


@dataclass(frozen=True, eq=False)
class Joint:
    """It turns about, or slides along, the Z axis of its frame. Zero stands for what is unknown."""

    name: str
    motion: Motion
    parent: str
    child: str
    in_parent: Array  # (4, 4), the joint's frame
    in_child: Array
    lower: float = -np.inf
    upper: float = np.inf
    effort: float = 0.0
    speed: float = 0.0
    mimic: tuple[str, float, float] | None = None  # it is at leader * multiplier + offset
    target: float | None = None  # of its position drive, if it has one
    prim: str = ""  # its prim's name, if it is on a stage

    def pose(self, position: float) -> Array:
        """The child in the parent's frame."""
        step, cos, sin = np.eye(4), np.cos(position), np.sin(position)
        if self.motion == "turn":
            step[:2, :2] = (cos, -sin), (sin, cos)
        elif self.motion == "slide":
            step[2, 3] = position
        return self.in_parent @ step @ np.linalg.inv(self.in_child)

    @property
    def rest(self) -> float:
        return min(max(0.0, self.lower), self.upper)


@dataclass(frozen=True, eq=False)
class Tree:
    root: str
    links: dict[str, Link]
    joints: dict[str, Joint]  # by their child's name

    @classmethod
    def grow(cls, links: list[Link], joints: list[Joint]) -> "Tree":
        """Refuses links and joints that do not make one tree."""
        named, hung = {link.name: link for link in links}, dict[str, Joint]()
        for kind, names in (("link", [k.name for k in links]), ("joint", [j.name for j in joints])):
            if twice := [name for name in names if names.count(name) > 1]:
                raise InputError(f"more than one {kind} is named '{twice[0]}'. Rename one.")
        for joint in joints:
            for end in (joint.parent, joint.child):
                if end not in named:
                    raise InputError(
                        f"the chain is broken: the joint '{joint.name}' names the link '{end}', "
                        "and there is none. Add that link, or correct its name."
                    )
            if hung.setdefault(joint.child, joint) is not joint:
                raise InputError(
                    f"the link '{joint.child}' hangs from both '{hung[joint.child].name}' and "
                    f"'{joint.name}'. Remove one; a linkage is closed by mimic joints."
                )
        tree = cls(next((name for name in named if name not in hung), ""), named, hung)
        reached = set(tree.below(tree.root)) if tree.root else set()
        if loose := [name for name in named if name not in reached][:1]:
            while loose[-1] in hung and hung[loose[-1]].parent not in loose:  # up to the break
                loose.append(hung[loose[-1]].parent)
            raise InputError(
                f"the chain is broken: no joints lead from {tree.root or 'a base'!r} to the link "
                f"'{loose[-1]}'. Add the joint that joins them."
            )
        return tree

    def children(self, link: str) -> list[str]:
        return [child for child, joint in self.joints.items() if joint.parent == link]

    def below(self, link: str) -> Iterator[str]:
        """The link and all that it carries, parents first."""
        queue = [link]
        for name in queue:
            yield name
            queue += self.children(name)

    def path(self, link: str) -> list[str]:
        """The links from the root's child down to this one."""
        path = []
        while link != self.root:
            path.append(link)
            link = self.joints[link].parent
        return path[::-1]

    def poses(self, positions: Mapping[str, float], top: str | None = None) -> dict[str, Array]:
        """Of `top` and all below it, in its frame. A joint with no position is at rest."""
        first, *rest = self.below(top or self.root)
        poses = {first: np.eye(4)}
        for joint in map(self.joints.__getitem__, rest):
            poses[joint.child] = poses[joint.parent] @ joint.pose(
                positions.get(joint.name, joint.rest)
            )
        return poses

    def stood(self, turn: Array) -> "Tree":
        """In the frame of its foot, the first link with a shape, turned by `turn` (4, 4).

        A file's `world` link may hold the arm anywhere.
        """
        poses = self.poses({})
        foot = next((name for name in poses if self.links[name].shapes), self.root)
        shift = np.eye(4)
        if all(self.joints[link].motion == "fixed" for link in self.path(foot)):
            shift[:3, 3] = -poses[foot][:3, 3]
        pose = turn @ shift
        joints = {
            child: replace(j, in_parent=pose @ j.in_parent) if j.parent == self.root else j
            for child, j in self.joints.items()
        }
        return Tree(self.root, self.links | {self.root: self.links[self.root].moved(pose)}, joints)

    def welded(self, keep: set[str] | None = None) -> "Tree":
        """Only the moving joints, or those named, are left. Each link is in its joint's frame."""
        links, joints = {self.root: self.links[self.root]}, {}
        carriers: dict[str, tuple[str, np.ndarray]] = {self.root: (self.root, np.eye(4))}
        for name in list(self.below(self.root))[1:]:
            joint = self.joints[name]
            parent, pose = carriers[joint.parent]
            if joint.motion == "fixed" or (keep is not None and joint.name not in keep):
                carriers[name] = parent, pose @ joint.pose(joint.rest)
                links[parent] = links[parent].joined(self.links[name].moved(carriers[name][1]))
            else:
                carriers[name] = name, np.linalg.inv(joint.in_child)
                links[name] = self.links[name].moved(carriers[name][1])
                joints[name] = replace(
                    joint, parent=parent, in_parent=pose @ joint.in_parent, in_child=np.eye(4)
                )
        return Tree(self.root, links, joints)
