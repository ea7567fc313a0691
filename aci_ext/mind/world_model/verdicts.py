"""The rules of verdicts: which place accepts which thing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from aci_ext.interfaces.attributes import Attributes, measures, qualities
from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import View, attribute_of
from aci_ext.mind.world_model.choices import Expectation, OneIsRight, Option, Patterns, Verdict
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import HIDDEN, attributes_of, kind_in
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.rule_sets import RuleSets

YOUNG = 24  # cases, up to which a context still leans on what others were like
_RETHINK = 0.3  # a verdict given less than this asks for a new search of the structure
_SETTLED, _NOISY = 24, 0.96  # with more cases, and less reliable, one miss is no cause to


def relations(thing: Attributes, place: Attributes) -> tuple[str, ...]:
    """Such as "same:colour", or "less:edge" if the thing's is less than the place's."""
    ours, theirs = qualities(thing), qualities(place)
    found = [f"same:{name}" for name in ours.keys() & theirs.keys() if ours[name] == theirs[name]]
    mine, yours = measures(thing), measures(place)
    for name in mine.keys() & yours.keys():
        order = (
            "same" if mine[name] == yours[name] else "less" if mine[name] < yours[name] else "more"
        )
        found.append(f"{order}:{name}")
    return tuple(sorted(found))


class Verdicts:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self.patterns = Patterns()
        self.rules = RuleSets(config, partial(OneIsRight, config, self.patterns))

    @property
    def blank(self) -> bool:
        return not any(era.cases.views or era.library for era in self.rules.eras)

    def offer(self, options: Sequence[Option]) -> None:
        """Make room for places and relations that have not been met before."""
        patterns, rules = self.patterns, self.rules
        places = [each.place for each in options if each.place not in patterns.places]
        offered = dict.fromkeys(r for each in options for r in each.relations)
        related = [name for name in offered if name not in patterns.relations]
        if places or related:
            patterns.places += dict.fromkeys(places)
            patterns.relations |= dict.fromkeys(related, self._config.relation_prior)
            for era in (*rules.eras, *rules.stored):
                era.suppose(era.hypotheses)
        for era in rules.eras if offered else ():
            if new := {r: patterns.relations[r] for r in offered if r not in era.bias.relations}:
                era.lean(era.bias._replace(relations={**era.bias.relations, **new}))

    def lean(self, leanings: Mapping[str, float]) -> None:
        """How far to expect, beyond the usual prior, that each relation picks the place."""
        usual = self._config.relation_prior
        priors = {r: usual + (1 - usual) * leanings.get(r, 0.0) for r in self.patterns.relations}
        self.patterns.relations = priors
        for era in self.rules.eras:
            if (own := {name: priors[name] for name in era.bias.relations}) != era.bias.relations:
                era.lean(era.bias._replace(relations=own))

    def expect(self, views: Sequence[View], options: Sequence[Option]) -> Expectation:
        """Each field has a row for each view."""
        self.offer(options)
        rows = []
        for view in views:
            parts = list(self._summaries(view))
            rows.append(sum(w @ each for w, each in parts) / sum(w.sum() for w, _ in parts))
        return self.rules.era.prior.read(np.array(rows), options)

    def observe(
        self, view: View, options: Sequence[Option], tried: int, accepted: bool, weight: float
    ) -> None:
        self.offer(options)
        era = self.rules.era
        unmet = kind_in(view).difference(era.cases.holders)
        fresh = bool(unmet) and (
            era.size > _SETTLED / 3 or not self.times_seen(set(map(attribute_of, unmet)))
        )
        calm = era.size > _SETTLED and era.prior.reliability < _NOISY
        rethink_below = 1.0 if fresh else 0.0 if calm else _RETHINK
        self.rules.observe(view, Verdict(options[tried], accepted), rethink_below, weight)

    def relevance(self) -> dict[str, float]:
        """The belief that each attribute matters; under "", that one never seen does."""
        shares: dict[str, float] = {}
        for weight, _, rival in self.rules.rivals():
            for name in [""] if rival.hypothesis == HIDDEN else attributes_of(rival.hypothesis):
                shares[name] = shares.get(name, 0.0) + weight
        if self.blank:
            forms = self._config.forms
            shares[""] = forms.hidden / (forms.hidden + forms.constant + forms.attribute)
        return shares

    def times_seen(self, names: Collection[str]) -> int:
        """The cases of the present context that show the rarest of those attributes."""
        counts = dict.fromkeys(names, 0)
        for atom, rows in self.rules.era.cases.holders.items():
            if (name := attribute_of(atom)) in counts:
                counts[name] += len(rows)
        return min(counts.values(), default=0)

    def reliance(self) -> dict[str, float]:
        """The share of the cases that each relation accounts for."""
        era = self.rules.era
        cells = list(era.best.cells.values())
        if not cells:
            return {}
        sizes = np.array([sum(cell.counts.values()) for cell in cells])
        shares = (sizes @ era.prior.summaries(cells) / sizes.sum())[len(self.patterns.places) :]
        return dict(zip(self.patterns.relations, shares.tolist(), strict=False))

    def divergence(
        self, name: str, views: Sequence[View], chances: Array, options: Sequence[Option]
    ) -> float:
        """The chance that two things whose views differ in that attribute belong apart.

        That is what telling them apart will add to the chance of being right, once the rule is
        known, for a chooser who would otherwise follow the odds.
        """
        rivals = [each for each in self.rules.rivals() if name in attributes_of(each[2].hypothesis)]
        if not rivals:
            return 0.0
        keys = [[rival.hypothesis.cell(view) for view in views] for *_, rival in rivals]
        apart = np.array([[[one != other for other in own] for one in own] for own in keys])
        summaries = [
            era.prior.summaries([era.cell(r, v) for _, e, r in rivals if e is era for v in views])
            for era in dict.fromkeys(era for _, era, _ in rivals)
        ]
        right = self.rules.era.prior.read(np.vstack(summaries), options).right
        right = (right / (right.sum(axis=1, keepdims=True) + 1e-12)).reshape(*apart.shape[:2], -1)
        differ = apart * (1 - right @ right.transpose(0, 2, 1))
        return float(np.array([weight for weight, *_ in rivals]) @ (differ @ chances @ chances))

    def _summaries(self, view: View) -> Iterator[tuple[Array, Array]]:
        """For each era, its rivals' weights and what each makes of the view."""
        for era in self.rules.eras:
            if not (rivals := self.rules.weighty(era)):
                continue
            cells = [era.cell(rival, view) for rival in rivals]
            summaries = era.prior.summaries(cells)
            young = era.bias.apart and era.size < YOUNG
            for row, (rival, cell) in enumerate(zip(rivals, cells, strict=True) if young else ()):
                others = [c for c in rival.cells.values() if c is not cell and not c.mixed]
                if 0 < len(others) < len(self.patterns.places) and not cell.mixed:
                    summaries[row] = era.prior.apart(cell, others, era.bias.apart)
            yield np.array([era.weight * rival.weight for rival in rivals]), summaries

    def state(self, packer: Packer) -> State:
        return vars(self.patterns) | {"eras": self.rules.state(packer)}

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.patterns.places = list(state["places"])
        self.patterns.relations = {name: float(p) for name, p in state["relations"].items()}
        self.rules.restore(state["eras"], unpacker)
        for era in self.rules.eras if isinstance(state["eras"], list) else ():  # before contexts
            era.lean(era.bias._replace(relations=dict(self.patterns.relations)))
