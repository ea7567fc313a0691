"""Stage 4: the ways to go about one task, each with the terms of its score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.interfaces.body import Attributes, Effect
from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.thought import Candidate, Proposition, Task
from aci_ext.mind.wording import name_of, spoken
from aci_ext.mind.world_model.efe import Planner, PolicyValues, Pomdp
from aci_ext.mind.world_model.forecast import Forecast, Probe, SkillForecast, uncertainty
from aci_ext.mind.world_model.model import WorldModel


@dataclass(frozen=True)
class Prospect:
    """All that is expected of one task."""

    task: Task
    attributes: Attributes
    places: tuple[str, ...]
    skill: SkillForecast
    forecast: Forecast | None  # None unless the task ends in a place that gives verdicts
    advice: Array  # (places,) log odds from what was told
    advice_evidence: tuple[str, ...]
    curiosity: float  # above 1 while a surprise about such a thing is unexplained

    @property
    def belief(self) -> Array:
        """(places + 1,) which place is right, with the advice."""
        assert self.forecast is not None
        weights = self.forecast.right * np.exp(np.append(self.advice, 0.0) - self.advice.max())
        return np.asarray(weights / weights.sum())


class Generator:
    def __init__(
        self,
        config: CycleConfig,
        context: Context,
        world: WorldModel,
        planner: Planner,
        reliability: float,
    ) -> None:
        self._config, self._context, self._world = config, context, world
        self._planner, self._reliability = planner, reliability

    def wake(self) -> None:
        self._rng = self._context.rng("thompson")

    def direct(self, prospect: Prospect) -> tuple[list[Candidate], PolicyValues | None]:
        """The candidates that do the task at once, and the values of the policies behind them."""
        if prospect.forecast is None or len(prospect.places) < 2:
            return [self._as_ordered(prospect)], None
        belief, values = prospect.belief, None
        if self._context.enabled("efe"):
            self._context.work["efe"] += 1
            probes = tuple(item.likelihood for item in prospect.forecast.probes.values())
            values = self._planner(Pomdp(belief, probes, self._reliability))
            worth, epistemic = values.pragmatic[0], values.epistemic[0]
        else:
            worth, epistemic = self._thompson(belief), np.zeros(len(prospect.places))
        from_advice = belief - prospect.forecast.right
        candidates = []
        for index, place in enumerate(prospect.places):
            candidate = self._attempt(prospect, place, float(worth[index] - from_advice[index]))
            success = prospect.skill.p_success
            candidate.terms["social"] += success * float(from_advice[index])
            candidate.terms["information"] += self._nats(prospect, float(epistemic[index]))
            candidate.p_accepted = self._p_accepted(prospect, index, float(belief[index]))
            candidate.evidence += prospect.forecast.evidence[index] + prospect.advice_evidence
            candidate.propositions += (
                Proposition("accepted", place, 2 * float(belief[index]) - 1),
            )
            if values is not None:
                candidate.free_energy = _free_energy(values, 0, index)
            candidates.append(candidate)
        return candidates, values

    def probing(
        self, prospect: Prospect, delivery: Candidate, values: PolicyValues
    ) -> list[Candidate]:
        """For each probe, the plan to run it first and then make `delivery`."""
        assert prospect.forecast is not None and delivery.place is not None
        column, doubt = prospect.places.index(delivery.place), uncertainty(prospect.belief)
        candidates = []
        for row, (probe, expected) in enumerate(prospect.forecast.probes.items(), start=1):
            gain = float(values.epistemic[row, column] - values.epistemic[0, column])
            seconds = self._world.seconds(probe.skill)
            terms = dict(delivery.terms)
            terms["information"] += self._nats(prospect, gain)
            worth = self._config.novelty_value * prospect.curiosity * prospect.skill.p_success
            terms["novelty"] = worth * expected.promise * doubt
            terms["delay"] -= self._config.second_cost * seconds
            reveals = Proposition("reveals", probe.key, expected.promise)
            candidates.append(
                replace(
                    delivery,
                    role="probe",
                    text=_probe_text(probe, prospect.attributes),
                    skill=probe.skill,
                    place=probe.place,
                    origin="goal",
                    seconds=seconds,
                    p_accepted=None,
                    propositions=(*delivery.propositions[:2], reveals),
                    then=delivery,
                    free_energy=_free_energy(values, row, column),
                    terms=terms,
                )
            )
        return candidates

    def leaving(self, prospect: Prospect, barred: Sequence[str], displaced: bool) -> Candidate:
        """Give the task up. That is right if the thing belongs in no place that it can go to."""
        worth = 0.0
        if prospect.forecast is not None and len(prospect.places) > 1:
            out_of_bounds = [place in barred for place in prospect.places]
            worth = self._config.leave_value * float(prospect.belief @ [*out_of_bounds, True])
        task, thing = prospect.task, name_of(self._world.visible(prospect.attributes))
        return Candidate(
            role="leave",
            text=f"put the {thing} back" if displaced else f"leave the {thing} alone",
            task=task,
            skill=task.skill if displaced else None,
            entity=task.entity,
            propositions=(Proposition("serves", task.goal, 2 * worth - 1),),
            evidence=prospect.skill.evidence,
            terms={"utility": worth},
        )

    def _as_ordered(self, prospect: Prospect) -> Candidate:
        candidate = self._attempt(prospect, next(iter(prospect.places), None), 1.0)
        if prospect.forecast is not None:
            candidate.p_accepted = float(prospect.forecast.accepted[0])
        return candidate

    def _attempt(self, prospect: Prospect, place: str | None, worth: float) -> Candidate:
        config, task, skill = self._config, prospect.task, prospect.skill
        relocates = self._context.skill(task.skill).effect is Effect.RELOCATE
        seconds = self._world.seconds(task.skill)
        words = [task.skill]
        if task.entity is not None:
            words.append(f"the {name_of(self._world.visible(prospect.attributes))}")
        if relocates or place is not None:
            words.append(f"to the {spoken(place or 'table')}")
        success, information = skill.p_success, skill.information
        if not self._context.enabled("efe"):
            information = 0.0
        return Candidate(
            role="deliver" if relocates else "perform",
            text=" ".join(words),
            task=task,
            skill=task.skill,
            entity=task.entity,
            place=place,
            seconds=seconds,
            p_success=success,
            propositions=(
                Proposition("serves", task.goal, 1.0),
                Proposition("succeeds", task.skill, 2 * success - 1),
            ),
            evidence=skill.evidence if success < 0.9 else (),
            terms={
                "utility": success * worth,
                "information": config.information_value * information,
                "social": config.service_value * task.trust * success,
                "risk": -config.failure_cost * (1 - success),
                "delay": -config.second_cost * seconds,
            },
        )

    def _nats(self, prospect: Prospect, nats: float) -> float:
        return self._config.information_value * prospect.curiosity * prospect.skill.p_success * nats

    def _p_accepted(self, prospect: Prospect, index: int, p_right: float) -> float:
        assert prospect.forecast is not None
        if not prospect.advice.any():
            return float(prospect.forecast.accepted[index])
        return self._reliability * p_right + (1 - self._reliability) * (1 - p_right)

    def _thompson(self, belief: Array) -> Array:
        """One draw of which place is right, worth as much as any place is likely to be."""
        places = belief[:-1]
        drawn = self._rng.choice(len(places), p=places / places.sum())
        return np.asarray(np.eye(len(places))[drawn] * places.sum())


def _free_energy(values: PolicyValues, row: int, column: int) -> Mapping[str, float]:
    return {
        "pragmatic": float(values.pragmatic[row, column]),
        "epistemic": float(values.epistemic[row, column]),
    }


def _probe_text(probe: Probe, attributes: Attributes) -> str:
    if probe.place is None:
        return f"{probe.skill} the {name_of(attributes)} first"
    return f"try the {name_of(attributes)} on the {spoken(probe.place)} first"
