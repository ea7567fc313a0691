"""The best settings found for each rival, and for what is left when a module is off."""

from functools import cache
from pathlib import Path

import yaml

from aci_ext.lab.study.design import Arm, study_scenario
from aci_ext.resources import CONFIGS

TUNED = CONFIGS / "tuned.yaml"


def tuned(name: str, arm: Arm) -> Arm:
    """The arm with the settings of that name for its scenario, if any were tuned."""
    task = Path(arm.scenario).stem
    ours = arm.scenario in (task, study_scenario(task))  # a user's file may have such a name
    return arm.using(*_settings().get(name, {}).get(task, ())) if ours else arm


@cache
def _settings() -> dict[str, dict[str, list[str]]]:
    return dict(yaml.safe_load(TUNED.read_text(encoding="utf-8")))
