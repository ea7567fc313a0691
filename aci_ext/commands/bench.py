"""`aci bench`: speed and scale, each figure beside its yardstick from the same run."""

import shlex

from aci_ext.commands.arguments import wants_help
from aci_ext.lab.bench.config import BenchConfig
from aci_ext.lab.bench.runner import FIGURES, TABLES, run_bench
from aci_ext.lab.bench.tables import markdown, summary
from aci_ext.lab.config import help_text, parse
from aci_ext.lab.study.publish import Page

_USAGE = """usage: aci bench [out=DIR] ['sections=[physics,scale]'] [KEY=VALUE ...]

Measures speed and scale, in a few minutes. Run it on a quiet machine."""

# They change where the figures go, and not what they are.
_LOGISTICS = ("out=", "overwrite=", "publish=")


def main(argv: list[str]) -> int:
    if wants_help(argv):
        print(help_text("bench", _USAGE, "performance"))
        return 0
    arguments = parse(BenchConfig, "bench", argv)
    config = arguments.config
    page = Page(config.publish, "bench") if config.publish else None
    command = shlex.join(["aci", "bench", *(a for a in argv if not a.startswith(_LOGISTICS))])
    folder, figures = run_bench(config, arguments.launcher + arguments.run, command)
    if page:
        page.publish(summary(figures))
    print(f"{markdown(figures)}\nFigures: {folder / FIGURES}\nTables: {folder / TABLES}")
    return 0
