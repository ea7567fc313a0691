"""Settings of `sim=isaac`. They live here so that composing a config never imports the kit."""

from dataclasses import dataclass

from aci_ext.errors import InputError


@dataclass
class IsaacConfig:
    retune: bool
    gpus: list[int]
    startup_seconds: float
    hang_seconds: float
    kit_args: list[str]

    def __post_init__(self) -> None:
        if not self.gpus or min(self.gpus) < 0:
            raise InputError(f"isaac.gpus must list GPU indexes, such as [0], not {self.gpus}.")
        for key in ("startup_seconds", "hang_seconds"):
            if not getattr(self, key) > 0:
                raise InputError(f"isaac.{key} must be above zero, not {getattr(self, key)}.")
