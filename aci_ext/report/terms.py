"""The terms that the pages use, in plain words."""

from collections.abc import Container
from functools import cache
from pathlib import Path

import yaml

from aci_ext.report.document import Section


@cache
def meanings(group: str) -> dict[str, str]:
    return dict(_groups()[group])


def glossary(*groups: str, only: Container[str] | None = None) -> Section:
    """`only` picks among the first group's terms."""
    table = [
        {"term": term, "meaning": meaning}
        for group in groups
        for term, meaning in meanings(group).items()
        if only is None or group != groups[0] or term in only
    ]
    return Section("Terms", table=table)


@cache
def _groups() -> dict[str, dict[str, str]]:
    text = (Path(__file__).parent / "assets/terms.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))
