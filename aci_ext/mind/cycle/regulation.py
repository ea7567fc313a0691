"""Self-regulation as the cycle uses it: neuromodulators, the self-model, reward and learning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from aci_ext.mind.bounds import bounded
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context, State
from aci_ext.mind.cycle.reward import PerformanceDelta, SelfReward
from aci_ext.mind.cycle.scheduler import Scheduler
from aci_ext.mind.cycle.scoring_head import ScoringHead
from aci_ext.mind.modulation import TRANSMITTERS, Modulation, Stimulus
from aci_ext.mind.neuromod.signals import tame
from aci_ext.mind.neuromod.system import Neuromodulation
from aci_ext.mind.self_model.competence import Competence
from aci_ext.mind.self_model.facets import coherence_of, self_state
from aci_ext.mind.self_model.layer import SelfModel
from aci_ext.mind.self_model.simulation import expected_reward, role_index
from aci_ext.mind.thought import Candidate

_SAMPLE_TICKS = 10
_NOVEL = 0.5  # a candidate less similar than this to what is remembered counts as exploration


@dataclass(frozen=True)
class TickFacts:
    """What the rest of the cycle did in one tick."""

    action_class: str = "internal_reflection"  # the monitor learns what each class does to V
    chosen: Candidate | None = None  # only on the tick of the decision
    candidates: Sequence[Candidate] = ()
    open_goals: int = 0
    busy: bool = False
    safety_penalty: float = 0.0
    latency_pressure: float = 0.0
    trust_error: float = 0.0
    epv: float = 0.0
    narrative_integrity: float = 1.0


@dataclass
class _Action:
    """The running action's share of the ticks' metrics."""

    best_rival: float | None = None  # the most reward that another choice was expected to earn
    ticks: int = 0
    self_reward: float = 0.0


class Regulation:
    def __init__(self, config: MindConfig, context: Context) -> None:
        self._config, self._context = config.self_model, context
        self._neuromod = Neuromodulation(
            config.neuromod, config.temperament, config.device, context
        )
        self._self = SelfModel(config.self_model, context)
        self.competence = Competence(config.self_model.competence)
        self._self_reward = SelfReward(config.self_model.reward)
        self._head = ScoringHead(config.self_model.learning)
        self._coherence = 0.0  # of the latest choice, which outlasts a sleep
        self._at_last_save: State | None = None  # what a brain that has not woken yet reports

    @property
    def modulation(self) -> Modulation:
        return self._neuromod.modulation

    def wake(self) -> None:
        self._at_last_save = None
        self._neuromod.wake()
        self._self.wake(self_state(self.modulation, self._coherence, 0, 1.0))
        self._scheduler = Scheduler(self._config.learning, self._context)
        self._performance = PerformanceDelta(self._config.reward)
        self._task_reward = self._usual_self_reward = 0.0
        self._ticks = self._undone = 0
        self._action = _Action()
        self._closed: dict[str, float] = {}  # metrics of an action that ended in this tick

    def modulate(self, stimulus: Stimulus) -> Modulation:
        """Advance the transmitters and affect. Call it once a tick, after perceiving."""
        signals, model = tame(stimulus), self._self
        self._task_reward = signals["reward"]
        steadying = model.steadying * (1.0 - signals["danger"])  # danger is never damped
        return self._neuromod.step(signals, model.outlook, steadying, not model.stabilising)

    def appraise(self, candidates: Sequence[Candidate]) -> None:
        """Set each candidate's `identity` and `habit` terms, and its drift risk."""
        self._self.appraise(candidates, self._coherence, self._self_reward.weights["drift"])
        for candidate in candidates:
            candidate.terms["habit"] = self._self.habit_trust * self._head.habit(candidate)

    def close_tick(self, facts: TickFacts) -> dict[str, Any]:
        """Update the self-model, run the learning that fits, and return the tick's metrics."""
        neuromod, scheduler, model = self._neuromod, self._scheduler, self._self
        before = self._coherence
        if facts.chosen is not None:
            self._begin_action(facts.chosen, facts.candidates)
        integrity = bounded(facts.narrative_integrity, absent=1.0)
        goals = bounded(facts.open_goals, 0, 1000)
        self._undone = int(goals) if facts.busy else 0
        state = self_state(neuromod.modulation, self._coherence, goals, integrity)
        metrics = model.observe(state, bool(facts.busy), scheduler)
        model.monitor.step(
            metrics["drift"], neuromod.volatility, neuromod.band_violation, facts.action_class
        )
        metrics.update(
            coherence=self._coherence,
            coherence_gain=self._coherence - before,
            volatility=neuromod.volatility,
            band=neuromod.band_violation,
            energy=neuromod.energy,
            lyapunov=model.monitor.value,
            excursion=model.monitor.mitigating > 0,
            narrative_integrity=integrity,
            exploration=_exploration(facts.candidates) if facts.candidates else 0.0,
            trust_error=bounded(facts.trust_error),
            epv=bounded(facts.epv, -10.0, 10.0),
            safety_penalty=bounded(facts.safety_penalty, 0.0, 100.0),
            latency_pressure=bounded(facts.latency_pressure, 0.0, 0.5),
            cf_adv=0.0,
        )
        if self._closed:
            metrics.update(self._closed)
            self._closed = {}
        self._add_rewards(metrics)

        advantages = neuromod.learn(metrics["perf_delta"], scheduler)
        updated, metrics["learning_ms"] = scheduler.run_online(metrics["latency_pressure"])
        metrics["learning_deferred"] = len(scheduler.waiting)
        record = self._record(metrics)
        if advantages is not None:
            record["adv_nt"] = dict(zip(TRANSMITTERS, advantages.round(4).tolist(), strict=True))
        if updated:
            record["updates"] = updated
        return record

    def close_action(self, candidate: Candidate, reward: float) -> None:
        """An action has ended, and earned `reward`: accepted minus rejected."""
        reward, action = bounded(reward, -1.0, 1.0), self._action
        self._action = _Action()
        self._self.end_action(candidate, reward)
        self_reward = action.self_reward / action.ticks if action.ticks else self._usual_self_reward
        advantage = reward - expected_reward(candidate) + self_reward - self._usual_self_reward
        self._head.observe(candidate, advantage)
        if self._head.due:
            self._scheduler.request("scoring_head", self._head.operations, self._head.learn)
        self._closed = {
            "action_role": role_index(candidate),
            "action_reward": reward,
            "action_ticks": action.ticks,
        }
        if action.best_rival is not None:
            lead = reward - action.best_rival
            self._closed.update(cf_adv=lead, cf_applied=lead > 0.0)

    def sleep(self, *, nap: bool = False) -> None:
        """Run every module's deferred learning, then its own. A nap leaves the episode open."""
        self._scheduler.run_offline()
        self._self.sleep(nap=nap)
        self._neuromod.sleep()
        self._head.sleep()
        if not nap:
            self._neuromod.mood.end_episode(self._context.time, self._undone)

    def state(self) -> State:
        return {
            "neuromod": self._neuromod.state(),
            "self_model": self._self.state(),
            "mood": self._neuromod.mood.state(),
            "competence": self.competence.state(),
            "reward": self._self_reward.state(),
            "scoring_head": self._head.state(),
            "coherence": self._coherence,
            "signals": self._signals(),
        }

    def restore(self, state: State) -> None:
        self._neuromod.restore(state["neuromod"])
        self._self.restore(state["self_model"])
        self._neuromod.mood.restore(state.get("mood", {}))
        self.competence.restore(state.get("competence", {}))
        self._self_reward.restore(state["reward"])
        self._head.restore(state["scoring_head"])
        self._coherence = bounded(state["coherence"], -1.0, 1.0)
        self._at_last_save = {
            group: {name: bounded(state["signals"][group][name], -1.0, 1.0) for name in values}
            for group, values in self._signals().items()
        }

    def describe(self) -> dict[str, Any]:
        return {
            **self._signals(),
            "reward_weights": self._reward_weights(),
            **self._self.describe(),
        }

    def _signals(self) -> State:
        now = self.modulation
        return self._at_last_save or {"levels": dict(now.levels), "affect": dict(now.affect)}

    def _begin_action(self, chosen: Candidate, candidates: Sequence[Candidate]) -> None:
        self._coherence = coherence_of(chosen.propositions)
        self._self.begin_action(chosen)
        rivals = (other for other in candidates if other is not chosen)
        values = [expected_reward(other) for other in rivals if other.task == chosen.task]
        self._action = _Action(max(values, default=None))

    def _record(self, metrics: dict[str, float]) -> dict[str, Any]:
        """Six decimals keep the trace small, and so does writing the slow quantities rarely."""
        rounded = np.rint(np.fromiter(metrics.values(), float, len(metrics)) * 1e6) / 1e6
        record: dict[str, Any] = dict(zip(metrics, rounded.tolist(), strict=True))
        self._ticks += 1
        if self._ticks % _SAMPLE_TICKS == 0:
            record.update(alpha=self._reward_weights(), z=self._self.standardised_errors())
        return record

    def _reward_weights(self) -> dict[str, float]:
        return {name: round(weight, 3) for name, weight in self._self_reward.weights.items()}

    def _add_rewards(self, metrics: dict[str, float]) -> None:
        config, task, performance = self._config.reward, self._task_reward, self._performance
        own = self._self_reward.step(metrics) if self._context.enabled("self_model") else 0.0
        total = task + own - config.safety_weight * metrics["safety_penalty"]
        total -= config.energy_weight * metrics["energy"]
        self._action.ticks += 1
        self._action.self_reward += total - task
        self._usual_self_reward += config.performance_rate * (
            total - task - self._usual_self_reward
        )
        metrics.update(
            r_task=task,
            r_self=own,
            r_total=total,
            perf_delta=performance.step(task),
            perf_delta_smooth=performance.smooth,
            perf_delta_robust=performance.robust,
        )


def _exploration(candidates: Sequence[Candidate]) -> float:
    """The share of the permitted candidates that are unlike anything remembered."""
    kept = [bounded(each.familiarity, absent=1.0) for each in candidates if not each.vetoed]
    return sum(familiarity < _NOVEL for familiarity in kept) / max(1, len(kept))
