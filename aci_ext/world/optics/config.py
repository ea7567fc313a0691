"""The camera's flaws. Their defaults and meanings are in configs/optics.yaml."""

from dataclasses import dataclass

from aci_ext.errors import InputError, require_known
from aci_ext.world.optics.tones import CURVES

_MOST = {"depth_noise": 0.02, "dropout": 0.9, "exposure": 3.0, "tint": 0.5, "calibration": 0.05}


@dataclass
class OpticsConfig:
    depth_noise: float
    dropout: float
    exposure: float
    tint: float
    tones: list[str]
    calibration: float

    def __post_init__(self) -> None:
        for key, most in _MOST.items():
            if not 0 <= getattr(self, key) <= most:
                raise InputError(
                    f"optics.{key} must be from 0 to {most}, not {getattr(self, key)}."
                )
        for tone in self.tones:
            require_known("optics.tones", tone, CURVES)

    @property
    def perfect(self) -> bool:
        return not any(vars(self).values())
