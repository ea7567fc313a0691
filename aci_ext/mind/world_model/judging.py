"""Learning where things belong: from a verdict, from a person's word, or from a score alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import log
from typing import Any, NamedTuple

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import Context
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.choices import TOLD, Expectation, OneIsRight, Option, Verdict
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.cues import Setting
from aci_ext.mind.world_model.eras import Era
from aci_ext.mind.world_model.gists import gist_of
from aci_ext.mind.world_model.hypotheses import UNBIASED, Bias, Gist
from aci_ext.mind.world_model.schemas import Schemas, form_text
from aci_ext.mind.world_model.verdicts import YOUNG, Verdicts

_LEANED_ON = 0.25  # the relevance from which an attribute shares the credit for a prediction
_MASTERED = 8  # cases, before a context's rules have a form worth remembering
_WHOLE = 3.0  # nats for which a share in a score counts as a whole verdict
_SLIGHT = 0.05  # of a verdict: less is not worth a case
_MISCOUNTED = 0.003  # the chance that a score says nothing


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

    def chances(self, deliveries: Sequence[Delivery]) -> list[float]:
        """That each is accepted."""
        return [float(self.expect(each).accepted[0, each.tried]) for each in deliveries]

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
        chances = self.chances(deliveries) + [0.5] * others
        fit = np.maximum(1 - np.abs(np.arange(len(chances) + 1) - right), 0) + _MISCOUNTED
        # If the rules have changed, any may be wrong: else a firm rule could never be refuted.
        changed = self._config.change_prior
        anyhow = changed * 0.5 * tallies([0.5] * (len(chances) - 1))
        shares = []
        for index, delivery in enumerate(deliveries):
            p, rest = chances[index], tallies([*chances[:index], *chances[index + 1 :]])
            and_right = float(((1 - changed) * p * rest + anyhow) @ fit[1:])
            and_wrong = float(((1 - changed) * (1 - p) * rest + anyhow) @ fit[:-1])
            before, after = (1 - changed) * p + changed / 2, and_right / (and_right + and_wrong)
            accepted = after > before
            odds = abs(log(and_right / before) - log(and_wrong / (1 - before)))
            # One fault must not be laid in full at each of several doors.
            most = after if accepted else 1 - after
            shares.append((delivery, accepted, round(min(odds / _WHOLE, most), 1)))
        for delivery, accepted, weight in shares:
            if weight > _SLIGHT:
                self.learn(delivery, accepted, self.expect(delivery), weight)

    def enter(self, setting: Setting, seen: Mapping[str, str]) -> None:
        """An episode begins, in a scene with those traits."""
        rules = self._verdicts.rules
        self._schemas.likeness.note(setting.scene, seen)
        rules.enter(setting, partial(self.bias, elsewhere=True))
        # Each episode shows better which of the earlier scenes a new one is like.
        for era in rules.eras:
            if era.bias.forms and era.size < YOUNG and era.stays[-1].scene == setting.scene:
                past = _mastered(old for old in era.library.values() if old.context != era.context)
                learned = self._learned(past, self._shares(past))
                era.lean(era.bias._replace(boosts=learned.boosts, forms=learned.forms))

    def bias(self, *, elsewhere: bool = False) -> Bias:
        """What a new context starts from, in this scene or in one never met before."""
        prior, past = self._verdicts.rules.era.prior, self._past()
        learned, trust, shares = UNBIASED, prior.trust, self._shares(past)
        if self._on("schemas"):
            learned = self._learned(past, shares)
            if elsewhere and past:
                trust = np.array(shares) @ [old.prior.trust for old in past]
        return learned._replace(
            trust=tuple((0.8 * trust + 0.2 * np.array(prior.usual_trust)).tolist())
        )

    def carried(self) -> list[dict[str, Any]]:
        """What the rules of its contexts have gone by, the commonest first."""
        gists = self._gists(self._past() if self._on("schemas") else ())
        counts = Counter(form_text(gist.form) for gist in gists)
        return [{"text": text, "count": count} for text, count in counts.most_common()]

    def _past(self) -> list[Era[OneIsRight]]:
        era = self._verdicts.rules.era
        return _mastered(
            [*(old for old in era.library.values() if old.context != era.context), era]
        )

    def _gists(self, past: Iterable[Era[OneIsRight]]) -> list[Gist]:
        return [gist_of(old, self._verdicts.patterns) for old in past]

    def _learned(self, past: Sequence[Era[OneIsRight]], shares: Sequence[float]) -> Bias:
        return self._schemas.bias(self._gists(past), shares)

    def _shares(self, past: Sequence[Era[OneIsRight]]) -> list[float]:
        return self._schemas.likeness.shares([old.stays[-1].scene for old in past])

    def _suspect(self, view: View, chance: float) -> None:
        surprised = self._on("surprise") and 1 - chance > self._config.surprise_threshold
        if surprised and not self._verdicts.blank:
            self._verdicts.rules.suspect_change(self._config.change_prior, view, self.bias())


def _mastered(eras: Iterable[Era[OneIsRight]]) -> list[Era[OneIsRight]]:
    return [era for era in eras if era.size >= _MASTERED]


def tallies(chances: Sequence[float]) -> Array:
    """The chance of each number of them being right."""
    counts = np.ones(1)
    for p in chances:
        counts = np.convolve(counts, (1 - p, p))
    return counts
