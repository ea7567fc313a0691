from pathlib import Path

from aci_ext.run import headless
from aci_ext.run.resume import compose_run

STAND_INS = Path(__file__).with_name("stand_ins.py")


def overrides(out, *more, mind="Obedient"):
    base = ["sim=abstract", "scenario=fetch", "episodes=5", f"agent={STAND_INS}:{mind}"]
    return [*base, f"out={out}", *more]


def live(out, *more, mind="Obedient"):
    return headless.run(compose_run(overrides(out, *more, mind=mind)), progress=False, report=False)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
