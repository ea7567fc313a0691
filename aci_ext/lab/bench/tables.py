"""The figures as Markdown tables."""

from collections.abc import Iterable, Iterator, Sequence

from aci_ext.lab.bench.job import Figures

_SCALE = {
    "tick_p50_ms": "Tick, median, ms",
    "tick_p99_ms": "Tick, p99, ms",
    "ticks": "Ticks timed, in MuJoCo",
    "choice_p50_ms": "Choosing tick, median, ms",
    "choice_p99_ms": "Choosing tick, p99, ms",
    "choices": "Choosing ticks timed",
    "longest_tick_ms": "Longest tick, ms",
    "recall_ms": "Recall, median, ms",
    "soar_ms": "Soar's retrieval, median, ms",
    "recall_p99_ms": "Recall, p99, ms",
    "soar_p99_ms": "Soar's retrieval, p99, ms",
    "recall_exact_share": "Share of the exact top ten",
    "wake_ms": "Wake, median, ms",
    "sleep_ms": "Sleep, median, ms",
    "save_ms": "Save, median, ms",
    "open_ms": "Open, ms",
    "brain_mb": "Brain file, MB",
    "resident_mb": "Peak resident memory, MB",
}
_PHYSICS = {
    "simulated_s": "Simulated time",
    "bare_s": "The same joint targets in bare MuJoCo",
    "episodes_s": "The episodes, with sleep, saves and the trace",
    "report_s": "The summary and the report",
}
_STARTUP = {
    "help": "`aci --help`",
    "abstract": "To the first tick, abstract",
    "mujoco": "To the first tick, MuJoCo",
}
_ENDURANCE = {
    "seconds": "Time, s",
    "resident_mb": "Peak resident memory, MB",
    "brain_mb": "Brain file, MB",
    "trace_mb": "Trace, MB",
    "nodes": "Nodes",
    "edges": "Edges",
    "retention_rate": "Retention rate",
    "score": "Score of the latest episodes",
}


def markdown(figures: Figures) -> str:
    return "\n\n".join(_blocks(figures)) + "\n"


def summary(figures: Figures) -> str:
    """For the manual: the targets, and the chief figures that have none."""
    blocks, more = list(_verdicts(figures)), []
    if run := figures.get("physics"):
        more.append(
            f"The run takes {_cell(run['episodes_s'])} s, its report {_cell(run['report_s'])} s "
            f"and bare physics {_cell(run['bare_s'])} s."
        )
    if startup := figures.get("startup_s"):
        more.append(f"Start-up takes {_cell(startup['mujoco'])} s of wall time.")
    if sizes := figures.get("tick_p99_ms"):
        tick, choice, opening = (
            _cell(figures[key][list(sizes)[-1]])
            for key in ("tick_p50_ms", "choice_p50_ms", "open_ms")
        )
        more.append(
            f"The largest brain opens in {opening} ms; its median tick takes {tick} ms, "
            f"or {choice} when choosing."
        )
    return "\n\n".join([*blocks, *[" ".join(more)] * bool(more)]) + "\n"


def _verdicts(figures: Figures) -> Iterator[str]:
    machine = figures["machine"]
    yield (
        f"`{figures['command']}` on {machine['processor']}, {machine['cores']} cores, Python "
        f"{machine['python']}, {figures['config']['clock']} clock, load {machine['load']:.1f}."
    )
    if figures["targets"]:
        yield _table(["Measure", "Result", "Target"], map(_verdict, figures["targets"]))


def _blocks(figures: Figures) -> Iterator[str]:
    yield from _verdicts(figures)
    if run := figures.get("physics"):
        title = (
            f"`{run['scenario']}` in MuJoCo, {run['episodes']} episodes at {run['tick_hz']:g} Hz"
        )
        yield _table([title, "s"], ([name, run[key]] for key, name in _PHYSICS.items()))
    if startup := figures.get("startup_s"):
        yield _table(["Start-up", "s"], ([name, startup[key]] for key, name in _STARTUP.items()))
    if sizes := figures.get("tick_p99_ms"):
        rows = ([name, *figures[key].values()] for key, name in _SCALE.items())
        yield _table(["Memories", *map(int, sizes)], rows)
    if planning := figures.get("planning"):
        rows = ([int(size), *each.values()] for size, each in planning.items())
        yield _table(["Blocks to restack", "Steps", "Ticks of thought", "ms"], rows)
    if devices := figures.get("devices"):
        ticks = [[d["name"], d["tick_p50_ms"], d["tick_p99_ms"]] for d in devices.values()]
        ticks += [] if "cuda" in devices else [["CUDA", None, None]]
        yield _table(["Neuromodulators on", "Abstract tick, median, ms", "p99, ms"], ticks)
    if endurance := figures.get("endurance"):
        short, long = endurance["short"], endurance["long"]
        rows = ([name, short[key], long[key]] for key, name in _ENDURANCE.items())
        yield _table(
            ["After this many abstract episodes", short["episodes"], long["episodes"]], rows
        )


def _verdict(target: Figures) -> list[object]:
    limit = f"{'≥' if target['at_least'] else '≤'}{_cell(target['limit'])}"
    return [target["measure"], target["value"], limit + ", **missed**" * (not target["met"])]


def _table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: object) -> str:
    if value is None:
        return "not available"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)
