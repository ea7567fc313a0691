"""Counting what a skill did. The less it was expected, the more it calls into question."""

from typing import cast

from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.rule_sets import RuleSets

RETHINK = 0.2  # a label given less than this asks for a new search of the structure
_SURE = 0.6  # if another had more than this: where outcomes vary, that waits for more cases
_SHOCK = 0.02  # and one given less than this, for the thought that the world has changed
_RARE_CHANGE = 0.1  # of `change_prior`: what a skill does is steadier than a verdict
_SETTLED = 8  # cases behind a rule, before a shock can be more than ignorance


def count(
    config: WorldModelConfig,
    rules: RuleSets[Frequencies],
    view: View,
    label: Label,
    wary: bool,
    expected: dict[int, float] | None = None,
) -> None:
    """With `wary`, a shock may mean that the world has changed."""
    chances = cast(dict[Label, float], expect(rules, view) if expected is None else expected)
    foreseen = sum(chances.values()) > 0.5 or len(rules.era.cases.labels) == 1
    settled = sum(rules.era.cell(rules.era.best, view).counts.values()) >= _SETTLED
    sure = max(chances.values(), default=0.0) > _SURE or len(rules.era.cases.views) < _SETTLED
    if wary and settled and foreseen and (chance := chances.get(label, 0.0)) < _SHOCK:
        # The shock itself is no evidence for a new context, or one would wipe out all the rest.
        rules.suspect_change(_RARE_CHANGE * config.change_prior * max(chance, 1e-3), view)
    rules.observe(view, label, RETHINK * (foreseen and sure))
