"""What tests in every room share."""

import subprocess
import sys
from pathlib import Path

from aci_ext.config import Config, compose

ROOT = Path(__file__).resolve().parent.parent


def config(*overrides: str) -> Config:
    """The shipped defaults, with these overrides."""
    return compose(overrides)


def aci(*arguments: object, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Run the command line in a process of its own."""
    command = [sys.executable, "-m", "aci_ext", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd or ROOT, capture_output=True, text=True, check=False)
