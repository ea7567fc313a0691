"""Tries a scenario's scene and objects in MuJoCo, and says what would go wrong in a run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.body.skills.surface_grasps import surface_grasps
from aci_ext.body.vision.objects import DepthVision
from aci_ext.body.vision.tracking import Thing
from aci_ext.checks.mechanisms import faults_of_parts
from aci_ext.checks.stance import better_base, reach_range
from aci_ext.checks.survey import SPAWN_AREA, Region, handle_of, shows_inside, survey
from aci_ext.generators import finish
from aci_ext.interfaces.appearance import SIZES
from aci_ext.interfaces.handling import DRAWER
from aci_ext.interfaces.robot import Frame
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.model import Scenario
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, Placement

_TOLERATED = 0.1  # the share of the spawn area that may be out of reach, or of sight
_FEWEST_PIXELS = 12  # across a small object, to tell a cube from a cylinder
_SETTLING = 0.6  # seconds
_PLAY = 0.004  # metres between the open fingers and an object
_DRIFT = 0.01  # metres, or radians


@dataclass(frozen=True)
class Finding:
    text: str
    serious: bool = False  # the task cannot be done as it is written


@dataclass(frozen=True)
class Checkup:
    regions: list[Region]
    findings: list[Finding]
    photograph: np.ndarray  # of the first episode
    frame: Frame


def check(scenario: Scenario, seed: int) -> Checkup:
    layout = draw_episode(scenario, seed, episode=1, life_episode=1).layout
    simulator = MujocoSimulator(scenario.scene, scenario.pool)
    for place in scenario.scene.places:
        if DRAWER in place.types:
            simulator.put_part(place.name, 1)
    regions = survey(scenario.scene, simulator.view.camera, _look(simulator))
    findings = [Finding(text) for text in (*scenario.warnings, *simulator.warnings)]
    findings += _of_regions(regions, scenario)
    findings += _of_sizes(scenario)
    findings += _of_home(simulator)
    findings += _of_parts(simulator, scenario.scene)
    if layout.objects:
        findings += _of_objects(simulator, scenario, layout.objects[0])
    simulator.reset(layout)
    return Checkup(regions, findings, simulator.photograph(640, 480), _look(simulator))


def _look(simulator: MujocoSimulator) -> Frame:
    simulator.request_frame()
    while (frame := simulator.take_frame()) is None:
        pass
    return frame


def _of_regions(regions: list[Region], scenario: Scenario) -> Iterator[Finding]:
    needed = {SPAWN_AREA}
    for phase in scenario.phases:
        needed |= {place for rule in phase.goal for place in rule.to if place}
        needed |= {signal.place for signal in phase.signals}
        needed |= {place for group in phase.objects for place in group.inside if place}
        for lock in phase.locks:
            needed |= {lock.load} if lock.load else set()
            needed |= set(lock.press) if isinstance(lock.press, tuple) else set()
    needed |= set(map(handle_of, needed))
    span = reach_range(scenario.scene)
    nearer = f"Keep it {span[0]:.2f} to {span[1]:.2f} m from the base, and clear." if span else ""
    for region in regions:
        spawns = region.name == SPAWN_AREA
        for flags, fault, mend in (
            (region.reachable, "out of reach", nearer or "Stand the arm on the table."),
            (region.visible, "out of sight", "Move the camera, or what blocks its view."),
        ):
            share = 1 - float(flags.mean())
            if share > 0:
                part = "all" if share == 1 else f"{min(max(share, 0.01), 0.99):.0%}"
                useless = flags is region.reachable and region.name in needed and not region.usable
                serious = share > _TOLERATED if spawns else useless
                yield Finding(f"{part} of {region.name} is {fault}. {mend}", serious)
        if spawns and region.visible.any() and region.pixels < _FEWEST_PIXELS:
            yield Finding(
                f"a small object is as little as {region.pixels:.0f} pixels wide, and its shape "
                f"needs {_FEWEST_PIXELS}. Bring the camera nearer, or raise its focalLength."
            )
    wanted = [region for region in regions if region.name in needed]
    if not all(region.reachable.all() for region in wanted):
        yield from _of_stance(scenario, wanted)


def _of_stance(scenario: Scenario, wanted: list[Region]) -> Iterator[Finding]:
    if stand := better_base(scenario.scene, wanted):
        x, y, yaw = stand
        yield Finding(f"the arm would reach more with 'robot_base=[{x:g},{y:g},{yaw:g}]'.")


def _of_sizes(scenario: Scenario) -> Iterator[Finding]:
    gripper = scenario.scene.robot.arm.gripper
    edges = {kind.edge or SIZES[kind.size] for kind in scenario.pool if not kind.usd}
    if misfits := [e for e in edges if not gripper.min_opening < e < gripper.max_opening - _PLAY]:
        yield Finding(
            f"an object is {max(misfits) * 1e3:.0f} mm wide, which does not fit the hand.",
            serious=len(misfits) == len(edges),
        )


def _of_home(simulator: MujocoSimulator) -> Iterator[Finding]:
    simulator.reset(Layout(()))
    home = simulator.joints().position
    simulator.run(lambda: simulator.time < _SETTLING)
    if np.abs(simulator.joints().position - home).max() > _DRIFT:
        yield Finding(
            "the arm does not stay at its home pose. Something is in its way, or its drives are "
            "too weak for its weight (physxRigidBody:disableGravity takes that off them).",
            serious=True,
        )


def _of_parts(simulator: MujocoSimulator, scene: SceneInfo) -> Iterator[Finding]:
    if not scene.parts:
        return
    yield from (Finding(fault, serious=True) for fault in faults_of_parts(simulator, scene))
    lockable = {name for name, part in scene.parts.items() if part.mechanism.kind != "button"}
    simulator.reset(Layout((), locked=frozenset(lockable)))
    shut, camera = _look(simulator), simulator.view.camera
    for place in scene.places:
        if place.mechanism and place.mechanism.swept.overlaps(scene.spawn_area):
            yield Finding(f"the moving part of {place.name} crosses the spawn area. Part them.")
        if DRAWER in place.types and place.mechanism and max(map(abs, place.mechanism.axis)) < 0.99:
            yield Finding(f"{place.name} slides along neither X nor Y, as the skills need it to.")
        if place.name in lockable and place.extent and shows_inside(place.extent, camera, shut):
            yield Finding(f"the camera can see into {place.name} while it is shut. Cover it.")


def _of_objects(
    simulator: MujocoSimulator, scenario: Scenario, spot: Placement
) -> Iterator[Finding]:
    for kind in (kind for kind in scenario.pool if kind.usd):
        simulator.reset(Layout((replace(spot, kind=kind, edge=None),)))
        gripper = simulator.arm.gripper
        for seen in DepthVision().see(_look(simulator)):
            if not finish(surface_grasps(Thing.of("", seen), gripper, np.empty((0, 4)))):
                yield Finding(
                    f"the {kind.label} is {200 * min(seen.bounds.half[:2]):.0f} cm across, and the "
                    "camera shows no part of it that the hand can hold from above. The hand opens "
                    f"{gripper.max_opening * 100:.1f} cm."
                )
        start = simulator.object_states().centres
        simulator.run(lambda: simulator.time < 2 * _SETTLING)
        if np.linalg.norm(simulator.object_states().centres - start) > _DRIFT:
            yield Finding(
                f"the {kind.label} tips or rolls when it is put down. Author it as it rests, "
                "with the file's up axis up."
            )
