"""What the window asks for, as the keys of a run."""

import shlex
from dataclasses import dataclass

from aci_ext.errors import InputError


@dataclass(frozen=True)
class Choices:
    scenario: str
    brain: str = ""  # empty: a new one, in the results folder
    settings: str = ""  # more `key=value` words, as on the command line
    open_stage: bool = False  # use the stage that is open, in place of the scenario's scene
    robot: str = ""  # a URDF or USD file; empty: the scene's own arm

    def overrides(self) -> list[str]:
        try:
            settings = shlex.split(self.settings)
        except ValueError as error:
            raise InputError(f"The settings cannot be read: {error}.") from None
        paths = {"scenario": self.scenario, "brain": self.brain, "robot": self.robot}
        quoted = [f"{key}={_quoted(path.strip())}" for key, path in paths.items() if path.strip()]
        return ["realtime=true", *quoted, *settings, "sim=isaac"]


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "\\'") + "'"
