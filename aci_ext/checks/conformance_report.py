"""The conformance suite's report: Markdown, fit to attach to a bug."""

import platform
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from aci_ext import __version__
from aci_ext.config import Config
from aci_ext.run.files import writing
from aci_ext.versions import installed_versions

_PACKAGES = ("numpy", "torch", "scipy", "networkx", "mujoco", "usd-core")


class Report:
    """Written as it goes, so that a crash or a hang leaves what was found until then."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def start(cls, config: Config, overrides: list[str]) -> "Report":
        name = f"doctor-{config.sim}-{datetime.now():%Y-%m-%d_%H-%M-%S}.md"
        report = cls(Path(config.out or "outputs").expanduser().absolute() / name)
        with writing(report.path):
            report.path.parent.mkdir(parents=True, exist_ok=True)
        report.section(f"ACI {__version__}: conformance", " ".join(["aci doctor", *overrides]))
        return report

    def machine(self, facts: Mapping[str, str]) -> None:
        versions = installed_versions(_PACKAGES)
        known = {"System": platform.platform(), "Python": platform.python_version()}
        lines = (f"{name}: {value}" for name, value in {**known, **facts, **versions}.items())
        self.section("Machine", "\n".join(lines))

    def section(self, title: str, text: str) -> None:
        """The text is indented, so that nothing in it is read as Markdown."""
        block = "\n".join(f"    {line}" for line in text.splitlines())
        with writing(self.path), self.path.open("a", encoding="utf-8") as file:
            file.write(f"## {title}\n\n{block}\n\n")
