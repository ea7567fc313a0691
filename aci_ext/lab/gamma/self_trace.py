"""The self-trace: the beats of four nested clocks, each as a few named symbols (docs/gamma.md)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import orjson

from aci_ext.errors import InputError

LEVELS = ("tick", "action", "episode", "life")
_TRENDS = (("levels", "DA"), ("levels", "NE"), ("affect", "valence"), ("affect", "arousal"))
_STEADY = 0.002  # a smaller change in one tick counts as none

Symbol = str | int


@dataclass(frozen=True)
class Beat:
    """One beat of one clock. A trace lists its beats in the order in which they ended."""

    level: str
    symbols: Mapping[str, Symbol]


def from_ticks(records: Iterable[Mapping[str, Any]], life_episodes: int) -> list[Beat]:
    """The self-trace of a run's tick trace. Ticks of a mind without self-regulation give none."""
    beats = list(_raw_beats(records, life_episodes))
    columns: dict[tuple[str, str], list[float]] = defaultdict(list)
    for level, values in beats:
        for name, value in values.items():
            if isinstance(value, float):
                columns[level, name].append(value)
    cuts = {key: np.quantile(column, (1 / 3, 2 / 3)).tolist() for key, column in columns.items()}

    def symbol(level: str, name: str, value: Any) -> Symbol:
        return sum(value > cut for cut in cuts[level, name]) if isinstance(value, float) else value

    return [
        Beat(level, {name: symbol(level, name, value) for name, value in values.items()})
        for level, values in beats
    ]


def shuffled(beats: Sequence[Beat], rng: np.random.Generator) -> list[Beat]:
    """The same beats, each level's in a random order: the same symbols, and no dynamics."""
    result = list(beats)
    for level in LEVELS:
        places = [index for index, beat in enumerate(beats) if beat.level == level]
        for place, source in zip(places, rng.permutation(places), strict=True):
            result[place] = beats[source]
    return result


def write(beats: Iterable[Beat], path: Path) -> None:
    try:
        path.write_bytes(b"".join(orjson.dumps(asdict(beat)) + b"\n" for beat in beats))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def read(path: Path) -> list[Beat]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return [_parse(line, f"{path}, line {n}") for n, line in enumerate(lines, 1) if line.strip()]


def _parse(line: bytes, where: str) -> Beat:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{where} is not JSON. Give a run's folder or a self-trace.") from error
    if not isinstance(record, dict) or record.get("level") not in LEVELS:
        raise InputError(f"{where} needs a 'level', one of: {', '.join(LEVELS)}.")
    symbols = record.get("symbols")
    if not isinstance(symbols, dict) or not all(isinstance(s, Symbol) for s in symbols.values()):
        raise InputError(f"{where} needs 'symbols', a map from names to strings or integers.")
    return Beat(record["level"], symbols)


def _raw_beats(
    records: Iterable[Mapping[str, Any]], life_episodes: int
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Beats whose floats have yet to be cut into thirds."""
    season: list[dict[str, float]] = []
    for ticks in _episodes(records):
        for index, (before, now) in enumerate(zip([ticks[0], *ticks], ticks, strict=False)):
            metrics = now["metrics"]
            trends = {name: _trend(now[of][name] - before[of][name]) for of, name in _TRENDS}
            yield "tick", {"stage": now["stage"], **trends}
            if "action_role" in metrics:
                span = ticks[max(0, index - int(metrics["action_ticks"])) : index + 1]
                role, reward = int(metrics["action_role"]), round(metrics["action_reward"])
                yield "action", {"role": role, "reward": reward, **_summary(span)}
        reward = float(sum(tick["metrics"].get("action_reward", 0.0) for tick in ticks))
        season.append({"reward": reward, **_summary(ticks)})
        yield "episode", season[-1]
        if len(season) == life_episodes:
            yield "life", {name: fmean(each[name] for each in season) for name in season[0]}
            season = []


def _episodes(records: Iterable[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    ticks: list[Mapping[str, Any]] = []
    for record in records:
        if not {"metrics", "levels", "affect"} <= record.keys():
            continue
        if ticks and record["episode"] != ticks[0]["episode"]:
            yield ticks
            ticks = []
        ticks.append(record)
    if ticks:
        yield ticks


def _summary(ticks: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    return {
        "drift": fmean(tick["metrics"]["drift"] for tick in ticks),
        "confidence": fmean(tick["affect"]["confidence"] for tick in ticks),
    }


def _trend(change: float) -> str:
    return "up" if change > _STEADY else "down" if change < -_STEADY else "steady"
