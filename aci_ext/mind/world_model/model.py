"""The world model: forecasts for the cycle, and learning from what was observed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import prod
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Attributes, Place
from aci_ext.mind.context import Context, State
from aci_ext.mind.thought import Belief, Experience
from aci_ext.mind.world_model.beliefs import belief_ids, beliefs_of
from aci_ext.mind.world_model.causal import CausalTable
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.counterfactuals import Counterfactual, Counterfactuals
from aci_ext.mind.world_model.forecast import Forecast, Probe, ProbeForecast, SkillForecast
from aci_ext.mind.world_model.patterns import skill_patterns, verdict_patterns
from aci_ext.mind.world_model.schemas import Schemas, relations
from aci_ext.mind.world_model.transitions import Transitions

_MAX_READINGS = 4  # the likeliest values of an unprobed attribute that a forecast averages over
_MAX_UNPROBED = 3


@dataclass
class Lesson:
    """What one experience taught."""

    surprise: float = 0.0  # 0 unless the outcome was unlikely
    predictions: list[dict[str, Any]] = field(default_factory=list)  # now scored, for the trace
    imagined: list[Counterfactual] = field(default_factory=list)


class WorldModel:
    def __init__(self, config: WorldModelConfig, context: Context) -> None:
        self._config, self._context = config, context
        self.verdicts = CausalTable(config, partial(verdict_patterns, config))
        self.successes = CausalTable(config, partial(skill_patterns, config))
        self.schemas = Schemas(config)
        self.transitions = Transitions(config)
        self.counterfactuals = Counterfactuals(config.counterfactual_life)
        self._reveals: dict[str, dict[str, list[str]]] = {}  # probe -> attribute -> values seen
        self._places: tuple[Place, ...] = ()
        self._episode_predictions: list[dict[str, Any]] = []

    def see(self, places: Sequence[Place]) -> None:
        self._places = tuple(places)
        self.verdicts.offer([place.name for place in places if place.final])
        self.verdicts.lean(self.schemas.leanings() if self._on("schemas") else {})

    def visible(self, attributes: Attributes) -> dict[str, str]:
        """The attributes that are known without probing."""
        probed = {name for found in self._reveals.values() for name in found}
        return {name: value for name, value in attributes.items() if name not in probed}

    def forecast(
        self, attributes: Attributes, places: Sequence[str], probes: Sequence[Probe] = ()
    ) -> Forecast:
        """Averaged over what each unprobed attribute may turn out to be."""
        readings = self._unprobed(attributes)
        cases = [dict(zip(readings, values, strict=True)) for values in product(*readings.values())]
        weights = np.array([prod(readings[n][v] for n, v in case.items()) for case in cases])
        weights = weights / weights.sum()
        kind = self._kind(attributes)
        predictions = self.verdicts.predict([kind | case for case in cases])
        columns = [self.verdicts.options.index(place) for place in places]
        right = np.array([item.right[[*columns, -1]] for item in predictions]) + 1e-9
        joint = weights[:, None] * right / right.sum(axis=1, keepdims=True)
        belief = joint.sum(axis=0)

        def expect(probe: Probe) -> ProbeForecast:
            shown = [name for name in self._reveals.get(probe.key, ()) if name in readings]
            seen = [tuple(case[name] for name in shown) for case in cases]
            groups = np.array([[item == group for item in seen] for group in sorted(set(seen))])
            return ProbeForecast(groups @ joint / belief, self._promise(probe, attributes, shown))

        likeliest = kind | cases[int(weights.argmax())]
        return Forecast(
            right=belief,
            accepted=weights @ np.array([item.rate[columns] for item in predictions]),
            evidence=tuple(belief_ids(self.verdicts, "accepted", likeliest, places)),
            probes={probe: expect(probe) for probe in probes},
        )

    def forecast_skill(self, attributes: Attributes, skill: str) -> SkillForecast:
        self.successes.offer([skill])
        kind, column = self.visible(attributes), self.successes.options.index(skill)
        (prediction,) = self.successes.predict([kind])
        (evidence,) = belief_ids(self.successes, "succeeded", kind, [skill])
        return SkillForecast(
            float(prediction.rate[column]), float(prediction.information[column]), evidence
        )

    def seconds(self, skill: str) -> float:
        usual = self._context.skill(skill).seconds
        return self.transitions.seconds(skill, usual) if self._on("transitions") else usual

    def what_ifs(self, attributes: Attributes) -> dict[str, float]:
        """The places that an untested counterfactual favours for such a thing."""
        on = self._on("counterfactuals")
        return self.counterfactuals.promising(self.visible(attributes)) if on else {}

    def outlook(self) -> float:
        """The chance that the coming episode goes badly."""
        return self.transitions.outlook() if self._on("transitions") else 0.0

    def learn(self, experience: Experience, probe: Probe | None) -> Lesson:
        """Count one observed action. `probe` is set if the action could have been one."""
        lesson, work = Lesson(), self._context.work
        if probe is not None and experience.succeeded:
            self._note_reveals(probe, experience.findings)
        visible = self.visible(experience.attributes)
        if self._on("transitions"):
            work["transitions"] += 1
            action = f"{experience.skill} {experience.place}"
            lesson.predictions += self.transitions.observe(
                action, visible, experience.succeeded, experience.findings
            )
            if experience.succeeded:
                self.transitions.time(experience.skill, experience.seconds)
        if self._on("causal"):
            work["causal"] += 1
            self._count(self.successes, visible, experience.skill, experience.succeeded, lesson)
            if experience.accepted is not None and experience.place is not None:
                self._learn_verdict(experience, experience.place, experience.accepted, lesson)
        return lesson

    def sleep(self, good: int, bad: int) -> None:
        """Let the counts age. `good` and `bad` count the episode's actions by how they went."""
        if self._on("causal"):
            if self._on("schemas") and self._on("sleep") and self.verdicts.kinds:
                self.schemas.consolidate(self.verdicts.relevance()[0])
                self._context.work["schemas"] += 1
            self.verdicts.decay()
            self.successes.decay()
            self.counterfactuals.expire(self._context.life_episode)
        if self._on("transitions"):
            self._episode_predictions = self.transitions.end_episode(good, bad)

    def take_episode_predictions(self) -> list[dict[str, Any]]:
        """How the forecast of the last episode fared, for the next one's trace."""
        scored, self._episode_predictions = self._episode_predictions, []
        return scored

    def beliefs(self) -> list[Belief]:
        return beliefs_of(self.verdicts, "accepted") + beliefs_of(self.successes, "succeeded")

    def state(self) -> State:
        own = {"reveals": self._reveals, "episode_predictions": self._episode_predictions}
        return {name: part.state() for name, part in self._parts()} | own

    def restore(self, state: State) -> None:
        for name, part in self._parts():
            part.restore(state[name])
        self._reveals = dict(state["reveals"])
        self._episode_predictions = list(state["episode_predictions"])

    def _parts(self) -> list[tuple[str, Any]]:
        names = ("verdicts", "successes", "schemas", "transitions", "counterfactuals")
        return [(name, getattr(self, name)) for name in names]

    def _on(self, module: str) -> bool:
        return self._context.enabled(module)

    def _kind(self, attributes: Attributes) -> dict[str, str]:
        related = relations(attributes, self._places) if self._on("schemas") else {}
        return {**attributes, **related}

    def _note_reveals(self, probe: Probe, findings: Attributes) -> None:
        found = self._reveals.setdefault(probe.key, {})
        for name, value in findings.items():
            found[name] = sorted({*found.get(name, ()), value})

    def _unprobed(self, attributes: Attributes) -> dict[str, Mapping[str, float]]:
        """For the unknown attributes likeliest to matter, the chance of each value."""
        known = {name: seen for found in self._reveals.values() for name, seen in found.items()}
        relevance, _ = self.verdicts.relevance()
        names = sorted(known.keys() - attributes, key=lambda name: (-relevance.get(name, 0), name))
        return {
            name: self._readings(name, attributes, known[name])[0] for name in names[:_MAX_UNPROBED]
        }

    def _readings(
        self, name: str, attributes: Attributes, values: Sequence[str]
    ) -> tuple[dict[str, float], float]:
        """The likeliest values of an attribute, and the chance of one never seen."""
        if self._on("transitions"):
            expected, new = self.transitions.readings(name, self.visible(attributes))
            if expected:
                return dict(sorted(expected.items(), key=lambda x: -x[1])[:_MAX_READINGS]), new
        return dict.fromkeys(values[:_MAX_READINGS], 1 / len(values)), 1 / (len(values) + 1)

    def _promise(self, probe: Probe, attributes: Attributes, shown: Sequence[str]) -> float:
        relevance, unexplained = self.verdicts.relevance()
        found = self._reveals.get(probe.key)
        if found is None:
            # Never tried: it is as good an explanation as any that the evidence does not favour.
            return min(1.0, 2 * unexplained)
        promise = 0.0
        for name in shown:
            expected, new = self._readings(name, attributes, found[name])
            varies = 1 - sum((p * (1 - new)) ** 2 for p in expected.values())
            promise = max(promise, varies * (relevance.get(name, unexplained) + unexplained))
        return min(1.0, promise)

    def _count(
        self, table: CausalTable, kind: Attributes, option: str, happened: bool, lesson: Lesson
    ) -> None:
        table.offer([option])
        rate = float(table.predict([kind])[0].rate[table.options.index(option)])
        error = 1 - rate if happened else rate
        if self._on("surprise") and error > self._config.surprise_threshold:
            self._context.work["surprise"] += 1
            lesson.surprise = max(lesson.surprise, error)
            if table.kinds:
                top_down = table is self.verdicts and self._on("schemas")
                table.suspect_change(self.schemas.boosts() if top_down else {})
        table.observe(kind, option, happened)

    def _learn_verdict(
        self, experience: Experience, place: str, accepted: bool, lesson: Lesson
    ) -> None:
        attributes = {**experience.attributes, **experience.findings}
        kind, table = self._kind(attributes), self.verdicts
        table.offer([place])
        if self._on("schemas"):
            self.schemas.score(kind, place, accepted, table.rate_by_attribute(kind, place))
        self._count(table, kind, place, accepted, lesson)
        if not self._on("counterfactuals"):
            return
        visible = self.visible(attributes)
        lesson.predictions += self.counterfactuals.score(visible, place, accepted)
        if lesson.surprise or not accepted:
            self._context.work["counterfactuals"] += 1
            rates = dict(zip(table.options, table.predict([kind])[0].rate.tolist(), strict=True))
            episode = self._context.life_episode
            lesson.imagined = self.counterfactuals.imagine(visible, rates, place, episode)
