"""A body in its world, as a session drives it: with physics, without, or a user's own."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from aci_ext.errors import AciError
from aci_ext.interfaces.body import Body, Effect, Entity, Intent, Percept
from aci_ext.run.plan import Plan
from aci_ext.run.tap import Tap
from aci_ext.run.worlds import WorldRecipe
from aci_ext.seeding import stream
from aci_ext.world.goal_facts import GoalFacts
from aci_ext.world.outside.turns import TurnWorld
from aci_ext.world.puzzle.solver import is_plain
from aci_ext.world.referee import Referee, Verdict
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.script import Script
from aci_ext.world.simulator import Layout, Simulator
from aci_ext.world.stagehand import Stage, Stagehand
from aci_ext.world.timetable import SOON

if TYPE_CHECKING:
    from aci_ext.body.robot import RobotBody
    from aci_ext.world.abstract import AbstractWorld

OnSay = Callable[[str], None]
# They are handed any goal that needs a plan, as facts.
STEPWISE_RIVALS = ("random", "tabular", "linear", "bandit", "model")


class Arena(ABC):
    name: str
    body: Body
    time_limit: float

    @property
    @abstractmethod
    def time(self) -> float: ...

    @abstractmethod
    def begin(self, episode: int, life_episode: int) -> None: ...

    @abstractmethod
    def step(self) -> bool:
        """Called after each step of the world. True when a tick of the mind is due."""

    @abstractmethod
    def verdict(self) -> Verdict: ...

    @property
    def over(self) -> bool:
        return self.time >= self.time_limit - SOON

    @property
    def quiet(self) -> bool:
        """Nothing more will happen unless the agent acts."""
        return True

    def sense(self) -> Percept:
        return self.body.sense()

    def last_word(self) -> Percept | None:
        """One more percept after the episode's end, if the world owes the mind its score."""
        return None

    def belongs(self, entity: Entity) -> str | None:
        """Where the referee wants that thing. It is for the trace, and never for the mind."""
        return None

    def act(self, intent: Intent) -> None:
        self.body.act(intent)

    def drive(self, on_step: Callable[[], bool]) -> None:
        while on_step():
            pass


class _ScenarioArena(Arena):
    """A scenario's episodes, judged by the referee."""

    def __init__(self, plan: Plan, on_say: OnSay) -> None:
        self._plan = plan
        self._script = Script(plan.scene.places, on_say)
        self._guarded = "safety" not in plan.config.disable

    @abstractmethod
    def _lay_out(self, layout: Layout) -> Stage: ...

    def begin(self, episode: int, life_episode: int) -> None:
        drawn = draw_episode(self._plan.scenario, self._plan.config.seed, episode, life_episode)
        self.time_limit = drawn.phase.time_limit
        self._script.begin(drawn)
        self.drawn, stage = drawn, self._lay_out(drawn.layout)
        self.referee = Referee(drawn, self._plan.scene, stage)
        self.stagehand = Stagehand(drawn, self._plan.scene, stage, self.referee)
        rival = self._plan.config.agent in STEPWISE_RIVALS and not is_plain(drawn, self._plan.scene)
        self._goal = GoalFacts(drawn, self.referee) if drawn.phase.goal_as_facts or rival else None

    @property
    def quiet(self) -> bool:
        return self._script.exhausted and self.referee.settled and self.stagehand.calm(self.time)

    def sense(self) -> Percept:
        self.referee.observe(self.time)
        self.stagehand.advance(self.time)
        self._script.advance(self.time, self.referee)
        percept = self.body.sense()
        if self.drawn.phase.seek_reward:
            percept = replace(percept, seek_reward=True)
        return self._goal.added_to(percept) if self._goal else percept

    def last_word(self) -> Percept | None:
        if not self.drawn.phase.score_at_end:
            return None
        percept, score = self.sense(), self.referee.score
        return replace(percept, reward=score, cues=replace(percept.cues, score=score))

    def belongs(self, entity: Entity) -> str | None:
        return self.referee.belongs(entity.position) if entity.position else None

    def verdict(self) -> Verdict:
        return self.referee.verdict()


class AbstractArena(_ScenarioArena):
    name = "abstract"
    body: "AbstractWorld"

    def __init__(self, plan: Plan, on_say: OnSay) -> None:
        from aci_ext.world.abstract import AbstractWorld  # needs USD; a user's own world does not

        super().__init__(plan, on_say)
        tick = 1 / plan.config.tick_hz
        scene, max_load = plan.scene, plan.config.body.max_load
        self.body = AbstractWorld(self._script, tick, scene, max_load, guarded=self._guarded)

    @property
    def time(self) -> float:
        return self.body.time

    def _lay_out(self, layout: Layout) -> Stage:
        self.body.reset(layout)
        self._started = False
        return self.body

    def step(self) -> bool:
        if self._started:
            due = (self._script.next_at, self.stagehand.next_at, self.time_limit)
            self.body.advance(until=min(time for time in due if time is not None))
        self._started = True
        return True


class PhysicsArena(_ScenarioArena):
    body: "RobotBody"

    def __init__(self, plan: Plan, on_say: OnSay, simulator: Simulator) -> None:
        from aci_ext.body.robot import RobotBody
        from aci_ext.world.optics.camera import FlawedCamera

        super().__init__(plan, on_say)
        self.simulator = simulator
        self.name = simulator.name
        # Of its class, since a user's wrapper may pass on any name and still count on every step.
        self._call_back_after = getattr(type(simulator), "call_back_after", None)
        self._camera = FlawedCamera(simulator, plan.config.optics)
        seeing: Any = simulator if plan.config.optics.perfect else self._camera
        self.tap = Tap(seeing)
        robot: Any = self.tap
        self.body = RobotBody(plan.config.body, robot, self._script, guarded=self._guarded)

    def begin(self, episode: int, life_episode: int) -> None:
        self._camera.begin(stream(self._plan.config.seed, life_episode, "optics"))
        self.tap.begin()
        super().begin(episode, life_episode)

    @property
    def time(self) -> float:
        return self.simulator.time

    def _lay_out(self, layout: Layout) -> Stage:
        config, timestep = self._plan.config, self.simulator.timestep
        self.simulator.reset(layout)
        self.body.reset()
        self._lit: list[str] = []
        self.simulator.show_signals(self._lit)
        self._steps = -1  # so that the first step has both a tick and a control update
        self._control_every = max(1, round(1 / (config.body.control_hz * timestep)))
        self._tick_every = max(1, round(1 / (config.tick_hz * timestep)))
        self._last_step = max(0, math.ceil(self.time_limit / timestep - SOON) - 1)
        return self.simulator

    def step(self) -> bool:
        steps = self._steps + 1
        if self.referee.forbidden:
            self.referee.watch_touches(self.simulator.time)
        elif self._call_back_after:  # no touch counts, so nothing happens between control steps
            steps = round(self.simulator.time / self.simulator.timestep) - 1
            control, tick = self._control_every, self._tick_every
            due = min(control - steps % control, tick - steps % tick, self._last_step - steps)
            self._call_back_after(self.simulator, max(due, 1))
        self._steps = steps
        if steps % self._control_every == 0:
            self.body.control()
            self.referee.watch_zones(self.simulator.time)
        return steps % self._tick_every == 0 or steps == self._last_step

    @property
    def over(self) -> bool:
        return self._steps >= self._last_step

    def sense(self) -> Percept:
        percept = super().sense()
        lit = [signal.place for signal in self._script.signals]
        if lit != self._lit:
            self._lit = lit
            self.simulator.show_signals(lit)
        return percept

    def drive(self, on_step: Callable[[], bool]) -> None:
        self.simulator.run(on_step)


class OwnArena(Arena):
    """A user's `World`, which is its own body and its own referee."""

    def __init__(self, plan: Plan, on_say: OnSay) -> None:
        assert isinstance(plan.task, WorldRecipe)
        self.body = self._world = plan.task.build()
        self.name = plan.name
        self.time_limit = getattr(self._world, "time_limit", 60.0)
        self._config = plan.config
        self._on_say = on_say

    @property
    def time(self) -> float:
        return max(self._steps, 0) / self._config.tick_hz

    def begin(self, episode: int, life_episode: int) -> None:
        self._world.reset(stream(self._config.seed, life_episode, "world"))
        self._steps, self._going = -1, True

    def step(self) -> bool:
        self._steps += 1
        if self._steps:
            self._going = self._world.step(1 / self._config.tick_hz)
        return True

    @property
    def over(self) -> bool:
        return not self._going or super().over

    def act(self, intent: Intent) -> None:
        if any(s.name == intent.skill and s.effect is Effect.SPEAK for s in self.body.skills):
            self._on_say(intent.text)
        super().act(intent)

    def verdict(self) -> Verdict:
        score = float(self._world.score())
        if not 0 <= score <= 1:
            raise AciError(f"{self.name}.score() gave {score}; it must be from 0 to 1.")
        return Verdict(score)


class OutsideArena(OwnArena):
    """PDDL or Gymnasium. The world waits for the agent, so its limit is a number of ticks."""

    _world: TurnWorld

    def __init__(self, plan: Plan, on_say: OnSay) -> None:
        super().__init__(plan, on_say)
        self.name = plan.config.sim
        self.time_limit = self._world.max_ticks / plan.config.tick_hz

    def begin(self, episode: int, life_episode: int) -> None:
        self._world.reset(stream(self._config.seed, life_episode, "world"), episode)
        self._steps, self._going = -1, not self._world.ended

    def close(self) -> None:
        self._world.close()
