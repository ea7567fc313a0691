"""Holds a simulator to the Simulator interface, and reports what it finds."""

import traceback
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial

from aci_ext.checks.conformance_bench import POOL, Bench
from aci_ext.checks.conformance_checks import CHECKS
from aci_ext.checks.conformance_parts import PART_CHECKS
from aci_ext.checks.conformance_report import Report
from aci_ext.config import Config, compose
from aci_ext.errors import AciError
from aci_ext.run.headless import Interrupted
from aci_ext.world.scenario.reader import read_scenario
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Pool, Simulator

Check = Callable[[Bench], str]


def main(overrides: list[str]) -> int:
    """`aci doctor sim=mujoco`."""
    from aci_ext.world.mujoco.simulator import MujocoSimulator

    config = compose(overrides)
    report = Report.start(config, overrides)
    code = examine(config, MujocoSimulator, report, {})
    print(f"Report: {report.path}")
    return code


def examine(
    config: Config,
    build: Callable[[SceneInfo, Pool], Simulator],
    report: Report,
    facts: Mapping[str, str],
) -> int:
    """Run every check in the scene of the config's scenario. Returns the exit code."""
    report.machine(facts)
    scene = read_scenario(config.scenario, config.stage, robot=config.robot_choice).scene
    with closing(build(scene, POOL)) as simulator:
        report.section("Scene", "\n".join([str(scene.path), *getattr(simulator, "warnings", ())]))
        bench = Bench(config, scene, simulator)
        checks = checks_for(scene)
        failed = [name for name, check in checks.items() if not _passes(name, check, bench, report)]
    verdict = f"Failed: {', '.join(failed)}." if failed else f"All {len(checks)} checks passed."
    if not scene.parts:
        verdict += " This scene has no lid, drawer or button: scenario=locks checks those."
    report.section("Verdict", verdict)
    print(verdict)
    return 1 if failed else 0


def checks_for(scene: SceneInfo) -> dict[str, Check]:
    checks = dict(CHECKS)
    for place in scene.places:
        if part := place.mechanism:
            checks.setdefault(part.kind, partial(PART_CHECKS[part.kind], place=place))
    return checks


def _passes(name: str, check: Check, bench: Bench, report: Report) -> bool:
    word, details = "FAILED", ""
    try:
        word, finding = "ok", check(bench)
    except Interrupted:
        raise
    except AciError as error:
        finding = str(error)
    except Exception as error:  # noqa: BLE001 - whatever goes wrong is the finding
        finding, details = f"{type(error).__name__}: {error}", traceback.format_exc()
    print(f"{word:<9}{name:<17}{finding}", flush=True)
    report.section(f"{name.capitalize()}: {word}", details or finding)
    return word == "ok"
