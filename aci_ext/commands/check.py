"""`aci check SCENARIO`: validate a scenario and its scene, try reach and sight, and draw it."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from aci_ext.commands.arguments import out_as_option
from aci_ext.config import compose
from aci_ext.errors import AciError, InputError
from aci_ext.paths import user_path
from aci_ext.world.scenario.model import Scenario
from aci_ext.world.scenario.reader import read_scenario

_PICTURES = (".png", ".svg", ".pdf")
_OTHER_PICTURES = (".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".eps")


def main(argv: list[str]) -> int:
    name, out, overrides = _arguments(argv)
    config = compose(overrides)
    if not (find_spec("mujoco") and find_spec("pxr")):
        raise AciError('aci check needs MuJoCo and USD: pip install "aci-ext[mujoco]".')
    scenario = read_scenario(name, config.stage, robot=config.robot_choice)
    if out.suffix.lower() in _OTHER_PICTURES:
        raise InputError(f"out: cannot draw a {out.suffix} file. Use {', '.join(_PICTURES)}.")
    if out.suffix.lower() not in _PICTURES:
        out /= f"{scenario.name}.png"

    from aci_ext.checks.checkup import check
    from aci_ext.checks.checkup_picture import draw
    from aci_ext.checks.stance import abilities

    checkup = check(scenario, config.seed)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        draw(scenario, checkup).savefig(out)
    except OSError as error:
        raise InputError(f"out: cannot write {out}: {error.strerror}.") from None

    print(_overview(scenario))
    print(abilities(scenario.scene, config.body.max_load))
    print("Places:")
    width = max(len(region.name) for region in checkup.regions)
    for region in checkup.regions:
        reach, sight = region.reachable.mean(), region.visible.mean()
        print(f"  {region.name:<{width}}  reachable {reach:4.0%}  visible {sight:4.0%}")
    for finding in checkup.findings:
        print(f"{'Problem' if finding.serious else 'Warning'}: {finding.text}")
    failed = any(finding.serious for finding in checkup.findings)
    verdict = "The scenario is valid, but cannot be done as it stands" if failed else "Ready to run"
    print(f"{verdict}. Picture: {out}")
    return int(failed)


def _arguments(argv: list[str]) -> tuple[str, Path, list[str]]:
    parser = argparse.ArgumentParser(
        prog="aci check",
        description=__doc__,
        epilog="Exits 0 if it is ready to run, 1 if the robot could not do it, 2 if it is invalid.",
    )
    parser.add_argument("scenario", metavar="SCENARIO", help="a built-in's name, or a YAML file")
    parser.add_argument(
        "overrides",
        nargs="*",
        default=[],
        metavar="KEY=VALUE",
        help="seed=3, robot=arm.urdf, or stage.robot=/World/franka",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("outputs/check"),
        help="the picture's file or folder (also out=PATH); by default outputs/check",
    )
    # `aci run` takes the scenario as a key, so people will here too.
    named = [word.removeprefix("scenario=") for word in argv if word.startswith("scenario=")]
    rest = out_as_option(word for word in argv if not word.startswith("scenario="))
    arguments = parser.parse_intermixed_args(named + rest)
    return arguments.scenario, user_path("out", arguments.out), arguments.overrides


def _overview(scenario: Scenario) -> str:
    most = max(sum(max(group.counts) for group in phase.objects) for phase in scenario.phases)
    return (
        f"{scenario.name}: episodes {scenario.episodes}, phases {len(scenario.phases)}, "
        f"objects up to {most}\nScene: {scenario.scene.path}"
    )
