"""Gets a JSON object out of a reply that is truncated, fenced or led by `<think>`."""

import json
from typing import Any

from json_repair import repair_json

_MAX_CHARACTERS = 20_000  # several times the largest token cap
_MAX_OPENINGS = 200


def repair_reply(text: str) -> dict[str, Any] | None:
    """None if there is no object to be had."""
    text = text[:_MAX_CHARACTERS].strip()
    if not text.startswith("{"):
        _, opened, thinking = text.partition("<think>")
        if opened or "</think>" in text:
            text = (thinking or text).partition("</think>")[2]
    start = text.find("{")
    if start < 0 or text.count("{") + text.count("[") > _MAX_OPENINGS:
        return None
    try:
        value = json.JSONDecoder().raw_decode(text, start)[0]
    except ValueError:
        try:
            value = repair_json(text[start:].partition("```")[0], return_objects=True)
        except (ValueError, RecursionError):
            return None
    if isinstance(value, list):
        value = next((item for item in value if isinstance(item, dict)), None)
    return value if isinstance(value, dict) and value else None
