"""Prim paths that stand in for the marks in a scene file."""

import re
from dataclasses import dataclass, field

from aci_ext.errors import InputError


@dataclass
class Marks:
    robot: str | None
    camera: str | None
    spawn_area: str | None
    bins: list[str]
    surfaces: list[str]
    lids: list[str] = field(default_factory=list)
    drawers: list[str] = field(default_factory=list)
    handles: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for key, paths in self.by_key().items():
            for path in paths:
                if not re.fullmatch(r"(/[^\W\d]\w*)+", str(path)):
                    raise InputError(
                        f"stage.{key} must be an absolute prim path such as /World/table, "
                        f"not '{path}'."
                    )

    def by_key(self) -> dict[str, tuple[str, ...]]:
        single = {"robot": self.robot, "camera": self.camera, "spawn_area": self.spawn_area}
        return {
            **{key: (path,) if path else () for key, path in single.items()},
            **{key: tuple(paths) for key, paths in vars(self).items() if key not in single},
        }
