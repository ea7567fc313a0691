"""What every Simulator must do. Each check returns what it measured, or raises Nonconforming."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np
import yaml

from aci_ext.body.vision.camera import is_sound, project, unproject
from aci_ext.checks.conformance_bench import CUBE, CYLINDER, Bench, require
from aci_ext.interfaces.appearance import COLOURS, SIZES, weight_name
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.body import Intent
from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.strength import GRAVITY, strength
from aci_ext.run import headless
from aci_ext.run.plan import prepare

_OFFSET = np.array([0.15, -0.1, 0.1, 0.15, -0.15, 0.1, 0.2])  # from home, and clear
_LESSONS = 7


def step_rate(bench: Bench) -> str:
    """A falling cube is the clock, since a simulator could step at one rate and report another."""
    simulator, (cube,) = bench.simulator, bench.objects((CUBE, "red"))
    x, y, z = cube.position
    bench.reset([replace(cube, position=(x, y, z + 0.1))])
    steps = bench.wait(0.02)
    before = simulator.object_states().speeds[0]
    timed = bench.wait(0.08)
    dt = (simulator.object_states().speeds[0] - before) / GRAVITY / timed
    require(
        abs(dt / simulator.timestep - 1) < 0.03,
        f"a falling cube says that a step is {dt * 1e3:.2f} ms, not {simulator.timestep * 1e3:g}",
    )
    began = perf_counter()
    steps += timed + bench.wait(0.5)
    speed = 0.5 / (perf_counter() - began)
    require(
        abs(simulator.time - steps * simulator.timestep) < 1e-6,
        f"{steps} callbacks came in {simulator.time:g} s; there must be one for each step",
    )
    return f"{1 / dt:.0f} steps a simulated second, at {speed:.1f} times real time"


def joint_tracking(bench: Bench) -> str:
    simulator = bench.simulator
    bench.reset()
    home = simulator.joints().position
    bench.wait(0.2)
    kept = simulator.joints()
    reading = kept.position.copy()
    count, stroke = len(simulator.arm.joints), simulator.arm.stroke
    drift, effort = np.abs(reading - home).max(), np.abs(kept.effort[:count]).max()
    require(drift < 0.005, f"the arm drifts {drift:.3f} rad from home")
    require(effort < 0.5, f"an empty hand at rest takes {effort:.1f} N m; it should take none")
    wanted = home + _offset(simulator.arm)
    simulator.set_targets(wanted)
    bench.wait(0.8)
    position = simulator.joints().position
    error = np.abs(position - wanted)[:count]
    gap = abs(stroke.opening(position[count:]) - stroke.opening(wanted[count:]))
    require(error.max() < 0.005, f"joint {error.argmax() + 1} is {error.max():.3f} rad off")
    require(gap < 0.002, f"the fingers are {gap * 1e3:.1f} mm off")
    require(np.array_equal(kept.position, reading), "a later reading overwrote an earlier one")
    return f"within {error.max() * 1e3:.2f} mrad and {gap * 1e3:.2f} mm"


def camera_geometry(bench: Bench) -> str:
    """Each layout differs from the last, so a picture from before the reset fails."""
    worst, names = 0.0, list(COLOURS)
    for seed in range(4):
        colours = [names[(3 * seed + n) % len(names)] for n in range(3)]
        objects = bench.objects(*zip((CUBE, CUBE, CYLINDER), colours, strict=True), seed=seed)
        bench.reset(objects)
        frame = bench.frame()
        require(is_sound(frame), "the picture is empty, or its parts differ in size")
        require(bench.simulator.take_frame() is None, "one request gave two pictures")
        count = np.count_nonzero(np.unique(frame.instances))
        require(count == 3, f"the masks show {count} objects, and there are 3")
        for placed in objects:
            top = np.add(placed.position, (0, 0, SIZES[placed.kind.size]))
            rows, columns, _ = project(frame, top[None])
            mask = frame.instances[rows, columns]
            require(mask.any(), "no mask is where an object stands. Is the picture an old one?")
            points = unproject(frame, *np.nonzero(frame.instances == mask[0]))
            face = points[points[:, 2] > np.quantile(points[:, 2], 0.95) - 0.002]
            worst = max(worst, float(np.linalg.norm(face.mean(axis=0) - top)))
        require(worst < 0.004, f"an object appears {worst * 1e3:.1f} mm from where it is")
        for placed, entity in zip(objects, bench.look(3), strict=True):
            truth = [placed.colour, placed.kind.shape, placed.kind.size]
            seen = [entity.attributes.get(name) for name in ("colour", "shape", "size")]
            require(seen == truth, f"{truth} is seen as {seen}")
    return (
        f"12 objects in {len(names)} colours named rightly, and placed within {worst * 1e3:.1f} mm"
    )


def contacts(bench: Bench) -> str:
    simulator = bench.simulator
    bench.reset(bench.objects((CYLINDER, "blue"), (CUBE, "red")))
    cube = bench.look(2)[1]
    _require_untouched(bench, "before the grasp")
    level = simulator.object_states().centres[1, 2]
    ended = bench.start(
        Intent("lift", cube.id), lambda: simulator.object_states().centres[1, 2] > level + 0.01
    )
    require(not ended, f"the cube was not lifted: {ended and ended[0].reason}")
    bench.wait(1.5)  # long enough for a body to fall asleep, and stop reporting
    touched = simulator.touched_objects()
    require(touched == {1}, f"the robot holds object 1, and is said to touch {sorted(touched)}")
    left, right = simulator.finger_forces()
    grip = min(np.linalg.norm(left), np.linalg.norm(right))
    force = simulator.arm.gripper.force
    require(0.5 < grip / force < 4, f"the fingers feel {grip:.1f} N, and should feel {force:.0f}")
    require(np.linalg.norm(left + right) < 0.2 * grip, "the fingers' forces are not opposed")
    bench.carry_on()
    bench.wait(0.2)
    _require_untouched(bench, "after letting go")
    return f"{grip:.1f} N on each finger in a grasp, and none before or after"


def reset(bench: Bench) -> str:
    simulator, objects = bench.simulator, bench.objects((CUBE, "red"), (CYLINDER, "blue"))

    def trial() -> Array:
        bench.reset(objects)
        require(simulator.time == 0, f"the time is {simulator.time:g} s after a reset")
        require(simulator.take_frame() is None, "a picture from before the reset was delivered")
        home = simulator.joints().position
        simulator.set_targets(home + _offset(simulator.arm))
        bench.wait(0.1)
        return np.concatenate(
            [home, simulator.joints().position, *simulator.object_states().centres]
        )

    first = trial()
    wanted = [np.add(placed.position, (0, 0, SIZES[placed.kind.size] / 2)) for placed in objects]
    error = np.abs(simulator.object_states().centres - wanted).max()
    require(error < 0.002, f"an object is {error * 1e3:.1f} mm from where it was put")
    bench.reset(bench.objects((CYLINDER, "green"), (CUBE, "pink"), (CUBE, "cyan"), seed=1))
    simulator.set_targets(simulator.joints().position - _offset(simulator.arm) / 2)
    bench.wait(0.05)
    simulator.request_frame()
    change = np.abs(trial() - first).max()
    require(change < 1e-4, f"the same episode differs by {change:.1g} after another one")
    return f"objects within {error * 1e3:.2f} mm, and the same episode again within {change:.1g}"


def stack(bench: Bench) -> str:
    """A cube starts on another, and someone moves it."""
    simulator, edge = bench.simulator, SIZES[CUBE.size]
    lower, upper = bench.objects((CUBE, "red"), (CUBE, "blue"))
    (x, y, z), worst = lower.position, 0.0
    bench.reset([lower, replace(upper, position=(x, y, z + edge), on_top_of=0)])
    for spot, what in (((x, y, z + edge), "a stacked"), (upper.position, "a displaced")):
        if spot is upper.position:
            simulator.displace(1, spot)
        bench.wait(0.3)
        error = np.abs(simulator.object_states().centres[1] - spot - (0, 0, edge / 2)).max()
        require(error < 0.002, f"{what} cube is {error * 1e3:.1f} mm from where it was put")
        worst = max(worst, error)
    return f"a cube stays within {worst * 1e3:.2f} mm, on another and when displaced"


def grasp(bench: Bench) -> str:
    (cube,) = bench.objects((CUBE, "red"))
    mass = min(0.8, round(0.7 * strength(bench.simulator.arm), 2))
    bench.reset([replace(cube, mass=mass)])
    place = (bench.bins or bench.places)[0]
    outcome = bench.do(Intent("move", bench.look(1)[0].id, place.name))
    bench.wait(0.3)
    centre = bench.simulator.object_states().centres[0]
    require(place.extent and place.extent.contains(centre), f"the cube is not in {place.name}")
    weight, truth = outcome.findings.get("weight"), weight_name(mass)
    require(weight == truth, f"{mass:g} kg felt {weight}, not {truth}: the joint efforts are wrong")
    return (
        f"{mass:g} kg weighed and carried to {place.name} in {bench.simulator.time:.1f} simulated s"
    )


def learning(bench: Bench) -> str:
    """The whole agent, told only to sort, must find which bin takes each of two colours."""
    require(bench.bins, "the scene has no bin, so there is nothing to learn")
    goals = {"red": bench.bins[0].name, "blue": bench.bins[-1].name}
    scenario = {
        "objects": [{"colour": colour} for colour in goals],
        "say": [{"who": "operator", "text": "Sort the blocks into the bins."}],
        "goal": [{"when": {"colour": colour}, "to": place} for colour, place in goals.items()],
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lesson.yaml"
        file.write_text(yaml.safe_dump(scenario))
        config = replace(
            bench.config, scenario=str(file), episodes=_LESSONS, out=f"{folder}/out", brain=None,
            brain_from=None, learn=True, resume=False, video=False, realtime=False,
        )  # fmt: skip
        plan = prepare(config, bench.scene)
        rows = headless.run(plan, progress=False, report=False, simulator=bench.simulator)
    scores = ", ".join(f"{row['score']:g}" for row in rows)
    # Among three bins, guessing gets five of the last six right once in 56 runs.
    require(sum(row["score"] for row in rows[-3:]) >= 2.5, f"it did not learn: scores {scores}")
    return f"scores {scores}"


def _offset(arm: ArmModel) -> Array:
    """A small turn of each joint, and the fingers half shut."""
    return np.append(_OFFSET[: len(arm.joints)], (arm.stroke.shut - arm.stroke.wide) / 2)


def _require_untouched(bench: Bench, when: str) -> None:
    force = np.abs(bench.simulator.finger_forces()).max()
    require(force < 0.1, f"the fingers feel {force:.1f} N {when}")
    require(not bench.simulator.touched_objects(), f"a touch is reported {when}")


CHECKS: dict[str, Callable[[Bench], str]] = {
    check.__name__.replace("_", " "): check
    for check in (
        step_rate,
        joint_tracking,
        camera_geometry,
        contacts,
        reset,
        stack,
        grasp,
        learning,
    )
}
