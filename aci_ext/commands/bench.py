"""`aci bench`: speed and scale, each figure beside its yardstick from the same run."""

import shlex

from aci_ext.lab.bench.config import BenchConfig
from aci_ext.lab.bench.runner import FIGURES, TABLES, run_bench
from aci_ext.lab.bench.tables import markdown
from aci_ext.lab.config import parse
from aci_ext.lab.study.publish import Page
from aci_ext.resources import CONFIGS

# They change where the figures go, and not what they are.
_LOGISTICS = ("out=", "overwrite=", "publish=")


def main(argv: list[str]) -> int:
    if {"-h", "--help"} & set(argv):
        print(_usage())
        return 0
    arguments = parse(BenchConfig, "bench", argv)
    config = arguments.config
    page = Page(config.publish, "bench") if config.publish else None
    command = shlex.join(["aci", "bench", *(a for a in argv if not a.startswith(_LOGISTICS))])
    folder, figures = run_bench(config, arguments.launcher + arguments.run, command)
    if page:
        page.publish(markdown(figures))
    print(f"{markdown(figures)}\nFigures: {folder / FIGURES}\nTables: {folder / TABLES}")
    return 0


def _usage() -> str:
    return (
        "usage: aci bench [out=DIR] ['sections=[physics,scale]'] [KEY=VALUE ...]\n\n"
        "Measures speed and scale, in a few minutes. Run it on a quiet machine.\n\n"
        f"{(CONFIGS / 'bench.yaml').read_text(encoding='utf-8')}\n"
        "The keys of `aci run` go to every run. docs/performance.md gives the methods."
    )
