"""Finds and reads a PDDL domain and its problems, with unified-planning."""

import codecs
import re
import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from aci_ext.errors import AciError, InputError
from aci_ext.paths import user_path
from aci_ext.world.outside.pddl_model import Domain, Problem
from aci_ext.world.outside.pddl_translation import Unsupported, to_domain, to_problem

T = TypeVar("T")

_HEADER = re.compile(r"\s*\(\s*define\s*\(\s*(domain|problem)\b", re.IGNORECASE)
# The reader's grammar lacks these, and would blame a bracket.
_UNREAD = {
    r"\(\s*:derived\b": "derived predicates",
    r"\(\s*either\s": "`either` types",
    r"\(\s*(probabilistic|oneof)\s": "uncertain effects (pddl.failure_rate makes actions fail)",
    r"\(\s*preference\s": "preferences",
}


def read_pddl(domain: str | Path, problems: str | Path) -> tuple[Domain, tuple[Problem, ...]]:
    """`problems` is one file, or a folder whose .pddl problems are taken in natural order."""
    path = user_path("domain", domain)
    text = _text("domain", path)
    if _kind(text) == "problem":
        raise InputError(f"domain: {path} is a problem, not a domain.")
    text = _spelled_out(text)
    model = _read("domain", path, to_domain, text)
    texts = _problem_texts(user_path("problems", problems))
    return model, tuple(_read("problems", at, to_problem, text, each) for at, each in texts.items())


def _problem_texts(path: Path) -> dict[Path, str]:
    files = [path]
    if path.is_dir():
        try:
            listed = [file for file in path.iterdir() if not file.name.startswith(".")]
        except OSError as error:
            raise InputError(f"problems: cannot read {path}: {error.strerror}.") from error
        files = sorted((file for file in listed if file.suffix.lower() == ".pddl"), key=_natural)
    texts = {file: _text("problems", file) for file in files}
    texts = {file: text for file, text in texts.items() if _kind(text) != "domain"}
    if not texts:
        raise InputError(f"problems: there is no problem in {path}. Name .pddl files' folder.")
    return texts


def _natural(path: Path) -> tuple[list[Any], str]:
    pieces = re.split(r"(\d+)", path.stem.lower())
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], path.name


def _text(key: str, path: Path) -> str:
    """Without comments, and with each line where it was."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{key}: cannot read {path}: {error.strerror}.") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return re.sub(r";.*", "", re.sub(r"\r\n?", "\n", text).replace("\xa0", " "))


def _spelled_out(domain: str) -> str:
    """With what PDDL lets a domain leave unsaid, and the reader does not."""
    domain = re.sub(r"(?i)(\(\s*:action\s+\S+)(?=\s+:(pre|eff))", r"\1 :parameters ()", domain)
    # The type `object` exists for the reader only once a predicate or an action has it.
    return re.sub(r"(?i)\(\s*:predicates\b", r"\g<0> (aci-anything ?x - object)", domain)


def _kind(text: str) -> str | None:
    header = _HEADER.match(text)
    return header[1].lower() if header else None


def _read(key: str, path: Path, translate: Callable[[Any], T], *texts: str) -> T:
    try:
        _check_form(texts[-1])
        translated: T = _parse(translate, *texts)
    except Unsupported as error:
        raise InputError(f"{key}: {path} has {error}, which sim=pddl cannot run.") from error
    except AciError:
        raise
    except Exception as error:  # the reader raises a dozen kinds, KeyError among them
        cause = " ".join(str(error).partition("! Different")[0].split()).rstrip(".")
        if isinstance(error, KeyError):
            cause = f"{cause} is not declared"
        raise InputError(f"{key}: {path} is not valid PDDL: {cause or repr(error)}.") from error
    return translated


def _check_form(text: str) -> None:
    if _kind(text) is None:
        raise ValueError("it should begin with `(define (domain` or `(define (problem`")
    if (extra := text.count("(") - text.count(")")) != 0:
        raise ValueError(f"it lacks {abs(extra)} '{')' if extra > 0 else '('}'")
    for pattern, feature in _UNREAD.items():
        if re.search(pattern, text, re.IGNORECASE):
            raise Unsupported(feature)


@lru_cache(maxsize=256)  # a sweep reads the same files for each run, at 0.1 s or more each
def _parse(translate: Callable[[Any], Any], *texts: str) -> Any:
    try:
        from unified_planning.environment import get_environment
        from unified_planning.io import PDDLReader
    except ModuleNotFoundError as error:
        if error.name != "unified_planning":
            raise
        raise AciError('sim=pddl needs unified-planning: pip install "aci-ext[worlds]".') from error
    environment = get_environment()
    strict = environment.error_used_name
    environment.error_used_name = False  # PDDL lets a type and a predicate share a name
    try:
        with warnings.catch_warnings(action="ignore"):
            return translate(PDDLReader(environment).parse_problem_string(*texts))
    finally:
        environment.error_used_name = strict
