"""The self-modelling layer: it measures the self, predicts it, and steadies it."""

from collections import deque
from collections.abc import Sequence
from math import inf, sqrt

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import Context, State
from aci_ext.mind.cycle.scheduler import Scheduler
from aci_ext.mind.self_model.calibration import Calibration
from aci_ext.mind.self_model.clocks import Clocks, Phase
from aci_ext.mind.self_model.config import SelfModelConfig
from aci_ext.mind.self_model.facets import FACETS
from aci_ext.mind.self_model.forecaster import DriftForecaster, Excursions
from aci_ext.mind.self_model.predictor import Predictor
from aci_ext.mind.self_model.saved import Saved
from aci_ext.mind.self_model.simulation import VALUES, SelfSimulator, expected_reward, role_index
from aci_ext.mind.self_model.stability import LyapunovMonitor
from aci_ext.mind.thought import Candidate

_MEAN = np.full(len(FACETS), 1.0 / len(FACETS))
_STILL = np.zeros(len(FACETS))
_GOAL_LOAD = FACETS.index("goal_load")
_ROLLOUT_TICKS = 3
_WAKING_TICKS = 2
_SETTLING_TICKS = 3
_JOLT = 0.03  # a displacement in one tick that means that something happened


class SelfModel:
    """Switched off, it still measures: its prediction is "next state = this state"."""

    def __init__(self, config: SelfModelConfig, context: Context) -> None:
        self._config, self._context = config, context
        self._on = context.enabled("self_model")
        self._predictor = Predictor(config.predictor_rate, config.retention)
        self._forecaster = DriftForecaster(config.drift_ticks, config.retention)
        self._simulator = SelfSimulator(config.drift_ticks)
        self._calibration = Calibration(config.calibration)
        self._clocks = Clocks(config.life_episodes)
        self._parts: dict[str, Saved] = {
            "predictor": self._predictor,
            "forecaster": self._forecaster,
            "simulator": self._simulator,
            "calibration": self._calibration,
            "clocks": self._clocks,
        }

    def wake(self, state: Array) -> None:
        config = self._config
        if self._on:
            self._predictor.wake(state)
            self._forecaster.wake()
            self._calibration.wake()
            self._clocks.wake()
        else:  # measure with a scratch copy, and leave the saved one as it is
            self._calibration = Calibration(config.calibration)
        self.monitor = LyapunovMonitor(config.stability)
        self._history = deque([state] * config.drift_ticks, maxlen=config.drift_ticks)
        self._change = self._foreseen = _STILL
        self._large_errors, self._large_drifts = Excursions(1.0), Excursions(2.0)
        self._ticks = self._predictor_due = self._settled = 0
        self._alignment = self._expected_reward = self.steadying = 0.0
        self._phase = Phase.WAKING
        if self._on:
            self._predict(state)

    @property
    def stabilising(self) -> bool:
        return self._on and self.monitor.mitigating > 0

    @property
    def outlook(self) -> float:
        return self._clocks.outlook if self._on else 0.0

    @property
    def habit_trust(self) -> float:
        return self._clocks.habit_trust if self._on else 1.0

    def observe(self, state: Array, busy: bool, scheduler: Scheduler) -> dict[str, float]:
        """Score the last prediction against `state`, make the next, and return the metrics."""
        self._ticks += 1
        change, moved = state - self._history[-1], state - self._history[0]
        self._history.append(state)
        self._change = change
        error = change - self._foreseen
        drift = sqrt(moved.dot(moved)) / self._config.drift_ticks
        self_error = float(np.abs(error).dot(_MEAN))
        self._error = error
        calibration, gaussian = self._calibration.observe(error, self._phase)
        forecast = drift
        if self._on:
            forecast = self._look_ahead(state, drift, busy)
            self._request_learning(self_error, drift, scheduler)
            self._context.work["self_model"] += 1
        return {
            "drift": drift,
            "drift_forecast": forecast,
            "steadying": self.steadying,
            "spe": self_error,
            "spe_naive": float(np.abs(change).dot(_MEAN)),
            "calibration_loss": calibration,
            "calibration_nll": gaussian,
            "calibration_kl": self._calibration.divergence,
            "alignment": self._alignment,
        }

    def standardised_errors(self) -> list[float]:
        """The last prediction's errors, each over the deviation that was predicted for it."""
        return list((self._error / np.sqrt(self._calibration.predicted)).round(2).tolist())

    def appraise(self, candidates: Sequence[Candidate], coherence: float, caution: float) -> None:
        """Set each one's `identity` term and drift risk. `caution` scales the cost of drift."""
        if not self._on:
            for candidate in candidates:
                candidate.terms["identity"] = candidate.drift_risk = 0.0
            return
        config, state = self._config, self._history[-1]
        course = self._predictor.roll_out(state, self._change, _ROLLOUT_TICKS) - state
        drift_cost = config.drift_weight * caution * (2.0 if self.stabilising else 1.0)
        for candidate in candidates:
            impact = self._simulator.impact(candidate, coherence, course)
            candidate.drift_risk = impact.drift_risk
            candidate.terms["identity"] = (
                config.coherence_weight * impact.coherence_change
                + config.alignment_weight * impact.alignment
                - drift_cost * impact.drift_risk
            )

    def begin_action(self, chosen: Candidate) -> None:
        self._alignment = self._simulator.alignment(chosen)
        self._expected_reward = expected_reward(chosen)
        if self._on:
            self._simulator.adopt(chosen)
            self._clocks.begin_action(role_index(chosen))

    def end_action(self, candidate: Candidate, reward: float) -> None:
        if self._on:
            self._simulator.watch(candidate, reward, self._history[-1], self._ticks)
            self._clocks.end_action(role_index(candidate), reward, candidate.role == "deliver")

    def sleep(self, *, nap: bool) -> None:
        if self._on:
            self._simulator.settle(self._history[-1], inf)
            self._predictor.sleep()
            self._forecaster.sleep()
            self._calibration.sleep()
            if not nap:
                self._clocks.end_episode()

    def describe(self) -> dict[str, object]:
        values = self._simulator.values.round(3).tolist()
        return {
            "values": dict(zip(VALUES, values, strict=True)),
            "expected_reward": round(self._clocks.life_reward, 3),
            "outlook": round(self._clocks.outlook, 3),
        }

    def state(self) -> State:
        return {name: part.state() for name, part in self._parts.items()}

    def restore(self, state: State) -> None:
        for name, part in self._parts.items():
            part.restore(state[name])

    def _look_ahead(self, state: Array, drift: float, busy: bool) -> float:
        """Predict the next state, forecast the drift, and set the steadying from that."""
        config, change = self._config, self._change
        self._predictor.observe(self._embedding, change)
        self._simulator.settle(state, self._ticks)
        self._clocks.tick(drift)
        speed = sqrt(change.dot(change))
        if speed > _JOLT:
            self._settled = self._ticks + _SETTLING_TICKS
        self._predict(state)
        next_speed = sqrt(self._foreseen.dot(self._foreseen))
        forecast = self._forecaster.step(drift, speed, next_speed, busy, state[_GOAL_LOAD])
        expected = max(forecast, self._clocks.braced_drift)
        need = 1.0 if self.stabilising else expected / (expected + config.drift_target)
        self.steadying = config.max_steadying * need
        return forecast

    def _predict(self, state: Array) -> None:
        if self._ticks >= _WAKING_TICKS:
            self._phase = self._clocks.phase(settling=self._ticks < self._settled)
        self._embedding = self._predictor.embed(
            state, self._change, self._ticks, self._phase, self._expected_reward
        )
        self._foreseen = self._predictor.next_change(self._embedding)

    def _request_learning(self, self_error: float, drift: float, scheduler: Scheduler) -> None:
        if self._large_errors.flags(self_error) and self._ticks >= self._predictor_due:
            self._predictor_due = self._ticks + self._config.predictor_ticks
            scheduler.request("predictor", Predictor.OPERATIONS, self._predictor.learn)
        if self._large_drifts.flags(drift):
            scheduler.request("forecaster", DriftForecaster.OPERATIONS, self._forecaster.learn)
