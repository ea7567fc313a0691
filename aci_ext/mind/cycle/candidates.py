"""Stage 4 for an order about one thing: deliver it, probe it first, do as told, or leave it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.interfaces.body import Attributes, Effect
from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.planning.placing import TERMS, Placing, weigh
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.thought import Candidate, PlanStep, Proposition, Task
from aci_ext.mind.wording import name_of, spoken
from aci_ext.mind.world_model.forecast import Forecast, Probe, SkillForecast
from aci_ext.mind.world_model.model import WorldModel


@dataclass(frozen=True)
class Prospect:
    """All that is expected of one task."""

    task: Task
    attributes: Attributes
    places: tuple[str, ...]
    target: str  # the place in words, if there is just one
    skill: SkillForecast
    forecast: Forecast | None  # None unless the task ends in a place that gives verdicts
    advice: Array  # (places,) log odds from what was told
    advice_evidence: tuple[str, ...]
    barred: tuple[bool, ...]  # for each place
    curiosity: float  # above 1 while a surprise about such a thing is unexplained


@dataclass(frozen=True)
class Ways:
    direct: list[Candidate]
    probes: dict[Probe, dict[str, float]]  # each one's terms, with the best that can follow it
    leaving: float


class Generator:
    def __init__(
        self,
        config: CycleConfig,
        context: Context,
        world: WorldModel,
        reliability: float,
        horizon: float,
    ) -> None:
        self._config, self._context, self._world = config, context, world
        self._reliability, self._horizon = reliability, horizon
        self._rng = context.rng("thompson")
        self._whims: dict[tuple[str | None, Probe], bool] = {}

    def ways(
        self, prospect: Prospect, weights: Mapping[str, float], pressed: float
    ) -> Thinking[Ways]:
        """`pressed` is the chance that a probe's seconds are taken from another delivery."""
        task, forecast, places = prospect.task, prospect.forecast, prospect.places
        foresight, choosing = self._context.enabled("efe"), forecast and len(places) > 1
        if not (forecast and choosing):  # the one way that was ordered is right, whatever is said
            forecast = Forecast(np.array([1.0, 0.0]), np.ones(1), ((),), {})
        skill = prospect.skill if foresight else replace(prospect.skill, information=0.0)
        seconds: dict[Probe | None, float] = {
            p: self._world.seconds(p.skill) for p in forecast.probes
        }
        seconds[None] = self._world.seconds(task.skill)
        advice = prospect.advice if choosing else np.zeros(1)
        barred = np.array(prospect.barred if choosing else [False])
        placing = Placing(forecast, advice, barred, skill, seconds, task.trust, prospect.curiosity)
        belief = placing.belief
        if pressed and seconds[None]:
            placing = replace(placing, detour=pressed * float(belief[:-1].max()) / seconds[None])
        if choosing and foresight:
            self._context.work["efe"] += 1
        elif choosing:
            placing = self._thompson(placing)
        values = yield from weigh(placing, self._config, self._horizon, weights)
        direct = [
            self._attempt(prospect, index, terms, float(belief[index]) if choosing else None)
            for index, terms in enumerate(values.deliveries)
        ]
        return Ways(direct, values.probes, values.leaving)

    def probing(self, prospect: Prospect, ways: Ways, delivery: Candidate) -> list[Candidate]:
        """`delivery` seems the best as yet, and what memory adds to it goes for these too."""
        assert prospect.forecast is not None or not ways.probes
        added = {name: value for name, value in delivery.terms.items() if name not in TERMS}
        candidates = []
        probes = ways.probes if self._context.enabled("efe") else self._by_chance(ways, delivery)
        for probe, terms in probes.items():
            text = _probe_text(probe, prospect.attributes)
            gain = terms["utility"] - delivery.terms["utility"] + terms["discovery"]
            step = PlanStep(text, "to find out something that may tell where it belongs")
            candidates.append(
                replace(
                    delivery,
                    role="probe",
                    text=text,
                    skill=probe.skill,
                    place=probe.place,
                    origin="goal",
                    seconds=self._world.seconds(probe.skill),
                    p_accepted=None,
                    propositions=(
                        *delivery.propositions[:2],
                        Proposition("reveals", probe.key, gain),
                    ),
                    then=delivery,
                    terms=terms | added,
                    plan=(step, *delivery.plan),
                )
            )
        return candidates

    def leaving(self, prospect: Prospect, worth: float, displaced: bool) -> Candidate:
        """Give the task up. That is right if the thing belongs in no place that it can go to."""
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

    def _attempt(
        self, prospect: Prospect, index: int, terms: dict[str, float], p_right: float | None
    ) -> Candidate:
        task, skill, forecast = prospect.task, prospect.skill, prospect.forecast
        place = prospect.places[index] if prospect.places else None
        relocates = self._context.skill(task.skill).effect is Effect.RELOCATE
        words = [task.skill]
        if task.entity is not None:
            words.append(f"the {name_of(self._world.visible(prospect.attributes))}")
        if relocates or place is not None:
            words.append(f"to the {prospect.target or spoken(place or 'table')}")
        claims = [
            Proposition("serves", task.goal, 1.0),
            Proposition("succeeds", task.skill, 2 * skill.p_success - 1),
        ]
        evidence, purpose = skill.evidence, "because I was told to"
        p_accepted = None if forecast is None else float(forecast.accepted[index])
        if forecast is not None and p_right is not None:
            claims.append(Proposition("accepted", place or "", 2 * p_right - 1))
            evidence += forecast.evidence[index] + prospect.advice_evidence
            purpose = f"because I give it a chance of {p_right:.0%} that it belongs there"
            if prospect.advice.any():
                p_accepted = self._reliability * p_right + (1 - self._reliability) * (1 - p_right)
        text = " ".join(words)
        return Candidate(
            role="deliver" if relocates else "perform",
            text=text,
            task=task,
            skill=task.skill,
            entity=task.entity,
            place=place,
            seconds=self._world.seconds(task.skill),
            p_success=skill.p_success,
            p_accepted=p_accepted,
            propositions=tuple(claims),
            evidence=evidence,
            terms=terms,
            plan=(PlanStep(text, purpose, self._rule(evidence), evidence),),
        )

    def _rule(self, evidence: Sequence[str]) -> str:
        cited = self._world.citations.recent
        return " ".join(cited[name].text for name in evidence if name in cited)

    def _by_chance(self, ways: Ways, delivery: Candidate) -> dict[Probe, dict[str, float]]:
        """With no foresight, one draw for each thing decides whether a probe comes first."""
        drawn = {}
        for probe in ways.probes:
            if (delivery.entity, probe) not in self._whims:
                self._whims[delivery.entity, probe] = self._rng.random() < self._config.probe_chance
            if self._whims[delivery.entity, probe]:
                cost = self._config.second_cost * self._world.seconds(probe.skill)
                delay = delivery.terms["delay"] - cost
                drawn[probe] = delivery.terms | {"discovery": 1.0, "delay": delay}
        return drawn

    def _thompson(self, placing: Placing) -> Placing:
        """One draw of which place is right, worth as much as any place is likely to be."""
        belief = placing.belief
        drawn = self._rng.choice(len(belief) - 1, p=belief[:-1] / belief[:-1].sum())
        right = np.append(np.eye(len(belief) - 1)[drawn] * belief[:-1].sum(), belief[-1])
        sure = replace(placing.forecast, right=right, information=None)
        return replace(placing, forecast=sure, advice=0 * placing.advice)


def _probe_text(probe: Probe, attributes: Attributes) -> str:
    if probe.place is None:
        return f"{probe.skill} the {name_of(attributes)} first"
    return f"try the {name_of(attributes)} on the {spoken(probe.place)} first"
