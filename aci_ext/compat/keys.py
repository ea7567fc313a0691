"""Keys whose mechanism has been replaced. They are still accepted, with a warning."""

from functools import reduce

_ONE_PLANNER = "there is one planner, with the keys `planning.*`"
# Each key's default, and what has taken its place.
_RETIRED = {
    "planner": ("fast", _ONE_PLANNER),
    "cycle.novelty_value": (0.7, "a probe is worth its information; see `planning.horizon`"),
    "memory.routine_repeats": (6, "sequences of actions are planned from rules"),
}


def retired_key_warnings(config: object) -> tuple[str, ...]:
    return tuple(
        f"{key} no longer has any effect: {successor}."
        for key, (default, successor) in _RETIRED.items()
        if reduce(getattr, key.split("."), config) != default
    )
