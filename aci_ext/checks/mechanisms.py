"""Works each lid, drawer and button of a scene in MuJoCo, and says which would fail in a run."""

from collections.abc import Iterator

import numpy as np

from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.parts import Part
from aci_ext.world.simulator import Layout

_SECONDS = 2.0  # for a part to make its way
_NEAR = 0.05  # of the travel
_HARDEST = 20.0  # newtons, to press a button
_IN_ITS_WAY = "Something is in its way, or its drive is too weak for its mass."


def faults_of_parts(simulator: MujocoSimulator, scene: SceneInfo) -> Iterator[str]:
    for name, part in scene.parts.items():
        trial = {"lid": _of_lid, "drawer": _of_drawer, "button": _of_button}[part.mechanism.kind]
        simulator.reset(Layout(()))
        for fault in trial(simulator, name, part):
            yield f"the {part.mechanism.kind} {part.body} {fault}"


def _of_lid(simulator: MujocoSimulator, name: str, part: Part) -> Iterator[str]:
    for locked, end, verb in ((frozenset({name}), 0, "shut"), (frozenset(), 1, "open")):
        simulator.lock(locked)
        if abs((share := _after_a_while(simulator, name)) - end) > _NEAR:
            yield f"does not {verb}: it stops {share:.0%} open. {_IN_ITS_WAY}"


def _of_drawer(simulator: MujocoSimulator, name: str, part: Part) -> Iterator[str]:
    handle, gripper = part.mechanism.part, simulator.arm.gripper
    if (width := np.subtract(handle.high, handle.low)[:2].min()) > gripper.max_opening:
        yield f"has a handle {width * 1e3:.0f} mm wide, which does not fit the hand."
    for share in (0, 1):
        simulator.put_part(name, share)
        if abs(_after_a_while(simulator, name) - share) > _NEAR:
            yield "does not stay where it is left. Make it level, and clear of other colliders."
            return
    simulator.shut(name)
    if (left := _after_a_while(simulator, name)) > _NEAR:
        yield f"jams {left:.0%} open. Leave a gap of 2 mm between it and other colliders."


def _of_button(simulator: MujocoSimulator, name: str, part: Part) -> Iterator[str]:
    force = min(part.drive.stiffness * abs(part.stroke - part.drive.target), part.drive.max_force)
    if force > _HARDEST:
        yield f"takes {force:.0f} N to press. Lower its stiffness, to {_HARDEST:.0f} N at the most."
    simulator.put_part(name, 1)
    if (share := _after_a_while(simulator, name)) > 4 * _NEAR:
        yield f"does not spring back: it stays {share:.0%} down. {_IN_ITS_WAY}"


def _after_a_while(simulator: MujocoSimulator, name: str) -> float:
    end = simulator.time + _SECONDS
    simulator.run(lambda: simulator.time < end)
    return simulator.travel()[name]
