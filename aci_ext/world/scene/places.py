"""Reads a scene's places, with their lids, handles and caps."""

import re
from collections.abc import Sequence

from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.handling import BUTTON, DRAWER, PLACE
from aci_ext.world.scene.extents import bin_extent, surface_extent
from aci_ext.world.scene.hollows import Hollow
from aci_ext.world.scene.marks import ROLE, Roles
from aci_ext.world.scene.part_reader import read_part
from aci_ext.world.scene.parts import Part
from aci_ext.world.scene.solids import Shape


class Places:
    """`shapes` are in the world's frame. The mappings are by a place's name."""

    def __init__(self, roles: Roles, shapes: Sequence[Shape], file: str) -> None:
        self._roles, self._shapes, self._file = roles, shapes, file
        self.paths: dict[str, str] = {}
        self.hollows: dict[str, Hollow] = {}
        self.parts: dict[str, Part] = {}
        self.all = (
            *(self._fixed(prim, final=True) for prim in roles.every("bin")),
            *(self._fixed(prim, final=False) for prim in roles.every("surface")),
            *map(self._drawer, roles.every("drawer")),
            *map(self._button, roles.every("button")),
        )
        if not self.all:
            raise InputError(
                f'{file} has no places. Give a prim `custom token {ROLE} = "bin"` (or "surface"), '
                "or name it with stage.bins=[/its/path]."
            )
        for role, holders in (("lid", ("bin", "surface")), ("handle", ("drawer",))):
            held = [each for of in holders for p in roles.every(of) for each in self._in(p, role)]
            for prim in roles.every(role):
                if prim not in held:
                    raise InputError(
                        f"{file}: the {role} {prim.GetPath()} belongs to nothing. Put it under "
                        f"the prim of its {' or '.join(holders)}."
                    )

    def _fixed(self, prim: Usd.Prim, *, final: bool) -> Place:
        name, shapes, mechanism = self._name(prim), self._shapes, None
        if lid := self._one(prim, "lid"):
            own = self._of(lid)
            self.parts[name] = read_part("lid", lid, own, own, self._file)
            shapes, mechanism = [s for s in shapes if s not in own], self.parts[name].mechanism
        own = fixed_shapes(prim, shapes, self._file)
        extent = bin_extent(own) if final else surface_extent(own)
        solid = [shape for shape in own if shape.collides]
        if final and any(shape.mesh is not None for shape in solid):
            self.hollows[name] = Hollow.of(solid, extent.high[2])
        return Place(name, final, extent, mechanism=mechanism)

    def _drawer(self, prim: Usd.Prim) -> Place:
        name, own, handle = self._name(prim), self._of(prim), self._one(prim, "handle")
        if handle is None:
            raise InputError(
                f"{self._file}: the drawer {prim.GetPath()} has no handle. Give the shape in it "
                f'that a hand should grip `custom token {ROLE} = "handle"`.'
            )
        self.parts[name] = part = read_part("drawer", prim, own, self._of(handle), self._file)
        tray = [s for s in own if s.collides and not s.under(str(handle.GetPath()))]
        if not tray:
            raise InputError(
                f"{self._file}: the drawer {prim.GetPath()} has no collider but its handle."
            )
        return Place(name, False, bin_extent(tray), types=(PLACE, DRAWER), mechanism=part.mechanism)

    def _button(self, prim: Usd.Prim) -> Place:
        name, own = self._name(prim), self._of(prim)
        self.parts[name] = part = read_part("button", prim, own, own, self._file)
        return Place(name, False, surface_extent(own), types=(BUTTON,), mechanism=part.mechanism)

    def _name(self, prim: Usd.Prim) -> str:
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", prim.GetName()).lower()
        if name in self.paths:
            raise InputError(
                f"{self._file}: {self.paths[name]} and {prim.GetPath()} are both places named "
                f"'{name}'. Rename one."
            )
        self.paths[name] = str(prim.GetPath())
        return name

    def _of(self, prim: Usd.Prim) -> list[Shape]:
        return [shape for shape in self._shapes if shape.under(str(prim.GetPath()))]

    def _in(self, holder: Usd.Prim, role: str) -> list[Usd.Prim]:
        return [p for p in self._roles.every(role) if p.GetPath().HasPrefix(holder.GetPath())]

    def _one(self, holder: Usd.Prim, role: str) -> Usd.Prim | None:
        prims = self._in(holder, role)
        if len(prims) > 1:
            paths = ", ".join(str(prim.GetPath()) for prim in prims)
            raise InputError(
                f"{self._file}: {holder.GetPath()} has more than one {role} ({paths}). Keep one."
            )
        return prims[0] if prims else None


def fixed_shapes(prim: Usd.Prim, shapes: Sequence[Shape], file: str) -> list[Shape]:
    own = [shape for shape in shapes if shape.under(str(prim.GetPath()))]
    if not own:
        raise InputError(f"{file}: {prim.GetPath()} holds no shape, so it has no extent.")
    if body := next((shape.body for shape in own if shape.body), None):
        raise InputError(
            f"{file}: {body} is a rigid body, but {prim.GetName()} must stay where it is. Remove "
            f'its PhysicsRigidBodyAPI, or if it is a lid, give it `custom token {ROLE} = "lid"`.'
        )
    return own
