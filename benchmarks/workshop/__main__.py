"""The workshop's results, for ACI and its rivals.

    python -m benchmarks.workshop DIR [--sim mujoco] [--agents aci] [--only tower] [KEY=VALUE ...]

Each finished run is kept in DIR and is not run again, so use a new folder for new code.
"""

import argparse
import sys
from pathlib import Path
from statistics import fmean

from benchmarks.workshop.lines import LINES, cell
from benchmarks.workshop.runs import AGENTS, STUDIES, Cache, Record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("overrides", nargs="*", help="keys of `aci run`")
    parser.add_argument("--sim", choices=("abstract", "mujoco", "double"), default="abstract")
    parser.add_argument("--agents", nargs="+", choices=AGENTS, default=list(AGENTS))
    parser.add_argument("--only", nargs="+", choices=STUDIES, default=list(STUDIES))
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 10), metavar=("FIRST", "END"))
    parser.add_argument("--stored", action="store_true", help="run nothing; show what is kept")
    parser.add_argument("--curves", action="store_true", help="print each episode's means too")
    given = parser.parse_intermixed_args()
    cache = Cache(given.folder.resolve(), given.sim, tuple(given.overrides))
    lives: dict[tuple[str, str], list[list[Record]]] = {}
    for seed in range(*given.seeds):  # outermost, so that a study cut short is still balanced
        for study in given.only:
            for agent in given.agents:
                life = (cache.stored if given.stored else cache.live)(study, agent, seed)
                lives.setdefault((study, agent), []).extend([life] if life else [])
                if life and not given.stored:
                    print(f"{study} {agent} seed {seed}:", *map(_brief, life), file=sys.stderr)
    print(f"| Study | `sim={given.sim}` | Target | {' | '.join(given.agents)} |")
    print("| --- | --- | ---: |" + " ---: |" * len(given.agents))
    for line in (line for line in LINES if line.study in given.only):
        cells = (cell(line, lives[line.study, agent]) for agent in given.agents)
        print(f"| {line.study} | {line.text} | {line.target} | {' | '.join(cells)} |")
    for (study, agent), each in lives.items():
        seconds = sum(row["cpu_seconds"] for life in each for row in life)
        print(f"{study} {agent}: {len(each)} seeds, {seconds:.0f} CPU seconds")
        for column in ("success", "steps", "fewest_steps") if given.curves else ():
            means = (fmean(row[column] for row in rows) for rows in zip(*each, strict=True))
            print(f"{column:>14}", *(f"{mean:5.2f}" for mean in means))


def _brief(row: Record) -> str:
    """Such as +7/5: a success in seven steps, where five would do."""
    return (
        f"{'-+'[row['success']]}{row['steps']}/{row['fewest_steps']}{'!' * row['hard_violations']}"
    )


if __name__ == "__main__":
    main()
