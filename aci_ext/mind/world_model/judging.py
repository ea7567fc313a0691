"""Learning where things belong: from a verdict, from a person's word, or from a score alone."""

from collections import Counter
from collections.abc import Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np

from aci_ext.mind.context import Context
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.choices import TOLD, Expectation, Option, Verdict
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import UNBIASED, Bias, Hypothesis
from aci_ext.mind.world_model.schemas import Schemas, form_text
from aci_ext.mind.world_model.verdicts import Verdicts

_LEANED_ON = 0.25  # the relevance from which an attribute shares the credit for a prediction
_MASTERED = 8  # cases, before a context's rules have a form worth remembering
_WHOLE = 3.0  # nats for which a share in a score counts as a whole verdict
_SLIGHT = 0.05  # of a verdict: less is not worth a case
_MISCOUNTED = 0.01  # the chance that a score says nothing


class Delivery(NamedTuple):
    view: View
    options: Sequence[Option]
    tried: int


class Judge:
    def __init__(
        self, config: WorldModelConfig, context: Context, verdicts: Verdicts, schemas: Schemas
    ) -> None:
        self._config, self._on = config, context.enabled
        self._verdicts, self._schemas = verdicts, schemas

    def expect(self, delivery: Delivery) -> Expectation:
        return self._verdicts.expect([delivery.view], delivery.options)

    def learn(
        self, delivery: Delivery, accepted: bool, expected: Expectation, weight: float = 1.0
    ) -> float:
        """Returns the chance that it had given to this."""
        verdicts, (view, options, tried) = self._verdicts, delivery
        rate = float(expected.accepted[0, tried])
        if self._on("schemas") and weight == 1:
            leaned_on = [n for n, p in verdicts.relevance().items() if n and p > _LEANED_ON]
            self._schemas.score(leaned_on, (rate > 0.5) == accepted)
            for name in dict.fromkeys(name for option in options for name in option.relations):
                self._schemas.score([name], (name in options[tried].relations) == accepted)
        chance = rate if accepted else 1 - rate
        self._suspect(view, chance)
        verdicts.observe(view, options, tried, accepted, weight)
        return chance

    def hear(self, delivery: Delivery, accepted: bool, trust: float) -> None:
        """It counts as far as the speaker is likelier to be right than wrong."""
        (view, options, tried), rules = delivery, self._verdicts.rules
        weight = round(min(2 * trust - 1, 1.0), 2)
        if weight > _SLIGHT:
            rate = float(self.expect(delivery).accepted[0, tried])
            self._suspect(view, rate if accepted else 1 - rate)
            place, relations = options[tried]
            rules.observe(view, Verdict(Option(place, (*relations, TOLD)), accepted), 1.0, weight)

    def share_out(self, deliveries: Sequence[Delivery], right: float, others: int) -> None:
        """Of these and some `others` things, so many were right. Each gets its part of that."""
        chances = [float(self.expect(each).accepted[0, each.tried]) for each in deliveries] + [
            0.5
        ] * others
        fit = np.maximum(1 - np.abs(np.arange(len(chances) + 1) - right), 0) + _MISCOUNTED
        shares = []
        for index, delivery in enumerate(deliveries):
            rest = np.ones(1)  # the chance of each number of the rest being right
            for p in (*chances[:index], *chances[index + 1 :]):
                rest = np.convolve(rest, (1 - p, p))
            if_right, if_wrong, p = float(rest @ fit[1:]), float(rest @ fit[:-1]), chances[index]
            accepted, odds = if_right > if_wrong, abs(log(if_right / if_wrong))
            after = p * if_right / (p * if_right + (1 - p) * if_wrong)
            # One fault must not be laid in full at each of several doors.
            most = after if accepted else 1 - after
            shares.append((delivery, accepted, round(min(odds / _WHOLE, most), 1)))
        for delivery, accepted, weight in shares:
            if weight > _SLIGHT:
                self.learn(delivery, accepted, self.expect(delivery), weight)

    def bias(self) -> Bias:
        """What a new context starts from."""
        era = self._verdicts.rules.era
        trust = 0.8 * era.prior.trust + 0.2 * np.array(era.prior.usual_trust)
        learned = self._schemas.bias(self._forms())
        return (learned if self._on("schemas") else UNBIASED)._replace(trust=tuple(trust.tolist()))

    def carried(self) -> list[dict[str, Any]]:
        """What the rules of its contexts have gone by, the commonest first."""
        counts = Counter(map(form_text, self._forms() if self._on("schemas") else ()))
        return [{"text": text, "count": count} for text, count in counts.most_common()]

    def _forms(self) -> list[Hypothesis]:
        era = self._verdicts.rules.era
        past = [old for old in era.library.values() if old.context != era.context]
        forms = [old.hypotheses[0] for old in past if old.size >= _MASTERED]
        return forms + [era.best.hypothesis] * (era.size >= _MASTERED)

    def _suspect(self, view: View, chance: float) -> None:
        surprised = self._on("surprise") and 1 - chance > self._config.surprise_threshold
        if surprised and not self._verdicts.blank:
            self._verdicts.rules.suspect_change(self._config.change_prior, view, self.bias())
