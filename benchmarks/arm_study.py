"""Six-degree poses, and the longest control step: `python -m benchmarks.arm_study [KEY=VALUE]`."""

import argparse
import gc
import json
import math
from time import process_time
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from aci_ext.api import Effect, Hand, Intent, Skill, SkillSpec, Status, Steps
from aci_ext.mechanics.chain import HAND, Chain, downward
from aci_ext.seeding import stream
from benchmarks import move_study
from benchmarks.body_rig import Rig, mujoco_rig

REACH = "body.skills=[benchmarks.arm_study:Reach]"


class Reach(Skill):
    """To the tool pose in the intent's text."""

    spec = SkillSpec("reach", Effect.OTHER)

    def run(self, hand: Hand, intent: Intent) -> Steps[None]:
        yield from hand.arm.go_to(json.loads(intent.text))


def poses(rig: Rig, count: int, seed: int) -> dict[str, Any]:
    """From home to a pose 12 to 25 cm over the spawn area, tilted by up to 90 degrees, and back.

    Three objects stand below. The error is that of the simulator's joints.
    """
    simulator, area, errors, touches = rig.simulator, rig.scene.spawn_area, [], 0
    chain, joints = Chain(simulator.arm.offsets, simulator.base_pose), len(simulator.arm.joints)
    refusals: dict[str, int] = {}
    for number in range(count):
        rng = stream(seed, number, "arm study")
        rig.begin(rig.random_objects(3, rng))
        point = np.append(rng.uniform(area.low[:2], area.high[:2]), rng.uniform(0.12, 0.25))
        point[2] += area.low[2]
        yaw, lean = rng.uniform(0, math.tau, 2)
        tilt = rng.uniform(0, math.pi / 2) * np.array([math.cos(lean), math.sin(lean), 0])
        wanted = downward(point, yaw)
        wanted[:3, :3] = Rotation.from_rotvec(tilt).as_matrix() @ wanted[:3, :3]
        (outcome,) = rig.do(Intent("reach", text=json.dumps(wanted.tolist())))
        if outcome.status is Status.DONE:
            tool = chain.frames(simulator.joints().position[None, :joints])[0, HAND]
            turn = Rotation.from_matrix(tool[:3, :3].T @ wanted[:3, :3]).magnitude()
            errors.append((1e3 * math.dist(tool[:3, 3], point), math.degrees(turn)))
            rig.do(Intent("look"))
        else:
            refusals[outcome.reason] = refusals.get(outcome.reason, 0) + 1
        touches += bool(rig.touched)
    mm, degrees = np.max(errors, axis=0).round(2).tolist() if errors else (None, None)
    worst = {"worst_mm": mm, "worst_degrees": degrees}
    return {"poses": count, "reached": len(errors), **worst, "touches": touches, **refusals}


def steps(rig: Rig, layouts: int, seed: int) -> dict[str, Any]:
    """CPU time of each control step among hazards and in a tight spot, pictures included."""
    times, control = [], rig.body.control

    def timed() -> None:
        began = process_time()
        control()
        times.append(1e3 * (process_time() - began))

    move_study.study(rig, "plain", 1, seed)  # first calls import, and draw the background
    gc.freeze()
    rig.body.control = timed  # type: ignore[method-assign]
    try:
        for condition in ("hazards", "hemmed_in"):
            move_study.study(rig, condition, layouts, seed)
    finally:
        del rig.body.control
    median, p99, worst = np.percentile(times, (50, 99, 100)).round(2).tolist()
    return {"steps": len(times), "median_ms": median, "p99_ms": p99, "worst_ms": worst}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as robot=FILE")
    parser.add_argument("--poses", type=int, default=50)
    parser.add_argument("--layouts", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    table = mujoco_rig(REACH, *arguments.overrides)
    if arguments.poses:
        print(json.dumps(poses(table, arguments.poses, arguments.seed)), flush=True)
    if arguments.layouts:
        print(json.dumps(steps(table, arguments.layouts, arguments.seed)))
