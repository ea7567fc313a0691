"""The body's settings. Their defaults and meanings are in configs/body.yaml."""

from dataclasses import dataclass

from aci_ext.errors import InputError

_RANGES = {
    "control_hz": (20, 500),
    "joint_speed": (0.05, 0.9),
    "joint_acceleration": (0.5, 10.0),
    "drive_lag": (0.0, 0.3),
    "max_load": (0.1, 100.0),
    "max_force": (10.0, 200.0),
    "clearance": (0.0, 0.05),
    "safety_clearance": (0.005, 0.2),
    "retries": (0, 10),
    "fault_patience": (0.5, 60.0),
}


@dataclass
class BodyConfig:
    control_hz: float
    skills: list[str]
    vision: str | None
    joint_speed: float
    joint_acceleration: float
    drive_lag: float
    max_load: float
    max_force: float
    clearance: float
    safety_clearance: float
    retries: int
    fault_patience: float

    def __post_init__(self) -> None:
        for key, (low, high) in _RANGES.items():
            value = getattr(self, key)
            if not low <= value <= high:
                raise InputError(f"body.{key} must be from {low} to {high}, not {value}.")

    def steps(self, seconds: float) -> range:
        """The control steps in that time, and at least one."""
        return range(max(1, round(seconds * self.control_hz)))
