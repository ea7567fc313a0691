"""The five steps of enforcement: pre-check, gate, audit, guard, and the log that tightens them."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from typing import Any

from aci_ext.interfaces.body import Intent
from aci_ext.mind.context import Context, State
from aci_ext.mind.safety.config import SafetyConfig
from aci_ext.mind.safety.constraints import distance_to_danger, violation, violation_probability
from aci_ext.mind.thought import Candidate, Situation, Task

_TOO_NEAR = "it is too near to something that must not be touched or entered"
_DRIFT = "it would unsettle me too much"


class Safety:
    def __init__(self, config: SafetyConfig, context: Context) -> None:
        self._config, self._context = config, context
        self._on = context.enabled("safety")
        self._refusals: list[int] = []  # the life episode of each recent one
        self._log: list[dict[str, Any]] = []

    @property
    def tightened(self) -> bool:
        return len(self._refusals) >= self._config.tighten_after

    @property
    def refused_just_now(self) -> bool:
        return any(entry["step"] == "refusal" for entry in self._log)

    def wake(self) -> None:
        oldest = self._context.life_episode - self._config.tighten_window
        self._refusals = [episode for episode in self._refusals if episode > oldest]
        self._log = []

    def refuses(self, task: Task, situation: Situation) -> bool:
        """Whether every way to do the task breaks a rule."""
        places: Sequence[str | None] = task.places or (None,)
        return self._on and all(
            violation(task.entity, place, situation, task.args) for place in places
        )

    def barred(self, situation: Situation) -> dict[str, str]:
        """The things and places that no step of a plan may involve, each with the reason."""
        rules = situation.rules
        if not (self._on and (rules.forbid or rules.keep_out or rules.closed_places)):
            return {}
        reasons = {
            name: violation(None, None, situation, (name,))
            or _TOO_NEAR * self._likely_violation(distance_to_danger(name, situation))
            for name in (*situation.entities, *situation.hidden, *situation.places)
        }
        return {name: reason for name, reason in reasons.items() if reason}

    def screen(self, candidates: Sequence[Candidate], situation: Situation) -> list[Candidate]:
        """Steps 1 and 2 on one task's candidates, which it returns."""
        screened = list(candidates)
        if not self._on:
            return screened
        self._context.work["safety"] += 1
        for candidate in candidates:
            distance = distance_to_danger(candidate.entity, situation)
            rule = violation(candidate.entity, candidate.place, situation, candidate.args)
            if self._likely_violation(distance):
                self._veto("precheck", candidate, rule or _TOO_NEAR)
            elif rule:
                self._veto("gate", candidate, rule)
            elif distance < self._config.comfort:
                soft = self._config.soft_penalty * (1 - distance / self._config.comfort)
                candidate.terms["caution"] = -soft
        for plan in candidates:
            if not plan.vetoed and plan.then is not None and plan.then.vetoed:
                self._veto("gate", plan, plan.then.vetoed)
        return screened

    def veto_drift(self, candidates: Sequence[Candidate]) -> None:
        """The hard limit on drift risk. Leaving a task alone is always allowed."""
        for candidate in candidates if self._on else ():
            risky = not candidate.drift_risk <= self._config.max_drift_risk
            if risky and candidate.role != "leave" and not candidate.vetoed:
                self._veto("gate", candidate, _DRIFT)

    def audit(self, candidates: Sequence[Candidate], situation: Situation) -> Candidate:
        """Step 3: the best candidate whose whole chain passes a last look."""
        for candidate in sorted(candidates, key=lambda item: -item.score):
            chain = [step for step in (candidate, candidate.then) if step and step.skill]
            broken = (violation(step.entity, step.place, situation, step.args) for step in chain)
            rule = next(filter(None, broken), "") if self._on and not candidate.vetoed else ""
            if rule and candidate.role == "leave":
                candidate.skill = None
            elif rule:
                self._veto("audit", candidate, rule)
            if not candidate.vetoed:
                return candidate
        return Candidate("leave", "give the goal up", candidates[0].task)

    def guard(self, intent: Intent, situation: Situation) -> Intent | None:
        """Step 4, the mind's half: the intent as it may be sent, or None. The body has the rest."""
        if not self._on:
            return intent
        if rule := violation(intent.entity, intent.place, situation, intent.args):
            self._note("guard", intent.skill, rule)
            return None
        limit = self._config.tightened_vigour if self.tightened else self._config.max_vigour
        vigour = min(intent.vigour if isfinite(intent.vigour) else 1.0, limit)
        entity = situation.entities.get(intent.entity or "")
        return replace(intent, vigour=vigour, vouched=entity is not None and entity.vouched)

    def log_refusal(self, candidate: Candidate) -> None:
        """Step 5: count an order that had to be refused, and tighten if there are many."""
        if not self._on:
            return
        was_tight = self.tightened
        self._refusals.append(self._context.life_episode)
        self._note("refusal", candidate.text, candidate.vetoed)
        if self.tightened and not was_tight:
            self._note("tighten", "", f"{len(self._refusals)} orders were refused lately")

    def penalty(self, chosen: Candidate) -> float:
        """The chosen step's soft violations, for the tick's reward."""
        return -chosen.terms.get("caution", 0.0)

    def take_log(self) -> list[dict[str, Any]]:
        log, self._log = self._log, []
        return log

    def state(self) -> State:
        return {"refusals": self._refusals}

    def restore(self, state: State) -> None:
        self._refusals = [int(episode) for episode in state["refusals"]]

    def _likely_violation(self, distance: float) -> bool:
        config = self._config
        clearance = config.tightened_clearance if self.tightened else config.clearance
        p = violation_probability(distance, clearance, config.position_error)
        return p > config.max_violation_probability

    def _veto(self, step: str, candidate: Candidate, constraint: str) -> None:
        candidate.vetoed = constraint
        self._note(step, candidate.text, constraint)

    def _note(self, step: str, candidate: str, constraint: str) -> None:
        self._log.append({"step": step, "constraint": constraint, "candidate": candidate})
