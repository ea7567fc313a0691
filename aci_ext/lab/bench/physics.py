"""A whole run with the shipped defaults, against its own joint targets replayed in bare MuJoCo."""

import copy
from collections.abc import Callable
from typing import Any

import mujoco
import numpy as np

from aci_ext.errors import AciError
from aci_ext.interfaces.geometry import Array
from aci_ext.lab.bench.job import Figures, Job
from aci_ext.lab.bench.timed import live_episode
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.simulator import Layout


class _Recorder(MujocoSimulator):
    def reset(self, layout: Layout) -> None:
        super().reset(layout)
        self._start = copy.copy(self.data)
        self._controls: list[tuple[float, Array]] = []

    def set_targets(self, positions: Array) -> None:
        super().set_targets(positions)
        self._controls.append((self.time, self.data.ctrl.copy()))

    def replay(self, timer: Callable[[], float]) -> float:
        """Seconds that this episode takes with nothing but MuJoCo's steps."""
        model, data = self.model, self._start
        times = [0.0, *(time for time, _ in self._controls), self.time]
        steps = np.diff(np.round(np.array(times) / self.timestep).astype(int)).tolist()
        controls: list[Any] = [data.ctrl.copy(), *(control for _, control in self._controls)]
        began = timer()
        for control, count in zip(controls, steps, strict=True):
            data.ctrl[:] = control
            if count:
                mujoco.mj_step(model, data, count)
        seconds = timer() - began
        if not np.allclose(data.qpos, self.data.qpos, rtol=0, atol=1e-6):
            raise AciError("The bare replay did not end where the run did, so it is no yardstick.")
        return seconds


def measure(job: Job) -> Figures:
    timer = job.config.timer
    plan = prepare(job.run_config("physics"))
    simulator = _Recorder(plan.scene, plan.pool)
    session = Session(plan, simulator)
    living = bare = 0.0
    while session.episodes_left:  # by turns, so that a change in the machine's speed hits both
        began = timer()
        live_episode(session)
        living += timer() - began
        bare += simulator.replay(timer)
    began = timer()
    session.close()
    closing = timer() - began
    simulator.close()
    return {
        "speed_vs_bare_physics": bare / (living + closing),
        "physics": {
            "scenario": plan.name,
            "episodes": plan.episodes,
            "tick_hz": plan.config.tick_hz,
            "simulated_s": sum(row["sim_seconds"] for row in session.rows),
            "bare_s": bare,
            "episodes_s": living,
            "report_s": closing,
        },
    }
