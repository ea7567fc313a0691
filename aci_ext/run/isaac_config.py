"""Settings of `sim=isaac`. They live here so that composing a config never imports the kit."""

from dataclasses import dataclass

from aci_ext.errors import InputError


@dataclass
class IsaacConfig:
    retune: bool
    lag: int
    gpus: list[int]
    startup_seconds: float
    hang_seconds: float
    kit_args: list[str]

    def __post_init__(self) -> None:
        if not 0 <= self.lag <= 60:
            raise InputError(f"isaac.lag must be from 0 to 60 renders, not {self.lag}.")
        if not self.gpus or min(self.gpus) < 0:
            raise InputError(f"isaac.gpus must list GPU indexes, such as [0], not {self.gpus}.")
        for key in ("startup_seconds", "hang_seconds"):
            if not getattr(self, key) > 0:
                raise InputError(f"isaac.{key} must be above zero, not {getattr(self, key)}.")
