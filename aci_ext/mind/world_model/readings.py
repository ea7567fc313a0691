"""The rules of probes: which action makes which attribute known, and what it is likely to show."""

from functools import partial
from math import copysign, log
from typing import cast

from aci_ext.interfaces.attributes import Attributes
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import View, is_measure
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.state import NUMBER, attribute_facts, number_term

_MOST = 4  # values of an unknown attribute that a plan allows for
# A thing whose reading seems sure is never probed, so a wrong rule would never be found out.
_DISTRUST = 0.2
_RARE = 0.005
_STEP = 1.1  # measures nearer than this in ratio are one reading


class Readings:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self.reveals: dict[str, dict[str, float]] = {}  # probe -> attribute -> times it has
        self.tries: dict[str, float] = {}
        self.incidental: list[str] = []  # the attributes that show in any case, with a verdict
        self.rules: dict[str, RuleSets[Frequencies]] = {}

    @property
    def names(self) -> list[str]:
        """The attributes that only acting shows."""
        return list(self.rules)

    def note_probe(self, key: str, findings: Attributes) -> None:
        found = self.reveals.setdefault(key, {})
        self.tries[key] = self.tries.get(key, 0.0) + 1
        for name in sorted(findings):
            found[name] = found.get(name, 0.0) + 1

    def observe(self, view: View, findings: Attributes) -> None:
        for predicate, _, value in sorted(attribute_facts("", findings)):
            rough = _rounded(value) if is_measure((predicate, "", value)) else value
            self._of(predicate[1:]).observe(view, rough, 0.2 * (value[0] != NUMBER))

    def values(self, name: str, view: View | None) -> dict[str, float]:
        """The likeliest values, as terms. With no view, all that have been seen are alike."""
        rules = self._of(name)
        overall = self._overall(name)
        chances = dict.fromkeys(overall, 1.0)
        if view is not None:
            own, total = cast(dict[str, float], expect(rules, view)), sum(overall.values())
            chances = {v: own.get(v, 0.0) + _DISTRUST * n / total for v, n in overall.items()}
        if len(chances) > _MOST and all(value[0] == NUMBER for value in chances):
            chances = _quantiles(chances)
        kept = sorted(chances.items(), key=lambda item: -item[1])[:_MOST]
        return {value: chance / sum(p for _, p in kept) for value, chance in kept}

    def unseen(self, name: str) -> float:
        """The chance of a value that it has never shown."""
        weight = self._config.new_reading_weight
        return sum(era.weight * weight / (era.size + weight) for era in self._of(name).eras)

    def sleep(self, keep: float) -> None:
        for rules in self.rules.values():
            rules.sleep(keep, self._config.max_kinds, lasting=True)

    def _overall(self, name: str) -> dict[str, float]:
        """The share of each value, in the contexts that may hold now."""
        shares: dict[str, float] = {}
        for era in self._of(name).eras:
            labels, each = cast(list[str], list(era.cases.labels)), era.weight / (era.size or 1)
            for label, weight in zip(era.cases.label_of, era.cases.weights, strict=True):
                shares[labels[label]] = shares.get(labels[label], 0.0) + weight * each
        return {
            value: share for value, share in shares.items() if share > _RARE * max(shares.values())
        }

    def _of(self, name: str) -> RuleSets[Frequencies]:
        if name not in self.rules:
            prior = partial(Frequencies, self._config.new_reading_weight)
            self.rules[name] = RuleSets(self._config, prior)
        return self.rules[name]

    def state(self, packer: Packer) -> State:
        rules = {name: each.state(packer) for name, each in self.rules.items()}
        return {
            "reveals": self.reveals,
            "tries": self.tries,
            "incidental": self.incidental,
            "rules": rules,
        }

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.reveals = {key: dict(found) for key, found in state["reveals"].items()}
        self.tries, self.rules = dict(state["tries"]), {}
        self.incidental = list(state["incidental"])
        for name, saved in state["rules"].items():
            self._of(name).restore(saved, unpacker)


def _rounded(term: str) -> str:
    number = float(term[1:])
    return number_term(copysign(_STEP ** round(log(abs(number) or 1e-12, _STEP)), number))


def _quantiles(chances: dict[str, float]) -> dict[str, float]:
    """A few numbers that stand for many, each for an equal share."""
    total, passed, chosen = sum(chances.values()), 0.0, dict[str, float]()
    marks = [(step + 0.5) / _MOST * total for step in range(_MOST)]
    for value in sorted(chances, key=lambda term: float(term[1:])):
        passed += chances[value]
        while marks and marks[0] <= passed:
            chosen[value] = chosen.get(value, 0.0) + 1.0
            del marks[0]
    return chosen
