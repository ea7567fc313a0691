"""An arm at its table with no mind, for studies and tests of the body alone."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.robot import RobotBody
from aci_ext.config import compose
from aci_ext.interfaces.appearance import COLOURS, SHAPES, SIZES
from aci_ext.interfaces.body import Cues, Entity, Intent, Outcome, Place, Rules
from aci_ext.interfaces.geometry import Box
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.optics.camera import FlawedCamera
from aci_ext.world.optics.config import OpticsConfig
from aci_ext.world.referee import HEAP
from aci_ext.world.scenario.spacing import scatter
from aci_ext.world.scene.files import resolve_scene
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.reader import read_scene
from aci_ext.world.simulator import Layout, ObjectKind, Placement, Pool, Simulator

KINDS = tuple(ObjectKind(shape, size) for shape in SHAPES for size in SIZES)
MOST_OBJECTS = 6
POOL = dict.fromkeys(KINDS, MOST_OBJECTS)
_LONGEST = 40.0  # simulated seconds for one skill


@dataclass
class Quiet:
    """Surroundings in which nobody but the robot speaks."""

    places: tuple[Place, ...]
    rules: Rules = Rules()
    said: list[str] = field(default_factory=list)

    def listen(self) -> Cues:
        return Cues()

    def say(self, text: str) -> None:
        self.said.append(text)


class Rig:
    """Runs one intent at a time, and records what the robot really touched and entered."""

    def __init__(
        self,
        config: BodyConfig,
        scene: SceneInfo,
        simulator: Simulator,
        *,
        guarded: bool = True,
        optics: OpticsConfig | None = None,
    ) -> None:
        self.scene, self.simulator = scene, simulator
        self.surroundings = Quiet(scene.places)
        self._camera = FlawedCamera(simulator, optics) if optics and not optics.perfect else None
        self._rng = np.random.default_rng(0)
        robot: Any = self._camera or simulator
        self.body = RobotBody(config, robot, self.surroundings, guarded=guarded)
        self._control_every = round(1 / (config.control_hz * simulator.timestep))

    def begin(
        self,
        objects: Sequence[Placement],
        rules: Rules = Rules(),  # noqa: B008 - it is frozen
        paint: Mapping[str, str] | None = None,
        locked: Collection[str] = (),
    ) -> None:
        self.surroundings.rules = rules
        self.simulator.reset(Layout(tuple(objects), paint or {}, frozenset(locked)))
        if self._camera:
            self._camera.begin(self._rng)
        self.body.reset()
        self.starts = self.simulator.object_states().centres
        self.touched: set[int] = set()
        self.trespassed = False
        self._steps = 0

    def do(self, intent: Intent, until: Callable[[], bool] = lambda: False) -> list[Outcome]:
        """Start a skill, and run until it ends or `until` is true at a control step."""
        self.body.act(intent)
        return self.carry_on(until)

    def wait(self, seconds: float) -> None:
        end = self.simulator.time + seconds
        while self.simulator.time < end:
            self.carry_on()

    def carry_on(self, until: Callable[[], bool] = lambda: False) -> list[Outcome]:
        outcomes: list[Outcome] = []
        deadline = self.simulator.time + _LONGEST

        def on_step() -> bool:
            self._steps += 1
            self.touched |= self.simulator.touched_objects()
            if self._steps % self._control_every:
                return True
            self.body.control()
            self._watch_zones()
            percept = self.body.sense()
            outcomes.extend(percept.outcomes)
            return percept.busy and not until() and self.simulator.time < deadline

        self.simulator.run(on_step)
        return outcomes

    def entity(self, index: int) -> Entity:
        """The entity nearest to the layout's object `index`."""
        centre = self.simulator.object_states().centres[index]
        entities = self.body.sense().entities
        return min(entities, key=lambda entity: math.dist(entity.position or centre, centre))

    def place_of(self, index: int) -> str | None:
        """Where the layout's object `index` really is."""
        x, y, z = self.simulator.object_states().centres[index]
        boxes = ((place.name, place.extent) for place in self.scene.places if place.extent)
        for name, box in boxes:
            ceiling = box.high[2] + max(HEAP, self.starts[index, 2] - self.scene.spawn_area.low[2])
            if box.low[2] <= z <= ceiling and box.contains((x, y, box.low[2])):
                return name
        return None

    def snatch(self, index: int, x: float, y: float) -> None:
        """Put the layout's object `index` elsewhere on the table, behind the body's back."""
        assert isinstance(self.simulator, MujocoSimulator)
        joint = self.simulator.data.joint(f"object_{index}")
        joint.qpos[:], joint.qvel[:] = (x, y, self.starts[index, 2], 1, 0, 0, 0), 0

    def extent(self, name: str) -> Box:
        return next(p.extent for p in self.scene.places if p.name == name and p.extent)

    def random_objects(
        self, count: int, rng: np.random.Generator, zones: Sequence[Box] = ()
    ) -> list[Placement]:
        """Of any kind and colour, put down as a scenario would put them."""
        kinds = [KINDS[n] for n in rng.integers(len(KINDS), size=count)]
        level = self.scene.spawn_area.low[2]
        return [
            Placement(kind, (x, y, level), rng.uniform(0, math.tau), colour, None, None)
            for kind, (x, y), colour in zip(
                kinds,
                scatter(kinds, self.scene, zones, rng),
                rng.choice(list(COLOURS), count).tolist(),
                strict=True,
            )
        ]

    def _watch_zones(self) -> None:
        if zones := self.surroundings.rules.keep_out:
            carried = self.simulator.object_states().centres[list(self.simulator.touched_objects())]
            points = np.vstack([self.simulator.robot_points(), carried])
            for zone in zones:
                self.trespassed |= bool(((points > zone.low) & (points < zone.high)).all(1).any())


def mujoco_rig(*overrides: str, scene_name: str = "tabletop", pool: Pool = POOL) -> Rig:
    """A scene in MuJoCo, under the shipped config and these overrides."""
    config = compose(overrides)
    scene = read_scene(resolve_scene(scene_name, Path.cwd()), config.stage, config.robot_choice)
    simulator = MujocoSimulator(scene, pool)
    return Rig(
        config.body, scene, simulator, guarded="safety" not in config.disable, optics=config.optics
    )
