"""`aci gamma RUN`: how far each clock's self-trace compresses, out of sample."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from aci_ext.errors import InputError
from aci_ext.lab.gamma import self_trace
from aci_ext.lab.gamma.measure import MIN_ROWS, LevelGamma, gamma, load_beats
from aci_ext.paths import user_path
from aci_ext.seeding import stream

_COLUMNS = ("level", "rows", "memorised", "parameters", "gamma", "flat", "best flat", "shuffled")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="aci gamma",
        description="Each clock's out-of-sample gap over memorisation (docs/gamma.md).",
    )
    parser.add_argument("run", type=Path, metavar="RUN", help="a run's folder, or a self-trace")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--export", type=Path, metavar="FILE", help="write the self-trace too")
    arguments = parser.parse_args(argv)
    export = arguments.export and user_path("--export", arguments.export)
    if export and export.exists():
        raise InputError(f"--export: {export} exists. Name a new file.")

    beats = load_beats(user_path("RUN", arguments.run))
    results = gamma(beats)
    controls = gamma(self_trace.shuffled(beats, stream(0, 0, "gamma")))
    if export:
        self_trace.write(beats, export)
    if arguments.json:
        levels = {
            level: asdict(result) | {"shuffled_gamma": controls[level].gamma}
            for level, result in results.items()
        }
        print(json.dumps(levels, indent=2))
        return 0
    print(_line(_COLUMNS))
    for level, result in results.items():
        print(_row(level, result, controls[level]))
    print("\nBits on held-out windows. A gamma above 0 beats memorisation, its model paid for.")
    return 0


def _row(level: str, result: LevelGamma, control: LevelGamma) -> str:
    if result.gamma is None:
        return _line((level, str(result.rows))) + f"   needs {MIN_ROWS} rows with symbols"
    gaps = (result.gamma, result.flat_gamma, result.best_flat_gamma, control.gamma)
    sizes = (str(result.rows), f"{result.memorised:.1f}", str(result.parameters))
    return _line((level, *sizes, *(f"{gap:+.1f}" for gap in gaps)))


def _line(cells: tuple[str, ...]) -> str:
    return f"{cells[0]:<8}" + "".join(f"{cell:>12}" for cell in cells[1:])
