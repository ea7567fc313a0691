"""`key=value` overrides, checked against the types of a tree of dataclasses.

Values follow Hydra's grammar, except that text is taken as typed: a path needs no second layer
of quotes for its spaces, accents, commas, brackets or equals signs.
"""

import math
from collections.abc import Iterator
from dataclasses import is_dataclass
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from aci_ext.errors import InputError, suggest

T = TypeVar("T")

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_LARGEST = 2**63 - 1  # of the whole numbers that JSON and SQLite can store
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def split(override: str) -> tuple[str, str]:
    """The key, without Hydra's + or ++, and the value as typed."""
    key, equals, value = override.partition("=")
    if any("\ud800" <= letter <= "\udfff" for letter in override):
        raise InputError(f"{override!a} is not valid text in this terminal's encoding.")
    if key in ("-m", "--multirun"):
        raise InputError(f"'{key}' is not an option. `aci sweep` runs each combination of values.")
    if key in ("hydra.run.dir", "hydra.sweep.dir"):
        raise InputError(f"{key} is not used. Write out={value or 'DIR'}.")
    if key.startswith("-"):
        raise InputError(f"'{override}' is not an option. Write {key.lstrip('-')}=VALUE.")
    if not equals or not key.strip():
        raise InputError(f"'{override}' should read key=value, such as scenario=sorting.")
    return key.strip().lstrip("+"), value


def assign(schema: type, values: dict[str, Any], key: str, text: str) -> None:
    """Set the dotted `key` in the nested `values`."""
    kind: Any = schema
    *parents, leaf = key.split(".")
    for name in parents:
        kind = _member(schema, kind, name, key)
        if values.get(name) is None:
            values[name] = {}
        values = values[name]
    value = _parse(key, text, _member(schema, kind, leaf, key))
    if isinstance(value, dict) and isinstance(values.get(leaf), dict):
        value = values[leaf] | value
    values[leaf] = value


def interpolate(values: dict[str, Any]) -> Any:
    """Resolve references such as `out=runs/${seed}`."""
    if "${" not in repr(values):
        return values
    try:
        return OmegaConf.to_container(OmegaConf.create(values), resolve=True)
    except OmegaConfBaseException as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{error.full_key}: {cause}. Write \\${{ for a plain ${{.") from error


def literal(value: object) -> str:
    """As text that `interpolate` leaves as it is."""
    return str(value).replace("${", "\\${")


def build(schema: type[T], values: Any) -> T:
    """An instance of the dataclass, with each value converted to its field's type."""
    built: T = _convert(schema, values, "")
    return built


@cache
def _fields(schema: Any) -> dict[str, Any]:
    return get_type_hints(schema)


def _required(kind: Any) -> Any:
    """X, for `X | None`."""
    if isinstance(kind, UnionType):
        return next(option for option in get_args(kind) if option is not NoneType)
    return kind


def _keys(schema: Any, prefix: str = "") -> Iterator[str]:
    for name, kind in _fields(schema).items():
        yield prefix + name
        if is_dataclass(kind):
            yield from _keys(kind, f"{prefix}{name}.")


def _member(schema: type, kind: Any, name: str, key: str) -> Any:
    kind = _required(kind)
    if get_origin(kind) is dict:
        return get_args(kind)[1]
    fields = _fields(kind) if isinstance(kind, type) and is_dataclass(kind) else {}
    if name in fields:
        return fields[name]
    keys = list(_keys(schema))
    near = get_close_matches(key.lower(), keys, n=1) or [
        known for known in keys if known.endswith(f".{name}")
    ]
    hint = f"Did you mean '{near[0]}'?" if near else suggest(name, _fields(schema))
    raise InputError(f"There is no key '{key}'. {hint}")


def _parse(key: str, text: str, kind: Any) -> Any:
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "'\""
    if _required(kind) is str and not quoted:
        return None if text == "null" and kind is not str else text
    try:
        override = OverridesParser.create().parse_override(f"value={text}")
    except HydraException as error:
        if _required(kind) is str:
            return text[1:-1]
        if _required(kind) == list[str] and text.startswith("[") and text.endswith("]"):
            return [item.strip() for item in text[1:-1].split(",")]
        raise InputError(f"{key}: cannot read '{text}'. It should be {_wanted(kind)}.") from error
    if override.is_sweep_override():
        if get_origin(_required(kind)) is list:
            raise InputError(f"{key}: put a list in brackets, as in '{key}=[{text}]'.")
        raise InputError(f"{key}: '{text}' is several values. `aci sweep` runs each of them.")
    return override.value()


def _wanted(kind: Any) -> str:
    kind = _required(kind)
    if get_origin(kind) is list:
        return "a list, such as [a,b]"
    return _WANTED.get(kind, "a mapping, such as {name:value}")


def _convert(kind: Any, value: Any, key: str) -> Any:
    if kind is Any or (value is None and kind is not _required(kind)):
        return value
    kind = _required(kind)
    prefix = f"{key}." if key else ""
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        fields = _fields(kind)
        for name in value:
            if name not in fields:
                raise InputError(f"There is no key '{prefix}{name}'. {suggest(name, fields)}")
        for name in fields:
            if name not in value:
                raise InputError(f"{prefix}{name} has no value.")
        return kind(**{name: _convert(fields[name], value[name], prefix + name) for name in fields})
    if get_origin(kind) is dict and isinstance(value, dict):
        inner = get_args(kind)[1]
        return {name: _convert(inner, item, f"{prefix}{name}") for name, item in value.items()}
    if get_origin(kind) is list and not isinstance(value, dict | NoneType):
        items = value if isinstance(value, list) else [value]
        return [_convert(get_args(kind)[0], item, key) for item in items]
    converted = _scalar(kind, value)
    if converted is None:
        shown = "null" if value is None else value
        raise InputError(f"{key} should be {_wanted(kind)}, not '{shown}'.")
    if kind is int and abs(converted) > _LARGEST:
        raise InputError(f"{key}: {value} is too large. The limit is {_LARGEST}.")
    return converted


def _scalar(kind: Any, value: Any) -> Any:
    """The value as that type, or None if it is not one."""
    if not isinstance(value, str | int | float):
        return None
    if kind is str:
        return str(value)
    if kind is bool:
        return _TRUTH.get(str(value).lower())
    if kind not in (int, float) or isinstance(value, bool):
        return None
    if kind is int and isinstance(value, int):
        return value
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    if not math.isfinite(number) or (kind is int and not number.is_integer()):
        return None
    return kind(number)
