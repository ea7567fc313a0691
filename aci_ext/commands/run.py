"""`aci run`: live some episodes in one scenario."""

from dataclasses import asdict

import yaml

from aci_ext.commands.arguments import wants_help
from aci_ext.report.folder import RunFolder
from aci_ext.resources import CONFIGS
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.recap import in_words
from aci_ext.run.resume import compose_run
from aci_ext.world.scenario.reader import built_in_scenarios


def main(argv: list[str]) -> int:
    if wants_help(argv):
        print(_usage())
        return 0
    if "--cfg" in argv:  # Hydra's flag, which is usually written `--cfg job`
        config = compose_run([word for word in argv if word not in ("--cfg", "job", "--resolve")])
        print(yaml.safe_dump(asdict(config), sort_keys=False, allow_unicode=True), end="")
        return 0
    config = compose_run(argv)
    if config.sim == "isaac":
        from aci_ext.kit import supervisor

        return supervisor.run(argv, config)
    plan = prepare(config)
    headless.run(plan, progress=True)
    print(in_words(RunFolder(plan.out)))
    return 0


def _usage() -> str:
    keys = (CONFIGS / "config.yaml").read_text(encoding="utf-8").partition("\n\n")[2]
    return (
        "usage: aci run [KEY=VALUE ...] [--cfg]\n\n"
        "Lives some episodes in one scenario, as in: aci run scenario=fetch episodes=5 out=first\n"
        f"Built-in scenarios: {', '.join(built_in_scenarios())}.\n"
        "--cfg prints every key, the mind's and the body's too, and runs nothing.\n\n"
        f"The main keys, with their defaults:\n\n{keys}"
    )
