"""Errors that the command line shows without a traceback."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class AciError(Exception):
    """Something outside the user's input went wrong, and the message says what."""

    exit_code = 1


class InputError(AciError):
    """A key, file or value from the user cannot be used."""

    exit_code = 2


def suggest(word: object, choices: Iterable[str]) -> str:
    """A sentence that names the nearest valid choice, or lists them if none is near."""
    options = sorted(set(choices))
    nearest = get_close_matches(str(word).lower(), options, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(options)}." if options else "There is nothing to choose from."


def require_known(key: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"{key}: '{value}' is not known. {suggest(value, choices)}")
