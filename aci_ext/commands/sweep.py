"""`aci sweep`: one run for each combination of values."""

import sys

from aci_ext.commands.arguments import wants_help
from aci_ext.lab.config import ENTRIES, SweepConfig, help_text, parse_batch

USAGE = "usage: aci sweep scenario=sorting,reversal 'seed=range(0,5)' out=DIR [KEY=VALUE...]"


def main(argv: list[str]) -> int:
    if wants_help(argv):
        print(help_text("sweep", USAGE))
        return 0
    arguments = parse_batch(SweepConfig, "sweep", argv)
    from aci_ext.lab.sweep import RESULTS, sweep  # slow to import, so after the quick checks

    swept = sweep(arguments)
    for failure in swept.failed:
        print(f"Failed: {failure['run']}: {failure['error']}", file=sys.stderr)
    print(f"{swept.finished} runs finished and {len(swept.failed)} failed.")
    print(f"Results: {swept.folder / RESULTS}\nReport: {swept.folder / 'report.html'}")
    if swept.failed:
        print(f"Errors in full: {swept.folder / ENTRIES}/*.error. resume=true tries them again.")
    return 1 if swept.failed else 0
