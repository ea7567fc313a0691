"""Where the shipped configs and scenes are, installed or in a linked checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _shipped(name: str) -> Path:
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


CONFIGS = _shipped("configs")
SCENARIOS = CONFIGS / "scenarios"
SCENES = _shipped("sim_scenes")
