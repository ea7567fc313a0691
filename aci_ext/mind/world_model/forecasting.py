"""The forecast for one thing: its verdicts, averaged over what probing may turn out to show."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.choices import Option
from aci_ext.mind.world_model.forecast import Forecast, Probe, ProbeForecast
from aci_ext.mind.world_model.readings import Readings
from aci_ext.mind.world_model.standing import compared_in
from aci_ext.mind.world_model.state import ATTRIBUTE, NAME
from aci_ext.mind.world_model.verdicts import Verdicts

_MOST_UNKNOWN = 3  # attributes that are averaged over
_IRRELEVANT = 0.003
# Of a probe not yet tried in this context, if an unseen attribute decides: the chance that this one
# shows it, times the chance that two things differ in it.
_SHOWS_THE_CAUSE = 0.5 * 0.5
_STILL_OPEN = 0.6  # of that, after each try


class Forecaster:
    """Lives for one forecast. `looks` is the view that readings are predicted from, if any."""

    def __init__(
        self,
        verdicts: Verdicts,
        readings: Readings,
        view: View,
        looks: View | None,
        options: Sequence[Option],
    ) -> None:
        self._verdicts, self._readings, self._view, self._options = (
            verdicts,
            readings,
            view,
            options,
        )
        verdicts.offer(options)
        self._relevance = relevance = verdicts.relevance()
        unknown = [name for name in readings.names if (ATTRIBUTE + name, "?0") not in view.families]
        unknown.sort(key=lambda name: -relevance.get(name, 0.0))
        values = {
            name: readings.values(name, looks)
            for name in unknown[:_MOST_UNKNOWN]
            if relevance.get(name, 0.0) > _IRRELEVANT
        }
        self._values = values = {name: found for name, found in values.items() if found}
        self._cases = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
        self._weights = np.array([prod(values[n][v] for n, v in c.items()) for c in self._cases])
        self._likeliest = self._cases[int(self._weights.argmax())]

    @property
    def likeliest(self) -> View:
        return self._with(self._likeliest)

    def forecast(self, probes: Sequence[Probe], evidence: tuple[tuple[str, ...], ...]) -> Forecast:
        expected = self._verdicts.expect(list(map(self._with, self._cases)), self._options)
        right = expected.right + 1e-9
        joint = self._weights[:, None] * right / right.sum(axis=1, keepdims=True)
        # What a delivery shows anyway is learned from without a probe.
        probed = [name for name in self._values if probes and name not in self._readings.incidental]
        divergences = {name: self._divergence(name) for name in probed}
        return Forecast(
            right=joint.sum(axis=0),
            accepted=self._weights @ expected.accepted,
            evidence=evidence,
            probes={probe: self._of_probe(probe, joint, divergences) for probe in probes},
            information=self._weights @ expected.information,
        )

    def _of_probe(
        self, probe: Probe, joint: Array, divergences: Mapping[str, float]
    ) -> ProbeForecast:
        found = self._readings.reveals.get(probe.key)
        shown = [name for name in self._values if compared_in(name) in (found or ())]
        seen = [tuple(case[name] for name in shown) for case in self._cases]
        by_reading = np.array([[each == one for each in seen] for one in sorted(set(seen))]) @ joint
        if len(by_reading) > joint.shape[1]:
            # Those that point to one place are as one: a plan allows for only a few readings.
            places = by_reading.argmax(axis=1)
            by_reading = np.array([places == place for place in np.unique(places)]) @ by_reading
        promise = self._relevance.get("", 0.0) * _SHOWS_THE_CAUSE * (1 - 1 / len(self._options))
        if found is not None:
            promise *= _STILL_OPEN ** self._verdicts.times_seen(found) if found else 0.0
        if shown:
            at_once = by_reading[:, :-1].max(axis=1).sum() - joint[:, :-1].sum(axis=0).max()
            promise += max(0.0, sum(divergences.get(name, 0.0) for name in shown) - float(at_once))
        return ProbeForecast(by_reading / joint.sum(axis=0), min(promise, 1.0))

    def _divergence(self, name: str) -> float:
        unseen = self._readings.unseen(name)
        chances = {value: p * (1 - unseen) for value, p in self._values[name].items()}
        chances[NAME] = unseen  # a value that no rule has a cell for
        views = [self._with(self._likeliest | {name: value}) for value in chances]
        return self._verdicts.divergence(
            name, views, np.array(list(chances.values())), self._options
        )

    def _with(self, case: Mapping[str, str]) -> View:
        atoms = [(ATTRIBUTE + name, "?0", value) for name, value in case.items()]
        return View(self._view.atoms.union(atoms)) if atoms else self._view
