"""Finds the prims that play a role in a scene, by their marks or by the paths in the config."""

from collections import Counter

from pxr import Usd

from aci_ext.errors import InputError, suggest
from aci_ext.world.scene.config import Marks
from aci_ext.world.scene.prims import attribute, body_of, is_rigid_body, prims_under

ROLE = "aci:role"
ROLES: tuple[str, ...] = ("robot", "camera", "spectator", "spawn_area", "bin", "surface", "lamp")
ROLES += ("lid", "drawer", "handle", "button")
_KEYS = {role: f"{role}s" for role in ("bin", "surface", "lid", "drawer", "handle", "button")}
_ARM_JOINTS = 5


class Roles:
    def __init__(self, stage: Usd.Stage, marks: Marks | None) -> None:
        self._stage = stage
        self._file = stage.GetRootLayer().identifier
        self._prims = list(prims_under(stage.GetPseudoRoot()))
        self._found: dict[str, list[Usd.Prim]] = {role: [] for role in ROLES}
        for prim in self._prims:
            role = str(attribute(prim, ROLE, "")).strip().lower()
            if role in ROLES:
                self._found[role].append(prim)
            elif role:
                raise InputError(
                    f"{self._file}: {prim.GetPath()} has the unknown {ROLE} '{role}'. "
                    + suggest(role, ROLES)
                )
        named = marks.by_key() if marks else {}
        for role in ROLES:
            key = _KEYS.get(role, role)
            if named.get(key):
                self._found[role] = [self._at(path, key) for path in named[key]]
        self._found["robot"] = self._found["robot"] or _arms(self._prims)
        self._found["camera"] = self._found["camera"] or [
            prim
            for prim in self._prims
            if prim.GetTypeName() == "Camera" and prim not in self._found["spectator"]
        ]

    def every(self, role: str) -> list[Usd.Prim]:
        return self._found[role]

    def one(self, role: str) -> Usd.Prim:
        prims = self._found[role]
        if len(prims) == 1:
            return prims[0]
        paths = ", ".join(str(prim.GetPath()) for prim in prims)
        problem = f"more than one {role} ({paths})" if prims else f"no {role}"
        raise InputError(
            f'{self._file} has {problem}. Give one prim `custom token {ROLE} = "{role}"`, '
            f"or name it with stage.{role}=/its/path."
        )

    def _at(self, path: str, key: str) -> Usd.Prim:
        prim = self._stage.GetPrimAtPath(path)
        if prim and prim.IsActive():
            return prim
        depth = max(2, path.count("/"))
        paths = [p.GetPath() for p in self._prims if 0 < p.GetPath().pathElementCount <= depth]
        hint = suggest(path, map(str, paths[:200]))
        raise InputError(f"stage.{key}: {self._file} has no prim {path}. {hint}")


def _arms(prims: list[Usd.Prim]) -> list[Usd.Prim]:
    """The smallest groups that hold rigid bodies and enough turning joints for an arm."""
    joints = [prim.GetPath() for prim in prims if prim.GetTypeName() == "PhysicsRevoluteJoint"]
    holders = Counter(above for joint in joints for above in joint.GetPrefixes())
    groups = [
        prim
        for prim in prims
        if holders[prim.GetPath()] >= _ARM_JOINTS and not body_of(prim)
        if any(map(is_rigid_body, prims_under(prim)))
    ]
    above = {path for group in groups for path in group.GetPath().GetPrefixes()[:-1]}
    return [group for group in groups if group.GetPath() not in above]
