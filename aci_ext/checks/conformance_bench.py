"""A simulator and the arm's body in it, with no mind, for the conformance checks."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from aci_ext.body.robot import RobotBody
from aci_ext.config import Config
from aci_ext.errors import AciError
from aci_ext.interfaces.body import Cues, Entity, Intent, Outcome, Rules, Status
from aci_ext.interfaces.robot import Frame
from aci_ext.world.scenario.spacing import scatter
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, ObjectKind, Placement, Simulator

CUBE, CYLINDER = ObjectKind("cube", "small"), ObjectKind("cylinder", "large")
POOL = {CUBE: 2, CYLINDER: 1}
_LONGEST_SKILL = 30.0  # simulated seconds
_LONGEST_EXPOSURE = 1.0


class Nonconforming(AciError):
    """The simulator does not do what its interface says."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Nonconforming(otherwise)


class Bench:
    """It is also the body's Surroundings, in which nobody speaks."""

    rules = Rules()

    def __init__(self, config: Config, scene: SceneInfo, simulator: Simulator) -> None:
        self.config, self.scene, self.simulator = config, scene, simulator
        self.places = scene.places
        self.bins = [place for place in scene.places if place.final]
        self._body = RobotBody(config.body, simulator, self, guarded=True)

    def listen(self) -> Cues:
        return Cues()

    def say(self, text: str) -> None:
        pass

    def objects(self, *looks: tuple[ObjectKind, str], seed: int = 0) -> list[Placement]:
        """Each kind in its colour, put down as a scenario would put it."""
        rng, level = np.random.default_rng(seed), self.scene.spawn_area.low[2]
        spots = scatter([kind for kind, _ in looks], self.scene, (), rng)
        return [
            Placement(kind, (x, y, level), rng.uniform(0, math.tau), colour, None, None)
            for (kind, colour), (x, y) in zip(looks, spots, strict=True)
        ]

    def reset(self, objects: Sequence[Placement] = (), locked: Sequence[str] = ()) -> None:
        self.simulator.reset(Layout(tuple(objects), locked=frozenset(locked)))
        self._body.reset()

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> int:
        """Step, with the targets as they are. Returns how many callbacks came."""
        steps, calls = round(seconds / self.simulator.timestep), 0

        def on_step() -> bool:
            nonlocal calls
            calls += 1
            return not until() and calls < steps

        self.simulator.run(on_step)
        return calls

    def frame(self) -> Frame:
        frames: list[Frame | None] = []

        def taken() -> bool:
            frames.append(self.simulator.take_frame())
            return frames[-1] is not None

        self.simulator.request_frame()
        self.wait(_LONGEST_EXPOSURE, taken)
        if frames[-1] is None:
            raise Nonconforming(f"no picture came within {_LONGEST_EXPOSURE:g} simulated s")
        return frames[-1]

    def start(self, intent: Intent, until: Callable[[], bool]) -> list[Outcome]:
        """Run a skill until it ends, or `until` is true at a control step."""
        self._body.act(intent)
        return self.carry_on(until)

    def carry_on(self, until: Callable[[], bool] = lambda: False) -> list[Outcome]:
        outcomes: list[Outcome] = []
        every = max(1, round(1 / (self.config.body.control_hz * self.simulator.timestep)))

        def ended() -> bool:
            if round(self.simulator.time / self.simulator.timestep) % every:
                return False
            self._body.control()
            outcomes.extend(self._body.sense().outcomes)
            return bool(outcomes) or until()

        self.wait(_LONGEST_SKILL, ended)
        return outcomes

    def do(self, intent: Intent) -> Outcome:
        outcomes = self.start(intent, lambda: False)
        require(outcomes, f"'{intent.skill}' did not end within {_LONGEST_SKILL:g} simulated s")
        outcome = outcomes[0]
        require(outcome.status is Status.DONE, f"'{intent.skill}' failed: {outcome.reason}")
        return outcome

    def look(self, count: int) -> list[Entity]:
        """What the body sees of the layout's objects, in the layout's order."""
        self.do(Intent("look"))
        seen = self._body.sense().entities
        require(len(seen) == count, f"the body sees {len(seen)} objects, and there are {count}")
        return [
            min(seen, key=lambda entity: math.dist(entity.position or centre, centre))
            for centre in self.simulator.object_states().centres
        ]
