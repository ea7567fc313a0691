"""`aci ablate`: which modules earn their place, with intervals and a verdict on each line."""

import shlex
import sys

from aci_ext.commands.arguments import wants_help
from aci_ext.lab.config import AblateConfig, help_text, parse_batch
from aci_ext.lab.study.publish import Page

USAGE = (
    "usage: aci ablate out=DIR ['modules=[causal,efe]'] [seeds=N] [scenario=FILE] [KEY=VALUE...]"
)


def main(argv: list[str]) -> int:
    if wants_help(argv):
        print(help_text("ablate", USAGE))
        return 0
    arguments = parse_batch(AblateConfig, "ablate", argv)
    config = arguments.config
    page = Page(config.publish, config.simulator) if config.publish else None
    # Slow to import, so after the quick checks.
    from aci_ext.lab.study.runner import TABLES, run_study
    from aci_ext.report.study import study_in_brief, study_markdown

    command = shlex.join(["aci", "ablate", *config.asked])
    folder, study = run_study(arguments, command)
    if page:
        page.publish(study_markdown(study, brief=config.brief))
    for failure in study["failed"]:
        print(f"Failed: {failure['run']}: {failure['error']}", file=sys.stderr)
    print(study_in_brief(study))
    print(f"Tables: {folder / TABLES}\nReport: {folder / 'report.html'}")
    return 1 if study["failed"] else 0
