"""Which arm stands where, and the keys that replace what would be guessed of it."""

from dataclasses import dataclass, field

from aci_ext.errors import InputError


class RobotError(InputError):
    """The robot is at fault, and not the scenario that stands it up."""


@dataclass
class ArmConfig:
    """The meanings are in configs/arm.yaml."""

    fingers: list[str] | None = None
    tool: str | None = None
    home: list[float] | None = None
    lower: list[float] | None = None
    upper: list[float] | None = None
    speed: list[float] | None = None
    effort: list[float] | None = None
    stiffness: list[float] | None = None
    damping: list[float] | None = None
    grip_force: float | None = None
    grip_speed: float | None = None
    payload: float | None = None

    def __post_init__(self) -> None:
        if self.fingers is not None and len(set(self.fingers)) != 2:
            raise InputError(f"arm.fingers should name two links, not {self.fingers}.")
        lists = ("speed", "effort", "stiffness", "damping")
        for key in (*lists, "grip_force", "grip_speed", "payload"):
            value = getattr(self, key)
            if value is not None and not all(
                0 < v < 1e9 for v in (value if key in lists else [value])
            ):
                raise InputError(f"arm.{key} must be above 0 and below 1e9, not {value}.")


@dataclass
class RobotChoice:
    file: str | None = None  # None is the scene's own arm
    base: list[float] | None = None  # x, y and yaw
    keys: ArmConfig = field(default_factory=ArmConfig)

    def __post_init__(self) -> None:
        if self.base is not None and (len(self.base) != 3 or max(map(abs, self.base)) > 1e4):
            raise InputError(
                f"robot_base should be [x,y,yaw], in metres and radians, not {self.base}."
            )
