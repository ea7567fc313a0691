"""The settings of `sim=pddl` and `sim=gymnasium`."""

from dataclasses import dataclass

from aci_ext.errors import InputError


@dataclass
class PddlConfig:
    max_actions: int
    max_ticks: int
    failure_rate: float

    def __post_init__(self) -> None:
        _require_positive("pddl", max_actions=self.max_actions, max_ticks=self.max_ticks)
        if not 0 <= self.failure_rate < 1:
            raise InputError(
                f"pddl.failure_rate must be 0 or more and below 1, not {self.failure_rate:g}."
            )


@dataclass
class GymnasiumConfig:
    max_steps: int
    max_ticks: int

    def __post_init__(self) -> None:
        _require_positive("gymnasium", max_steps=self.max_steps, max_ticks=self.max_ticks)


def _require_positive(group: str, **values: int) -> None:
    for name, value in values.items():
        if value < 1:
            raise InputError(f"{group}.{name} must be 1 or more, not {value}.")
