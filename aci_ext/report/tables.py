"""Rows, and Markdown tables in which users' text stays text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]

_MARKUP = re.compile(r"([\\|<>*`&]|\](?=\())")


def markdown_table(rows: Sequence[Row]) -> str:
    columns = list(rows[0])
    lines = [columns, ["---"] * len(columns)]
    lines += [
        [_MARKUP.sub(r"\\\1", " ".join(str(row[column]).split())) for column in columns]
        for row in rows
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
