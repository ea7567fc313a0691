"""The mark by which a resumed run recognises its task. It must not change between releases."""

from dataclasses import MISSING, Field, fields, is_dataclass
from hashlib import sha256
from typing import Any

# These fields always count. Any other counts only where it is set, so new ones change no mark.
_ALWAYS = {
    "Phase": "from_episode time_limit objects paint physics signals say goal feedback advisers "
    "forbid keep_out",
    "ObjectKind": "shape size usd label",
    "GoalRule": "when to",
    "PhysicsRule": "when mass friction",
    "Utterance": "who text at confidence",
}


def fingerprint(meaning: object) -> str:
    return sha256(_text(meaning).encode()).hexdigest()[:16]


def _text(value: Any) -> str:
    """As `repr`, but for the fields that are left out."""
    if type(value) is tuple:
        return f"({', '.join(map(_text, value))}{',' * (len(value) == 1)})"
    if not is_dataclass(value):
        return repr(value)
    name = type(value).__name__
    always = _ALWAYS.get(name, "").split()
    own = {each.name: getattr(value, each.name) for each in fields(value) if each.repr}
    unset = {f.name for f in fields(value) if f.repr and _is_default(f, own[f.name])} - set(always)
    return f"{name}({', '.join(f'{k}={_text(v)}' for k, v in own.items() if k not in unset)})"


def _is_default(field: Field[Any], value: object) -> bool:
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return default is not MISSING and repr(value) == repr(default)
