"""Saved state as JSON and raw array bytes. Nothing here can run code, whatever it is fed."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import orjson

from aci_ext.errors import InputError

_ARRAY = "\0array"  # no name that a user writes can be mistaken for it
_NUMERIC = "biuf"

# The standard library's JSON, since orjson has no NaN, 128-bit integers or lone surrogates.
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=lambda value: _scalar(value))


def to_json(value: Any) -> str:
    return _ENCODER.encode(value)


def pack(state: Any) -> tuple[str, bytes]:
    """JSON text in which each array is a reference into the accompanying bytes."""
    buffer = bytearray()

    def refer(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return _scalar(value)
        if value.dtype.kind not in _NUMERIC:
            raise TypeError(f"A brain holds numeric arrays only, not {value.dtype}.")
        reference = {_ARRAY: [value.dtype.str, value.shape, len(buffer)]}
        buffer.extend(value.tobytes())
        return reference

    encode = json.JSONEncoder(separators=(",", ":"), default=refer, check_circular=False).encode
    if not (isinstance(state, dict) and all(isinstance(key, str) for key in state)):
        return encode(state), bytes(buffer)
    fields = [f"{encode(key)}:{_quickly(value) or encode(value)}" for key, value in state.items()]
    return f"{{{','.join(fields)}}}", bytes(buffer)


def _quickly(value: Any) -> str | None:
    """By orjson, unless it refuses the value or may have written a NaN as null."""
    try:
        text = orjson.dumps(value, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    except TypeError:
        return None
    return None if b"null" in text else text.decode()


def unpack(text: str, buffer: bytes) -> Any:
    def resolve(value: dict[str, Any]) -> Any:
        if _ARRAY not in value:
            return value
        name, shape, offset = expect(value[_ARRAY], (str, [int], int))
        if name[1:2] not in _NUMERIC or not name[2:].isdigit() or min(shape, default=0) < 0:
            raise ValueError(f"an array of type {name!r} and shape {shape}")
        return np.frombuffer(buffer, name, math.prod(shape), offset).reshape(shape).copy()

    return json.loads(text, object_hook=resolve)


def _scalar(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"A brain cannot hold a {type(value).__name__}.")


def expect(value: Any, shape: Any) -> Any:
    """`value` if it has that shape, else ValueError.

    A shape is a type (`float` is any number of sane size), `[shape]` for a list, a tuple of
    shapes for a list of that length, `{str: shape}` for a map, or a dict of required keys.
    """
    if shape is float:
        fits = isinstance(value, int | float) and abs(value) < 1e15
    elif shape is int:
        fits = isinstance(value, int) and abs(value) < 1e15
    elif isinstance(shape, list | tuple):
        fits = isinstance(value, list)
        if fits:
            shapes = shape * len(value) if isinstance(shape, list) else shape
            for item, inner in zip(value, shapes, strict=True):
                expect(item, inner)
    elif isinstance(shape, dict):
        fits = isinstance(value, dict)
        if fits:
            for key in value if str in shape else shape:
                expect(value[key], shape[str if str in shape else key])
    else:
        fits = isinstance(value, shape)
    if not fits:
        raise ValueError(f"unexpected value {value!r:.60}")
    return value


@contextmanager
def decoding(brain: str, part: str) -> Iterator[None]:
    """Turns what malformed content raises into an error that names the brain and the part."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as e:
        raise InputError(
            f"The brain {brain} is damaged: {part} is malformed ({type(e).__name__}: {e!s:.200})."
        ) from e
