"""Γ for each clock: held-out bits saved over memorisation, less the model's own description."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aci_ext.errors import InputError
from aci_ext.lab.gamma import self_trace
from aci_ext.lab.gamma.self_trace import LEVELS, Beat, Symbol
from aci_ext.lab.gamma.tree import Codes, ContextTree, Questions, listing_bits
from aci_ext.report.folder import RunFolder

MIN_ROWS = 8
_WINDOWS = 8  # consecutive stretches of the trace; every second one is held out
_LAGS = 3  # of its own beats that the nested model may ask about
_MAX_FLAT_LAGS = 12
_MAX_ALPHABET = 64


@dataclass(frozen=True)
class LevelGamma:
    """All in bits, over the held-out rows. The Γs are None below MIN_ROWS rows."""

    rows: int
    held_out: int = 0
    memorised: float = 0.0
    parameters: int = 0  # of the nested model, and of the flat one alike
    description: float = 0.0  # of the nested model
    gamma: float | None = None
    flat_gamma: float | None = None
    best_flat_gamma: float | None = None  # of a flat model that chooses its own size
    windows: tuple[float, ...] = ()  # bits saved a row in each held-out window, model unpaid


def load_beats(source: Path) -> list[Beat]:
    """The self-trace in a file, or the one that a run's folder implies."""
    if source.is_file():
        beats = self_trace.read(source)
    else:
        run = RunFolder(source)
        life_episodes = run.summary.get("config", {}).get("self_model", {}).get("life_episodes", 5)
        beats = self_trace.from_ticks(run.trace(), life_episodes)
    if not beats:
        raise InputError(f"{source} has no self-trace. Γ needs the tick trace of ACI's own agent.")
    return beats


def gamma_of_run(folder: Path) -> dict[str, LevelGamma]:
    return gamma(load_beats(folder))


def gamma(beats: Sequence[Beat]) -> dict[str, LevelGamma]:
    places = {
        level: np.array([at for at, beat in enumerate(beats) if beat.level == level], dtype=int)
        for level in LEVELS
    }
    channels = {level: _channels([beats[at] for at in places[level]]) for level in LEVELS}
    results = {}
    for level in LEVELS:
        rows = np.arange(len(places[level]))
        if len(rows) < MIN_ROWS or not channels[level]:
            results[level] = LevelGamma(len(rows))
            continue
        own = [_ask(channels[level], rows - lag) for lag in range(1, _LAGS + 1)]
        nested = list(own)
        for other in LEVELS[LEVELS.index(level) + 1 :]:
            # The slower clock's last finished beat, and how far this clock is into its next.
            last = places[other].searchsorted(places[level]) - 1
            phase = np.minimum(rows - last.searchsorted(last), 8)
            nested += [_ask(channels[other], last), phase[:, None] == np.arange(9)]
        # The flat model looks further back instead, until it has about as many questions.
        lags = min(round(sum(part.shape[1] for part in nested) / own[0].shape[1]), _MAX_FLAT_LAGS)
        own += [_ask(channels[level], rows - lag) for lag in range(_LAGS + 1, lags + 1)]
        results[level] = _score(channels[level], np.hstack(nested), np.hstack(own))
    return results


def _channels(beats: Sequence[Beat]) -> list[Codes]:
    """Each name's symbols as codes. A name that a beat lacks is one more symbol."""
    channels = []
    for name in sorted({name for beat in beats for name in beat.symbols}):
        seen: dict[Symbol | None, int] = {}
        codes = [seen.setdefault(beat.symbols.get(name), len(seen)) for beat in beats]
        if len(seen) > _MAX_ALPHABET:
            raise InputError(f"'{name}' takes {len(seen)} values. Bin it to {_MAX_ALPHABET}.")
        channels.append(np.array(codes))
    return channels


def _ask(channels: Sequence[Codes], at: Codes) -> Questions:
    """For every symbol of every channel: was it the one at beat `at`? No, before the first."""
    columns = [codes[np.maximum(at, 0), None] == np.arange(codes.max() + 1) for codes in channels]
    return np.hstack([np.zeros((len(at), 0), dtype=bool), *columns]) & (at >= 0)[:, None]


def _score(channels: Sequence[Codes], nested: Questions, flat: Questions) -> LevelGamma:
    count = len(nested)
    window = np.arange(count) * _WINDOWS // count
    test = window % 2 == 1
    saved = np.zeros(int(test.sum()))
    memorised = description = 0.0
    flat_costs = [0.0, 0.0]
    parameters = 0
    for codes in channels:
        alphabet = int(codes.max()) + 1
        counts = np.bincount(codes[test], minlength=alphabet).astype(float)
        memorised += float(listing_bits(counts))
        tree = ContextTree(nested[~test], codes[~test], alphabet)
        saved -= np.log2(counts[codes[test]] / counts.sum()) + tree.bits(nested[test], codes[test])
        description += tree.description_bits
        parameters += tree.parameters
        for index, leaves in enumerate((tree.leaves, None)):
            rival = ContextTree(flat[~test], codes[~test], alphabet, leaves)
            flat_costs[index] += rival.description_bits + rival.bits(flat[test], codes[test]).sum()
    return LevelGamma(
        rows=count,
        held_out=len(saved),
        memorised=memorised,
        parameters=parameters,
        description=description,
        gamma=float(saved.sum()) - description,
        flat_gamma=float(memorised - flat_costs[0]),
        best_flat_gamma=float(memorised - flat_costs[1]),
        windows=tuple(float(saved[window[test] == at].mean()) for at in range(1, _WINDOWS, 2)),
    )
